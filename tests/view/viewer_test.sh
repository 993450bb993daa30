#!/usr/bin/env bash
# The viewer loads, bakes again, shoots, outlives a bad file and exports. Takes the nestbox program.
# shellcheck source=tests/view/window.sh
source "$(dirname "$0")/window.sh"
nestbox=$1

fill_in() {
  click 100 "$1"
  xdotool type "$2"
}
open_file() { fill_in 64 "$1" && click 265 64; }
export_file() { fill_in 95 "$1" && xdotool key Return; }
shoot() { click "$1" "$2" && expect '^(Hit|Missed)' "$3"; }

# Two squares that face z, one above the other, with a gap between them.
printf 'v %s\n' {-2,2}' '{-2,-1,1,2}' 0' >two.obj
printf 'f %s\n' '1 5 6 2' '3 7 8 4' >>two.obj
echo 'v 0 oops 0' >bad.obj

start "$nestbox" view two.obj
expect '^Faces' ' 4$'
expect '^Colls' ' 2$'
expect '^Coverage' ' 100%$'
shoot 480 133 '^Hit box [01] and triangle [23]$'
shoot 480 200 '^Missed$'

# Dragging the slider to its left end asks for one box, which spans the gap.
xdotool mousemove 142 376 mousedown 1 mousemove 60 376 mousemove 17 376 mouseup 1
await '^Colls: +1$'
shoot 480 200 '^Hit box 0 but no triangle'

open_file bad.obj
await "bad.obj: line 1: 'oops' is not a number"
shoot 480 133 '^Hit box 0 and triangle [23]$'

export_file two.obj
await 'would overwrite the input'
export_file a.json
await '^Wrote a.json$'
[[ $("$nestbox" check two.obj a.json --json) == *'"colls": 1, "coverage": 1,'* ]] ||
  fail "the export is not the one box that was on view"

click 120 397 # Tick spheres,
click 28 397  # and untick boxes.
await '^Shapes: +1 sphere$'
shoot 480 200 '^Hit sphere 0 but no triangle'

click 113 345 # Face cubes.
expect '^Coverage' ' [0-9]?[0-9]\.[0-9]+%$'
open_file a.json
await '^Opened a.json$'
expect '^Colls' ' 1$'

{ grep ^v two.obj && printf '%s\n' 'o Low' 'f 1 5 6 2' 'o High %s' 'usemtl Tin' 'f 3 7 8 4'; } >named.obj
open_file named.obj
expect '^Colls' ' 1$'
click 28 376 # Per node.
expect '^Colls' ' 2$'
shoot 480 133 '^Hit sphere 1 \(on High %s\) and triangle [23] \(node High %s, material Tin\)$'
close
