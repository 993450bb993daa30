import pickle

import numpy as np
import pytest

import nestbox
from nestbox import Box, Capsule, Cylinder, Hull, Model, Sphere

CORNERS = [(-8, 0, 0), (-7, 0, 0), (-8, 2, 0), (-8, 0, 3)]
SIDES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
PARTS = [
    Box((1, 2, 3), (0.5, 1, 1.5), (1, 2, 3, 4)),
    Sphere((-4, 0.5, 0), 0.25),
    Capsule((0, -5, 0), (2, -2, 6), 0.5),
    Cylinder((8, 0, 0), (9, -4, 8), 0.75),
    Hull((CORNERS, SIDES)),
]
GEM = nestbox.convex_hull(np.vstack([np.diag([1, 2, 3]), -np.diag([1, 2, 3])])).mesh


def test_parts_come_back_from_a_model_a_pickle_and_a_file(root, tmp_path):
    model = Model.from_parts(iter(PARTS))
    assert model.parts == PARTS and model.boxes == []
    assert pickle.loads(pickle.dumps(model)).parts == PARTS
    assert nestbox.read_collider(root / "tests/cli/samples/version2.json").parts == PARTS
    nestbox.write_collider(tmp_path / "a.json", model)
    assert nestbox.read_collider(tmp_path / "a.json").parts == PARTS


def test_parts_are_values():
    assert len({*PARTS, *pickle.loads(pickle.dumps(PARTS))}) == 5
    assert eval(repr(PARTS), vars(nestbox).copy()) == PARTS
    assert Cylinder((0, 0, 0), (1, 0, 0), 1) != Capsule((0, 0, 0), (1, 0, 0), 1)
    vertices = np.array(CORNERS, np.float32)
    hull = Hull((vertices, SIDES))
    vertices[0] = 0
    assert hull == PARTS[4] != Hull((vertices, SIDES))
    with pytest.raises(ValueError, match="read-only"):
        hull.mesh.vertices[0] = 0


def test_a_hit_names_its_part():
    targets = np.array([(1, 2, 3), (-4, 0.5, 0), (1, -3.5, 3), (8.5, -2, 4), (-7.9, 0.1, 0.1)])
    hits = nestbox.raycast_batch(targets - (0, 0, 20), (0, 0, 1), Model.from_parts(PARTS))
    assert list(hits.part) == [0, 1, 2, 3, 4] and hits.t[1] == 19.75


def test_wrong_parts_are_refused(cube):
    with pytest.raises(ValueError, match="not closed"):
        Model.from_parts([Hull((CORNERS, SIDES[:3]))])
    with pytest.raises(TypeError, match="each part must be"):
        Model.from_parts([cube])
    for part in PARTS[3:]:
        with pytest.raises(TypeError, match="a part only"):
            nestbox.overlaps(part, (0, 0, 0))
        with pytest.raises(TypeError):
            nestbox.World().add(part)


def test_a_limited_hull_holds_every_point(random):
    points = random.normal(size=(500, 3)).astype(np.float32)
    hull = nestbox.convex_hull(points, max_vertices=10)
    assert len(hull.mesh.vertices) <= 10
    assert nestbox.contains(Model.from_parts([hull]), points).all()
    with pytest.raises(ValueError):
        nestbox.convex_hull([(0, np.nan, 0)])


@pytest.mark.parametrize("kind", [Box, Sphere, Capsule, Cylinder, Hull])
def test_a_bake_uses_the_kind_named_and_leaves_no_hole(kind):
    parts = nestbox.bake_parts(GEM, 1, shapes=kind.__name__.lower())
    assert [type(part) for part in parts] == [kind]
    assert nestbox.score_parts(GEM, parts).hole is None
    assert nestbox.score_parts(GEM, [Sphere((0, 0, 0), 2.9)]).hole is not None


def test_a_bake_heeds_its_options(cube):
    shares = []
    (hull,) = nestbox.bake_parts(GEM, 1, shapes=["hull"], hull_vertices=5, progress=shares.append)
    assert len(hull.mesh.vertices) <= 5 and shares[-1] == 1
    assert len(nestbox.bake_parts(GEM, 4, tolerance=100)) == 1
    walls = nestbox.bake_parts(cube, 6, hollow=True)
    assert not nestbox.contains(Model.from_parts(walls), (0, 0, 0))
    ball = [Sphere((0, 0, 0), 0.5)]
    assert nestbox.score_parts(cube, ball).slack == 0
    assert nestbox.score_parts(cube, ball, hollow=True).slack > 0.5
    spheres = nestbox.bake_parts(GEM, 4, shapes="sphere", mirror="z")
    assert {Sphere(s.center * (1, 1, -1), s.radius) for s in spheres} == set(spheres)


@pytest.mark.parametrize(
    "options", [{"shapes": "cone"}, {"shapes": []}, {"mirror": "w"}, {"hull_vertices": 3}]
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        nestbox.bake_parts(GEM, **options)
