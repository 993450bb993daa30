import pytest

import nestbox


@pytest.fixture
def path(root):
    return root / "assets/robot/robot.glb"


def test_hit_boxes_cover_every_clip_and_survive_a_file(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene = nestbox.read_scene(path)
    collider = nestbox.bake_animated(scene, max_parts=11, shapes=["box", "capsule"])
    assert nestbox.score_animated(scene, collider).hole is None
    nestbox.write_scene_collider("robot.json", collider)

    assert nestbox.read_scene_collider("robot.json") == collider
    assert len(collider.parts) <= 11 and "Head" in [node.name for node in collider.nodes]
    assert all(scene.nodes[node.index].name == node.name for node in collider.nodes)


def test_a_clip_that_was_left_out_has_a_hole(path):
    scene = nestbox.read_scene(path)
    collider = nestbox.bake_animated(scene, 1, clips=scene.clips[0].name)
    own = nestbox.score_animated(scene, collider, clips=[0])
    assert (own.hole, own.poses_with_holes) == (None, 0) and 0 < own.phantom_hits < 1
    score = nestbox.score_animated(scene, collider)
    assert score.clip == 1 and 0 <= score.time <= scene.clips[1].duration
    assert score.poses > own.poses and score.hole.point.shape == (3,)


def test_each_node_gets_its_own_parts(root):
    scene = nestbox.read_scene(root / "tests/fuzz/inputs/gltf/clips.gltf")
    collider = nestbox.bake_per_node(scene, 1, shapes="sphere")
    assert [collider.nodes[node].name for node in collider.node_of_part] == ["Body", "Sword"]
    assert all(isinstance(part, nestbox.Sphere) for part in collider.parts)


@pytest.mark.parametrize("bake", [nestbox.bake_animated, nestbox.bake_per_node])
def test_a_bake_checks_its_scene_and_can_be_canceled(bake, path):
    with pytest.raises(TypeError, match="scene"):
        bake(nestbox.read_mesh(path))
    with pytest.raises(ZeroDivisionError):
        bake(nestbox.read_scene(path), progress=lambda done: 1 / 0)


@pytest.mark.parametrize("clips", ["Dance", [2], []])
def test_clips_must_exist(clips, path):
    with pytest.raises(ValueError, match="clip"):
        nestbox.bake_animated(nestbox.read_scene(path), clips=clips)
