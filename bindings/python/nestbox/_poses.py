"""Arrays of poses, as the native calls take them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from ._arguments import Floats, RotationLike
from ._filter import LAST_BODY

PoseRows = tuple[Floats | None, ...]


def body_array(bodies: ArrayLike, name: str) -> NDArray[np.int64]:
    """The world checks that each names a body."""
    array = bodies if isinstance(bodies, np.ndarray) else np.asarray(bodies)
    if type(array) is np.ndarray and array.dtype == np.int64:
        flags = array.flags
        if flags.c_contiguous and flags.aligned:
            return array
    return check.integers(array, name, -1, LAST_BODY)


def _rows(array: Floats, shape: tuple[int, ...], name: str) -> Floats:
    """A table with a row for each place in the shape, or one row for all."""
    if array.ndim == 1:
        return array
    if array.shape[:-1] != shape:
        try:
            array = np.broadcast_to(array, shape + array.shape[-1:])
        except ValueError:
            raise ValueError(f"there are {array.shape[:-1]} {name}, not {shape}") from None
    return array if array.ndim == 2 else array.reshape(-1, array.shape[-1])


def _are_matrices(poses: Floats) -> bool:
    return poses.shape[-2:] == (4, 4)


def pose_rows(
    shape: tuple[int, ...],
    poses: ArrayLike,
    rotations: RotationLike | None,
    scales: ArrayLike | None = None,
) -> PoseRows:
    """The poses are matrices, or else positions. Each array broadcasts to the shape."""
    array = check.floats(poses, "poses")
    if _are_matrices(array):
        if rotations is not None or scales is not None:
            raise ValueError("matrices are whole poses, so they take no rotations or scales")
        return (_rows(array.reshape(*array.shape[:-2], 16), shape, "matrices"),)
    if array.shape == (0,):
        array = array.reshape(0, 3)
    if array.shape[-1:] != (3,):
        raise ValueError(
            f"poses must be positions (..., 3) or matrices (..., 4, 4), not {array.shape}"
        )
    return (
        _rows(array, shape, "positions"),
        None if rotations is None else _rows(check.rotations(rotations), shape, "rotations"),
        None if scales is None else _rows(check.vectors(scales, "scales"), shape, "scales"),
    )


def pose_sets(
    bodies: ArrayLike, pairs: ArrayLike, poses: ArrayLike, rotations: RotationLike | None
) -> tuple[tuple[int, ...], tuple[Any, ...]]:
    """The shape of the answers, and the native arguments."""
    ids, paired = body_array(bodies, "bodies"), body_array(pairs, "pairs")
    if ids.ndim != 1 or ids.size == 0 or len(set(ids.tolist())) != ids.size:
        raise ValueError("bodies must be a list of one or more bodies, each named once")
    if paired.shape[1:] != (2,) and paired.shape != (0,):
        raise ValueError(f"pairs must have the shape (P, 2), not {paired.shape}")
    if paired.size and (paired[:, 0] == paired[:, 1]).any():
        raise ValueError("a pair must be of two different bodies")
    array = check.floats(poses, "poses")
    shape = array.shape[: -2 if _are_matrices(array) else -1]
    if shape[-1:] != ids.shape:
        raise ValueError(
            f"poses must have the shape (..., {ids.size}, 4, 4) or (..., {ids.size}, 3), "
            f"with one for each body, not {array.shape}"
        )
    return shape[:-1], (ids, paired, pose_rows(shape, array, rotations))
