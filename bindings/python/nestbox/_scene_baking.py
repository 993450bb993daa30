"""Parts for the nodes and bones of a scene, and a score for them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from . import _arguments as check
from . import _core
from ._baking import Hole, hole_from, part_options
from ._scene import Scene
from ._scene_collider import SceneCollider, collider_from, collider_tuple

Clips = int | str | Iterable[int | str] | None


def _clip_indices(scene: Scene, clips: Clips) -> list[int]:
    if clips is None:
        return []
    chosen = list(clips) if isinstance(clips, Iterable) and not isinstance(clips, str) else [clips]
    if not chosen:
        raise ValueError("clips must name at least one clip, or be None for all")
    return [scene._clip_index(clip) for clip in chosen]


def bake_per_node(
    scene: Scene,
    max_parts: int = 32,
    *,
    shapes: str | Iterable[str] = "box",
    hull_vertices: int = 32,
    hollow: bool = False,
    mirror: Literal["x", "y", "z"] | None = None,
    tolerance: float = 0,
    progress: Callable[[float], object] | None = None,
) -> SceneCollider:
    """As bake_parts, for each node's triangles by themselves, with up to max_parts each."""
    native = check.typed(scene, Scene, "scene")._native
    options = part_options(shapes, max_parts, hull_vertices, hollow, mirror, tolerance)
    return collider_from(_core.bake_per_node(native, options, progress))


def bake_animated(
    scene: Scene,
    max_parts: int = 32,
    *,
    clips: Clips = None,
    shapes: str | Iterable[str] = "box",
    hull_vertices: int = 32,
    progress: Callable[[float], object] | None = None,
) -> SceneCollider:
    """Parts on bones, which cover every triangle at rest and at every 1/30 s of the clips.

    Clips are given by index or name, and None means all. max_parts is for the whole model.
    """
    native = check.typed(scene, Scene, "scene")._native
    options = part_options(shapes, max_parts, hull_vertices)
    return collider_from(
        _core.bake_animated(native, options, _clip_indices(scene, clips), progress)
    )


@dataclass(frozen=True, eq=False)
class AnimatedScore:
    phantom_hits: float
    """As in BoxScore: the mean of some poses, spread over the clips."""
    poses: int
    poses_with_holes: int
    hole: Hole | None
    """The first hole. None means that every triangle is wholly covered in every pose."""
    clip: int | None
    """The clip in which that hole is open. None means at rest."""
    time: float
    """When in that clip, in seconds."""


def score_animated(scene: Scene, collider: SceneCollider, *, clips: Clips = None) -> AnimatedScore:
    """How well parts on bones stand in for the scene, in the poses that bake_animated covers."""
    native = check.typed(scene, Scene, "scene")._native
    phantom_hits, poses, poses_with_holes, hole, clip, time = _core.score_animated(
        native, collider_tuple(collider), _clip_indices(scene, clips)
    )
    return AnimatedScore(phantom_hits, poses, poses_with_holes, hole_from(hole), clip, time)
