"""Calls on arrays of poses, points, boxes and spheres, and other libraries' types."""

from types import SimpleNamespace

import numpy as np
import pytest

import nestbox
from nestbox import Box, Capsule, Model, Motion, Sphere, Transform, World, math


def matrices_of(positions, rotations):
    x, y, z, w = np.moveaxis(rotations / np.linalg.norm(rotations, axis=-1, keepdims=True), -1, 0)
    matrices = np.zeros((*x.shape, 4, 4))
    turns = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    matrices[..., :3, :3] = np.moveaxis(turns, (0, 1), (-2, -1))
    matrices[..., :3, 3], matrices[..., 3, 3] = positions, 1
    return matrices


@pytest.fixture
def arm(model):
    """Three links, and their pairs with one another and with a floor."""
    world = World(threads=2)
    floor = world.add(Box((0, 0, -5), (9, 9, 1)))
    a = world.add(model, Transform(scale=(0.5, 1, 0.2)))
    b, c = world.add(Capsule((0, 0, 0), (1, 0, 0), 0.2)), world.add(Box((1, 0, 0), (1, 0.2, 0.2)))
    return world, [c, a, b], [(a, b), (c, a), (floor, a), (b, floor), (c, floor)]


def test_sets_of_poses_answer_as_moves_do(arm, random):
    world, links, pairs = arm
    positions = random.uniform(-4, 4, (2, 1100, 3, 3))
    rotations = random.normal(size=(2, 1100, 3, 4))
    checks = world.check_poses(links, pairs, positions, rotations, margin=0.1)
    nearest = world.pose_distances(links, pairs, positions, rotations, max_distance=1)
    assert 0.1 < checks.hit.mean() < 0.9
    assert np.array_equal(checks.hit, nearest.distance <= np.float32(0.1))
    matrices = matrices_of(positions, rotations)
    assert np.array_equal(world.check_poses(links, pairs, matrices, margin=0.1).pair, checks.pair)
    assert world.check_poses(links, pairs, matrices[1, 7], margin=0.1).pair == checks.pair[1, 7]
    assert world.check_poses(links, pairs, matrices[0, :0]).hit.shape == (0,)
    assert world.transform(links[0]) == Transform()

    scales = [world.transform(link).scale for link in links]
    for i in range(900, 1100):
        world.move_batch(links, positions[1, i], rotations[1, i], scales)
        gaps = [nestbox.closest(world.shape(a), world.shape(b)) for a, b in pairs]
        distances = [gap.distance for gap in gaps]
        assert checks.pair[1, i] == next((k for k, d in enumerate(distances) if d <= 0.1), -1)
        if min(distances) > 1:
            assert (nearest.pair[1, i], nearest.distance[1, i]) == (-1, np.inf)
            assert np.isnan(nearest.on_a[1, i]).all()
        else:
            least = np.argmin(distances)
            assert (nearest.pair[1, i], nearest.distance[1, i]) == (least, distances[least])
            assert np.array_equal(nearest.on_a[1, i], gaps[least].on_a)
            assert np.array_equal(nearest.on_b[1, i], gaps[least].on_b)


def test_a_bad_set_of_poses_never_passes_for_a_free_one(arm):
    world, links, pairs = arm
    good = np.tile(np.eye(4), (5, 3, 1, 1))

    def spoiled(row, column, value):
        poses = good.copy()
        poses[3, 1, row, column] = value
        return poses

    for error, words, arguments in [
        (ValueError, f"body {links[1]} in set 3.*finite", (links, pairs, spoiled(0, 3, np.nan))),
        (ValueError, "scales or mirrors", (links, pairs, spoiled(0, 0, 2))),
        (ValueError, "scales or mirrors", (links, pairs, spoiled(0, 0, -1))),
        (ValueError, "transposed", (links, pairs, spoiled(3, 0, 1))),
        (ValueError, "all-zero", (links, pairs, good[..., 0, :3], (0, 0, 0, 0))),
        (ValueError, "no rotations", (links, pairs, good, (0, 0, 0, 1))),
        (ValueError, "one for each body", (links, pairs, good[:, :1])),
        (ValueError, "positions", (links, pairs, np.ones((5, 3, 7)))),
        (ValueError, "named once", ([links[0]] * 3, pairs, good)),
        (ValueError, "two different", (links, [(links[0], links[0])], good)),
        (ValueError, "pairs must", (links, links, good)),
        (KeyError, "no body 0", (links, [(0, 1)], good)),
    ]:
        for call in (world.check_poses, world.pose_distances):
            with pytest.raises(error, match=words):
                call(*arguments)
    with pytest.raises(TypeError, match="read its hit"):
        bool(world.check_poses(links, pairs, good))


def test_move_batch_takes_matrices_and_any_layout(arm, layout):
    world, links, _ = arm
    positions = np.arange(9.0).reshape(3, 3)
    world.move_batch(np.array(links[::-1])[::-1], layout(positions), scales=layout(positions + 1))
    assert world.transform(links[1]) == Transform((3, 4, 5), scale=(4, 5, 6))
    matrices = matrices_of(positions, np.ones((3, 4))) * [2, 2, 2, 1]
    world.move_batch(links, matrices)
    assert world.transform(links[2]) == Transform.from_matrix(matrices[2])
    world.move_batch([], [])


def distances_to_triangles(points, corners):
    """To the nearest edge or, for a point over a triangle, to its plane."""
    edges, offsets = np.roll(corners, -1, axis=1) - corners, points[:, None, None] - corners
    shares = np.clip(np.sum(offsets * edges, -1) / np.sum(edges * edges, -1), 0, 1)
    to_edges = np.linalg.norm(offsets - shares[..., None] * edges, axis=-1).min(-1)
    normals = math.normalize(np.cross(edges[:, 0], edges[:, 1]))
    is_over = np.all(np.sum(np.cross(edges, offsets) * normals[:, None], -1) >= 0, -1)
    return np.where(is_over, abs(np.sum(offsets[:, :, 0] * normals, -1)), to_edges)


def test_signed_distances_to_a_mesh_are_those_to_its_nearest_triangle(root, random):
    mesh = nestbox.read_mesh(root / "assets/ships/mule.obj")
    pose = Transform((1e6, 0, 0), (1, 2, 3, 4), (1, -2, 0.7))
    ship = Model.from_mesh(mesh).at(pose)
    corners = math.to_world(pose, mesh.vertices)[mesh.triangles]
    points = corners[random.integers(len(corners), size=300)].mean(1)
    points += random.normal(0, 0.3, points.shape)
    found = nestbox.signed_distances(ship, points)
    each = distances_to_triangles(points, corners)
    inside = nestbox.contains(ship, points)
    assert 0.1 < inside.mean() < 0.9
    assert np.allclose(found.distance, np.where(inside, -1, 1) * each.min(1), rtol=0, atol=1e-5)
    assert np.allclose(each[np.arange(300), found.part], each.min(1), rtol=0, atol=1e-5)
    assert np.allclose(found.point + found.normal * found.distance[:, None], points, 0, 1e-5)


def test_signed_distances_agree_for_every_way_to_make_a_cube(cube, random):
    points = np.vstack([random.uniform(-1.5, 1.5, (300, 3)), (0.2, 0.3, 1), (-1, 0.2, 0.3)])
    beyond = abs(points) - 1
    expected = np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(1), 0)
    for shape in [
        Box((0, 0, 0), (1, 1, 1)),
        Model.from_mesh(cube),
        Model.from_mesh((cube[0], np.flip(cube[1], axis=1))),
        Model.from_mesh(cube).at(Transform(scale=(1, -1, 1))),
        Model.from_parts([nestbox.Hull(cube)]),
        Model.from_boxes([(-0.5, 0, 0), (0.5, 0, 0)], (0.5, 1, 1)),  # The seam is no surface.
    ]:
        found = nestbox.signed_distances(shape, points)
        assert np.allclose(found.distance, expected, rtol=0, atol=1e-5)
        assert np.allclose(abs(found.point).max(1), 1, rtol=0, atol=1e-5)
        assert np.allclose(found.point + found.normal * expected[:, None], points, 0, 1e-5)
        assert np.allclose(found.normal[-2:], [(0, 0, 1), (-1, 0, 0)], rtol=0, atol=1e-6)


def test_a_point_on_a_buried_triangle_is_at_no_distance(cube):
    vertices, triangles = np.array(cube[0]), np.array(cube[1])
    knob = vertices * 0.5 + (0, 0, 1)
    shells = np.vstack([vertices, knob]), np.vstack([triangles, triangles + 8])
    points = [(0.1, 0.2, 0.99), (0.1, 0.2, 1), (0.1, 0.2, 1.01)]
    found = nestbox.signed_distances(Model.from_mesh(shells), points)
    assert np.allclose(found.distance, [-0.01, 0, -0.01]) and found.normal[1].tolist() == [0, 0, 1]


def test_max_distance_limits_only_the_outside():
    points = [[(0, 0, 0.5), (0, 2.25, 0)], [(3, 0, 0), (np.nan, 0, 0)]]
    found = nestbox.signed_distances(Sphere((0, 0, 0), 2), points, 0.5)
    assert found.distance.tolist() == [[-1.5, 0.25], [np.inf, np.inf]]
    assert found.point[0].tolist() == [[0, 0, 2], [0, 2, 0]] and np.isnan(found.normal[1]).all()
    assert np.all(found.part == -1)


def test_bodies_come_from_arrays_and_hold_points(random):
    centers, radii = random.uniform(-3, 3, (40, 3)), random.uniform(0.5, 1, 40)
    world = World()
    balls = world.add_spheres(centers, radii, layers=2)
    crates = world.add_boxes([(9, 0, 0), (9, 9, 0)], (1, 2, 3), (0, 0, 1, 1), group=4)
    assert world.shape(crates[1]) == Box((9, 9, 0), (1, 2, 3), (0, 0, 1, 1))
    assert world.transform(balls[3]) == Transform(centers[3]) and world.group(crates[0]) == 4
    assert len(world) == 42 and world.bodies() == [*balls, *crates]

    points = random.uniform(-3, 3, (20, 50, 3))
    holds = np.linalg.norm(points[:, :, None] - centers, axis=-1) <= radii
    is_held = holds.any(-1)
    assert np.array_equal(world.bodies_at(points), np.where(is_held, balls[holds.argmax(-1)], -1))
    assert np.all(world.bodies_at(points, layers=1) == -1)
    assert world.bodies_at([(10.5, 0, 0), (np.nan, 0, 0)]).tolist() == [crates[0], -1]
    assert np.array_equal(nestbox.contains(Model.from_spheres(centers, radii), points), is_held)


def test_a_model_from_arrays_is_the_model_of_the_same_boxes(random, layout):
    centers, turns = layout(random.uniform(-3, 3, (9, 3))), random.normal(size=(9, 4))
    boxes = [Box(center, (1, 2, 3), turn) for center, turn in zip(centers, turns)]
    assert Model.from_boxes(centers, (1, 2, 3), turns).boxes == Model.from_boxes(boxes=boxes).boxes


def test_bad_arrays_of_solids_add_nothing():
    world, centers = World(), np.zeros((3, 3))
    for words, call in [
        ("sphere 1", lambda: world.add_spheres(centers, (1, np.inf, 1))),
        ("negative", lambda: world.add_spheres(centers, -1)),
        ("radii", lambda: world.add_spheres(centers, np.ones((3, 1)))),
        ("box 0", lambda: world.add_boxes(centers, (1, 1, 1), (0, 0, 0, 0))),
        ("do not match", lambda: Model.from_boxes(centers, np.ones((2, 3)))),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    with pytest.raises(TypeError, match="half_sizes"):
        Model.from_boxes(centers)
    assert len(world) == 0 and world.overlaps((0, 0, 0)) == []


@pytest.mark.parametrize("library", ["stand-in", "scipy"])
def test_a_rotation_object_is_taken_as_it_is(library):
    quaternion = (0, 0, 1, 0)
    turn = SimpleNamespace(as_quat=lambda: quaternion, as_rotvec=lambda: (0, 0, np.pi))
    if library == "scipy":
        turn = pytest.importorskip("scipy.spatial.transform").Rotation.from_quat(quaternion)
    assert Transform(rotation=turn) == Transform(rotation=quaternion)
    assert Box((0, 0, 0), (1, 1, 1), turn).rotation.tolist() == [*quaternion]
    assert Motion(rotation=turn) == Motion(rotation=(0, 0, np.pi))
    assert math.rotate(turn, (1, 0, 0)).tolist() == [-1, 0, 0]
    world = World()
    rod, wall = world.add(Capsule((0, 0, 0), (5, 0, 0), 1)), world.add(Sphere((-5, 0, 0), 1))
    assert world.check_poses([rod], [(rod, wall)], [(0, 0, 0)], turn).hit
    world.move_batch([rod], (0, 0, 0), turn)
    assert world.transform(rod) == Transform(rotation=quaternion)


@pytest.mark.parametrize("library", ["stand-in", "trimesh"])
def test_a_mesh_object_is_taken_as_it_is(library, cube, model):
    kind = pytest.importorskip("trimesh").Trimesh if library == "trimesh" else SimpleNamespace
    mesh = kind(vertices=cube[0], faces=cube[1], process=False)
    assert Model.from_mesh(mesh).to_bytes() == model.to_bytes()
    assert nestbox.Hull(mesh) == nestbox.Hull(cube)
    assert nestbox.bake_boxes(mesh, max_boxes=1) == nestbox.bake_boxes(cube, max_boxes=1)
