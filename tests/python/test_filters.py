import copy

import numpy as np
import pytest

from nestbox import AnimatedModel, Box, Capsule, Model, Motion, Ray, Sphere, Transform, World
from nestbox import contains, math

BALL = Sphere((0, 0, 0), 1)
ALONG_X = Ray((-5, 0, 0), (1, 0, 0))
PANES = [Box((x, 0, 0), (0.5, 2, 2)) for x in (0, 3)]


def test_groups_keep_bodies_from_pairing_and_from_queries():
    world = World()
    arm, leg = world.add(BALL, group=7), world.add(BALL, group=7)
    rock = world.add(BALL, Transform((1, 0, 0)))
    assert world.detect().touching.tolist() == [[arm, rock], [leg, rock]]
    assert world.raycast(ALONG_X, ignore_group=7).body == rock
    assert world.overlaps(BALL, ignore_group=7) == [rock]
    hits = world.raycast_batch([(-5, 0, 0)] * 2, (1, 0, 0), ignore_group=[0, 7])
    assert hits.body.tolist() == [arm, rock]
    world.set_layers(leg, 1, 1)
    assert world.group(leg) == 7
    world.set_group(leg, 8)
    assert world.layers(leg) == (1, 1) and world.detect().began.tolist() == [[arm, leg]]


@pytest.mark.parametrize("threads", [1, 3])
def test_accept_is_asked_about_parts_and_may_read_the_world(threads):
    world = World(threads=threads)
    world.add(BALL, Transform((-2, 0, 0)))
    panes = world.add(Model.from_boxes(PANES), group=2)

    def accept(body, part):
        assert (part is None) == (body != panes)
        return world.group(body) == 2 and part == 1

    assert world.raycast(ALONG_X, accept=accept).t == 7.5
    assert world.closest((0, 0, 0), accept=accept).distance == 2.5
    assert world.push_out(BALL, accept=accept) is None and not world.contacts(BALL, accept=accept)
    assert [hit.part for hit in world.sweep_all(BALL, Motion((9, 0, 0)), accept=accept)] == [1]
    origins = np.tile((-5, 0, 0), (2000, 1))
    assert np.all(world.raycast_batch(origins, (1, 0, 0), accept=accept).t == 7.5)
    assert np.all(world.sweep_spheres(origins, 0.1, (9, 0, 0), accept=accept).part == 1)


def test_what_goes_wrong_in_accept_reaches_the_caller():
    world = World(threads=2)
    ball = world.add(BALL)
    with pytest.raises(ZeroDivisionError):
        world.raycast_batch(np.zeros((2000, 3)), (1, 0, 0), accept=lambda body, part: 1 / 0)
    with pytest.raises(RuntimeError, match="cannot change"):
        world.raycast(ALONG_X, accept=lambda body, part: world.remove(body))
    with pytest.raises(RuntimeError, match="batch"):
        world.raycast(ALONG_X, accept=lambda *_: world.raycast_batch((0, 0, 0), (1, 0, 0)))
    with pytest.raises(TypeError, match="accept must be a function"):
        world.raycast(ALONG_X, accept=True)
    assert world.raycast(ALONG_X).body == ball


def test_a_limb_ends_at_its_next_pose_unless_motion_is_ignored():
    world = World()
    limb = world.add(Capsule((2, 0, 0), (3, 0, 0), 0.1))
    world.set_next_pose(limb, Transform(rotation=math.rotation_about((0, 0, 1), np.pi / 2)))
    target = Sphere((0, 3.1, 0), 0.05)
    assert world.sweep(target, Motion()).t > 0.95
    assert world.sweep(target, Motion(), ignore_motion=True) is None
    assert not world.sweep_spheres(target.center, 0.05, (0, 0, 0), ignore_motion=True).hit


def test_a_clone_goes_its_own_way_with_the_same_history():
    world = World(threads=2)
    world.reserve(10)
    a, b = world.add(BALL), world.add(BALL, Transform((1.5, 0, 0)))
    world.detect()
    saved = world.clone()
    world.set_shape(b, Box((0, 0, 0), (0.1, 0.1, 0.1)))
    assert world.detect().ended.tolist() == [[a, b]] and isinstance(world.shape(b), Box)
    assert world.add(BALL) == saved.clone().add(BALL)
    del world
    touches = saved.detect()
    assert touches.touching.tolist() == [[a, b]] and len(touches.began) == 0
    assert saved.bodies() == [a, b] and saved.shape(b) == Sphere((1.5, 0, 0), 1)
    with pytest.raises(KeyError):
        saved.set_shape(5, BALL)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_world_is_a_clone(duplicate):
    world = World()
    ball = world.add(BALL)
    saved = duplicate(world)
    world.remove(ball)
    assert saved.raycast(ALONG_X).body == ball and world.raycast(ALONG_X) is None


def test_a_ray_goes_through_bodies_and_on_from_either_end():
    world = World()
    panes, ball = world.add(Model.from_boxes(PANES)), world.add(BALL, Transform((9, 0, 0)), group=1)
    passages = world.raycast_through(ALONG_X)
    stretches = [(each.body, each.entry.t, each.exit.t) for each in passages]
    assert stretches == [(panes, 4.5, 5.5), (panes, 7.5, 8.5), (ball, 13, 15)]
    assert len(world.raycast_through(ALONG_X, ignore_group=1, accept=lambda _, part: part)) == 1
    back = world.raycast(world.ray_from(ALONG_X, passages[1].entry, (-1, 0, 0)))
    onward = world.raycast(world.ray_from(ALONG_X, passages[1].exit, (1, 0, 0)))
    assert (back.part, onward.body) == (0, ball) and np.allclose([back.t, onward.t], [2, 4.5])


def test_an_animated_body_has_a_pose_of_its_own(cube):
    puppet, world = AnimatedModel.from_parts([BALL], [0]), World()
    first, second = world.add(puppet), world.add(puppet, Transform((0, 9, 0)))
    bones = np.eye(4, dtype=np.float32, order="F")[None]
    bones[0, 0, 3] = 5
    world.set_bones(first, bones)
    saved = world.clone()
    bones[0, 0, 3] = -5
    puppet.set_bones(bones)
    assert world.raycast(ALONG_X).t == 9 and contains(world.shape(first), (5, 0, 0))
    assert contains(world.shape(second), (0, 9, 0))

    world.set_shape(first, AnimatedModel.from_mesh(cube))
    assert contains(world.shape(first), (0, 0, 0)) and contains(saved.shape(first), (5, 0, 0))
    world.set_vertices(first, np.multiply(cube[0], 3))
    for error, call in [
        (ValueError, lambda: world.set_vertices(first, np.full((8, 3), np.nan))),
        (TypeError, lambda: world.set_bones(first, bones)),
        (TypeError, lambda: saved.set_bones(saved.add(BALL), bones)),
        (KeyError, lambda: world.set_bones(-1, bones)),
    ]:
        with pytest.raises(error):
            call()
    assert world.raycast(ALONG_X).t == 2 and contains(world.shape(first), (2.5, 0, 0))
