// The notes and examples at the end of each --help.
#pragma once

namespace nestbox::cli {

inline constexpr const char* program_footer = R"(Examples:
  nestbox bake ship.obj -o ship.json
  nestbox hit ship.json --ray 0,0,-9,0,0,1

A MODEL is a mesh (.obj .gltf .glb .vrm .stl .ply .fbx .dae .3ds .b3d), or a baked
.json or .nbx. `nestbox COMMAND --help` says more. The exit status is 0 for an
answer, a miss included, 1 for bad input, and 2 for a bad call.)";

inline constexpr const char* bake_footer = R"(The ending of each -o picks its format:
  .json  parts that you can edit       .tscn  a Godot 4 scene
  .nbx   for Model::from_bytes         .urdf  a robot link
  .obj   the parts as meshes           .xml   MuJoCo's MJCF
  .glb   the model with its colliders  .png   a picture of the parts
A MODEL that is parts already keeps them, so bake also converts an edited .json.

Examples:
  nestbox bake ship.obj --boxes 16 -o ship.json -o ship.tscn
  nestbox bake chair.glb --shapes box,hull --parts 8 --mirror x -o chair.xml
  nestbox bake knight.glb --animated --parts 48 -o knight.json
  nestbox bake crate.fbx --for godot -o crate.tscn
  nestbox bake robot.urdf --parts 8 -o baked.urdf
  nestbox bake models/*.glb -o '{name}.nbx')";

inline constexpr const char* check_footer =
    R"(The exit status is 1 if any piece of any triangle is in no part. Parts on bones
are checked at rest and at every 1/30 s of every clip.

Example:
  nestbox check ship.obj ship.json)";

inline constexpr const char* hit_footer =
    R"(Prints CSV with a header and a row for each point or ray: `inside`, or
`hit,t,x,y,z,nx,ny,nz,part`, and with --names `node,material`. Yes is 1 and no is 0.
A table may have a header, and commas, semicolons, tabs or spaces between numbers.

Examples:
  nestbox hit ship.obj --point 0,0.2,-1
  nestbox hit ship.json --rays shots.csv --position 10,0,0 --scale 2)";

inline constexpr const char* collide_footer =
    R"(Models that overlap get a depth, and a normal that pushes A out of B. Models that
do not get their distance and their nearest points. A stays as it is in its file.

Example:
  nestbox collide station.obj ship.json --position 4,0,0 --rotation 0,1,0,1)";

}  // namespace nestbox::cli
