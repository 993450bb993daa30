"""Colliders as child objects, and the names by which engines know them."""
import itertools
import re
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import bpy
from mathutils import Matrix

from . import shapes
from .program import Failure

OWNER_TYPES = {"MESH", "CURVE", "SURFACE", "FONT"}
KIND = "nestbox_kind"  # The custom property of a collider that was baked.
UNREAL_PREFIXES = {"box": "UBX", "sphere": "USP", "capsule": "UCP", "hull": "UCX",
                   "cylinder": "UCX"}
ENGINE_NAME = re.compile(r"^U(BX|SP|CP|CX)_|-convcolonly(\.\d+)?$")
LONGEST_NAME = 63  # In bytes. Blender cuts off the rest.


def is_collider(candidate: bpy.types.Object) -> bool:
    """Those that the user made and named count too."""
    return (candidate.type == "MESH" and candidate.parent is not None
            and (KIND in candidate or ENGINE_NAME.search(candidate.name) is not None))


def kind_of(collider: bpy.types.Object) -> str:
    """A prefix has the last word, since the user may have changed it."""
    named = (kind for kind, prefix in UNREAL_PREFIXES.items()
             if collider.name.startswith(prefix + "_"))
    return next(named, str(collider.get(KIND, "hull")))


def of(owner: bpy.types.Object) -> list[bpy.types.Object]:
    return [child for child in owner.children if is_collider(child)]


def selected_owners(context: bpy.types.Context) -> list[bpy.types.Object]:
    """A selected collider stands for its parent."""
    owners = {each.parent if is_collider(each) else each for each in context.selected_objects}
    return sorted((each for each in owners if each.type in OWNER_TYPES), key=attrgetter("name"))


def in_owner(collider: bpy.types.Object) -> Matrix:
    """Where it can, this avoids the world, whose floats lose digits far from the origin."""
    if collider.constraints or collider.parent_type != "OBJECT":
        return collider.matrix_local.copy()
    return collider.matrix_parent_inverse @ collider.matrix_basis


def name_for(engine: str, owner: str, kind: str, number: int) -> str:
    if engine == "UNREAL":
        return f"{UNREAL_PREFIXES[kind]}_{owner}_{number:02}"
    ending = f"_{number:02}-convcolonly"
    return owner.encode()[:LONGEST_NAME - len(ending)].decode(errors="ignore") + ending


def check_name(engine: str, owner: bpy.types.Object) -> None:
    if len(name_for(engine, owner.name, "box", 9999).encode()) > LONGEST_NAME:
        raise Failure("it needs a shorter name, for Unreal to match it with its colliders")


def rename(engine: str, owner: bpy.types.Object, children: Sequence[bpy.types.Object]) -> None:
    numbers = itertools.count()
    kinds = [kind_of(child) for child in children]
    for child in children:
        child.name = KIND  # Frees its old name for the others.
    for child, kind in zip(children, kinds):
        names = (name_for(engine, owner.name, kind, number) for number in numbers)
        child.name = next(name for name in names if name not in bpy.data.objects)
        child.data.name = child.name


def remove_baked(owner: bpy.types.Object) -> None:
    for child in of(owner):
        if KIND in child:
            mesh = child.data
            bpy.data.objects.remove(child)
            if mesh.users == 0:
                bpy.data.meshes.remove(mesh)


def add(owner: bpy.types.Object, kind: str, shape: shapes.Shape) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(KIND)
    mesh.from_pydata(shape.vertices, [], shape.faces)
    child = bpy.data.objects.new(KIND, mesh)
    child[KIND] = kind
    child.parent = owner
    child.location = shape.center
    child.rotation_euler = shape.rotation.to_euler()
    child.display_type = "WIRE"
    child.hide_render = True
    for collection in owner.users_collection:
        collection.objects.link(child)
    return child


def replace(engine: str, owner: bpy.types.Object, parts: Sequence[dict[str, Any]]) -> None:
    """The new ones are selected, so that an export of the selection takes them along."""
    made = [(kind, shapes.around(kind, fields)) for part in parts for kind, fields in part.items()]
    remove_baked(owner)
    children = [add(owner, kind, shape) for kind, shape in made]
    rename(engine, owner, children)
    bpy.context.view_layer.update()
    for child in children:
        if child.visible_get():
            child.select_set(True)
