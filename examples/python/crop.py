"""Crops a point cloud to a box, and fits a box to what is left."""

import numpy as np

import nestbox

# A scan in map coordinates, which float32 could not hold.
cloud = np.random.default_rng(1).uniform(-10, 10, (1_000_000, 3)) + (500_000, 4_000_000, 0)

room = nestbox.Box(center=(500_002, 4_000_000, 0), half_size=(4, 2, 1), rotation=(0, 0, 0.2, 1))
cropped = cloud[nestbox.contains(room, cloud)]
fitted = nestbox.fit_box(cropped, up=(0, 0, 1))

print(f"kept {len(cropped)} points, in a box of {2 * fitted.half_size}")
assert 7_500 < len(cropped) < 8_500 and nestbox.contains(fitted, cropped).all()
