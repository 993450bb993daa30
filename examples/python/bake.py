"""Bakes a mesh, saves its collider in the current folder, and shoots at it: bake.py MESH"""

import sys

import nestbox

mesh = nestbox.read_mesh(sys.argv[1])
parts = nestbox.bake_parts(mesh, max_parts=4, shapes=["box", "hull"])
model = nestbox.Model.from_parts(parts)
nestbox.write_collider("ship.urdf", model)

ship = model.at(nestbox.Transform(position=(0, 0, -40), scale=2))
hit = nestbox.raycast(nestbox.Ray(origin=(0, 0, 0), direction=(0, 0, -1)), ship)

assert hit is not None and 0 < hit.t < 40 and nestbox.score_parts(mesh, parts).hole is None
print(f"shot part {hit.part} of {len(parts)} at t = {hit.t:.3f}")
