"""A mesh with its names and its animation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _core
from ._model import Mesh, mesh_from_bytes

_NONE = 2**32 - 1


class SceneNode(NamedTuple):
    """matrix is its frame in model space at rest, with the position in the last column.

    Nodes with one number for mesh have the same triangles, each in its own frame.
    """

    name: str
    parent: int | None
    matrix: NDArray[np.float32]
    mesh: int | None


class Clip(NamedTuple):
    """An animation, and its length in seconds."""

    name: str
    duration: float


class Pose(NamedTuple):
    """In model space: each node's frame, of shape (N, 4, 4), and each vertex, of shape (M, 3)."""

    bones: NDArray[np.float32]
    vertices: NDArray[np.float32]


def _index(number: int) -> int | None:
    return None if number == _NONE else number


def _matrix(columns: bytearray) -> NDArray[np.float32]:
    return np.frombuffer(bytes(columns), np.float32).reshape(4, 4).T


class Scene:
    """What read_scene gives. It is immutable, and safe to share between threads.

    A bone is a node. A triangle with no material has -1. meters_per_unit and up ("x", "y" or "z")
    are what the file declares, or None; they are not applied to the mesh. The matrix to_y_up turns
    the declared axes to y up and z front.
    """

    _native: _core.Scene
    mesh: Mesh
    nodes: tuple[SceneNode, ...]
    materials: tuple[str, ...]
    clips: tuple[Clip, ...]
    node_of_triangle: NDArray[np.int32]
    material_of_triangle: NDArray[np.int32]
    bone_of_vertex: NDArray[np.int32]
    meters_per_unit: float | None
    up: str | None
    to_y_up: NDArray[np.float32]

    def __init__(self) -> None:
        raise TypeError("make a Scene with read_scene")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Scene cannot be changed")

    @staticmethod
    def _wrap(native: _core.Scene) -> "Scene":
        vertices, triangles, *lists = native.arrays()
        mesh = mesh_from_bytes(vertices, triangles)
        labels = [np.frombuffer(indices, np.int32) for indices in lists]
        for array in (mesh.vertices, mesh.triangles, *labels):
            array.flags.writeable = False
        meters_per_unit, up, to_y_up = native.units()
        scene = Scene.__new__(Scene)
        vars(scene).update(
            _native=native,
            mesh=mesh,
            nodes=tuple(
                SceneNode(name, _index(parent), _matrix(columns), _index(number))
                for name, parent, columns, number in native.nodes()
            ),
            materials=tuple(native.materials()),
            clips=tuple(Clip(*clip) for clip in native.clips()),
            node_of_triangle=labels[0],
            material_of_triangle=labels[1],
            bone_of_vertex=labels[2],
            meters_per_unit=meters_per_unit or None,
            up=(None, "x", "y", "z")[up],
            to_y_up=_matrix(to_y_up),
        )
        return scene

    def __repr__(self) -> str:
        return (
            f"<Scene of {len(self.mesh.triangles)} triangles, {len(self.nodes)} nodes"
            f" and {len(self.clips)} clips>"
        )

    def __deepcopy__(self, memo: object) -> "Scene":
        return self

    def _clip_index(self, clip: int | str) -> int:
        names = [name for name, _ in self.clips]
        if not names:
            raise ValueError("the scene has no clips")
        if not isinstance(clip, str):
            return check.integer(clip, "clip", 0, len(names) - 1)
        if names.count(clip) != 1:
            raise ValueError(f"{names.count(clip)} clips are named {clip!r}, among {names}")
        return names.index(clip)

    def pose(self, clip: int | str, time: float, *, vertices: bool = True) -> Pose:
        """At a time in a clip, given by its index or name. Times beyond its ends give those ends.

        With vertices=False, only the bones are worked out, and the vertices are empty.
        """
        index, (seconds,) = self._clip_index(clip), check.finite(time, "time", ())
        bones = np.empty((len(self.nodes), 4, 4), np.float32)
        points = np.empty((len(self.mesh.vertices) if vertices else 0, 3), np.float32)
        if not self._native.pose(index, seconds, bones, points):
            raise ValueError("the pose is too large for 32-bit floats")
        return Pose(bones.transpose(0, 2, 1), points)
