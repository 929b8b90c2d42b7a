#!/bin/sh
# walk.sh PROGRAM: plays examples/walk.c with scripted keys, and follows it by its window's title.
# Run it under xvfb-run. With SHOTS=folder it also saves screenshots, using ImageMagick.
set -eu

# SDL and the X libraries keep memory until the end.
ASAN_OPTIONS=detect_leaks=0 SDL_FRAMEBUFFER_ACCELERATION=0 SDL_RENDER_DRIVER=software "$1" &
player=$!
trap 'kill $player 2>/dev/null || true' EXIT

await() {
  kill -0 $player
  timeout 120 xdotool search --sync --name "^Sightline: $1" || {
    echo "the title never became: $1" >&2
    exit 1
  }
  if [ -n "${SHOTS:-}" ] && [ -n "${2:-}" ]; then import -window root "$SHOTS/$2.png"; fi
}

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
wait $player
