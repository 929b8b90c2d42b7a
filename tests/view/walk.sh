#!/bin/sh
# walk.sh PROGRAM: plays examples/walk.c with scripted keys, and follows it by its window's title.
# Run it under xvfb-run. With SHOTS=folder it also saves screenshots, using ImageMagick.
set -eu

# SDL and the X libraries keep memory until the end.
ASAN_OPTIONS=detect_leaks=0 SDL_FRAMEBUFFER_ACCELERATION=0 SDL_RENDER_DRIVER=software "$1" &
player=$!
trap 'kill $player 2>/dev/null || true' EXIT

await() {
  timeout 120 xdotool search --sync --name "^Sightline: $1" || {
    echo "the title never became: $1" >&2
    exit 1
  }
  if [ -n "${SHOTS:-}" ] && [ -n "${2:-}" ]; then import -window root "$SHOTS/$2.png"; fi
}

window=$(await 'view at 210, 420$' start)
xdotool windowfocus "$window"

# Straight ahead is a round well: the player slides past it, and then along a wall.
xdotool keydown w
await 'view at 712, ' wall
xdotool keyup w keydown s
await 'view at [1-5][0-9][0-9], '
xdotool keyup s key space
await 'view at .*, door open$' door
xdotool key Tab
await 'map at ' map
xdotool key Escape
wait $player
