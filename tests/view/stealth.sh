#!/bin/sh
# stealth.sh PROGRAM: plays examples/stealth.c.
set -eu
# shellcheck source=tests/view/player.sh
. "$(dirname "$0")/player.sh"

window=$(await 'sneak at 96, 168$' start)
xdotool windowfocus "$window"

# The shut door stops the thief. Straight on from it is a crate, where a guard comes by.
xdotool keydown Right
await 'sneak at 249, 168$'
xdotool key space
await 'caught at 249, 168$' caught

# Sliding along the walls to the south-east passes behind them all.
xdotool keydown Down
await 'caught at 249, 180$'
xdotool key space
await 'escaped at ' escaped
xdotool keyup Right keyup Down key Escape
wait "$player"
