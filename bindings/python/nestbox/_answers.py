"""What queries return. A part is the caller's own index of a model's triangle or box."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._geometry import Vector


@dataclass(frozen=True, eq=False)
class Hit:
    """Where a ray or a mover first touches its target."""

    t: float
    point: Vector
    normal: Vector
    """Of unit length, from the target toward the ray or mover."""
    part: int | None
    mover_part: int | None
    started_inside: bool
    uv: tuple[float, float]
    """A ray met the triangle (a, b, c) at (1 - u - v) a + u b + v c."""


@dataclass(frozen=True, eq=False)
class BodyHit(Hit):
    body: int


@dataclass(frozen=True, eq=False)
class Passage:
    """A stretch of a ray inside a shape. Both normals point out of it."""

    entry: Hit
    exit: Hit
    """If the ray ends inside, this is at its end, and has started_inside set."""


@dataclass(frozen=True, eq=False)
class BodyPassage(Passage):
    entry: BodyHit
    exit: BodyHit
    body: int


@dataclass(frozen=True, eq=False)
class Closest:
    """The nearest points of two shapes. The distance is 0 exactly when they overlap."""

    distance: float
    on_a: Vector
    on_b: Vector
    part_a: int | None
    part_b: int | None


@dataclass(frozen=True, eq=False)
class BodyClosest(Closest):
    """The query's shape is a, and the body is b."""

    body: int


@dataclass(frozen=True, eq=False)
class Contact:
    """Moving a by depth * normal pushes it out of b."""

    depth: float
    point: Vector
    normal: Vector
    part_a: int | None
    part_b: int | None


@dataclass(frozen=True, eq=False)
class BodyContact(Contact):
    """The query's shape is a, and the body is b."""

    body: int


@dataclass(frozen=True, eq=False)
class Slide:
    """How a character moved in one frame."""

    moved: Vector
    ground: BodyHit | None
    """A walkable surface underfoot, with its face's normal."""


class Hits:
    """An entry for each query. A miss has an infinite t, a part of -1, and NaN elsewhere."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        # One block gets huge pages, and touching new small ones costs a tenth of what rays do.
        count = math.prod(shape)
        ends = np.cumsum([24, 12, 8, 4, 4, 1, 1]) * count
        point, normal, uv, t, part, hit, inside = np.split(np.empty(ends[-1], np.uint8), ends[:-1])
        self.hit: NDArray[np.bool_] = hit.view(np.bool_).reshape(shape)
        self.t: NDArray[np.float32] = t.view(np.float32).reshape(shape)
        self.point: NDArray[np.float64] = point.view(np.float64).reshape((*shape, 3))
        self.normal: NDArray[np.float32] = normal.view(np.float32).reshape((*shape, 3))
        self.part: NDArray[np.int32] = part.view(np.int32).reshape(shape)
        self.started_inside: NDArray[np.bool_] = inside.view(np.bool_).reshape(shape)
        self.uv: NDArray[np.float32] = uv.view(np.float32).reshape((*shape, 2))


class BodyHits(Hits):
    """A miss has a body of -1."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        super().__init__(shape)
        self.body: NDArray[np.int64] = np.empty(shape, np.int64)


class SignedDistances:
    """An entry for each point. With no answer, it has infinity, a part of -1, and NaN elsewhere."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.distance: NDArray[np.float32] = np.empty(shape, np.float32)
        """Negative inside."""
        self.point: NDArray[np.float64] = np.empty((*shape, 3))
        """The nearest one on the surface."""
        self.normal: NDArray[np.float32] = np.empty((*shape, 3), np.float32)
        """Outward, of unit length: the way in which the distance grows."""
        self.part: NDArray[np.int32] = np.empty(shape, np.int32)


@dataclass(frozen=True, eq=False)
class PoseChecks:
    """An entry for each set of poses."""

    hit: NDArray[np.bool_]
    pair: NDArray[np.int32]
    """The place, in the list of pairs, of the first that collides, or -1."""

    def __bool__(self) -> bool:
        raise TypeError("PoseChecks is neither true nor false: read its hit")


class PoseDistances:
    """The nearest pair of each set of poses. With none, it has infinity, a pair of -1, and NaN."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.distance: NDArray[np.float32] = np.empty(shape, np.float32)
        self.pair: NDArray[np.int32] = np.empty(shape, np.int32)
        self.on_a: NDArray[np.float64] = np.empty((*shape, 3))
        self.on_b: NDArray[np.float64] = np.empty((*shape, 3))


@dataclass(frozen=True, eq=False)
class Touches:
    """Sorted pairs of bodies, each list of shape (N, 2)."""

    touching: NDArray[np.int64]
    began: NDArray[np.int64]
    ended: NDArray[np.int64]


def pair_members(flat: tuple[Any, ...]) -> tuple[Any, ...]:
    """A number, two vectors and two parts, with which every answer starts."""
    parts = (None if part == 2**32 - 1 else part for part in flat[7:9])
    return flat[0], np.array(flat[1:4]), np.array(flat[4:7]), *parts, *flat[9:]


def hit_members(flat: tuple[Any, ...]) -> tuple[Any, ...]:
    return *pair_members(flat[:10]), flat[10:12], *flat[12:]


def passage_members(flat: tuple[Any, ...]) -> tuple[Any, ...]:
    return Hit(*hit_members(flat[:12])), Hit(*hit_members(flat[12:]))


def body_passage(flat: tuple[Any, ...]) -> BodyPassage:
    body = flat[24]
    ends = (BodyHit(*hit_members((*numbers, body))) for numbers in (flat[:12], flat[12:24]))
    return BodyPassage(next(ends), next(ends), body)


def hit_numbers(hit: Hit) -> tuple[Any, ...]:
    """A hit as the core takes it."""
    if not isinstance(hit, Hit):
        raise TypeError(f"hit must be a Hit, not {type(hit).__name__}")
    parts = (2**32 - 1 if part is None else part for part in (hit.part, hit.mover_part))
    return hit.t, *hit.point, *hit.normal, *parts, hit.started_inside, *hit.uv
