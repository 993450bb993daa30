"""Bakes a mesh, saves its collider in the current folder, and shoots at it: bake.py MESH"""

import sys

import nestbox

mesh = nestbox.read_mesh(sys.argv[1])
boxes = nestbox.bake_boxes(mesh, max_boxes=4)
model = nestbox.Model.from_boxes(boxes)
nestbox.write_collider("ship.urdf", model)

ship = model.at(nestbox.Transform(position=(0, 0, -40), scale=2))
hit = nestbox.raycast(nestbox.Ray(origin=(0, 0, 0), direction=(0, 0, -1)), ship)

assert hit is not None and 0 < hit.t < 40 and nestbox.score_boxes(mesh, boxes).hole is None
print(f"shot box {hit.part} of {len(boxes)} at t = {hit.t:.3f}")
