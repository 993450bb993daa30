"""Which bodies and parts a query of a world sees."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check

ALL_LAYERS = 2**32 - 1
LAST_BODY = 2**63 - 1

Accept = Callable[[int, int | None], object]
Filter = tuple[int, int, int, Accept | None, bool]


def bits(value: int, name: str) -> int:
    return check.integer(value, name, 0, ALL_LAYERS)


def query_filter(
    layers: int = ALL_LAYERS,
    ignore: int | None = None,
    ignore_group: int = 0,
    accept: Accept | None = None,
    ignore_motion: bool = False,
) -> Filter:
    if accept is not None and not callable(accept):
        raise TypeError(f"accept must be a function, not {type(accept).__name__}")
    return (
        bits(layers, "layers"),
        -1 if ignore is None else ignore,
        bits(ignore_group, "ignore_group"),
        accept,
        bool(ignore_motion),
    )


def filter_rows(
    layers: ArrayLike, ignore: ArrayLike | None, ignore_group: ArrayLike, shape: tuple[int, ...]
) -> NDArray[np.int64]:
    """One row for all the queries of a batch, or one for each."""
    columns = [
        check.integers(layers, "layers", 0, ALL_LAYERS),
        check.integers(-1 if ignore is None else ignore, "ignore", -1, LAST_BODY),
        check.integers(ignore_group, "ignore_group", 0, ALL_LAYERS),
    ]
    if any(column.ndim != 0 for column in columns):
        columns = [np.broadcast_to(column, shape) for column in columns]
    return np.ascontiguousarray(np.stack(columns, axis=-1))
