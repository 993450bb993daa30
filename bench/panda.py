"""Checks poses of a Panda arm among obstacles, from Python, beside Pinocchio with Coal.

It needs nestbox, and conda-forge's pinocchio and example-robot-data. Both sides test the same
meshes and boxes over the same pairs, on one thread, and stop at a pose's first collision. Nestbox
is given the links' matrices, so the time of Pinocchio's kinematics is taken off its own.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import coal
import numpy as np
import pinocchio as pin
from numpy.typing import NDArray

import nestbox

Array = NDArray[Any]

# Coal's GJK stops within 1e-6, and Nestbox's meshes are in float. In meters.
TOLERANCE = 2e-6


def load_panda(share: Path) -> tuple[Any, Any]:
    folder = share / "example-robot-data/robots/panda_description"
    urdf = str(folder / "urdf/panda.urdf")
    robot = pin.buildModelFromUrdf(urdf)
    geometry = pin.buildGeomFromUrdf(robot, urdf, pin.COLLISION, package_dirs=[str(share)])
    geometry.addAllCollisionPairs()
    pin.removeCollisionPairs(robot, geometry, str(folder / "srdf/panda.srdf"))
    return robot, geometry


def add_obstacles(geometry: Any, count: int, random: np.random.Generator) -> None:
    """A table, and boxes and balls that float within the arm's reach."""
    moving = [i for i, each in enumerate(geometry.geometryObjects) if each.parentJoint != 0]
    obstacles = [(coal.Box(3, 3, 0.1), pin.SE3(np.eye(3), np.array([0, 0, -0.06])))]
    for i in range(count):
        angle, reach = random.uniform(0, 2 * np.pi), random.uniform(0.45, 0.9)
        center = np.array([reach * np.cos(angle), reach * np.sin(angle), random.uniform(0.1, 1)])
        size = random.uniform(0.06, 0.2, 3)
        shape = coal.Sphere(size[0] / 2) if i % 4 == 3 else coal.Box(*size)
        obstacles.append((shape, pin.SE3(pin.exp3(random.normal(size=3)), center)))
    for i, (shape, pose) in enumerate(obstacles):
        index = geometry.addGeometryObject(pin.GeometryObject(f"obstacle {i}", 0, 0, pose, shape))
        for link in moving:
            geometry.addCollisionPair(pin.CollisionPair(link, index))


def shape_of(shape: Any, hollow: bool) -> nestbox.Box | nestbox.Sphere | nestbox.Model:
    if isinstance(shape, coal.Box):
        return nestbox.Box((0, 0, 0), shape.halfSide)
    if isinstance(shape, coal.Sphere):
        return nestbox.Sphere((0, 0, 0), shape.radius)
    triangles = [[shape.tri_indices(i)[k] for k in range(3)] for i in range(shape.num_tris)]
    return nestbox.Model.from_mesh((shape.vertices(), triangles), hollow=hollow)


class Ours:
    """A body for each of Pinocchio's geometries."""

    def __init__(self, geometry: Any, hollow: bool) -> None:
        self.world = nestbox.World()
        objects = geometry.geometryObjects
        bodies = [
            self.world.add(
                shape_of(each.geometry, hollow),
                nestbox.Transform.from_matrix(each.placement.homogeneous),
            )
            for each in objects
        ]
        self.moving = [i for i, each in enumerate(objects) if each.parentJoint != 0]
        self.links = [bodies[i] for i in self.moving]
        self.pairs = [(bodies[pair.first], bodies[pair.second]) for pair in geometry.collisionPairs]

    def check(self, poses: Array, margin: float = 0) -> Array:
        return self.world.check_poses(self.links, self.pairs, poses, margin=margin).hit

    def distances(self, poses: Array) -> Array:
        return self.world.pose_distances(self.links, self.pairs, poses).distance


class Theirs:
    def __init__(self, robot: Any, geometry: Any) -> None:
        placed = pin.GeometryData(geometry)
        for request in placed.collisionRequests:
            request.enable_contact = False  # Only a yes or a no is wanted.
        self.state = robot, robot.createData(), geometry, placed
        self.manager = pin.BroadPhaseManager_DynamicAABBTreeCollisionManager(
            robot, geometry, placed
        )

    def poses(self, configurations: Array, links: list[int]) -> Array:
        poses = np.empty((len(configurations), len(links), 4, 4))
        for row, q in zip(poses, configurations):
            pin.updateGeometryPlacements(*self.state, q)
            placements = self.state[3].oMg
            row[:] = [placements[link].homogeneous for link in links]
        return poses

    def kinematics(self, configurations: Array) -> Array:
        return np.array([pin.updateGeometryPlacements(*self.state, q) for q in configurations])

    def check_pairs(self, configurations: Array) -> Array:
        return np.array([pin.computeCollisions(*self.state, q, True) for q in configurations])

    def check_broad_phase(self, configurations: Array) -> Array:
        state = *self.state[:2], self.manager
        return np.array([pin.computeCollisions(*state, q, True) for q in configurations])

    def distances(self, configurations: Array) -> Array:
        results = self.state[3].distanceResults
        nearest = (pin.computeDistances(*self.state, q) for q in configurations)
        return np.array([max(results[pair].min_distance, 0) for pair in nearest])


def timed(run: Callable[[Array], Array], inputs: Array, rounds: int) -> tuple[float, Array]:
    """The least processor time for each input, in microseconds, and the answers."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        answers = run(inputs)
        times.append(time.process_time() - start)
    return min(times) / len(inputs) * 1e6, answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--poses", type=int, default=100_000)
    parser.add_argument("--obstacles", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--share", type=Path, default=Path(sys.prefix, "share"))
    options = parser.parse_args()

    random = np.random.default_rng(1)
    robot, geometry = load_panda(options.share)
    add_obstacles(geometry, options.obstacles, random)
    limits = robot.lowerPositionLimit, robot.upperPositionLimit
    configurations = random.uniform(*limits, (options.poses, robot.nq))
    hollow, solid, theirs = Ours(geometry, True), Ours(geometry, False), Theirs(robot, geometry)
    poses = theirs.poses(configurations, solid.moving)
    kinematics = timed(theirs.kinematics, configurations, options.rounds)[0]
    ours, hits = timed(solid.check, poses, options.rounds)
    surface_hits = hollow.check(poses)
    print(
        f"{len(poses)} poses, {len(solid.pairs)} pairs, {hits.mean():.1%} collide, "
        f"{np.sum(hits != surface_hits)} of them only by a solid inside. "
        f"Kinematics takes {kinematics:.1f} us.\n\n"
        "| Query | Nestbox | Pinocchio | Ratio | Different answers |\n|---|---|---|---|---|"
    )

    def report(name: str, our_time: float, their_time: float, different: Array) -> bool:
        net = their_time - kinematics
        times = f"{our_time:.1f} us | {net:.1f} us | {net / our_time:.1f}"
        print(f"| {name} | {times} | {different.sum()} |", flush=True)
        return not different.any()

    their_time, their_hits = timed(theirs.check_pairs, configurations, options.rounds)
    agree = report("collisions, pair by pair", ours, their_time, their_hits != surface_hits)
    # Pinocchio's two ways differ on overlaps within its tolerance, so only the first is the judge.
    their_time, their_hits = timed(theirs.check_broad_phase, configurations, options.rounds)
    report("collisions, broad phase", ours, their_time, their_hits != surface_hits)

    few = max(options.poses // 200, 1)  # Pinocchio measures every pair, which is slow.
    ours, gaps = timed(hollow.distances, poses[:few], options.rounds)
    their_time, their_gaps = timed(theirs.distances, configurations[:few], options.rounds)
    agree &= report("least distance", ours, their_time, abs(gaps - their_gaps) > TOLERANCE)
    if not agree:
        sys.exit("Nestbox and Pinocchio disagree")


if __name__ == "__main__":
    main()
