"""Boxes for points and meshes, and a score for them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as check
from . import _core
from ._geometry import Box, Vector
from ._model import MeshLike, box_numbers, mesh_arrays


def fit_box(points: ArrayLike, *, up: ArrayLike | None = None) -> Box:
    """The box of least volume around the points; with up, among those with an edge along it."""
    array = check.vectors(points, "points").reshape(-1, 3)
    axis = None if up is None else check.finite(up, "up")
    with np.errstate(over="ignore"):
        fits_float32 = np.array_equal(array.astype(np.float32), array)
    if fits_float32 or not np.isfinite(array).all():
        return Box._from_numbers(_core.fit_box(array, axis))

    # The fit is in float32: do it about the cloud's middle, and make room for what rounding moved.
    middle = array.min(axis=0) / 2 + array.max(axis=0) / 2
    offsets = array - middle
    box = Box._from_numbers(_core.fit_box(offsets, axis))
    center = middle + box.center
    moved = np.abs(offsets - offsets.astype(np.float32)).max(axis=0) + np.abs(np.spacing(center))
    half_size = (box.half_size + np.linalg.norm(moved)).astype(np.float32)
    return Box(center, np.nextafter(half_size, np.float32(np.inf)), box.rotation)


def bake_boxes(
    mesh: MeshLike,
    max_boxes: int = 32,
    *,
    tolerance: float = 0,
    progress: Callable[[float], object] | None = None,
) -> list[Box]:
    """Tight boxes that hold every triangle of (vertices, triangles), and the solid inside.

    It stops adding boxes once the slack, in the mesh's units, is within the tolerance. It calls
    progress with a share that rises to 1. To cancel, raise an exception there.
    """
    boxes = _core.bake_boxes(
        mesh_arrays(mesh),
        check.integer(max_boxes, "max_boxes", 1, 2**31 - 1),
        check.length(tolerance, "tolerance"),
        progress,
    )
    return [Box._from_numbers(box) for box in boxes]


@dataclass(frozen=True, eq=False)
class Hole:
    """A place where a shot passes through the mesh without touching a box."""

    triangle: int
    point: Vector


@dataclass(frozen=True, eq=False)
class BoxScore:
    coverage: float
    """The share of the triangles' area that is in some box."""
    phantom_hits: float
    """Of uniformly random lines that hit a box, the share that miss the mesh."""
    slack: float
    """The largest distance from the boxes' outer skin to the solid mesh."""
    hole: Hole | None
    """The largest hole. None means that every triangle is wholly covered."""


def score_boxes(mesh: MeshLike, boxes: Iterable[Box]) -> BoxScore:
    """How well any boxes stand in for a mesh."""
    coverage, phantom_hits, slack, hole = _core.score_boxes(mesh_arrays(mesh), box_numbers(boxes))
    return BoxScore(
        coverage, phantom_hits, slack, Hole(hole[0], np.array(hole[1])) if hole else None
    )
