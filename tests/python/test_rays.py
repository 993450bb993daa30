import pytest

import nestbox
from nestbox import Model, Ray, Sphere


def test_a_ray_passes_through_and_another_starts_from_each_end():
    ball, shot = Sphere((0, 0, 0), 1), Ray((-3, 0, 0), (1, 0, 0))
    (passage,) = nestbox.raycast_through(shot, ball)
    assert (passage.entry.t, passage.exit.t) == (2, 4)
    for hit, x in (passage.entry, -1), (passage.exit, 1):
        assert list(hit.normal) == [x, 0, 0] and hit.part is None
        away = nestbox.ray_from(shot, hit, ball, hit.normal, 5)
        assert 1 < away.origin[0] * x < 1.00001 and away.max_t == 5
        assert not nestbox.raycast_any(away, ball)
    with pytest.raises(TypeError, match="hit must be a Hit"):
        nestbox.ray_from(shot, None, ball, (1, 0, 0))


def test_a_one_sided_mesh_is_hit_only_in_front():
    sheet = Model.from_mesh(([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], [(0, 1, 2)]), one_sided=True)
    assert nestbox.raycast_any(Ray((0, 0, 1), (0, 0, -1)), sheet)
    assert not nestbox.raycast_any(Ray((0, 0, -1), (0, 0, 1)), sheet)
