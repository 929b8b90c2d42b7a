#!/bin/sh
# For scripts that play an SDL example with scripted keys, and follow it by its window's title.
# They run under xvfb-run, and take the program as $1, which this starts. With SHOTS=folder they
# also save screenshots, using ImageMagick.

# SDL and the X libraries keep memory until the end.
ASAN_OPTIONS=detect_leaks=0 SDL_FRAMEBUFFER_ACCELERATION=0 SDL_RENDER_DRIVER=software "$1" &
player=$!
trap 'kill $player 2>/dev/null || true' EXIT

# await TITLE [SCREENSHOT]
await() {
  kill -0 $player
  timeout 120 xdotool search --sync --name "^Sightline: $1" || {
    echo "the title never became: $1" >&2
    exit 1
  }
  if [ -n "${SHOTS:-}" ] && [ -n "${2:-}" ]; then import -window root "$SHOTS/$2.png"; fi
}
