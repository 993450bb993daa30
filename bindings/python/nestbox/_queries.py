"""The verbs. Each takes any shapes. Touching is a hit, and shapes are solid."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _core
from ._answers import (
    Closest,
    Contact,
    Hit,
    Hits,
    Passage,
    SignedDistances,
    hit_members,
    hit_numbers,
    pair_members,
    passage_members,
)
from ._geometry import STILL, Motion, Ray, Vector, numbers
from ._model import Shape, native


def contains(shape: Shape, points: ArrayLike) -> NDArray[np.bool_]:
    """Which points, of shape (..., 3), are in the shape. Those that are not finite are not."""
    array = check.vectors(points, "points")
    inside = np.empty(array.shape[:-1], np.bool_)
    _core.contains(native(shape), array.reshape(-1, 3), inside)
    return inside


def distances(
    shape: Shape, points: ArrayLike, max_distance: float = math.inf
) -> NDArray[np.float32]:
    """How far each point is from the shape: 0 inside, infinity if too far or not finite."""
    array = check.vectors(points, "points")
    answers = np.empty(array.shape[:-1], np.float32)
    limit = check.length(max_distance, "max_distance")
    _core.distances(native(shape), array.reshape(-1, 3), limit, answers)
    return answers


def signed_distances(
    shape: Shape, points: ArrayLike, max_distance: float = math.inf
) -> SignedDistances:
    """Negative inside, with the nearest points and normals. max_distance is for the outside."""
    array = check.vectors(points, "points")
    answers = SignedDistances(array.shape[:-1])
    limit = check.length(max_distance, "max_distance")
    _core.signed_distances(native(shape), array.reshape(-1, 3), limit, answers)
    return answers


def raycast(ray: Ray, shape: Shape) -> Hit | None:
    """The first hit."""
    found = _core.raycast(numbers(ray, Ray, "ray"), native(shape))
    return Hit(*hit_members(found)) if found else None


def raycast_batch(
    origins: ArrayLike, directions: ArrayLike, shape: Shape, max_t: ArrayLike = math.inf
) -> Hits:
    """The first hit of each ray. The arrays broadcast, and a ray that is not finite misses."""
    batch_shape, rows = check.ray_rows(origins, directions, max_t)
    hits = Hits(batch_shape)
    _core.raycast_batch(native(shape), rows[0], rows[1], rows[2], hits)
    return hits


def raycast_any(ray: Ray, shape: Shape) -> bool:
    """Whether there is any hit, which is quicker to tell."""
    return _core.raycast_any(numbers(ray, Ray, "ray"), native(shape))


def raycast_all(ray: Ray, shape: Shape) -> list[Hit]:
    """Every triangle that the ray touches, and every place where it enters any other shape."""
    found = _core.raycast_all(numbers(ray, Ray, "ray"), native(shape))
    return [Hit(*hit_members(hit)) for hit in found]


def raycast_through(ray: Ray, shape: Shape) -> list[Passage]:
    """Each stretch inside the shape, nearest first, with a crossing on an edge counted once."""
    found = _core.raycast_through(numbers(ray, Ray, "ray"), native(shape))
    return [Passage(*passage_members(passage)) for passage in found]


def ray_from(
    incoming: Ray, hit: Hit, shape: Shape, direction: ArrayLike, max_t: float = math.inf
) -> Ray:
    """A ray that starts at a hit, on the side of its normal: for a ricochet or a line of sight."""
    origin = _core.ray_from(numbers(incoming, Ray, "incoming"), hit_numbers(hit), native(shape))
    return Ray(origin, direction, max_t)


def overlaps(a: Shape, b: Shape) -> bool:
    """Whether the shapes have a point in common."""
    return _core.overlaps(native(a), native(b))


def overlapping_parts(a: Shape, b: Shape) -> NDArray[np.int32]:
    """The pairs of parts that overlap, sorted, in shape (N, 2). A primitive's part is -1."""
    return np.frombuffer(_core.overlapping_parts(native(a), native(b)), np.int32).reshape(-1, 2)


def closest(a: Shape, b: Shape, max_distance: float = math.inf) -> Closest | None:
    """The nearest points, unless they are more than max_distance apart."""
    found = _core.closest(native(a), native(b), check.length(max_distance, "max_distance"))
    return Closest(*pair_members(found)) if found else None


def contact(a: Shape, b: Shape) -> Contact | None:
    """How to part shapes that overlap."""
    found = _core.contact(native(a), native(b))
    return Contact(*pair_members(found)) if found else None


def contacts(a: Shape, b: Shape, margin: float = 0) -> list[Contact]:
    """Up to 4 points for each surface, deepest first. Apart within margin, depth is negative."""
    found = _core.contacts(native(a), native(b), check.length(margin, "margin"))
    return [Contact(*pair_members(each)) for each in found]


def push_out(a: Shape, b: Shape) -> Vector | None:
    """One short translation after which a no more than touches b, if they overlap."""
    found = _core.push_out(native(a), native(b))
    return np.array(found) if found else None


def sweep(mover: Shape, motion: Motion, target: Shape, target_motion: Motion = STILL) -> Hit | None:
    """The first touch that the mover is moving into, for t in [0, 1]."""
    found = _core.sweep(
        native(mover),
        numbers(motion, Motion, "motion"),
        native(target),
        numbers(target_motion, Motion, "target_motion"),
    )
    return Hit(*hit_members(found)) if found else None
