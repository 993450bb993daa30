"""Poses, motions, rays and the shapes that are just numbers. All are immutable and valid."""

import math
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _core
from ._arguments import Numbers, RotationLike

Vector = NDArray[np.float64]
V = TypeVar("V", bound="Value")


class Value:
    """Holds its members as one flat tuple, in the order of the C++ struct's."""

    __slots__ = ("_numbers",)
    _numbers: Numbers
    _members: ClassVar[tuple[str, ...]]

    @classmethod
    def _from_numbers(cls: type[V], numbers: Numbers) -> V:
        value = cls.__new__(cls)
        value._numbers = numbers
        return value

    def _vector(self, start: int, end: int) -> Vector:
        vector = np.array(self._numbers[start:end])
        vector.flags.writeable = False  # A write would change only this copy.
        return vector

    def _arguments(self) -> dict[str, Any]:
        return {name: np.asarray(getattr(self, name)).tolist() for name in self._members}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._numbers == other._numbers

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value}" for name, value in self._arguments().items())
        return f"{type(self).__name__}({arguments})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._arguments().values())


class Transform(Value):
    """Scale, then rotate, then move. A rotation is a quaternion (x, y, z, w) of any length."""

    __slots__ = ()
    _members = ("position", "rotation", "scale")

    def __init__(
        self,
        position: ArrayLike = (0, 0, 0),
        rotation: RotationLike = (0, 0, 0, 1),
        scale: ArrayLike = 1,
    ) -> None:
        scales = check.floats(scale, "scale")
        factors = check.finite(np.full(3, scales) if scales.ndim == 0 else scales, "scale")
        if any(abs(factor) < check.LEAST_FLOAT32 for factor in factors):
            raise ValueError("scale must not be zero along any axis")
        self._numbers = check.position(position, "position") + check.quaternion(rotation) + factors

    @staticmethod
    def from_matrix(matrix: ArrayLike) -> "Transform":
        """From a 4 x 4 matrix with the position in its last column. Shear is a ValueError."""
        rows = np.reshape(check.finite(matrix, "matrix", (4, 4), limit=1.7e308), (4, 4))
        return Transform._from_numbers(_core.transform_from_matrix(rows.T.copy()))

    @property
    def position(self) -> Vector:
        return self._vector(0, 3)

    @property
    def rotation(self) -> Vector:
        return self._vector(3, 7)

    @property
    def scale(self) -> Vector:
        return self._vector(7, 10)


class Motion(Value):
    """A steady movement over t in [0, 1]. The rotation is a world axis times radians."""

    __slots__ = ()
    _members = ("translation", "rotation")

    def __init__(
        self, translation: ArrayLike = (0, 0, 0), rotation: RotationLike = (0, 0, 0)
    ) -> None:
        turn = rotation.as_rotvec() if hasattr(rotation, "as_rotvec") else rotation
        self._numbers = check.finite(translation, "translation") + check.finite(turn, "rotation")

    @property
    def translation(self) -> Vector:
        return self._vector(0, 3)

    @property
    def rotation(self) -> Vector:
        return self._vector(3, 6)


class Ray(Value):
    """The points origin + t * direction, for t in [0, max_t]."""

    __slots__ = ()
    _members = ("origin", "direction", "max_t")

    def __init__(self, origin: ArrayLike, direction: ArrayLike, max_t: float = math.inf) -> None:
        self._numbers = (
            *check.position(origin, "origin"),
            *check.finite(direction, "direction"),
            check.length(max_t, "max_t"),
        )

    @property
    def origin(self) -> Vector:
        return self._vector(0, 3)

    @property
    def direction(self) -> Vector:
        return self._vector(3, 6)

    @property
    def max_t(self) -> float:
        return self._numbers[6]


def _radius(radius: float) -> Numbers:
    return check.finite(check.length(radius, "radius"), "radius", ())


class Sphere(Value):
    """A solid ball."""

    __slots__ = ()
    _members = ("center", "radius")

    def __init__(self, center: ArrayLike, radius: float) -> None:
        self._numbers = check.position(center, "center") + _radius(radius)

    @property
    def center(self) -> Vector:
        return self._vector(0, 3)

    @property
    def radius(self) -> float:
        return self._numbers[3]


class Rod(Value):
    """What a capsule and a cylinder have in common."""

    __slots__ = ()
    _members = ("a", "b", "radius")

    def __init__(self, a: ArrayLike, b: ArrayLike, radius: float) -> None:
        self._numbers = check.position(a, "a") + check.position(b, "b") + _radius(radius)

    @property
    def a(self) -> Vector:
        return self._vector(0, 3)

    @property
    def b(self) -> Vector:
        return self._vector(3, 6)

    @property
    def radius(self) -> float:
        return self._numbers[6]


class Capsule(Rod):
    """All points within the radius of the segment from a to b."""

    __slots__ = ()


class Cylinder(Rod):
    """Flat at both ends, whose centers are a and b. It is a part only, not a shape."""

    __slots__ = ()


class Box(Value):
    """A solid box, turned about its center by a quaternion (x, y, z, w)."""

    __slots__ = ()
    _members = ("center", "half_size", "rotation")

    def __init__(
        self, center: ArrayLike, half_size: ArrayLike, rotation: RotationLike = (0, 0, 0, 1)
    ) -> None:
        sizes = check.finite(check.lengths(half_size, "half_size"), "half_size")
        self._numbers = check.position(center, "center") + sizes + check.quaternion(rotation)

    @property
    def center(self) -> Vector:
        return self._vector(0, 3)

    @property
    def half_size(self) -> Vector:
        return self._vector(3, 6)

    @property
    def rotation(self) -> Vector:
        return self._vector(6, 10)


IDENTITY = Transform()
STILL = Motion()


def numbers(value: Value, kind: type[Value], name: str) -> Numbers:
    return check.typed(value, kind, name)._numbers


def motion_between(start: Transform, end: Transform) -> Motion:
    """The motion that leads from one pose to the other, turning the short way."""
    return Motion._from_numbers(
        _core.motion_between(numbers(start, Transform, "start"), numbers(end, Transform, "end"))
    )


def advance(start: Transform, motion: Motion, t: float) -> Transform:
    """The pose at time t of a motion."""
    return Transform._from_numbers(
        _core.advance(
            numbers(start, Transform, "start"),
            numbers(motion, Motion, "motion"),
            *check.finite(t, "t", ()),
        )
    )
