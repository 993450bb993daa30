import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nestbox
from nestbox import Box, Capsule, Motion, Ray, Sphere, Transform

MEMBERS = {
    Transform: dict(position=[1e9 + 0.25, 2, 3], rotation=[4, 5, 6, 7], scale=[8, -9, 10]),
    Motion: dict(translation=[1, 2, 3], rotation=[4, 5, 6]),
    Ray: dict(origin=[1, 2, 3], direction=[4, 5, 6], max_t=7),
    Sphere: dict(center=[1, 2, 3], radius=4),
    Capsule: dict(a=[1, 2, 3], b=[4, 5, 6], radius=7),
    Box: dict(center=[1, 2, 3], half_size=[4, 5, 6], rotation=[7, 8, 9, 10]),
}


@pytest.mark.parametrize("kind", MEMBERS)
def test_a_value_keeps_its_members(kind):
    value = kind(**MEMBERS[kind])
    for name, given in MEMBERS[kind].items():
        assert np.array_equal(getattr(value, name), given)
    assert len({value, pickle.loads(pickle.dumps(value)), eval(repr(value))}) == 1


def test_a_write_is_refused_rather_than_lost():
    sphere = Sphere((0, 0, 0), 1)
    with pytest.raises(ValueError):
        sphere.center[0] = 1
    with pytest.raises(AttributeError):
        sphere.radius = 2


@pytest.mark.parametrize(
    "make, error, words",
    [
        (lambda: Transform((1, 2)), ValueError, "position must have the shape"),
        (lambda: Transform((1, 2, np.nan)), ValueError, "position must be finite"),
        (lambda: Transform(rotation=(0, 0, 0, 0)), ValueError, "rotation"),
        (lambda: Transform(scale=(1, 1e-60, 1)), ValueError, "scale"),
        (lambda: Transform("123"), TypeError, "position"),
        (lambda: Transform((1j, 0, 0)), TypeError, "position"),
        (lambda: Motion((1e60, 0, 0)), ValueError, "translation"),
        (lambda: Ray((0, 0, 0), (1, 0, 0), -1), ValueError, "max_t"),
        (lambda: Sphere((0, 0, 0), np.inf), ValueError, "radius"),
        (lambda: Sphere((0, 0, 0), (1, 2)), ValueError, "radius"),
        (lambda: Capsule((0, 0, 0), (1, 0, 0), None), TypeError, "radius"),
        (lambda: Box((0, 0, 0), (1, -1, 1)), ValueError, "half_size"),
        (lambda: nestbox.advance(Motion(), Transform(), 1), TypeError, "start must be a Transform"),
    ],
)
def test_a_wrong_value_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_a_matrix_has_its_position_in_the_last_column():
    matrix = np.array([[0, -3, 0, 5], [2, 0, 0, 6], [0, 0, 4, 1e9 + 0.25], [0, 0, 0, 1]])
    pose = Transform.from_matrix(matrix)
    assert pose.position.tolist() == [5, 6, 1e9 + 0.25]
    assert_allclose(pose.scale, (2, 3, 4))
    assert_allclose(pose.rotation / pose.rotation[3], (0, 0, 1, 1), atol=1e-6)
    with pytest.raises(ValueError):
        Transform.from_matrix(matrix.T)
    matrix[0, 0] = 1
    with pytest.raises(ValueError, match="shear"):
        Transform.from_matrix(matrix)


def test_a_motion_leads_from_one_pose_to_the_other():
    start, end = Transform((1, 0, 0)), Transform((3, 0, 0), (0, 0, 1, 1))
    motion = nestbox.motion_between(start, end)
    assert_allclose(motion.rotation, (0, 0, np.pi / 2), atol=1e-6)
    assert nestbox.advance(start, motion, 0.5).position.tolist() == [2, 0, 0]
