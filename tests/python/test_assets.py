import gc
import json
import pickle
import signal

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nestbox
from nestbox import Box, Model

BOXES = [Box((0, 0, 0), (1, 2, 3)), Box((5, 0, 0), (1, 1, 1))]


def test_vertices_may_have_any_layout(cube, model, layout):
    assert (
        Model.from_mesh((layout(np.array(cube[0], float)), cube[1])).to_bytes() == model.to_bytes()
    )


@pytest.mark.parametrize("dtype", ["u1", "i2", ">u2", "i4", "u4", "i8", "u8"])
def test_indices_may_be_any_integers(cube, model, dtype):
    triangles = np.asfortranarray(cube[1], dtype)
    assert Model.from_mesh((cube[0], triangles)).to_bytes() == model.to_bytes()


@pytest.mark.parametrize(
    "triangles, error",
    [
        ([(0, 1, 8)], ValueError),
        ([(0, 1, -1)], ValueError),
        ([(0, 1, 2**32 + 2)], ValueError),
        (np.array([(0, 1, 2**64 - 1)], "u8"), ValueError),
        ([(0, 1, 2.5)], TypeError),
        ([(True, False, True)], TypeError),
        ([(0, 1, 2, 3)] * 3, ValueError),
        ([0, 1, 2], ValueError),
        (np.zeros((0, 3), int), ValueError),
    ],
)
def test_wrong_indices_are_refused(cube, triangles, error):
    with pytest.raises(error, match="triangle"):
        Model.from_mesh((cube[0], triangles))


def test_a_height_field_has_rows_along_z_and_holes():
    heights = np.arange(12.0).reshape(4, 3).T
    heights[2, 3] = np.nan
    field = pickle.loads(pickle.dumps(Model.from_heights(heights)))
    assert np.array_equal(field.triangle(2), [(1, 3, 0), (1, 4, 1), (2, 7, 1)])
    assert field.triangle(11) is None and len(field.mesh.triangles) == 10
    hits = nestbox.raycast_batch([(1.25, 20, 0.5), (2.5, 20, 1.5)], (0, -1, 0), field)
    assert list(hits.t) == [15.75, np.inf] and hits.part[0] == 2
    for bad in (np.zeros(4), np.zeros((1, 4)), np.zeros((0, 0)), np.full((2, 2), 1e300)):
        with pytest.raises(ValueError):
            Model.from_heights(bad)


def test_a_model_gives_back_what_it_was_made_of(cube, model):
    vertices, triangles = model.mesh
    assert np.array_equal(vertices[triangles], np.array(cube[0])[np.array(cube[1])])
    assert np.array_equal(model.triangle(np.uint32(5)), vertices[triangles[5]])
    assert model.triangle(len(triangles)) is None and model.triangle(-1) is None
    assert_allclose(model.bound.half_size, 1, rtol=1e-5)
    assert model.has_inside and not Model.from_mesh(cube, hollow=True).has_inside
    boxes = pickle.loads(pickle.dumps(Model.from_boxes(iter(BOXES))))
    assert boxes.boxes == BOXES and model.boxes == [] and boxes.mesh.triangles.shape == (0, 3)
    with pytest.raises(ValueError):
        Model.from_bytes(model.to_bytes()[:-1])


def test_an_instance_outlives_its_model(cube):
    instance = Model.from_mesh(cube).at(nestbox.Transform((9, 0, 0), scale=2))
    gc.collect()
    others = [Model.from_boxes(BOXES) for _ in range(20)]
    assert nestbox.contains(instance, (10.5, 0, 0)) and not nestbox.contains(others[0], (9, 0, 0))
    assert_allclose(pickle.loads(pickle.dumps(instance)).bound.half_size, 2, rtol=1e-5)


@pytest.mark.parametrize("offset", [0, 4e6, 1e12])
def test_a_fitted_box_holds_every_float64_point(random, offset):
    turn, _ = np.linalg.qr(random.normal(size=(3, 3)))
    points = random.uniform(-1, 1, (2000, 3)) * (3, 2, 0.01) @ turn + offset
    box = nestbox.fit_box(points)
    assert nestbox.contains(box, points).all()
    assert_allclose(sorted(box.half_size), (0.01, 2, 3), rtol=0.06)


def test_an_upright_box_has_an_edge_along_up():
    rod = [(0, 0, 0), (1, 0, 1)]
    assert_allclose(sorted(nestbox.fit_box(rod, up=(0, 0, 1)).half_size), (0, 0.5, 0.5), atol=1e-5)
    for points in ([], [(0.1, np.nan, 0)], [(1e300, 0, 0), (0, 0, 0.1)]):
        with pytest.raises(ValueError):
            nestbox.fit_box(points)


def test_a_bake_covers_the_mesh_and_a_score_finds_a_hole(cube):
    shares = []
    score = nestbox.score_boxes(cube, nestbox.bake_boxes(cube, 2, progress=shares.append))
    assert score.coverage == 1 and score.hole is None and score.slack < 1e-4
    assert shares == sorted(shares) and shares[-1] == 1
    half = nestbox.score_boxes(cube, [Box((-1, 0, 0), (1, 1, 1))])
    assert half.coverage == pytest.approx(0.5, abs=1e-3) and half.hole.point[0] > 0
    assert half.slack == pytest.approx(1, abs=0.01) and 0.1 < half.phantom_hits < 0.45


def test_an_exception_cancels_a_bake(cube):
    shares = []

    def stop(done):
        shares.append(done)
        if done > 0:
            raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        nestbox.bake_boxes(cube, progress=stop)
    assert len(shares) == 2


def test_a_signal_cancels_a_bake(root):
    mesh = nestbox.read_mesh(root / "assets/ships/mule.obj")
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    shares = []
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            nestbox.bake_boxes(mesh, progress=shares.append)  # Which runs no Python code.
    finally:
        signal.signal(signal.SIGVTALRM, previous)
    assert 1 not in shares


def test_colliders_are_written_and_read(tmp_path, cube):
    path = tmp_path / "größe.json"
    nestbox.write_collider(path, Model.from_boxes(BOXES), faces=12)
    assert nestbox.read_collider(str(path)).boxes == BOXES
    assert json.loads(path.read_text())["faces"] == 12
    path = tmp_path / "ship.glb"
    nestbox.write_collider(
        path, Model.from_boxes(BOXES), name="hull", visible_mesh=cube, unreal=True
    )
    assert b"UBX_hull" in path.read_bytes() and len(nestbox.read_mesh(path).triangles) == 36


def test_file_errors_are_ordinary_ones(tmp_path):
    with pytest.raises(FileNotFoundError):
        nestbox.read_mesh(tmp_path / "missing.obj")
    with pytest.raises(OSError):
        nestbox.write_collider(tmp_path / "missing" / "a.json", Model.from_boxes(BOXES))
    damaged = tmp_path / "damaged-\udcff.obj"
    damaged.write_bytes(b"v 0 0 \xff\n")
    with pytest.raises(ValueError, match="damaged"):
        nestbox.read_mesh(damaged)
