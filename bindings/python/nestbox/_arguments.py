"""Checks and converts what callers pass, so that nothing is misread in silence."""

import operator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Numbers = tuple[float, ...]
T = TypeVar("T")

LARGEST_FLOAT32 = float(np.finfo(np.float32).max)
LEAST_FLOAT32 = float(np.finfo(np.float32).smallest_subnormal)


def typed(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def floats(values: ArrayLike, name: str) -> Floats:
    """Native float32 or float64, without a copy if the values are that already."""
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError(f"{name} must not be masked: fill it with NaN, or leave those rows out")
    array = np.asarray(values)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array if array.dtype in (np.float32, np.float64) else array.astype(np.float64)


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


def quaternion(values: ArrayLike) -> Numbers:
    numbers = finite(values, "rotation", (4,))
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


def ray_rows(
    origins: ArrayLike, directions: ArrayLike, max_t: ArrayLike
) -> tuple[tuple[int, ...], list[Floats]]:
    return broadcast_rows(
        origins=vectors(origins, "origins"),
        directions=vectors(directions, "directions"),
        max_t=lengths(max_t, "max_t")[..., None],
    )
