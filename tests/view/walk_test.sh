#!/usr/bin/env bash
# The game on foot: a head shot through the window, a jump, and the way along the wall to the tower.
# shellcheck source=tests/view/window.sh
source "$(dirname "$0")/window.sh"

start "$1"
await '^On the ground$'
xdotool key b click 1
expect '^(Went|Hit|Head)' '^Went through the window$'
expect '^(Went|Hit|Head)' '^Head shot!$'

# The mouse turns the view, here up to the sky.
xdotool mousemove_relative -- 0 -150 click 1
expect '^(Went|Hit|Head)' '^Hit nothing$'

xdotool keydown w keydown a
for place in stairs balcony lift tower; do expect '^On the' "^On the $place$"; done
xdotool keydown space
expect '^On the' '^On the chest$'
xdotool keyup space keyup w keyup a key r
await '^Ready$'
close
