# shellcheck shell=bash
# What the tests in real windows share: a display of their own, and the log of the program on it.
set -euo pipefail

if [[ ${NESTBOX_TEST_DISPLAY:-} != ready ]]; then
  if ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
    echo "Skipped: this test needs xvfb-run and xdotool."
    exit 77
  fi
  # The window fills the screen, so a place in one is the same place in the other.
  NESTBOX_TEST_DISPLAY=ready exec env -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER \
    xvfb-run --auto-servernum --server-args='-screen 0 640x400x24' bash "$0" "$@"
fi

folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -r "$folder"' EXIT
cd "$folder"

fail() {
  echo "FAILED: $1. The program printed:" >&2
  cat log >&2
  exit 1
}

start() {
  : >log
  lines_read=0
  "$@" >>log 2>&1 &
  program=$!
}

click() { xdotool mousemove "$1" "$2" click 1; }

# Waits for a new line in the log that matches the pattern, and keeps it in `line`.
await() {
  local found deadline=$((SECONDS + 60))
  until found=$(awk -v after="$lines_read" -v pattern="$1" \
    'NR > after && $0 ~ pattern { print NR, $0; exit }' log) && [[ -n $found ]]; do
    kill -0 "$program" 2>/dev/null || fail "it ended before printing '$1'"
    ((SECONDS < deadline)) || fail "it never printed '$1'"
    sleep 0.05
  done
  lines_read=${found%% *}
  line=${found#* }
}

# expect KIND PATTERN: the next line of that kind must match the pattern.
expect() {
  await "$1"
  [[ $line =~ $2 ]] || fail "'$line' came in place of '$2'"
}

# SDL takes SIGTERM as it takes a click on the window's close button.
close() {
  kill "$program"
  wait "$program" || fail "it exited with $?"
}
