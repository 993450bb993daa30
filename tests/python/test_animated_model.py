import copy
import threading

import numpy as np
import pytest

import nestbox
from nestbox import AnimatedModel, Ray, Sphere, Transform

ALONG_X = Ray((0, 0, 0), (1, 0, 0))


def shift(x):
    matrix = np.eye(4)
    matrix[0, 3] = x
    return matrix


@pytest.fixture
def ball():
    return AnimatedModel.from_parts([Sphere((3, 0, 0), 1)], [1])


def test_an_instance_follows_its_model_and_a_copy_does_not(ball):
    instance = ball.at(Transform((1, 0, 0)))
    copies = [ball.clone(), copy.copy(ball), copy.deepcopy(ball)]
    ball.set_bones([np.full((4, 4), np.nan), shift(10) @ np.diag([2, 2, 2, 1])])
    assert nestbox.raycast(ALONG_X, instance).t == 15
    assert instance.model is ball
    assert instance.bound.center == pytest.approx((17, 0, 0))
    assert [nestbox.raycast(ALONG_X, each).t for each in copies] == [2, 2, 2]

    ball.set_bones(np.zeros((2, 4, 4)))
    assert nestbox.raycast(ALONG_X, instance) is None
    assert not nestbox.overlaps(instance.bound, Sphere((0, 0, 0), 100))


def test_a_mesh_takes_vertices_in_any_layout(cube, layout):
    model = AnimatedModel.from_mesh(cube)
    model.set_vertices(layout(np.array(cube[0]) + (7.0, 0, 0)))
    assert nestbox.raycast(ALONG_X, model).t == 6
    assert nestbox.contains(model, [(7, 0, 0), (0, 0, 0)]).tolist() == [True, False]


def test_a_hollow_mesh_has_no_inside(cube):
    assert nestbox.raycast(ALONG_X, AnimatedModel.from_mesh(cube, hollow=True)).t == 1


def test_a_bad_pose_names_the_cause_and_leaves_the_last_one(ball, cube):
    mesh = AnimatedModel.from_mesh(cube)
    for pose, bad, kind, cause in [
        (ball.set_bones, [shift(1)], ValueError, "need 2 bones, not 1"),
        (ball.set_bones, np.zeros((2, 16)), ValueError, r"\(N, 4, 4\)"),
        (ball.set_bones, [shift(0), shift(1).T], ValueError, "last row"),
        (ball.set_bones, [shift(0), shift(1e300)], ValueError, "finite"),
        (ball.set_vertices, cube[0], TypeError, "use set_bones"),
        (mesh.set_bones, [shift(1)], TypeError, "use set_vertices"),
        (mesh.set_vertices, cube[0][1:], ValueError, r"\(8, 3\), not \(7, 3\)"),
        (mesh.set_vertices, np.full((8, 3), np.nan), ValueError, "finite"),
    ]:
        with pytest.raises(kind, match=cause):
            pose(bad)
    assert nestbox.raycast(ALONG_X, ball).t == 2
    assert nestbox.contains(mesh, (0.9, 0.9, 0.9))

    with pytest.raises(ValueError, match="1 parts, but bones are given for 2"):
        AnimatedModel.from_parts([Sphere((0, 0, 0), 1)], [0, 1])
    with pytest.raises(ValueError, match="no parts"):
        AnimatedModel.from_parts([], [])


def test_a_batch_sees_one_pose_while_another_thread_poses(ball):
    done = threading.Event()

    def pose():
        while not done.is_set():
            for x in (1, 2):
                ball.set_bones([shift(0), shift(x)])

    thread = threading.Thread(target=pose)
    thread.start()
    try:
        for _ in range(10):
            hits = nestbox.raycast_batch(np.zeros((20_000, 3)), (1, 0, 0), ball)
            assert set(hits.t.tolist()) in ({2}, {3}, {4})
    finally:
        done.set()
        thread.join()


def test_a_scene_poses_its_mesh(root):
    scene = nestbox.read_scene(root / "assets/robot/robot.glb")
    model = AnimatedModel.from_mesh(scene.mesh)
    vertices = scene.pose(0, 0.3).vertices
    model.set_vertices(vertices)
    fresh = nestbox.Model.from_mesh((vertices, scene.mesh.triangles))
    points = np.random.default_rng(1).uniform(vertices.min(0), vertices.max(0), (2000, 3))
    inside = nestbox.contains(fresh, points)
    assert inside.sum() > 100
    assert np.array_equal(nestbox.contains(model, points), inside)
