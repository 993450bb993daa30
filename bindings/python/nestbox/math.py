"""A few operations on vectors and poses. Vectors and points may be arrays of shape (..., 3)."""

from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as check
from . import _core
from ._arguments import RotationLike
from ._geometry import Transform, Vector, numbers

__all__ = [
    "compose",
    "cross",
    "dot",
    "inverse",
    "length",
    "normalize",
    "rotate",
    "rotation_about",
    "to_local",
    "to_world",
]


def _doubles(values: ArrayLike, name: str) -> Vector:
    return check.vectors(values, name).astype(np.float64, copy=False)


def dot(a: ArrayLike, b: ArrayLike) -> Vector:
    products: Vector = np.sum(_doubles(a, "a") * _doubles(b, "b"), axis=-1)
    return products


def cross(a: ArrayLike, b: ArrayLike) -> Vector:
    return np.asarray(np.cross(_doubles(a, "a"), _doubles(b, "b")), np.float64)


def length(vectors: ArrayLike) -> Vector:
    lengths: Vector = np.linalg.norm(_doubles(vectors, "vectors"), axis=-1)
    return lengths


def normalize(vectors: ArrayLike) -> Vector:
    """Zero stays zero."""
    lengths = np.asarray(length(vectors))[..., None]
    units: Vector = _doubles(vectors, "vectors") / np.where(lengths > 0, lengths, 1)
    return units


def rotation_about(axis: ArrayLike, radians: float) -> Vector:
    """The quaternion that turns counterclockwise, seen from the tip of the axis."""
    angle = check.finite(radians, "radians", ())
    return np.array(_core.rotation_about(check.finite(axis, "axis"), *angle))


def _mapped(pose: Transform, points: ArrayLike, into_world: bool) -> Vector:
    array = check.vectors(points, "points")
    mapped = np.empty(array.shape)
    _core.map_points(numbers(pose, Transform, "pose"), into_world, array.reshape(-1, 3), mapped)
    return mapped


def rotate(rotation: RotationLike, vectors: ArrayLike) -> Vector:
    return to_world(Transform(rotation=rotation), vectors)


def to_world(pose: Transform, points: ArrayLike) -> Vector:
    """From the pose's own space into the world."""
    return _mapped(pose, points, True)


def to_local(pose: Transform, points: ArrayLike) -> Vector:
    """From the world into the pose's own space."""
    return _mapped(pose, points, False)


def _checked(flat: check.Numbers) -> Transform:
    return Transform(flat[:3], flat[3:7], flat[7:])


@overload
def compose(outer: Transform, inner: Transform) -> Transform: ...
@overload
def compose(outer: RotationLike, inner: RotationLike) -> Vector: ...


def compose(outer: Transform | RotationLike, inner: Transform | RotationLike) -> Transform | Vector:
    """Of two poses or two quaternions: inner and then outer.

    A Transform has no shear. Where the result would need it, only its position is exact.
    """
    if isinstance(outer, Transform) and isinstance(inner, Transform):
        return _checked(_core.compose(outer._numbers, inner._numbers))
    if isinstance(outer, Transform) or isinstance(inner, Transform):
        raise TypeError("compose takes two Transforms or two quaternions, not one of each")
    return np.array(_core.compose_rotations(check.quaternion(outer), check.quaternion(inner)))


@overload
def inverse(value: Transform) -> Transform: ...
@overload
def inverse(value: RotationLike) -> Vector: ...


def inverse(value: Transform | RotationLike) -> Transform | Vector:
    """Of a pose or a quaternion. Unlike this, to_local is exact where there would be shear."""
    if isinstance(value, Transform):
        return _checked(_core.inverse(value._numbers))
    x, y, z, w = check.quaternion(value)
    return np.array([-x, -y, -z, w])
