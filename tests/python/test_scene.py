import copy

import numpy as np
import pytest

import nestbox


@pytest.fixture
def path(root):
    return root / "tests/fuzz/inputs/gltf/clips.gltf"


def test_a_scene_names_the_triangles_of_its_mesh(path):
    scene = nestbox.read_scene(path)
    for ours, theirs in zip(scene.mesh, nestbox.read_mesh(path)):
        np.testing.assert_array_equal(ours, theirs)
    assert [(node.name, node.parent) for node in scene.nodes] == [
        ("Body", None),
        ("Hip", None),
        ("Arm", 1),
        ("Sword", 2),
    ]
    assert scene.nodes[3].matrix[:, 3].tolist() == [4, 1, 0, 1]
    assert scene.materials == ("Steel",)
    assert scene.node_of_triangle.tolist() == [0] * 4 + [3] * 4
    assert scene.material_of_triangle.tolist() == [-1] * 4 + [0] * 4
    assert scene.bone_of_vertex.tolist() == [1, 1, 2, 2, 3, 3, 3, 3]
    assert scene.clips == (("Step", 2), ("Linear", 2), ("Cubic", 2))
    assert (scene.meters_per_unit, scene.up) == (1, "y")
    np.testing.assert_array_equal(scene.to_y_up, np.eye(4))


def test_a_deep_copy_of_a_game_shares_its_scene(path):
    scene = nestbox.read_scene(path)
    assert copy.deepcopy({"knight": scene})["knight"] is scene


def test_a_bone_carries_its_vertices(path):
    scene = nestbox.read_scene(path)
    bones, vertices = scene.pose("Cubic", 0.7)
    sword = np.array([[0, 0, 0, 1], [1, 0, 0, 1], [0, 2, 0, 1], [0, 0, 3, 1]])
    np.testing.assert_allclose(vertices[4:], (sword @ bones[3].T)[:, :3], atol=1e-5)
    assert not np.allclose(vertices, scene.mesh.vertices)
    alone = scene.pose(2, 0.7, vertices=False)
    np.testing.assert_array_equal(alone.bones, bones)
    assert alone.vertices.shape == (0, 3)


@pytest.mark.parametrize(
    "clip, time, words", [("Run", 0, "'Step'"), (3, 0, "from 0 to 2"), (0, np.nan, "finite")]
)
def test_a_wrong_clip_or_time_is_an_error(path, clip, time, words):
    with pytest.raises(ValueError, match=words):
        nestbox.read_scene(path).pose(clip, time)


def test_a_scene_cannot_be_changed(path):
    scene = nestbox.read_scene(path)
    with pytest.raises(AttributeError):
        scene.up = "z"
    with pytest.raises(ValueError, match="read-only"):
        scene.mesh.vertices[0] = 1


def test_a_still_scene_does_without_damaged_clips(path, tmp_path):
    damaged = tmp_path / "a.gltf"
    damaged.write_text(path.read_text().replace("CUBICSPLINE", "LINEAR"))
    with pytest.raises(ValueError, match=r"animations\[2\]"):
        nestbox.read_scene(damaged)
    assert nestbox.read_scene(damaged, still=True).clips == ()


def test_names_in_a_code_page_are_text(tmp_path):
    (tmp_path / "a.obj").write_bytes(b"o Fus\xe9e\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    scene = nestbox.read_scene(tmp_path / "a.obj")
    assert (scene.nodes[0].name, scene.meters_per_unit, scene.up) == ("Fus_e", None, None)
