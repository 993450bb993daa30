"""Checks and converts what callers pass, so that nothing is misread in silence."""

import operator
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Numbers = tuple[float, ...]
T = TypeVar("T")

LARGEST_FLOAT32 = float(np.finfo(np.float32).max)
LEAST_FLOAT32 = float(np.finfo(np.float32).smallest_subnormal)
FLOAT32, FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)


class Rotation(Protocol):
    """Such as SciPy's."""

    def as_quat(self) -> Any:
        """(x, y, z, w)."""

    def as_rotvec(self) -> Any:
        """An axis times radians."""


RotationLike = Rotation | ArrayLike


def typed(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def floats(values: ArrayLike, name: str) -> Floats:
    """Native float32 or float64, without a copy if the values are that already."""
    if type(values) is np.ndarray and (values.dtype is FLOAT64 or values.dtype is FLOAT32):
        return values
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be masked: fill it with NaN, or leave those rows out")
    array = np.asarray(values)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array if array.dtype in (FLOAT64, FLOAT32) else array.astype(np.float64)


def packed(array: Floats) -> Floats:
    """Aligned float32 with no gaps. The core refuses what becomes infinite."""
    with np.errstate(over="ignore"):
        return np.require(array, np.float32, ["C", "A"])


def vectors(values: ArrayLike, name: str, width: int = 3) -> Floats:
    array = floats(values, name)
    if array.shape == (0,):
        return array.reshape(0, width)
    if array.shape[-1:] != (width,):
        raise ValueError(f"{name} must have the shape (..., {width}), not {array.shape}")
    return array


def lengths(values: ArrayLike, name: str) -> Floats:
    array = floats(values, name)
    if not np.all(array >= 0):
        raise ValueError(f"{name} must not be negative or NaN")
    return array


def length(value: float, name: str) -> float:
    array = lengths(value, name)
    if array.ndim != 0:
        raise ValueError(f"{name} must be one number, not an array of shape {array.shape}")
    return float(array)


def finite(
    values: ArrayLike, name: str, shape: tuple[int, ...] = (3,), limit: float = LARGEST_FLOAT32
) -> Numbers:
    array = floats(values, name)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    numbers = tuple(array.ravel().tolist())
    if not all(abs(number) <= limit for number in numbers):
        raise ValueError(f"{name} must be finite and within {limit:.2g}, not {array.tolist()}")
    return numbers


def position(values: ArrayLike, name: str) -> Numbers:
    return finite(values, name, limit=1.7e308)


def rotations(values: RotationLike) -> Floats:
    return vectors(values.as_quat() if hasattr(values, "as_quat") else values, "rotations", 4)


def quaternion(values: RotationLike) -> Numbers:
    numbers = finite(values.as_quat() if hasattr(values, "as_quat") else values, "rotation", (4,))
    if all(abs(number) < LEAST_FLOAT32 for number in numbers):
        raise ValueError("rotation must not be all zeros: no rotation is (0, 0, 0, 1)")
    return numbers


def integer(value: int, name: str, low: int, high: int) -> int:
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def integers(values: ArrayLike, name: str, low: int, high: int) -> NDArray[np.int64]:
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be masked")
    array = np.asarray(values)
    if array.size != 0:
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must hold integers, not {array.dtype}")
        for extreme in (array.min(), array.max()):
            integer(int(extreme), name, low, high)
    return array.astype(np.int64, order="C")


def broadcast_rows(**arrays: Floats) -> tuple[tuple[int, ...], list[Floats]]:
    """Broadcasts all axes but the last. Gives that shape, and each array as a table of rows."""
    try:
        shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays.values()))
    except ValueError:
        counts = ", ".join(f"{array.shape[:-1]} {name}" for name, array in arrays.items())
        raise ValueError(f"these counts do not match: {counts}") from None
    return shape, [
        np.broadcast_to(array, shape + array.shape[-1:]).reshape(-1, array.shape[-1])
        for array in arrays.values()
    ]


def box_rows(
    centers: ArrayLike, half_sizes: ArrayLike, turns: RotationLike | None
) -> tuple[tuple[int, ...], list[Floats]]:
    return broadcast_rows(
        centers=vectors(centers, "centers"),
        half_sizes=vectors(lengths(half_sizes, "half_sizes"), "half_sizes"),
        rotations=rotations((0, 0, 0, 1) if turns is None else turns),
    )


def sphere_rows(centers: ArrayLike, radii: ArrayLike) -> tuple[tuple[int, ...], list[Floats]]:
    given, sizes = vectors(centers, "centers"), lengths(radii, "radii")
    shape, rows = broadcast_rows(centers=given, radii=sizes[..., None])
    # A column of N radii would make N times N spheres.
    if shape not in (given.shape[:-1], sizes.shape):
        raise ValueError(f"there are {given.shape[:-1]} centers, but {sizes.shape} radii")
    return shape, rows


def ray_rows(
    origins: ArrayLike, directions: ArrayLike, max_t: ArrayLike
) -> tuple[tuple[int, ...], list[Floats]]:
    return broadcast_rows(
        origins=vectors(origins, "origins"),
        directions=vectors(directions, "directions"),
        max_t=lengths(max_t, "max_t")[..., None],
    )
