"""Mesh and collider files. A path's ending picks the format."""

import os

from . import _arguments as check
from . import _core
from ._model import Mesh, MeshLike, Model, mesh_arrays, mesh_from_bytes
from ._scene import Scene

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
    """Reads a .json or .nbx collider."""
    return Model._wrap(_core.read_collider(_existing(path)))


def write_collider(
    path: Path,
    model: Model,
    *,
    faces: int = 0,
    name: str = "",
    visible_mesh: MeshLike | None = None,
    unreal: bool = False,
) -> None:
    """Writes .json, .nbx, .obj, .glb, .tscn, .urdf or .xml. Only .nbx takes a mesh model.

    faces is how many triangles the model stands for, and name is what engines call the body. A
    .glb shows visible_mesh beside its colliders, which with unreal are meshes that Unreal knows
    by name. A .urdf gets a file beside it for each hull.
    """
    _core.write_collider(
        os.fspath(path),
        check.typed(model, Model, "model")._native,
        check.integer(faces, "faces", 0, 2**32 - 1),
        check.typed(name, str, "name"),
        None if visible_mesh is None else mesh_arrays(visible_mesh),
        bool(unreal),
    )
