"""Blender exports a model, Nestbox bakes it, and Blender imports both. lines-up.sh starts this."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

program, *unittest_arguments = sys.argv[sys.argv.index("--") + 1:]
vars(np).setdefault("bool", bool)  # Blender 3.4's glTF add-on is older than Debian's NumPy.

ROBOT = Path(__file__).resolve().parents[2] / "assets/robot/robot.glb"
TOLERANCE = 1e-3  # In meters, for a model that is several long.

Points = NDArray[np.float64]

# The exporter and the importer of each ending.
OPERATORS = {
    ".dae": (bpy.ops.wm.collada_export, bpy.ops.wm.collada_import),
    ".fbx": (bpy.ops.export_scene.fbx, bpy.ops.import_scene.fbx),
    ".glb": (bpy.ops.export_scene.gltf, bpy.ops.import_scene.gltf),
    ".gltf": (bpy.ops.export_scene.gltf, bpy.ops.import_scene.gltf),
    ".obj": (bpy.ops.wm.obj_export, bpy.ops.wm.obj_import),
    ".ply": (bpy.ops.export_mesh.ply, bpy.ops.import_mesh.ply),
    ".stl": (bpy.ops.export_mesh.stl, bpy.ops.import_mesh.stl),
}


def clear_scene() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.actions])
    bpy.context.scene.unit_settings.scale_length = 1


def add_wedge(name: str, **placement: Any) -> Any:
    """It has no symmetry to hide a mistake."""
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)], [],
                     [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
    wedge = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(wedge)
    for key, value in placement.items():
        setattr(wedge, key, value)
    return wedge


def load(path: Path) -> list[Any]:
    """Imports with the default settings, and returns the new meshes."""
    before = set(bpy.data.objects)
    OPERATORS[path.suffix][1](filepath=str(path))
    return [new for new in set(bpy.data.objects) - before if new.type == "MESH"]


def corners_of(objects: list[Any]) -> Points:
    """In the world, as they are posed."""
    graph = bpy.context.evaluated_depsgraph_get()
    posed = [each.evaluated_get(graph) for each in objects]
    return np.array([each.matrix_world @ v.co for each in posed for v in each.data.vertices])


def distances_outside(points: Points, part: Any) -> Points:
    """How far each point is beyond the planes of a convex object."""
    a, b, c = corners_of([part])[[face.vertices[:3] for face in part.data.polygons]].swapaxes(0, 1)
    normals = np.cross(b - a, c - a)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return np.asarray((points @ normals.T - (normals * a).sum(axis=1)).max(axis=1))


def largest_hole(meshes: list[Any], parts: list[Any]) -> float:
    points = corners_of(meshes)
    return float(np.min([distances_outside(points, part) for part in parts], axis=0).max())


def misfit(meshes: list[Any], parts: list[Any]) -> float:
    """The hull of a wedge is that wedge, so each must lie in the other."""
    apart = np.linalg.norm(corners_of(meshes)[:, None] - corners_of(parts), axis=2)
    return max(largest_hole(meshes, parts), float(apart.min(axis=0).max()))


class LinesUp(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def bake(self, *words: str | Path) -> str:
        """Returns the warnings."""
        done = subprocess.run([program, "bake", *words], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def export(self, ending: str, unit: float = 1, **settings: Any) -> Path:
        clear_scene()
        bpy.context.scene.unit_settings.scale_length = unit
        body = add_wedge("Body", location=(1, 2, 3), rotation_euler=(0.3, 0.5, 0.7))
        add_wedge("Lid", parent=body, location=(6, 1, 0), rotation_euler=(1, 0, 2), scale=[0.5] * 3)
        path = self.folder / f"model{ending}"
        OPERATORS[ending][0](filepath=str(path), **settings)
        return path

    def misfit_of(self, model: Path, output: str) -> float:
        clear_scene()
        meshes = load(model)
        parts = [each for each in load(self.folder / output) if each.name.split(".")[0] != "model"]
        self.assertEqual(len(parts), 2)
        return misfit(meshes, parts)

    def expect_lined_up(self, model: Path, *flags: str) -> None:
        outputs = "-o", self.folder / "parts.obj", "-o", self.folder / "parts.glb"
        self.assertEqual(self.bake(model, "--for", "blender", *flags, *outputs), "")
        for output in "parts.obj", "parts.glb":
            self.assertLess(self.misfit_of(model, output), TOLERANCE, output)

    def test_every_format_with_its_default_settings(self) -> None:
        for ending in OPERATORS:
            with self.subTest(ending):
                settings = {"export_format": "GLTF_SEPARATE"} if ending == ".gltf" else {}
                self.expect_lined_up(self.export(ending, 1, **settings), "--parts", "2")

    def test_other_units_and_axes(self) -> None:
        cases: list[tuple[str, float, dict[str, Any]]] = [
            (".fbx", 1, {"axis_forward": "Y", "axis_up": "Z"}),
            (".fbx", 1, {"axis_forward": "X", "axis_up": "Y"}),
            (".fbx", 1, {"axis_forward": "Z", "axis_up": "-X"}),
            (".fbx", 1, {"apply_scale_options": "FBX_SCALE_ALL", "bake_space_transform": True}),
            (".fbx", 0.3048, {"apply_scale_options": "FBX_SCALE_UNITS"}),
            (".dae", 0.3048, {}),
        ]
        for ending, unit, settings in cases:
            with self.subTest(ending, unit=unit, **settings):
                self.expect_lined_up(self.export(ending, unit, **settings), "--parts", "2")

    def test_collada_with_another_axis_up(self) -> None:
        for axis in "X_UP", "Y_UP":
            with self.subTest(axis):
                model = self.export(".dae")
                model.write_text(model.read_text().replace("Z_UP", axis))
                self.expect_lined_up(model, "--parts", "2")

    def test_each_node_by_itself(self) -> None:
        for ending in ".dae", ".fbx", ".glb", ".obj":
            with self.subTest(ending):
                self.expect_lined_up(self.export(ending), "--per-node", "--parts", "1")

    def test_without_the_flag_there_is_a_warning_just_when_it_is_off(self) -> None:
        for ending in OPERATORS.keys() - {".gltf"}:
            with self.subTest(ending):
                model = self.export(ending)
                words = model, "--shapes", "hull", "--parts", "2", "-o", self.folder / "parts.obj"
                warning = self.bake(*words)
                self.assertEqual(bool(warning), self.misfit_of(model, "parts.obj") > TOLERANCE)
                if warning:
                    self.bake(*words, *warning.split("the program, or ")[1].split())
                    self.assertLess(self.misfit_of(model, "parts.obj"), TOLERANCE)

    def test_attached_hit_boxes_follow_the_bones(self) -> None:
        output = self.folder / "robot.glb"
        self.bake(ROBOT, "--animated", "--clip", "March", "--parts", "12", "--shapes", "box",
                  "--for", "blender", "--attach", "-o", output)
        clear_scene()
        bpy.context.scene.render.fps = 30
        objects = load(output)
        parts = [each for each in objects if each.name.startswith("UBX_")]
        skin = [each for each in objects if each not in parts]
        self.assertEqual({part.parent_type for part in parts}, {"BONE"})
        poses = []
        for frame in range(0, 30, 4):
            bpy.context.scene.frame_set(frame)
            poses.append(corners_of(skin))
            self.assertLess(largest_hole(skin, parts), TOLERANCE, frame)
        self.assertGreater(np.ptp(poses, axis=0).max(), 0.3)


unittest.main(argv=["lines_up_test", *unittest_arguments])
