"""A robot's gripper among obstacles."""

import nestbox

world = nestbox.World()
table = world.add(nestbox.Box(center=(0, 0, -0.5), half_size=(2, 2, 0.5)))
gripper = world.add(nestbox.Sphere(center=(0, 0, 0), radius=0.1), nestbox.Transform((0, 0, 1)))

hit = world.sweep(world.shape(gripper), nestbox.Motion(translation=(0, 0, -2)), ignore=gripper)
world.move(gripper, nestbox.Transform((0, 0, 0.05)))
began = world.detect().began  # [[table, gripper]]

assert hit is not None and hit.body == table and abs(hit.t - 0.45) < 1e-4
assert began.tolist() == [[table, gripper]]
