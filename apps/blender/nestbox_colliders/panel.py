"""The settings, and the panel in the 3D Viewport's sidebar."""
import textwrap

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from . import operators

KINDS = ("box", "sphere", "capsule", "cylinder", "hull")
ICONS = {"INFO": "CHECKMARK", "WARNING": "ERROR", "ERROR": "CANCEL"}
LETTER_WIDTH = 7.5  # In pixels, at a scale of 1.


# Blender takes properties as annotations. In a dictionary, mypy does not take them for types.
class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "program": StringProperty(
            name="Program", subtype="FILE_PATH",
            description="The nestbox program. If this is empty, it is looked for on the PATH"),
    }

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


class Settings(bpy.types.PropertyGroup):
    __annotations__ = {
        "kinds": EnumProperty(
            name="Kinds", description="The kinds of collider to use. Shift-click for several",
            items=[(kind, kind.title(), "") for kind in KINDS], options={"ENUM_FLAG"},
            default={"box"}),
        "parts": IntProperty(
            name="At Most", description="The most colliders for each object",
            default=8, min=1, soft_max=64, max=1024),
        "hull_vertices": IntProperty(
            name="Hull Vertices", description="The most vertices for each hull",
            default=32, min=8, max=255),
        "mirror": EnumProperty(
            name="Mirror", description="Make the colliders symmetric along this axis of the object",
            items=[(axis, axis.title(), "") for axis in ("none", "x", "y", "z")]),
        "hollow": BoolProperty(
            name="Hollow", description="Cover the surface alone, as for a room or a level"),
        "engine": EnumProperty(
            name="Names For", description="The engine that is to know the colliders by their names",
            items=[("UNREAL", "Unreal", "UBX_, USP_, UCP_ and UCX_, for an FBX export"),
                   ("GODOT", "Godot", "-convcolonly, for a glTF export")]),
    }


class Panel(bpy.types.Panel):
    bl_idname = "NESTBOX_PT_colliders"
    bl_label = "Colliders"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Nestbox"

    def draw(self, context: bpy.types.Context) -> None:
        settings, status = context.scene.nestbox, operators.status
        options = self.layout.column()
        options.enabled = status.steps is None
        options.use_property_split = True
        options.use_property_decorate = False
        for name in Settings.__annotations__:
            if name != "hull_vertices" or "hull" in settings.kinds:
                options.prop(settings, name)

        if status.steps is None:
            for button in "nestbox.bake", "nestbox.check", "nestbox.rename":
                self.layout.operator(button)
        else:
            self.layout.label(text=status.doing, icon="TIME", translate=False)
            self.layout.operator("nestbox.cancel")

        letters = context.region.width / (LETTER_WIDTH * context.preferences.system.ui_scale) - 8
        for level, text in status.results:
            lines = self.layout.column(align=True)
            for number, line in enumerate(textwrap.wrap(text, max(int(letters), 10))):
                lines.label(text=line, icon="BLANK1" if number else ICONS[level], translate=False)
