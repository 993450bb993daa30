import math

import pytest

from nestbox import Box, Capsule, Motion, Sphere, Transform, World

PLAYER = Capsule((0, 0.4, 0), (0, 1.4, 0), 0.4)


def floor_and_step():
    world = World()
    return world, world.add(Box((0, -1, 0), (9, 1, 9))), world.add(Box((2, 0, 0), (1, 0.25, 9)))


def test_a_character_takes_a_step_if_it_may():
    world, floor, step = floor_and_step()
    slide = world.slide(PLAYER, (2, -1, 0), step_height=0.3)
    assert slide.moved == pytest.approx((2, 0.25, 0), abs=1e-4)
    assert slide.ground.body == step and slide.ground.normal == pytest.approx((0, 1, 0))
    blocked = world.slide(PLAYER, (2, -1, 0))
    assert blocked.moved[0] < 1 and blocked.ground.body == floor
    assert world.slide(PLAYER, (2, -1, 0), ignore=step).moved == pytest.approx((2, 0, 0))
    assert world.slide(PLAYER, (0, 1, 0)).ground is None


def test_the_options_arrive():
    world, floor, _ = floor_and_step()
    on_step = Sphere((2, 0.65, 0), 0.4)
    assert world.slide(on_step, (2, 0, 0)).ground is None
    assert world.slide(on_step, (2, 0, 0), snap_distance=0.3).ground.body == floor
    assert world.slide(PLAYER, (0, -1, 0), up=(0.3, 1, 0)).ground is not None
    assert world.slide(PLAYER, (0, -1, 0), up=(0.3, 1, 0), max_slope=0.2).ground is None
    assert world.slide(PLAYER, (0, -1, 0), accept=lambda body, part: False).moved[1] == -1


def test_a_character_rides_a_body():
    world, floor, _ = floor_and_step()
    world.set_motion(floor, Motion((0, 0, 1)))
    assert world.slide(PLAYER, (0, -1, 0)).moved.tolist() == [0, 0, 1]
    assert world.slide(PLAYER, (0, -1, 0), ignore_motion=True).moved.tolist() == [0, 0, 0]
    world.move(floor, Transform())
    assert world.slide(PLAYER, (0, -1, 0)).moved.tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    "name, value",
    [
        ("wanted", (0, math.nan, 0)),
        ("wanted", (3e38, 3e38, 0)),
        ("up", (0, 0, 0)),
        ("up", (0, 1e-60, 0)),
        ("max_slope", -1),
        ("step_height", math.nan),
        ("snap_distance", -1),
    ],
)
def test_bad_input_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        World().slide(PLAYER, **{"wanted": (1, 0, 0), name: value})
