"""Many bodies, and queries against them all."""

import math
import operator
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _core
from ._answers import (
    BodyClosest,
    BodyContact,
    BodyHit,
    BodyHits,
    BodyPassage,
    PoseChecks,
    PoseDistances,
    Slide,
    Touches,
    body_passage,
    hit_members,
    hit_numbers,
    pair_members,
)
from ._arguments import RotationLike
from ._filter import ALL_LAYERS, LAST_BODY, Accept, bits, filter_rows, query_filter
from ._geometry import IDENTITY, Box, Capsule, Motion, Ray, Sphere, Transform, Vector, numbers
from ._model import AnimatedModel, Instance, Model, Shape, native
from ._poses import body_array, pose_rows, pose_sets

Geometry = Model | AnimatedModel | Sphere | Capsule | Box
_PRIMITIVES: dict[str, type[Sphere | Capsule | Box]] = {
    "sphere": Sphere,
    "capsule": Capsule,
    "box": Box,
}


def _geometry(shape: Geometry) -> _core.Shape:
    if not isinstance(shape, (Model, AnimatedModel, Sphere, Capsule, Box)):
        raise TypeError(
            "a body must be a Model, AnimatedModel, Sphere, Capsule or Box, "
            f"not {type(shape).__name__}"
        )
    return native(shape)


def _options(layers: int, collides_with: int, group: int) -> tuple[int, int, int]:
    return bits(layers, "layers"), bits(collides_with, "collides_with"), bits(group, "group")


def _pairs(contents: bytearray) -> NDArray[np.int64]:
    return np.frombuffer(contents, np.int64).reshape(-1, 2)


class World:
    """Bodies, each named by an int that never names another. Any threads may share a world.

    Every change is seen by the very next query. A query sees the bodies that are in any of its
    layers, except for the one to ignore and those of ignore_group. If accept(body, part) is false,
    it goes on as if that part were not there; a part of None stands for a body that is not a model,
    and for the inside of a solid mesh. An int that names no body is a KeyError.
    """

    def __init__(self, *, threads: int = 1) -> None:
        """Batches and detect use this many threads. 0 means as many as the processor has."""
        self._native = _core.World(check.integer(threads, "threads", 0, 1024))
        self._shapes: dict[int, Geometry | None] = {}  # None for one that came in an array.
        self._last_poses: dict[int, check.Floats] = {}  # Bones or vertices, for shape.

    def __len__(self) -> int:
        return len(self._shapes)

    def __contains__(self, body: object) -> bool:
        return body in self._shapes

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._shapes))

    def bodies(self) -> list[int]:
        """All of them, in order."""
        return sorted(self._shapes)

    def clone(self) -> "World":
        """A copy with the same bodies and the same history for detect. It shares the threads."""
        copy = World.__new__(World)
        copy._native = self._native.clone()
        copy._shapes = self._shapes.copy()
        copy._last_poses = self._last_poses.copy()
        return copy

    def __copy__(self) -> "World":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "World":
        return self.clone()

    def reserve(self, body_count: int) -> None:
        """Makes room for this many bodies in all."""
        self._native.reserve(check.integer(body_count, "body_count", 0, LAST_BODY))

    def add(
        self,
        shape: Geometry,
        transform: Transform = IDENTITY,
        *,
        layers: int = 1,
        collides_with: int = ALL_LAYERS,
        group: int = 0,
    ) -> int:
        """Adds a body. Two pair when each one's collides_with has a layer of the other.

        Two bodies of one group, other than 0, never pair. A sphere or capsule stays round: its
        radius takes the largest of the three scales.
        """
        body = self._native.add(
            _geometry(shape),
            numbers(transform, Transform, "transform"),
            _options(layers, collides_with, group),
        )
        self._keep(body, shape)
        return body

    def add_boxes(
        self,
        centers: ArrayLike,
        half_sizes: ArrayLike,
        rotations: RotationLike | None = None,
        *,
        layers: int = 1,
        collides_with: int = ALL_LAYERS,
        group: int = 0,
    ) -> NDArray[np.int64]:
        """A body for each box, whose transform has its center and rotation. Arrays broadcast."""
        shape, rows = check.box_rows(centers, half_sizes, rotations)
        bodies = np.empty(shape, np.int64)
        self._native.add_boxes(tuple(rows), _options(layers, collides_with, group), bodies)
        self._shapes.update(dict.fromkeys(bodies.ravel().tolist()))
        return bodies

    def add_spheres(
        self,
        centers: ArrayLike,
        radii: ArrayLike,
        *,
        layers: int = 1,
        collides_with: int = ALL_LAYERS,
        group: int = 0,
    ) -> NDArray[np.int64]:
        """A body for each sphere, whose transform has its center. One radius may stand for all."""
        shape, rows = check.sphere_rows(centers, radii)
        bodies = np.empty(shape, np.int64)
        self._native.add_spheres(tuple(rows), _options(layers, collides_with, group), bodies)
        self._shapes.update(dict.fromkeys(bodies.ravel().tolist()))
        return bodies

    def remove(self, body: int) -> None:
        self._native.remove(body)
        del self._shapes[int(body)]
        self._last_poses.pop(int(body), None)

    def set_shape(self, body: int, shape: Geometry) -> None:
        """The body keeps its transform, motion, layers, group and touches."""
        self._native.set_shape(body, _geometry(shape))
        self._keep(int(body), shape)

    def _keep(self, body: int, shape: Geometry) -> None:
        self._shapes[body] = shape.clone() if isinstance(shape, AnimatedModel) else shape
        self._last_poses.pop(body, None)

    def set_bones(self, body: int, bones: ArrayLike) -> None:
        """As in AnimatedModel, on the body's own copy."""
        self._animated(body)._pass_bones(bones, partial(self._pose, self._native.set_bones, body))

    def set_vertices(self, body: int, vertices: ArrayLike) -> None:
        """As in AnimatedModel, on the body's own copy."""
        take = partial(self._pose, self._native.set_vertices, body)
        self._animated(body)._pass_vertices(vertices, take)

    def _animated(self, body: int) -> AnimatedModel:
        if operator.index(body) not in self._shapes:
            raise KeyError(f"the world has no body {body}")
        given = self._shapes[body]
        if not isinstance(given, AnimatedModel):
            raise TypeError(f"body {body} is not an AnimatedModel")
        return given

    def _pose(
        self, take: Callable[[int, check.Floats], bool], body: int, pose: check.Floats
    ) -> bool:
        is_taken = take(body, pose)
        if is_taken:
            self._last_poses[int(body)] = pose.copy()
        return is_taken

    def move(self, body: int, transform: Transform) -> None:
        """Sets the pose, and clears the motion."""
        self._native.move(body, numbers(transform, Transform, "transform"))

    def move_batch(
        self,
        bodies: ArrayLike,
        positions: ArrayLike,
        rotations: RotationLike | None = None,
        scales: ArrayLike | None = None,
    ) -> None:
        """Sets the whole pose of each body, or of none if one is refused. The arrays broadcast.

        The positions may instead be whole poses, as matrices of shape (..., 4, 4).
        """
        ids = body_array(bodies, "bodies")
        self._native.move_batch(ids, pose_rows(ids.shape, positions, rotations, scales))

    def set_motion(self, body: int, motion: Motion) -> None:
        """How the body goes on from its transform. Only sweeps take it into account."""
        self._native.set_motion(body, numbers(motion, Motion, "motion"))

    def set_next_pose(self, body: int, transform: Transform) -> None:
        """Sets the motion that ends exactly at this pose, whatever the shape. Scale is ignored."""
        self._native.set_next_pose(body, numbers(transform, Transform, "transform"))

    def set_layers(self, body: int, layers: int, collides_with: int) -> None:
        self._native.set_options(body, _options(layers, collides_with, self.group(body)))

    def set_group(self, body: int, group: int) -> None:
        self._native.set_options(body, _options(*self.layers(body), group))

    def transform(self, body: int) -> Transform:
        return Transform._from_numbers(self._native.state(body)[0])

    def motion(self, body: int) -> Motion:
        return Motion._from_numbers(self._native.state(body)[1])

    def layers(self, body: int) -> tuple[int, int]:
        """The body's layers and collides_with."""
        return self._native.state(body)[2][:2]

    def group(self, body: int) -> int:
        return self._native.state(body)[2][2]

    def shape(self, body: int) -> Instance | Sphere | Capsule | Box:
        """A copy of the body as it is posed now. A box that its scale shears is an Instance."""
        kind, posed = self._native.shape(body)
        given = self._shapes[body]
        if isinstance(given, Box) and kind == "instance":
            given = Model.from_boxes([Box((0, 0, 0), given.half_size, given.rotation)])
        if isinstance(given, AnimatedModel):
            given = given.clone()
            if (pose := self._last_poses.get(body)) is not None:
                (given._native.set_vertices if given._is_mesh else given._native.set_bones)(pose)
        if isinstance(given, (Model, AnimatedModel)):
            return given.at(Transform._from_numbers(posed))
        return _PRIMITIVES[kind]._from_numbers(posed)

    def detect(self) -> Touches:
        """The pairs that touch, and how they differ from those of the last call."""
        return Touches(*map(_pairs, self._native.detect()))

    def candidate_pairs(self) -> NDArray[np.int64]:
        """The pairs whose axis-aligned bounds touch, sorted, in shape (N, 2)."""
        return _pairs(self._native.candidate_pairs())

    def raycast(
        self,
        ray: Ray,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> BodyHit | None:
        """The first hit."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        found = self._native.raycast(numbers(ray, Ray, "ray"), seen)
        return BodyHit(*hit_members(found)) if found else None

    def raycast_any(
        self,
        ray: Ray,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> bool:
        """Whether there is any hit, which is quicker to tell."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        return self._native.raycast_any(numbers(ray, Ray, "ray"), seen)

    def raycast_all(
        self,
        ray: Ray,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> list[BodyHit]:
        """The first hit on each body, nearest first."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        found = self._native.raycast_all(numbers(ray, Ray, "ray"), seen)
        return [BodyHit(*hit_members(hit)) for hit in found]

    def raycast_through(
        self,
        ray: Ray,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> list[BodyPassage]:
        """Each stretch inside each body, in the order in which the ray enters them."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        return list(map(body_passage, self._native.raycast_through(numbers(ray, Ray, "ray"), seen)))

    def ray_from(
        self,
        incoming: Ray,
        hit: BodyHit,
        direction: ArrayLike,
        max_t: float = math.inf,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> Ray:
        """A ray that starts at a hit that incoming made under this filter, on the normal's side."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        flat = *hit_numbers(check.typed(hit, BodyHit, "hit")), hit.body
        origin = self._native.ray_from(numbers(incoming, Ray, "incoming"), flat, seen)
        return Ray(origin, direction, max_t)

    def raycast_batch(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_t: ArrayLike = math.inf,
        *,
        layers: ArrayLike = ALL_LAYERS,
        ignore: ArrayLike | None = None,
        ignore_group: ArrayLike = 0,
        accept: Accept | None = None,
    ) -> BodyHits:
        """The first hit of each ray. The arrays broadcast, and -1 ignores no body."""
        shape, rows = check.ray_rows(origins, directions, max_t)
        hits = BodyHits(shape)
        filters = filter_rows(layers, ignore, ignore_group, shape), query_filter(accept=accept)
        self._native.raycast_batch(rows[0], rows[1], rows[2], *filters, hits)
        return hits

    def sweep(
        self,
        mover: Shape,
        motion: Motion,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
        ignore_motion: bool = False,
    ) -> BodyHit | None:
        """The first touch of a moving shape. With ignore_motion, the bodies stand still."""
        seen = query_filter(layers, ignore, ignore_group, accept, ignore_motion)
        found = self._native.sweep(native(mover), numbers(motion, Motion, "motion"), seen)
        return BodyHit(*hit_members(found)) if found else None

    def sweep_all(
        self,
        mover: Shape,
        motion: Motion,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
        ignore_motion: bool = False,
    ) -> list[BodyHit]:
        """The first hit on each body, nearest first."""
        seen = query_filter(layers, ignore, ignore_group, accept, ignore_motion)
        found = self._native.sweep_all(native(mover), numbers(motion, Motion, "motion"), seen)
        return [BodyHit(*hit_members(hit)) for hit in found]

    def sweep_spheres(
        self,
        centers: ArrayLike,
        radii: ArrayLike,
        translations: ArrayLike,
        *,
        layers: ArrayLike = ALL_LAYERS,
        ignore: ArrayLike | None = None,
        ignore_group: ArrayLike = 0,
        accept: Accept | None = None,
        ignore_motion: bool = False,
    ) -> BodyHits:
        """The first touch of each moving sphere. The arrays broadcast."""
        shape, rows = check.broadcast_rows(
            centers=check.vectors(centers, "centers"),
            translations=check.vectors(translations, "translations"),
            radii=check.lengths(radii, "radii")[..., None],
        )
        hits = BodyHits(shape)
        each = filter_rows(layers, ignore, ignore_group, shape)
        common = query_filter(accept=accept, ignore_motion=ignore_motion)
        self._native.sweep_spheres(rows[0], rows[1], rows[2], each, common, hits)
        return hits

    def overlaps(
        self,
        shape: Shape,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> list[int]:
        """The bodies that the shape touches, in order."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        return self._native.overlaps(native(shape), seen)

    def closest(
        self,
        shape: Shape,
        max_distance: float = math.inf,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> BodyClosest | None:
        """The nearest body that is no farther than max_distance."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        found = self._native.closest(
            native(shape), check.length(max_distance, "max_distance"), seen
        )
        return BodyClosest(*pair_members(found)) if found else None

    def contacts(
        self,
        shape: Shape,
        margin: float = 0,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> list[BodyContact]:
        """Up to 4 points for each surface of each body, deepest first."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        found = self._native.contacts(native(shape), check.length(margin, "margin"), seen)
        return [BodyContact(*pair_members(each)) for each in found]

    def push_out(
        self,
        shape: Shape,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> Vector | None:
        """One short translation that frees the shape from all bodies, if it overlaps any."""
        seen = query_filter(layers, ignore, ignore_group, accept)
        found = self._native.push_out(native(shape), seen)
        return np.array(found) if found else None

    def slide(
        self,
        shape: Shape,
        wanted: ArrayLike,
        *,
        up: ArrayLike = (0, 1, 0),
        max_slope: float = 0.8,
        step_height: float = 0,
        snap_distance: float = 0,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
        ignore_motion: bool = False,
    ) -> Slide:
        """Moves a character by wanted, its fall included. It keeps no state.

        It pushes out, slides, climbs steps, follows the ground down, and rides or is shoved by
        bodies that have a motion. max_slope is in radians.
        """
        longest = check.LARGEST_FLOAT32 / 2  # So that a vector's length is finite too.
        upward = check.finite(up, "up", limit=longest)
        if max(abs(number) for number in upward) < check.LEAST_FLOAT32:
            raise ValueError("up must not be zero")
        options = (
            *upward,
            check.length(max_slope, "max_slope"),
            check.length(step_height, "step_height"),
            check.length(snap_distance, "snap_distance"),
        )
        seen = query_filter(layers, ignore, ignore_group, accept, ignore_motion)
        move = check.finite(wanted, "wanted", limit=longest)
        moved, ground = self._native.slide(native(shape), move, options, seen)
        return Slide(np.array(moved), BodyHit(*hit_members(ground)) if ground else None)

    def bodies_at(
        self,
        points: ArrayLike,
        *,
        layers: int = ALL_LAYERS,
        ignore: int | None = None,
        ignore_group: int = 0,
        accept: Accept | None = None,
    ) -> NDArray[np.int64]:
        """The lowest body that holds each point, of shape (..., 3), or -1."""
        array = check.vectors(points, "points")
        bodies = np.empty(array.shape[:-1], np.int64)
        seen = query_filter(layers, ignore, ignore_group, accept)
        self._native.bodies_at(array.reshape(-1, 3), seen, bodies)
        return bodies

    def check_poses(
        self,
        bodies: ArrayLike,
        pairs: ArrayLike,
        poses: ArrayLike,
        rotations: RotationLike | None = None,
        *,
        margin: float = 0,
    ) -> PoseChecks:
        """For each set of poses of the bodies, the first of the pairs that is within the margin.

        With B bodies, the poses are matrices (..., B, 4, 4), or positions (..., B, 3) that go with
        the rotations. No body moves, and each keeps its scale. The pairs, of shape (P, 2), may
        name other bodies, which stand where they are. Layers and groups play no part.
        """
        shape, sets = pose_sets(bodies, pairs, poses, rotations)
        first = np.empty(shape, np.int32)
        self._native.check_poses(sets, check.length(margin, "margin"), first)
        return PoseChecks(first >= 0, first)

    def pose_distances(
        self,
        bodies: ArrayLike,
        pairs: ArrayLike,
        poses: ArrayLike,
        rotations: RotationLike | None = None,
        *,
        max_distance: float = math.inf,
    ) -> PoseDistances:
        """The nearest pair in each set of poses, which are as for check_poses."""
        shape, sets = pose_sets(bodies, pairs, poses, rotations)
        nearest = PoseDistances(shape)
        self._native.pose_distances(sets, check.length(max_distance, "max_distance"), nearest)
        return nearest
