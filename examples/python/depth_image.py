"""Casts a million rays from one eye: depth_image.py MESH"""

import sys

import numpy as np

import nestbox

model = nestbox.Model.from_mesh(nestbox.read_mesh(sys.argv[1]))
x, y = np.meshgrid(np.linspace(-0.5, 0.5, 1000), np.linspace(0.5, -0.5, 1000))
directions = np.dstack([x, y, np.full_like(x, -1)])
hits = nestbox.raycast_batch((0, 0, 20), directions, model)
depth = hits.t  # 1000 by 1000, and infinite where a ray missed

print(f"{hits.hit.mean():.1%} of the rays hit, the nearest at a depth of {depth.min():.2f}")
assert depth[500, 500] < 20 and np.isinf(depth[0, 0])
