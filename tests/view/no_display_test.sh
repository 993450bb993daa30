#!/usr/bin/env bash
# Without a display, the command that is given says so in one line, and exits with 1.
set -uo pipefail

output=$(env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR "$@" 2>&1)
status=$?
echo "Exit status $status: $output"
one_line='^nestbox-[a-z]+: there is no display to open a window on$'
[[ $status == 1 && $output =~ $one_line ]]
