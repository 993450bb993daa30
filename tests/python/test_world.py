from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nestbox
from nestbox import Box, Capsule, Model, Motion, Ray, Sphere, Transform, World

BALL = Sphere((0, 0, 0), 1)
ALONG_X = Ray((-5, 0, 0), (1, 0, 0))


def test_queries_see_each_kind_of_body_through_their_filter(cube):
    world = World()
    shapes = [
        BALL,
        Model.from_mesh(cube),
        Capsule((0, -1, 0), (0, 1, 0), 1),
        Box((0, 0, 0), (1, 1, 1)),
    ]
    bodies = [world.add(shapes.pop(0), Transform((3 * i, 0, 0)), layers=1 << i) for i in range(4)]
    assert list(world) == bodies and len(world) == 4
    assert [(hit.body, hit.t) for hit in world.raycast_all(ALONG_X)] == [
        *zip(bodies, (4, 7, 10, 13))
    ]
    assert world.raycast(ALONG_X, ignore=np.int64(bodies[0])).body == bodies[1]
    assert world.raycast_any(ALONG_X, layers=8) and not world.raycast_any(ALONG_X, layers=16)
    assert world.overlaps(Sphere((4.5, 0, 0), 1)) == bodies[1:3]
    gap = world.closest((0, 0, 0), layers=4)
    assert (gap.body, gap.distance) == (bodies[2], 5) and world.closest((0, 9, 0), 1) is None
    assert [type(world.shape(body)) for body in bodies] == [Sphere, nestbox.Instance, Capsule, Box]
    assert world.shape(bodies[2]) == Capsule((6, -1, 0), (6, 1, 0), 1)

    instance = world.shape(bodies[1])
    world.remove(bodies[1])
    del world
    assert nestbox.raycast(ALONG_X, instance).t == 7


def test_a_sheared_box_keeps_its_shape():
    world = World()
    body = world.add(
        Box((1, 0, 0), (1, 1, 1), (0, 0, 0.3, 1)), Transform((1, 0, 0), scale=(2, 1, 1))
    )
    assert nestbox.raycast(ALONG_X, world.shape(body)).t == world.raycast(ALONG_X).t


def test_a_round_body_takes_the_largest_scale():
    world = World()
    body = world.add(Sphere((1, 0, 0), 1), Transform(scale=(1, 2, 1)))
    assert world.shape(body) == Sphere((1, 0, 0), 2)
    world.move(body, Transform(scale=(2, 1, -3)))
    assert world.shape(body) == Sphere((2, 0, 0), 3)
    world.move_batch([body], (0, 0, 0), scales=(1, 4, 1))
    assert world.shape(body) == Sphere((1, 0, 0), 4)


def test_a_box_posed_by_a_rounded_matrix_stays_a_box():
    world = World()
    body = world.add(Box((0, 0, 0), (1, 2, 3), (0, 0, 0.3, 1)))
    for angle in np.radians(np.arange(360)):
        c, s = np.round([np.cos(angle), np.sin(angle)], 6)
        matrix = [[c, 0, s, 0], [0, 1, 0, 0], [-s, 0, c, 0], [0, 0, 0, 1]]
        world.move(body, Transform.from_matrix(matrix))
        assert isinstance(world.shape(body), Box)


def test_detect_tells_what_began_and_ended():
    world = World()
    a, b = world.add(BALL), world.add(BALL, Transform((1, 0, 0)))
    first = world.detect()
    world.move(b, Transform((1.9, 1.9, 0)))
    second = world.detect()
    assert first.began.tolist() == first.touching.tolist() == second.ended.tolist() == [[a, b]]
    assert second.touching.shape == (0, 2) and world.candidate_pairs().tolist() == [[a, b]]
    world.set_layers(a, 3, 2)
    assert world.layers(a) == (3, 2) and len(world.candidate_pairs()) == 0


def test_a_sweep_takes_a_bodys_motion_into_account():
    world = World()
    body = world.add(BALL, Transform((0, 5, 0)))
    assert world.sweep((0, 0, 0), Motion()) is None
    world.set_motion(body, Motion((0, -8, 0)))
    assert world.motion(body) == Motion((0, -8, 0))
    assert world.sweep((0, 0, 0), Motion()).t == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_give_what_single_queries_do(random, threads):
    world = World(threads=threads)
    bodies = np.array([world.add(BALL, layers=1 + i % 2) for i in range(40)])
    positions = random.uniform(-5, 5, (40, 3)) + 1e8
    world.move_batch(bodies, positions, (0, 0, 1, 0), (2, 2, 2))
    assert world.transform(bodies[7]) == Transform(positions[7], (0, 0, 1, 0), 2)

    count = 20_000
    origins, steps = random.uniform(-8, 8, (count, 3)) + 1e8, random.uniform(-2, 2, (count, 3))
    layers, ignore = random.integers(1, 4, count), random.choice(bodies, count)
    shots = world.raycast_batch(origins, steps, 1, layers=layers, ignore=ignore)
    sweeps = world.sweep_spheres(origins, 0.25, steps, layers=layers, ignore=ignore)
    assert (
        0.1
        < shots.hit.mean()
        < sweeps.hit.mean()
        < world.sweep_spheres(origins, 1, steps).hit.mean()
    )
    for i in range(0, count, 50):
        seen = dict(layers=layers[i], ignore=ignore[i])
        for hits, hit in [
            (shots, world.raycast(Ray(origins[i], steps[i], 1), **seen)),
            (sweeps, world.sweep(Sphere(origins[i], 0.25), Motion(steps[i]), **seen)),
        ]:
            assert (hits.body[i], hits.t[i]) == ((hit.body, hit.t) if hit else (-1, np.inf))


def test_a_refused_change_leaves_the_world_as_it_was():
    world = World()
    gone = world.add(BALL)
    world.remove(gone)
    body = world.add(BALL)
    for error, change in [
        (KeyError, lambda: world.remove(gone)),
        (KeyError, lambda: world.move(body + 2**64, Transform((1, 0, 0)))),
        (KeyError, lambda: world.move_batch([body, gone], (1, 0, 0))),
        (TypeError, lambda: world.remove(float(body))),
        (TypeError, lambda: world.move_batch([float(body)], (1, 0, 0))),
        (TypeError, lambda: world.add((0, 0, 0))),
        (ValueError, lambda: world.add(BALL, layers=2**32)),
        (ValueError, lambda: world.move_batch([body, body], [(1, 0, 0), (np.nan, 0, 0)])),
        (ValueError, lambda: world.move_batch([body], np.ones((2, 3)))),
    ]:
        with pytest.raises(error):
            change()
    assert gone not in world and list(world) == [body] and world.transform(body) == Transform()


def test_threads_may_share_a_world(random, cube):
    world = World(threads=2)
    wall = world.add(Box((0, 0, -20), (99, 99, 1)), layers=2, collides_with=0)
    origins = random.uniform(-9, 9, (2000, 3))

    def churn():
        for _ in range(10):
            bodies = [world.add(Model.from_mesh(cube)) for _ in range(30)]
            world.move_batch(bodies, origins[:30])
            world.detect()
            for body in bodies:
                world.remove(body)

    with ThreadPoolExecutor(2) as pool:
        churners = [pool.submit(churn), pool.submit(churn)]
        while not all(churner.done() for churner in churners):
            assert world.raycast_batch(origins, (0, 0, -1)).hit.all()
    assert [churner.exception() for churner in churners] == [None, None] and list(world) == [wall]


def test_contacts_and_pushes_are_the_same_for_a_shape_and_a_world():
    floor, crate = Box((0, -1, 0), (4, 1, 4)), Box((0, 0.25, 0), (0.5, 0.5, 0.5))
    world = World()
    body = world.add(floor)
    for found in (nestbox.contacts(crate, floor), world.contacts(crate)):
        assert [(each.depth, *each.normal) for each in found] == [(0.25, 0, 1, 0)] * 4
    assert {each.body for each in world.contacts(crate)} == {body}
    for push in (nestbox.push_out(crate, floor), world.push_out(crate)):
        assert push == pytest.approx((0, 0.25, 0))
    above = Sphere((0, 2, 0), 1)
    assert nestbox.push_out(above, floor) is None and world.push_out(crate, layers=2) is None
    assert world.contacts(above) == [] and nestbox.contacts(above, floor, 2)[0].depth == -1
    with pytest.raises(ValueError, match="margin"):
        nestbox.contacts(above, floor, -1)
