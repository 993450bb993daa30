#!/usr/bin/env bash
# The viewer plays a clip with its hit boxes, and names what a click hits.
# Takes the nestbox program and robot.glb.
# shellcheck source=tests/view/window.sh
source "$(dirname "$0")/window.sh"
nestbox=$1
cp "$2" robot.glb

shoot_at_head() { click 480 115 && expect '^(Hit|Missed)' "$1"; }
head='triangle [0-9]+ \(node Robot, bone Head, material (Shell|Visor)\)'

# Chooses the second clip, and drags its time to the end.
fall() {
  click 480 28
  xdotool key shift # A list takes two frames to open, and a key takes as many.
  click 450 104
  xdotool mousemove 560 28 mousedown 1 mousemove 600 28 mousemove 635 28 mouseup 1
}

"$nestbox" bake robot.glb --animated --parts 11 -o hit_boxes.json >/dev/null
start "$nestbox" view robot.glb hit_boxes.json
expect '^Coverage' ' 100%$'
expect '^Poses' ' 63$'
shoot_at_head "^Hit box [0-9]+ \(on Head\) and $head$"
fall
shoot_at_head '^Missed$'

# The left end of the slider bakes again, on the bones.
click 17 397
expect '^Colls' ' 1$'
expect '^Poses' ' 63$'
click 100 95
xdotool type a.json
xdotool key Return
await '^Wrote a.json$'
[[ $("$nestbox" check robot.glb a.json) == *Poses:*63* ]] || fail "the export is not on the bones"
close

# A collider with no bones stays where the robot stood.
"$nestbox" bake robot.glb --parts 1 -o still.json >/dev/null
start "$nestbox" view robot.glb still.json
expect '^Colls' ' 1$'
shoot_at_head "^Hit box 0 and $head$"
fall
shoot_at_head '^Hit box 0 but no triangle: a phantom hit$'
close

# The first keys of a clip now take their times from the mesh's positions.
LC_ALL=C sed 's/"input":[0-9][0-9],/"input": 0,/' robot.glb >damaged.glb
start "$nestbox" view damaged.glb
await 'damaged.glb: .*; it is shown at rest$'
expect '^Faces' ' 668$'
close
