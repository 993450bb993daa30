import sys
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nestbox
from nestbox import Box, Capsule, Model, Motion, Ray, Sphere, Transform


def test_points_may_have_any_layout(random, model, layout):
    points = random.integers(-16, 16, (1500, 3)) / 4
    expected = (np.abs(points) <= (1.1, 2.1, 3.1)).all(axis=1)
    for shape in (Box((0, 0, 0), (1.1, 2.1, 3.1)), model.at(Transform(scale=(1.1, 2.1, 3.1)))):
        assert np.array_equal(nestbox.contains(shape, layout(points)), expected)


def test_rays_may_have_any_layout(random, model, layout):
    origins, directions = random.integers(-16, 16, (2, 200, 3)) / 4
    hits = nestbox.raycast_batch(layout(origins), layout(directions), model)
    assert hits.hit.any()
    assert np.array_equal(hits.t, nestbox.raycast_batch(origins, directions, model).t)


def test_a_batch_gives_what_single_rays_do(random, model):
    origins = random.uniform(-2, 2, (300, 3))
    directions, limits = random.uniform(-1, 1, (300, 3)) - origins, random.uniform(0, 1, 300)
    hits = nestbox.raycast_batch(origins, directions, model, limits)
    assert 0 < hits.started_inside.sum() < hits.hit.sum() < 300
    for i, ray in enumerate(map(Ray, origins, directions, limits)):
        hit = nestbox.raycast(ray, model)
        assert hits.hit[i] == (hit is not None) == nestbox.raycast_any(ray, model)
        if hit is None:
            assert hits.t[i] == np.inf and hits.part[i] == -1 and np.isnan(hits.point[i]).all()
            continue
        assert hits.part[i] == (-1 if hit.started_inside else hit.part)
        for name in ("t", "point", "normal", "started_inside", "uv"):
            assert np.array_equal(getattr(hits, name)[i], getattr(hit, name))


def test_answers_have_the_shape_of_the_questions(model):
    for shape in [(), (0,), (5,), (2, 4)]:
        points = np.zeros((*shape, 3))
        assert nestbox.contains(model, points).shape == shape
        assert nestbox.distances(model, points).shape == shape
        assert nestbox.raycast_batch(points, (0, 0, 1), model).normal.shape == (*shape, 3)
    assert nestbox.contains(model, []).shape == (0,)


def test_far_positions_keep_their_precision(model):
    far = model.at(Transform((1e9, 0, 0)))
    points = [(1e9 + 0.999, 0, 0), (1e9 + 1.001, 0, 0), (np.nan, 0, 0)]
    assert nestbox.contains(far, points).tolist() == [True, False, False]
    assert_allclose(nestbox.distances(far, points), (0, 0.001, np.inf), atol=1e-6)
    hits = nestbox.raycast_batch([(1e9 + 1.25, 0, 0), (np.nan, 0, 0)], (-1, 0, 0), far)
    assert hits.t.tolist() == [0.25, np.inf] and hits.point[0, 0] == 1e9 + 1


def test_a_ray_says_where_it_hit(model):
    ray = Ray((-0.5, -0.75, 5), (0, 0, -2))
    hit = nestbox.raycast(ray, model)
    assert (hit.t, hit.part, hit.mover_part, hit.started_inside) == (2, 2, None, False)
    assert (*hit.point, *hit.normal, *hit.uv) == (-0.5, -0.75, 1, 0, 0, 1, 0.25, 0.125)
    assert [hit.t for hit in nestbox.raycast_all(ray, model)] == [2, 3]


def test_lists_of_answers_have_no_limit():
    row = Model.from_boxes(Box((i, 0, 0), (0.25, 1, 1)) for i in range(100))
    assert [hit.part for hit in nestbox.raycast_all(Ray((-1, 0, 0), (1, 0, 0)), row)] == [
        *range(100)
    ]
    pairs = nestbox.overlapping_parts(row, Capsule((0, 0, 0), (99, 0, 0), 0.1))
    assert pairs.tolist() == [[i, -1] for i in range(100)]


def test_the_verbs_on_two_shapes(model):
    ball = Sphere((0.5, 0.5, 3), 0.5)
    assert nestbox.overlaps(model, (0, 0, 0)) and not nestbox.overlaps(model, ball)
    gap = nestbox.closest(ball, model)
    assert (gap.distance, gap.on_a[2], gap.on_b[2], gap.part_a, gap.part_b) == (
        1.5,
        2.5,
        1,
        None,
        3,
    )
    assert nestbox.closest(ball, model, 1) is None and nestbox.contact(ball, model) is None
    assert nestbox.distances(model, [(0, 0, 1.5), (0, 0, 3)], 1).tolist() == [0.5, np.inf]
    contact = nestbox.contact(Sphere((0, 0, 1.25), 0.5), model)
    assert_allclose((contact.depth, *contact.normal), (0.25, 0, 0, 1), atol=1e-6)
    assert nestbox.sweep(ball, Motion((0, 0, -1)), model) is None
    hit = nestbox.sweep(ball, Motion((0, 0, -1)), model, Motion((0, 0, 2)))
    assert hit.t == pytest.approx(0.5, abs=1e-4)


@pytest.mark.parametrize(
    "ask, error, words",
    [
        (lambda model: nestbox.contains(model, np.zeros((3, 4))), ValueError, r"\(3, 4\)"),
        (lambda model: nestbox.contains(model, np.ma.zeros((1, 3))), TypeError, "masked"),
        (lambda model: nestbox.contains(model, [("1", "2", "3")]), TypeError, "real numbers"),
        (lambda model: nestbox.contains(np.zeros((5, 3)), (0, 0, 0)), ValueError, "point"),
        (lambda model: nestbox.overlaps(model, None), TypeError, "a shape must be"),
        (lambda model: nestbox.overlaps(model, model.mesh), TypeError, "not Mesh"),
        (lambda model: nestbox.raycast(model, model), TypeError, "ray must be a Ray"),
        (lambda model: nestbox.closest(model, model, np.nan), ValueError, "max_distance"),
        (lambda model: nestbox.raycast_batch((0, 0, 0), (1, 0, 0), model, -1), ValueError, "max_t"),
        (
            lambda model: nestbox.raycast_batch(np.ones((2, 3)), np.ones((3, 3)), model),
            ValueError,
            "counts do not match",
        ),
    ],
)
def test_a_wrong_question_is_named(model, ask, error, words):
    with pytest.raises(error, match=words):
        ask(model)


def test_another_thread_runs_during_a_batch(model, monkeypatch):
    """With no switches between threads, only a call that releases the GIL lets the other one in."""
    is_casting, saw_it, done = False, threading.Event(), threading.Event()
    cast = nestbox._core.raycast_batch

    def watched_cast(*arguments):
        nonlocal is_casting
        is_casting = True
        cast(*arguments)
        is_casting = False

    def watch():
        while not done.wait(0.001):
            if is_casting:
                saw_it.set()

    monkeypatch.setattr(nestbox._core, "raycast_batch", watched_cast)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        for _ in range(100):
            if not saw_it.is_set():
                nestbox.raycast_batch(np.full((100_000, 3), 5.0), (-1, -1, -1), model)
    finally:
        done.set()
        watcher.join()
        sys.setswitchinterval(interval)
    assert saw_it.is_set()
