"""Colliders for points and meshes, and a score for them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as check
from . import _core
from ._geometry import Box, Vector
from ._model import (
    PART_KINDS,
    Hull,
    MeshLike,
    Part,
    box_numbers,
    mesh_arrays,
    mesh_from_bytes,
    named_part,
    part_from,
)

_MIRRORS = (None, "x", "y", "z")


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


def convex_hull(points: ArrayLike, max_vertices: int = 64) -> Hull:
    """The convex hull of the points, rounded to float32.

    If that has more than max_vertices, a larger hull that has no more and still holds every point.
    """
    array = check.vectors(points, "points").reshape(-1, 3)
    limit = check.integer(max_vertices, "max_vertices", 4, 2**31 - 1)
    return Hull(mesh_from_bytes(*_core.convex_hull(array, limit)))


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


def part_options(
    shapes: str | Iterable[str],
    max_parts: int,
    hull_vertices: int,
    hollow: bool = False,
    mirror: str | None = None,
    tolerance: float = 0,
) -> tuple[Any, ...]:
    names = [shapes] if isinstance(shapes, str) else list(shapes)
    if not names or any(name not in PART_KINDS for name in names):
        raise ValueError(f"shapes must be one or more of {list(PART_KINDS)}, not {names}")
    if mirror not in _MIRRORS:
        raise ValueError(f"mirror must be one of {_MIRRORS}, not {mirror!r}")
    return (
        [name in names for name in PART_KINDS],
        check.integer(max_parts, "max_parts", 1, 2**31 - 1),
        check.integer(hull_vertices, "hull_vertices", 4, 255),
        bool(hollow),
        _MIRRORS.index(mirror),
        check.length(tolerance, "tolerance"),
    )


def bake_parts(
    mesh: MeshLike,
    max_parts: int = 32,
    *,
    shapes: str | Iterable[str] = "box",
    hull_vertices: int = 32,
    hollow: bool = False,
    mirror: Literal["x", "y", "z"] | None = None,
    tolerance: float = 0,
    progress: Callable[[float], object] | None = None,
) -> list[Part]:
    """As bake_boxes, with the shapes named: any of "box", "sphere", "capsule", "cylinder", "hull".

    Of two that fit about as well, it takes the cheaper. With hollow it covers the surface alone,
    and with mirror the parts are exactly symmetric along that axis.
    """
    options = part_options(shapes, max_parts, hull_vertices, hollow, mirror, tolerance)
    parts = _core.bake_parts(mesh_arrays(mesh), options, progress)
    return [part_from(part) for part in parts]


@dataclass(frozen=True, eq=False)
class Hole:
    """A place where a shot passes through the mesh without touching a part."""

    triangle: int
    point: Vector


def hole_from(members: tuple[Any, ...] | None) -> Hole | None:
    return Hole(members[0], np.array(members[1])) if members else None


@dataclass(frozen=True, eq=False)
class BoxScore:
    coverage: float
    """The share of the triangles' area that is in some part."""
    phantom_hits: float
    """Of uniformly random lines that hit a part, the share that miss the mesh."""
    slack: float
    """The largest distance from the parts' outer skin to the solid mesh."""
    hole: Hole | None
    """The largest hole. None means that every triangle is wholly covered."""


def _score(
    coverage: float, phantom_hits: float, slack: float, hole: tuple[Any, ...] | None
) -> BoxScore:
    return BoxScore(coverage, phantom_hits, slack, hole_from(hole))


def score_boxes(mesh: MeshLike, boxes: Iterable[Box]) -> BoxScore:
    """How well any boxes stand in for a mesh."""
    return _score(*_core.score_boxes(mesh_arrays(mesh), box_numbers(boxes)))


def score_parts(mesh: MeshLike, parts: Iterable[Part], *, hollow: bool = False) -> BoxScore:
    """The same for any parts. A hollow mesh has no solid, so parts inside it count as slack."""
    named = [named_part(part) for part in parts]
    return _score(*_core.score_parts(mesh_arrays(mesh), named, bool(hollow)))
