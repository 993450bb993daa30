#!/usr/bin/env bash
# A seeded round: shots at two wings hit, one between them misses, and ramming is felt.
# shellcheck source=tests/view/window.sh
source "$(dirname "$0")/window.sh"

restart() {
  xdotool key r
  await '^Round 1$'
}

# shoot COLLIDER Y OUTCOME: one shot in a new round. At this x the wreck has two wings.
shoot() {
  restart
  if [[ $1 == triangle ]]; then
    xdotool key t
    await '^Colliding with triangles$'
  fi
  click 356 "$2"
  expect '^(Hit|Missed)' "$3"
}

start "$1" 1
await '^Round 1$'
xdotool key b
for collider in box triangle; do
  shoot "$collider" 211 "^Hit the wreck on $collider [0-9]+$"
  upper_wing=$line
  shoot "$collider" 223 '^Missed$'
  shoot "$collider" 237 "^Hit the wreck on $collider [0-9]+$"
  [[ $line != "$upper_wing" ]] || fail "both wings are the same $collider"
done

restart
xdotool keydown shift
await '^Wave 1: 10 ships$'
await '^Rammed the wreck on box [0-9]+$'
xdotool keyup shift key m
await '^Wave 1: 3000 ships$'
close
