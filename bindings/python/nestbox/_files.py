"""Mesh and collider files. A path's ending picks the format."""

import os
from typing import Any

from . import _arguments as check
from . import _core
from ._model import Mesh, MeshLike, Model, mesh_arrays, mesh_from_bytes
from ._scene import Scene
from ._scene_collider import SceneCollider, collider_from, collider_tuple

Path = str | os.PathLike[str]


def _existing(path: Path) -> str:
    name = os.fspath(path)
    os.stat(name)  # For a FileNotFoundError, which is more exact than the library's OSError.
    return name


def read_mesh(path: Path) -> Mesh:
    """All the triangles of a model file, in its own order, units, axes and origin."""
    return mesh_from_bytes(*_core.read_mesh(_existing(path)))


def read_scene(path: Path, *, still: bool = False) -> Scene:
    """The triangles of read_mesh, with their nodes and materials, and a glTF file's clips.

    still leaves the clips out. Then every file that read_mesh reads is read.
    """
    return Scene._wrap(_core.read_scene(_existing(path), bool(still)))


def read_collider(path: Path) -> Model:
    """Reads a .json or .nbx collider, with the parts of any nodes at rest."""
    return Model._wrap(_core.read_collider(_existing(path)))


def read_scene_collider(path: Path) -> SceneCollider:
    """The same with the nodes kept. Parts that have none get one that is the model's own frame."""
    return collider_from(_core.read_scene_collider(_existing(path)))


def _export_options(
    name: str, visible_mesh: MeshLike | None, unreal: bool, attach_to: Path | None
) -> tuple[Any, ...]:
    return (
        check.typed(name, str, "name"),
        None if visible_mesh is None else mesh_arrays(visible_mesh),
        bool(unreal),
        None if attach_to is None else _existing(attach_to),
    )


def write_collider(
    path: Path,
    model: Model,
    *,
    faces: int = 0,
    name: str = "",
    visible_mesh: MeshLike | None = None,
    unreal: bool = False,
    attach_to: Path | None = None,
) -> None:
    """Writes .json, .nbx, .obj, .glb, .tscn, .urdf or .xml. Only .nbx takes a mesh model.

    faces is how many triangles the model stands for, and name is what engines call the body. A
    .glb shows visible_mesh beside its colliders, which with unreal are meshes that Unreal knows
    by name. With attach_to, a .glb is that glTF file with the colliders added. A .urdf gets a
    file beside it for each hull.
    """
    _core.write_collider(
        os.fspath(path),
        check.typed(model, Model, "model")._native,
        check.integer(faces, "faces", 0, 2**32 - 1),
        _export_options(name, visible_mesh, unreal, attach_to),
    )


def write_scene_collider(
    path: Path,
    collider: SceneCollider,
    *,
    name: str = "",
    visible_mesh: MeshLike | None = None,
    unreal: bool = False,
    attach_to: Path | None = None,
) -> None:
    """As write_collider, with each part under its node or bone where the format can say so."""
    _core.write_scene_collider(
        os.fspath(path),
        collider_tuple(collider),
        _export_options(name, visible_mesh, unreal, attach_to),
    )
