#!/bin/sh
# walk.sh PROGRAM: plays examples/walk.c.
set -eu
# shellcheck source=tests/view/player.sh
. "$(dirname "$0")/player.sh"

window=$(await 'view at 210, 420$' start)
xdotool windowfocus "$window"

# The player backs into a wall at y = 448, and slides along it.
xdotool keydown s
await 'view at 10, (4[6-9]|[56][0-9])' wall
xdotool keyup s key space
await 'view at .*, door open$' door
xdotool key Tab
await 'map at ' map
xdotool key Escape
wait "$player"
