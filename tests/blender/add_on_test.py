"""The add-on, as Blender installs and runs it. run.sh starts this."""
import math
import os
import sys
import tempfile
import time
import unittest
from pathlib import Path

import bmesh
import bpy
import numpy
from mathutils import Vector

program, archive, *unittest_arguments = sys.argv[sys.argv.index("--") + 1:]
program = os.path.abspath(program)
vars(numpy).setdefault("bool", bool)  # Blender 3.4's glTF add-on is older than Debian's NumPy.

bpy.ops.preferences.addon_install(filepath=os.path.abspath(archive))
bpy.ops.preferences.addon_enable(module="nestbox_colliders")
operators = sys.modules["nestbox_colliders.operators"]

PREFIXES = {"box": "UBX", "sphere": "USP", "capsule": "UCP", "cylinder": "UCX", "hull": "UCX"}


def choose_program(path):
    bpy.context.preferences.addons["nestbox_colliders"].preferences.program = str(path)


def select(*objects):
    for each in bpy.context.scene.objects:
        each.select_set(each in objects)


def clear_scene():
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])


def add_monkey(name="Monkey"):
    """It is open, lopsided, turned and scaled."""
    bpy.ops.mesh.primitive_monkey_add(location=(3, -2, 1), rotation=(0.3, 0.5, 1))
    monkey = bpy.context.object
    monkey.name, monkey.scale = name, (2, 2, 2)
    for vertex in monkey.data.vertices:
        vertex.co += Vector((0.3 * vertex.co.z + 0.5, 0.2, 0))
    return monkey


def bake(**settings):
    for name, value in settings.items():
        setattr(bpy.context.scene.nestbox, name, value)
    bpy.ops.nestbox.bake()


def check():
    bpy.ops.nestbox.check()
    return "\n".join(text for _, text in operators.status.results)


def in_world(source):
    mesh = bmesh.new()
    mesh.from_object(source, bpy.context.evaluated_depsgraph_get())
    mesh.transform(source.matrix_world)
    mesh.normal_update()
    return mesh


def height_above(colliders, points):
    """How far each point is outside the nearest collider, along the normals of its faces."""
    points, heights = numpy.array(points), []
    for collider in colliders:
        mesh = in_world(collider)
        normals = numpy.array([face.normal for face in mesh.faces if face.normal.length > 0])
        offsets = (numpy.array([vertex.co for vertex in mesh.verts]) @ normals.T).max(axis=0)
        heights.append((points @ normals.T - offsets).max(axis=1))
    return numpy.min(heights, axis=0)


class AddOnTest(unittest.TestCase):
    def setUp(self):
        clear_scene()
        choose_program(program)
        bpy.context.scene.cursor.location = (0, 0, 0)
        bpy.context.scene.property_unset("nestbox")
        bpy.context.scene.nestbox.parts = 3
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def assert_covered(self, owner, colliders):
        mesh = owner.data
        mesh.calc_loop_triangles()
        points = [each.co for each in mesh.vertices] + [each.center for each in mesh.loop_triangles]
        heights = height_above(colliders, [owner.matrix_world @ point for point in points])
        self.assertLess(heights.max(), 1e-3, "the mesh sticks out")
        self.assertGreater(heights.max(), -0.2, "the colliders are loose all round")
        for collider in map(in_world, colliders):
            self.assertGreater(collider.calc_volume(signed=True), 0)

    def test_each_kind_covers_the_mesh_and_is_named_for_unreal(self):
        monkey = add_monkey()
        for kind, prefix in PREFIXES.items():
            with self.subTest(kind):
                bake(kinds={kind})
                names = [child.name for child in monkey.children]
                self.assertIn(len(names), (1, 2, 3))
                self.assertEqual(names, [f"{prefix}_Monkey_0{n}" for n in range(len(names))])
                self.assertEqual(len(bpy.data.meshes), 1 + len(names))
                for mesh in map(in_world, monkey.children):
                    self.assertTrue(all(edge.is_contiguous for edge in mesh.edges))
                self.assert_covered(monkey, monkey.children)
                self.assertIn("Monkey: no holes", check())

    def test_colliders_go_out_with_blenders_exporters(self):
        scenes, imports = bpy.ops.export_scene, bpy.ops.import_scene
        for engine, file, write, read, name in (
                ("UNREAL", "a.fbx", scenes.fbx, imports.fbx, r"^U(BX|CX|CP)_Monkey_0\d$"),
                ("GODOT", "a.glb", scenes.gltf, imports.gltf, r"^Monkey_0\d-convcolonly$")):
            with self.subTest(engine):
                clear_scene()
                add_monkey()
                bake(engine=engine, kinds={"box", "capsule", "hull"})
                count = len(bpy.data.objects["Monkey"].children)
                write(filepath=str(self.folder / file), use_selection=True)
                clear_scene()
                read(filepath=str(self.folder / file))
                monkey = bpy.data.objects["Monkey"]
                self.assertEqual(len(monkey.children), count)
                for child in monkey.children:
                    self.assertRegex(child.name, name)
                self.assert_covered(monkey, monkey.children)

    def test_a_check_follows_edits_and_points_at_the_hole(self):
        bpy.ops.mesh.primitive_cube_add(location=(1000, 2000, 0), rotation=(0, 0, 1))
        cube = bpy.context.object
        bake(parts=1)
        [box] = cube.children
        select(box)
        self.assertIn("no holes", check())

        box.scale = (0.999, 1, 1)
        self.assertIn("a hole", check())
        box.scale = (1, 1, 1)
        corner = box.matrix_world @ box.data.vertices[0].co
        box.data.vertices[0].co *= 0.5
        box.data.update()
        self.assertIn("a hole", check())
        self.assertLess((bpy.context.scene.cursor.location - corner).length, 1.5)
        self.assertLess(abs(height_above([cube], [bpy.context.scene.cursor.location])[0]), 1e-3)

        bpy.ops.mesh.primitive_cube_add(size=2.1, location=(0, 0, 0))
        patch = bpy.context.object
        patch.name, patch.parent = "UCX_Cube_patch", cube
        patch.hide_set(True)
        select(cube)
        self.assertIn("no holes; 2 colliders", check())
        bake()
        self.assertEqual([each.name for each in cube.children], ["UBX_Cube_00", "UCX_Cube_patch"])

    def test_modifiers_instances_and_text_are_covered(self):
        bpy.ops.object.text_add()
        text = bpy.context.object
        bpy.ops.mesh.primitive_cube_add(size=0.5, location=(0, 0, 4))
        bolt = bpy.context.object
        bpy.ops.mesh.primitive_plane_add()
        plate = bpy.context.object
        plate.modifiers.new("Twice", "ARRAY")
        bolt.parent, plate.instance_type = plate, "FACES"
        select(text, plate)
        bake()
        boxes = [child for child in plate.children if child != bolt]
        self.assertLess(height_above(boxes, [(2.9, 0.9, 0), (0, 0, 4.2), (2, 0, 4.2)]).max(), 1e-3)
        self.assertGreater(height_above(boxes, [(1, 0, 2)])[0], 0.1)
        self.assertRegex(check(), "Plane: no holes.*\nText: no holes")

    def test_settings_reach_the_program(self):
        bpy.ops.mesh.primitive_cube_add()
        cube = bpy.context.object
        bake(parts=6, hollow=True)
        self.assertGreater(height_above(cube.children, [(0, 0, 0)])[0], 0.5)
        monkey = add_monkey()
        bake(parts=1, hollow=False, kinds={"hull"}, hull_vertices=10)
        self.assertLessEqual(len(monkey.children[0].data.vertices), 10)
        bake(mirror="x")
        across = sorted(vertex.co.x for vertex in monkey.children[0].data.vertices)
        self.assertLess(max(abs(a + b) for a, b in zip(across, reversed(across))), 1e-4)

    def test_names_stay_text(self):
        marker = self.folder / "x"
        name = f"-o $(touch {marker}); 'é\" ../%s{{name}}"
        monkey = add_monkey(name)
        bake(parts=1)
        self.assertEqual([child.name for child in monkey.children], [f"UBX_{name}_00"])
        self.assertIn(f"{name}: no holes", check())
        self.assertFalse(marker.exists())

    def test_renaming_follows_the_owner_and_the_engine(self):
        monkey = add_monkey()
        bake(parts=1)
        [box] = monkey.children
        monkey.name = "é" * 30
        with self.assertRaisesRegex(RuntimeError, "needs a shorter name"):
            bpy.ops.nestbox.rename()
        bpy.context.scene.nestbox.engine = "GODOT"
        bpy.ops.nestbox.rename()
        self.assertEqual(box.name, "é" * 24 + "_00-convcolonly")
        monkey.name, bpy.context.scene.nestbox.engine = "Ape", "UNREAL"
        bpy.ops.nestbox.rename()
        self.assertEqual(box.name, "UBX_Ape_00")

    def test_failures_name_their_cause_and_lose_nothing(self):
        monkey = add_monkey()
        bake(parts=1)
        [box] = monkey.children
        choose_program(self.folder / "missing")
        with self.assertRaisesRegex(RuntimeError, "no nestbox program at .*missing"):
            bake()
        choose_program(program)
        monkey.data.vertices[0].co.x = math.nan
        monkey.data.update()
        with self.assertRaisesRegex(RuntimeError, "Monkey: nestbox: .*vertex"):
            bake()
        self.assertEqual(monkey.children, (box,))

        bpy.ops.mesh.primitive_circle_add()
        circle = bpy.context.object
        bpy.ops.mesh.primitive_cube_add()
        cube = bpy.context.object
        cube.scale.z = 3
        select(circle, cube)
        with self.assertRaisesRegex(RuntimeError, '"Circle" has no faces'):
            bake()
        self.assertEqual(len(cube.children), 1)
        self.assertIn("unequal scale", operators.status.results[-1][1])

    def test_a_bake_does_not_block_and_cancel_ends_the_program(self):
        monkey = add_monkey()
        bake(parts=1)
        [box] = monkey.children
        slow, note = self.folder / "slow program", self.folder / "slow program.txt"
        slow.write_text('#!/bin/sh\necho "$$ $PWD" >"$0.tmp"\n'
                        'mv "$0.tmp" "$0.txt"; exec sleep 60\n')
        slow.chmod(0o755)
        choose_program(slow)
        # With no window there are no timer events, so this does what they would.
        operators.start_work(operators.bake, bpy.context)
        while not note.exists():
            self.assertTrue(operators.advance_work())
            time.sleep(0.01)
        process, folder = note.read_text().strip().split(" ", 1)
        self.assertTrue(operators.advance_work())
        self.assertFalse(bpy.ops.nestbox.bake.poll())

        bpy.ops.nestbox.cancel()
        self.assertFalse(operators.advance_work())
        self.assertRaises(ProcessLookupError, os.getpgid, int(process))
        self.assertFalse(Path(folder).exists())
        self.assertEqual(monkey.children, (box,))
        self.assertTrue(bpy.ops.nestbox.bake.poll())


result = unittest.main(argv=["add_on_test", *unittest_arguments], exit=False).result
bpy.ops.preferences.addon_disable(module="nestbox_colliders")
assert not hasattr(bpy.context.scene, "nestbox")
assert result.testsRun > 0 and result.wasSuccessful()
