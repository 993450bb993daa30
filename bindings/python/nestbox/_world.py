"""Many bodies, and queries against them all."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _core
from ._answers import (
    BodyClosest,
    BodyContact,
    BodyHit,
    BodyHits,
    Touches,
    hit_members,
    pair_members,
)
from ._geometry import IDENTITY, Box, Capsule, Motion, Ray, Sphere, Transform, Vector, numbers
from ._model import Instance, Model, Shape, native

ALL_LAYERS = 2**32 - 1
_LAST_BODY = 2**63 - 1


def _bits(value: int, name: str) -> int:
    return check.integer(value, name, 0, ALL_LAYERS)


def _filter(layers: int, ignore: int | None) -> tuple[int, int]:
    return _bits(layers, "layers"), -1 if ignore is None else ignore


def _filters(
    layers: ArrayLike, ignore: ArrayLike | None, shape: tuple[int, ...]
) -> NDArray[np.int64]:
    columns = [
        check.integers(layers, "layers", 0, ALL_LAYERS),
        check.integers(-1 if ignore is None else ignore, "ignore", -1, _LAST_BODY),
    ]
    if any(column.ndim != 0 for column in columns):
        columns = [np.broadcast_to(column, shape) for column in columns]
    return np.ascontiguousarray(np.stack(columns, axis=-1))


def _pairs(contents: bytearray) -> NDArray[np.int64]:
    return np.frombuffer(contents, np.int64).reshape(-1, 2)


class World:
    """Bodies, each named by an int that never names another. Any threads may share a world.

    Every change is seen by the very next query. A query sees the bodies that are in any of its
    layers, except for the one to ignore. An int that names no body is a KeyError.
    """

    def __init__(self, *, threads: int = 1) -> None:
        """Batches and detect use this many threads. 0 means as many as the processor has."""
        self._native = _core.World(check.integer(threads, "threads", 0, 1024))
        self._shapes: dict[int, Model | Sphere | Capsule | Box] = {}

    def __len__(self) -> int:
        return len(self._shapes)

    def __contains__(self, body: object) -> bool:
        return body in self._shapes

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._shapes))

    def add(
        self,
        shape: Model | Sphere | Capsule | Box,
        transform: Transform = IDENTITY,
        *,
        layers: int = 1,
        collides_with: int = ALL_LAYERS,
    ) -> int:
        """Adds a body. Two pair when each one's collides_with has a layer of the other.

        A sphere or capsule stays round: its radius takes the largest of the three scales.
        """
        if not isinstance(shape, (Model, Sphere, Capsule, Box)):
            raise TypeError(
                f"a body must be a Model, Sphere, Capsule or Box, not {type(shape).__name__}"
            )
        body = self._native.add(
            native(shape),
            numbers(transform, Transform, "transform"),
            (_bits(layers, "layers"), _bits(collides_with, "collides_with")),
        )
        self._shapes[body] = shape
        return body

    def remove(self, body: int) -> None:
        self._native.remove(body)
        del self._shapes[int(body)]

    def move(self, body: int, transform: Transform) -> None:
        """Sets the pose, and clears the motion."""
        self._native.move(body, numbers(transform, Transform, "transform"))

    def move_batch(
        self,
        bodies: ArrayLike,
        positions: ArrayLike,
        rotations: ArrayLike = (0, 0, 0, 1),
        scales: ArrayLike = (1, 1, 1),
    ) -> None:
        """Sets the whole pose of each body, or of none if one is refused. The arrays broadcast."""
        ids = check.integers(bodies, "bodies", -1, _LAST_BODY)
        shape, rows = check.broadcast_rows(
            bodies=np.empty((*ids.shape, 1)),
            positions=check.vectors(positions, "positions"),
            rotations=check.vectors(rotations, "rotations", 4),
            scales=check.vectors(scales, "scales"),
        )
        if shape != ids.shape:
            raise ValueError(f"there are {ids.shape} bodies, but {shape} poses")
        self._native.move_batch(ids, rows[1], rows[2], rows[3])

    def set_motion(self, body: int, motion: Motion) -> None:
        """How the body goes on from its transform. Only sweeps take it into account."""
        self._native.set_motion(body, numbers(motion, Motion, "motion"))

    def set_layers(self, body: int, layers: int, collides_with: int) -> None:
        self._native.set_options(
            body, (_bits(layers, "layers"), _bits(collides_with, "collides_with"))
        )

    def transform(self, body: int) -> Transform:
        return Transform._from_numbers(self._native.state(body)[0])

    def motion(self, body: int) -> Motion:
        return Motion._from_numbers(self._native.state(body)[1])

    def layers(self, body: int) -> tuple[int, int]:
        """The body's layers and collides_with."""
        return self._native.state(body)[2]

    def shape(self, body: int) -> Instance | Sphere | Capsule | Box:
        """The body as it is posed now. A box that its scale shears is an Instance."""
        kind, posed = self._native.shape(body)
        given = self._shapes[body]
        if isinstance(given, Box) and kind == "instance":
            given = Model.from_boxes([Box((0, 0, 0), given.half_size, given.rotation)])
        if isinstance(given, Model):
            return given.at(Transform._from_numbers(posed))
        return given._from_numbers(posed)

    def detect(self) -> Touches:
        """The pairs that touch, and how they differ from those of the last call."""
        return Touches(*map(_pairs, self._native.detect()))

    def candidate_pairs(self) -> NDArray[np.int64]:
        """The pairs whose axis-aligned bounds touch, sorted, in shape (N, 2)."""
        return _pairs(self._native.candidate_pairs())

    def raycast(
        self, ray: Ray, *, layers: int = ALL_LAYERS, ignore: int | None = None
    ) -> BodyHit | None:
        """The first hit."""
        found = self._native.raycast(numbers(ray, Ray, "ray"), _filter(layers, ignore))
        return BodyHit(*hit_members(found)) if found else None

    def raycast_any(self, ray: Ray, *, layers: int = ALL_LAYERS, ignore: int | None = None) -> bool:
        """Whether there is any hit, which is quicker to tell."""
        return self._native.raycast_any(numbers(ray, Ray, "ray"), _filter(layers, ignore))

    def raycast_all(
        self, ray: Ray, *, layers: int = ALL_LAYERS, ignore: int | None = None
    ) -> list[BodyHit]:
        """The first hit on each body, nearest first."""
        found = self._native.raycast_all(numbers(ray, Ray, "ray"), _filter(layers, ignore))
        return [BodyHit(*hit_members(hit)) for hit in found]

    def raycast_batch(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_t: ArrayLike = math.inf,
        *,
        layers: ArrayLike = ALL_LAYERS,
        ignore: ArrayLike | None = None,
    ) -> BodyHits:
        """The first hit of each ray. The arrays broadcast, and -1 ignores no body."""
        shape, rows = check.ray_rows(origins, directions, max_t)
        hits = BodyHits(shape)
        self._native.raycast_batch(rows[0], rows[1], rows[2], _filters(layers, ignore, shape), hits)
        return hits

    def sweep(
        self, mover: Shape, motion: Motion, *, layers: int = ALL_LAYERS, ignore: int | None = None
    ) -> BodyHit | None:
        """The first touch of a moving shape."""
        found = self._native.sweep(
            native(mover), numbers(motion, Motion, "motion"), _filter(layers, ignore)
        )
        return BodyHit(*hit_members(found)) if found else None

    def sweep_spheres(
        self,
        centers: ArrayLike,
        radii: ArrayLike,
        translations: ArrayLike,
        *,
        layers: ArrayLike = ALL_LAYERS,
        ignore: ArrayLike | None = None,
    ) -> BodyHits:
        """The first touch of each moving sphere. The arrays broadcast."""
        shape, rows = check.broadcast_rows(
            centers=check.vectors(centers, "centers"),
            translations=check.vectors(translations, "translations"),
            radii=check.lengths(radii, "radii")[..., None],
        )
        hits = BodyHits(shape)
        self._native.sweep_spheres(rows[0], rows[1], rows[2], _filters(layers, ignore, shape), hits)
        return hits

    def overlaps(
        self, shape: Shape, *, layers: int = ALL_LAYERS, ignore: int | None = None
    ) -> list[int]:
        """The bodies that the shape touches, in order."""
        return self._native.overlaps(native(shape), _filter(layers, ignore))

    def closest(
        self,
        shape: Shape,
        max_distance: float = math.inf,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
    ) -> BodyClosest | None:
        """The nearest body that is no farther than max_distance."""
        found = self._native.closest(
            native(shape), check.length(max_distance, "max_distance"), _filter(layers, ignore)
        )
        return BodyClosest(*pair_members(found)) if found else None

    def contacts(
        self,
        shape: Shape,
        margin: float = 0,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
    ) -> list[BodyContact]:
        """Up to 4 points for each surface of each body, deepest first."""
        found = self._native.contacts(
            native(shape), check.length(margin, "margin"), _filter(layers, ignore)
        )
        return [BodyContact(*pair_members(each)) for each in found]

    def push_out(
        self, shape: Shape, *, layers: int = ALL_LAYERS, ignore: int | None = None
    ) -> Vector | None:
        """One short translation that frees the shape from all bodies, if it overlaps any."""
        found = self._native.push_out(native(shape), _filter(layers, ignore))
        return np.array(found) if found else None
