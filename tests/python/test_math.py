import numpy as np
import pytest

from nestbox import Transform, math


def test_vectors_may_be_arrays():
    assert math.dot([(1, 2, 3), (0, 0, 1)], (4, -5, 6)).tolist() == [12, 6]
    assert math.cross((1, 2, 3), (4, 5, 6)).tolist() == [-3, 6, -3]
    assert math.length((2, -3, 6)) == 7
    assert math.normalize([(0, -3, 4), (0, 0, 0)]).tolist() == [[0, -0.6, 0.8], [0, 0, 0]]


def test_rotations_and_poses_apply_compose_and_invert(random):
    quarter = math.rotation_about((0, 0, 5), np.pi / 2)
    assert np.allclose(math.rotate(quarter, (1, 0, 0)), (0, 1, 0), atol=1e-6)
    assert np.allclose(math.compose(quarter, quarter), (0, 0, 1, 0), atol=1e-6)
    assert np.allclose(math.rotate(math.inverse(quarter), (0, 1, 0)), (1, 0, 0), atol=1e-6)

    outer = Transform((1, 0, 0), quarter, (2, 2, -2))
    inner = Transform((1, 2, 3), random.normal(size=4), (1, 2, 3))
    points = random.normal(size=(2, 5, 3))
    assert np.allclose(math.to_world(outer, (1, 1, 1)), (-1, 2, -2), atol=1e-6)
    both = math.to_world(outer, math.to_world(inner, points))
    assert np.allclose(math.to_world(math.compose(outer, inner), points), both, atol=1e-5)
    back = math.to_local(outer, points)
    assert np.allclose(math.to_world(math.inverse(outer), points), back, atol=1e-6)
    with pytest.raises(TypeError, match="one of each"):
        math.compose(outer, quarter)
