"""Which angles of a two-link arm keep clear of a table and of some balls."""

import numpy as np

import nestbox

world = nestbox.World()
links = [world.add(nestbox.Capsule((0, 0, 0), (1, 0, 0), radius=0.05)) for _ in range(2)]
table = world.add(nestbox.Box(center=(0, -0.6, 0), half_size=(3, 0.5, 1)))
balls = world.add(nestbox.Model.from_spheres([(0, 1.5, 0), (-1.5, 0.5, 0)], radii=0.2))

# The kinematics is yours: here each link turns about z, and the second starts at the first's tip.
angles = np.random.default_rng(1).uniform(-np.pi, np.pi, (10_000, 2))
poses = np.tile(np.eye(4), (len(angles), 2, 1, 1))
poses[..., 0, 0] = poses[..., 1, 1] = np.cos(angles)
poses[..., 1, 0], poses[..., 0, 1] = np.sin(angles), -np.sin(angles)
poses[:, 1, :3, 3] = poses[:, 0, :3, 0]

pairs = [(link, obstacle) for link in links for obstacle in (table, balls)]
free = ~world.check_poses(links, pairs, poses, margin=0.01).hit  # poses is (N, 2, 4, 4)
clearance = world.pose_distances(links, pairs, poses[free]).distance

assert 0.1 < free.mean() < 0.5 and clearance.min() > 0.01
