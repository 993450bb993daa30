"""Meshes and parts, the models that are built from them, and posed models."""

import operator
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, Union, overload, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _core
from ._arguments import RotationLike
from ._geometry import IDENTITY, Box, Capsule, Cylinder, Sphere, Transform, numbers


class Mesh(NamedTuple):
    """Vertices of shape (N, 3), and triangles of shape (M, 3) that index them."""

    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]


@runtime_checkable
class FacedMesh(Protocol):
    """Such as trimesh's."""

    @property
    def vertices(self) -> Any:
        """Of shape (N, 3)."""

    @property
    def faces(self) -> Any:
        """Of shape (M, 3)."""


MeshLike = tuple[ArrayLike, ArrayLike] | FacedMesh


def mesh_arrays(mesh: MeshLike) -> tuple[check.Floats, NDArray[np.uint32]]:
    if isinstance(mesh, FacedMesh):
        mesh = mesh.vertices, mesh.faces
    if not isinstance(mesh, (tuple, list)) or len(mesh) != 2:
        raise TypeError(
            "a mesh must be a pair, (vertices, triangles), or have vertices and faces, "
            f"as trimesh.load_mesh gives; not {type(mesh).__name__}"
        )
    vertices = check.floats(mesh[0], "vertices")
    triangles = check.integers(mesh[1], "triangles", 0, 2**32 - 1)
    for name, shape in (("vertices", vertices.shape), ("triangles", triangles.shape)):
        if shape[1:] != (3,):
            raise ValueError(f"{name} must have the shape (N, 3), not {shape}")
    return vertices, triangles.astype(np.uint32)


def mesh_from_bytes(vertices: bytearray, triangles: bytearray) -> Mesh:
    return Mesh(
        np.frombuffer(vertices, np.float32).reshape(-1, 3),
        np.frombuffer(triangles, np.uint32).reshape(-1, 3),
    )


class Hull:
    """A part only, not a shape: (vertices, triangles) that are convex and closed.

    Model.from_parts checks that they are, and convex_hull makes one from points.
    """

    __slots__ = ("_mesh",)

    def __init__(self, mesh: MeshLike) -> None:
        vertices, triangles = mesh_arrays(mesh)
        with np.errstate(over="ignore"):  # The core refuses what becomes infinite.
            self._mesh = Mesh(vertices.astype(np.float32), triangles)
        self._mesh.vertices.flags.writeable = self._mesh.triangles.flags.writeable = False

    @property
    def mesh(self) -> Mesh:
        return self._mesh

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hull) and all(map(np.array_equal, self._mesh, other._mesh))

    def __hash__(self) -> int:
        return hash(tuple(self._mesh.vertices.ravel().tolist()))

    def __repr__(self) -> str:
        return f"Hull(mesh=({self._mesh.vertices.tolist()}, {self._mesh.triangles.tolist()}))"

    def __reduce__(self) -> tuple[Any, ...]:
        return Hull, (self._mesh,)


Part = Box | Sphere | Capsule | Cylinder | Hull
"""A solid, convex piece of a model."""

PART_KINDS: dict[str, type[Part]] = {
    "box": Box,
    "sphere": Sphere,
    "capsule": Capsule,
    "cylinder": Cylinder,
    "hull": Hull,
}
NamedPart = tuple[str, tuple[Any, ...]]


def named_part(part: Part) -> NamedPart:
    for name, kind in PART_KINDS.items():
        if isinstance(part, kind):
            return name, part.mesh if isinstance(part, Hull) else part._numbers
    raise TypeError(
        f"each part must be a Box, Sphere, Capsule, Cylinder or Hull, not {type(part).__name__}"
    )


def part_from(named: NamedPart) -> Part:
    kind, contents = PART_KINDS[named[0]], named[1]
    if issubclass(kind, Hull):
        return Hull(mesh_from_bytes(*contents))
    return kind._from_numbers(contents)


def box_numbers(boxes: Iterable[Box]) -> list[check.Numbers]:
    return [numbers(box, Box, "each box") for box in boxes]


class Model:
    """Triangles or parts, ready for queries. Immutable, and safe to share between threads."""

    __slots__ = ("_native",)
    _native: _core.Model

    def __init__(self) -> None:
        raise TypeError(
            "make a Model with from_mesh, from_parts, from_boxes, from_heights or from_bytes"
        )

    @staticmethod
    def _wrap(native: _core.Model) -> "Model":
        model = Model.__new__(Model)
        model._native = native
        return model

    @staticmethod
    def from_mesh(mesh: MeshLike, *, hollow: bool = False, one_sided: bool = False) -> "Model":
        """From (vertices, triangles). A hollow mesh is a bare surface: for rooms and terrain.

        A one-sided mesh is hollow too, and nothing hits it from behind.
        """
        return Model._wrap(_core.model_from_mesh(mesh_arrays(mesh), bool(hollow), bool(one_sided)))

    @overload
    @staticmethod
    def from_boxes(boxes: Iterable[Box]) -> "Model": ...

    @overload
    @staticmethod
    def from_boxes(
        centers: ArrayLike, /, half_sizes: ArrayLike, rotations: RotationLike | None = None
    ) -> "Model": ...

    @staticmethod
    def from_boxes(
        boxes: Any, half_sizes: ArrayLike | None = None, rotations: RotationLike | None = None
    ) -> "Model":
        """The union of some Boxes, or of arrays of centers, half sizes and rotations."""
        if half_sizes is not None:
            _, rows = check.box_rows(boxes, half_sizes, rotations)
            return Model._wrap(_core.model_from_box_rows(tuple(rows), len(rows[0])))
        if rotations is not None or isinstance(boxes, np.ndarray) and boxes.dtype != object:
            raise TypeError("boxes that are given as arrays need half_sizes")
        return Model._wrap(_core.model_from_boxes(box_numbers(boxes)))

    @staticmethod
    def from_spheres(centers: ArrayLike, radii: ArrayLike) -> "Model":
        """The union of the spheres. One radius may stand for all."""
        _, rows = check.sphere_rows(centers, radii)
        return Model._wrap(_core.model_from_sphere_rows(tuple(rows), len(rows[0])))

    @staticmethod
    def from_parts(parts: Iterable[Part]) -> "Model":
        """The union of the parts. A hull that is not convex or not closed is a ValueError."""
        return Model._wrap(_core.model_from_parts([named_part(part) for part in parts]))

    @staticmethod
    def from_heights(heights: ArrayLike) -> "Model":
        """Hollow terrain: heights[row, column] is at x = column, z = row. NaN is a hole."""
        grid = check.floats(heights, "heights")
        if grid.ndim != 2:
            raise ValueError(f"heights must have the shape (rows, columns), not {grid.shape}")
        with np.errstate(over="ignore"):  # The core refuses what becomes infinite.
            copy = np.array(grid, np.float32, order="C")
        return Model._wrap(_core.model_from_heights(copy, min(grid.shape[1], 2**32 - 1)))

    @staticmethod
    def from_bytes(contents: bytes | bytearray | memoryview) -> "Model":
        """Reads what to_bytes wrote, in this release or any earlier one."""
        return Model._wrap(_core.model_from_bytes(memoryview(contents).tobytes()))

    def to_bytes(self) -> bytes:
        """The contents of an .nbx file."""
        return self._native.to_bytes()

    @property
    def bound(self) -> Box:
        """An oriented box around the whole model, in model space."""
        return Box._from_numbers(self._native.bound())

    @property
    def parts(self) -> list[Part]:
        """The parts as they were given. Empty for a mesh model."""
        return [part_from(part) for part in self._native.parts()]

    @property
    def boxes(self) -> list[Box]:
        """The same as boxes. Empty unless every part is a box."""
        return [Box._from_numbers(box) for box in self._native.boxes()]

    @property
    def mesh(self) -> Mesh:
        """A copy of the triangles in their order, over welded vertices. Empty for parts."""
        return mesh_from_bytes(*self._native.mesh())

    def triangle(self, part: int) -> NDArray[np.float32] | None:
        """The three corners of a triangle, as rows, in model space. None if there is no such."""
        index = operator.index(part)
        corners = self._native.triangle(index) if 0 <= index < 2**32 else None
        return np.frombuffer(corners, np.float32).reshape(3, 3) if corners else None

    @property
    def has_inside(self) -> bool:
        """False for a hollow mesh, a sheet, and a mesh whose faces are all doubled."""
        return self._native.has_inside()

    def at(self, transform: Transform) -> "Instance":
        """The model at a pose. This is cheap, and copies no triangles."""
        return Instance(self, transform)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_bytes, (self.to_bytes(),)


class AnimatedModel:
    """Parts that follow bones, or a mesh whose vertices move. Clone it for each character.

    A bad pose is a ValueError, and leaves the last one. A sweep sees the pose as frozen.
    """

    __slots__ = ("_count", "_is_mesh", "_native")
    _native: _core.AnimatedModel
    _is_mesh: bool
    _count: int  # Of the vertices or bones that a pose needs.

    def __init__(self) -> None:
        raise TypeError("make an AnimatedModel with from_parts or from_mesh")

    @staticmethod
    def _wrap(native: _core.AnimatedModel, is_mesh: bool, count: int) -> "AnimatedModel":
        model = AnimatedModel.__new__(AnimatedModel)
        model._native, model._is_mesh, model._count = native, is_mesh, count
        return model

    @staticmethod
    def from_parts(parts: Iterable[Part], bone_of_part: ArrayLike) -> "AnimatedModel":
        """Each part is given in its own bone's frame, and every bone starts as the identity."""
        bones = check.integers(bone_of_part, "bone_of_part", 0, 2**32 - 1)
        if bones.ndim != 1:
            raise ValueError(f"bone_of_part must have the shape (N,), not {bones.shape}")
        native = _core.animated_model_from_parts(list(map(named_part, parts)), bones.tolist())
        return AnimatedModel._wrap(native, False, int(bones.max()) + 1)

    @staticmethod
    def from_mesh(
        mesh: MeshLike, *, hollow: bool = False, one_sided: bool = False
    ) -> "AnimatedModel":
        """As Model.from_mesh."""
        arrays = mesh_arrays(mesh)
        native = _core.animated_model_from_mesh(arrays, bool(hollow), bool(one_sided))
        return AnimatedModel._wrap(native, True, len(arrays[0]))

    def clone(self) -> "AnimatedModel":
        """A copy with a pose of its own, which starts as this one's."""
        return AnimatedModel._wrap(self._native.clone(), self._is_mesh, self._count)

    def __copy__(self) -> "AnimatedModel":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "AnimatedModel":
        return self.clone()

    def set_bones(self, bones: ArrayLike) -> None:
        """Each bone's frame in model space, of shape (N, 4, 4). All zeros switches its parts off.

        A matrix has its position in the last column. Bones with no part are passed over.
        """
        self._pass_bones(bones, self._native.set_bones)

    def set_vertices(self, vertices: ArrayLike) -> None:
        """Of shape (N, 3), numbered as in the mesh that was given."""
        self._pass_vertices(vertices, self._native.set_vertices)

    def at(self, transform: Transform) -> "Instance":
        """The model at a place in the world. The instance follows the model's later poses."""
        return Instance(self, transform)

    def _pass_bones(self, bones: ArrayLike, take: Callable[[check.Floats], bool]) -> None:
        if self._is_mesh:
            raise TypeError("a mesh has no bones: use set_vertices")
        array = check.floats(bones, "bones")
        if array.shape[1:] != (4, 4):
            raise ValueError(f"bones must have the shape (N, 4, 4), not {array.shape}")
        if len(array) < self._count:
            raise ValueError(f"the parts need {self._count} bones, not {len(array)}")
        if not take(check.packed(array.transpose(0, 2, 1))):
            raise ValueError(
                "each bone must be all zeros, or be finite, have the last row (0, 0, 0, 1) "
                "and keep its parts within 1e15"
            )

    def _pass_vertices(self, vertices: ArrayLike, take: Callable[[check.Floats], bool]) -> None:
        if not self._is_mesh:
            raise TypeError("parts have no vertices to set: use set_bones")
        array = check.floats(vertices, "vertices")
        if array.shape != (self._count, 3):
            raise ValueError(f"vertices must have the shape ({self._count}, 3), not {array.shape}")
        if not take(check.packed(array)):
            raise ValueError("each vertex in use must be finite and within 1e15")


class Instance:
    """A posed model. It keeps the model alive."""

    __slots__ = ("_held", "_model", "_transform")

    def __init__(self, model: Model | AnimatedModel, transform: Transform) -> None:
        pose = numbers(transform, Transform, "transform")
        self._model, self._transform = model, transform
        self._held: _core.Shape | _core.AnimatedModel = (
            model._native
            if isinstance(model, AnimatedModel)
            else _core.instance(check.typed(model, Model, "model")._native, pose)
        )

    @property
    def _native(self) -> _core.Shape:
        if isinstance(self._held, _core.Shape):
            return self._held
        return self._held.at(self._transform._numbers)

    @property
    def model(self) -> Model | AnimatedModel:
        return self._model

    @property
    def transform(self) -> Transform:
        return self._transform

    @property
    def bound(self) -> Box:
        """The model's bound in the world. Where the scale shears it, a box around that.

        With every part switched off, its sizes are negative, and it hits nothing.
        """
        return Box._from_numbers(self._native.bound())

    def __reduce__(self) -> tuple[Any, ...]:
        return Instance, (self._model, self._transform)


Shape = Union[Sphere, Capsule, Box, Instance, Model, AnimatedModel, ArrayLike]
"""What a query takes. A Model stands in its own space, and three numbers are a point."""


def native(shape: Shape) -> _core.Shape:
    if isinstance(shape, Instance):
        return shape._native
    if isinstance(shape, (Model, AnimatedModel)):
        return shape.at(IDENTITY)._native
    if isinstance(shape, Box):
        return _core.box(shape._numbers)
    if isinstance(shape, Sphere):
        return _core.sphere(shape._numbers)
    if isinstance(shape, Capsule):
        return _core.capsule(shape._numbers)
    if isinstance(shape, (Cylinder, Hull)):
        raise TypeError(f"a {type(shape).__name__} is a part only: use Model.from_parts([part])")
    if isinstance(shape, Mesh) or not hasattr(shape, "__len__"):
        raise TypeError(
            "a shape must be a Sphere, Capsule, Box, Model, Instance or three numbers, "
            f"not {type(shape).__name__}"
        )
    return _core.point(check.position(shape, "a point"))
