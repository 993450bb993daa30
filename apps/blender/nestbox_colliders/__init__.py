"""A Blender add-on that bakes and checks colliders with the nestbox program."""
import bpy

from . import operators, panel

bl_info = {
    "name": "Nestbox colliders",
    "description": "Bake colliders with no holes, for Unreal or Godot",
    "author": "The Nestbox authors",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Nestbox",
    "category": "Object",
}

CLASSES = (panel.Preferences, panel.Settings, panel.Panel,
           operators.Bake, operators.Check, operators.Cancel, operators.Rename)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.nestbox = bpy.props.PointerProperty(type=panel.Settings)


def unregister() -> None:
    operators.stop_work()
    del bpy.types.Scene.nestbox
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
