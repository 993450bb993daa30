"""Hit detection on 3D models that move, spin and scale."""

from . import _core
from ._answers import (
    BodyClosest,
    BodyContact,
    BodyHit,
    BodyHits,
    Closest,
    Contact,
    Hit,
    Hits,
    Touches,
)
from ._baking import BoxScore, Hole, bake_boxes, fit_box, score_boxes
from ._files import read_collider, read_mesh, write_collider
from ._geometry import Box, Capsule, Motion, Ray, Sphere, Transform, advance, motion_between
from ._model import Instance, Mesh, Model, Shape
from ._queries import (
    closest,
    contact,
    contacts,
    contains,
    distances,
    overlapping_parts,
    overlaps,
    push_out,
    raycast,
    raycast_all,
    raycast_any,
    raycast_batch,
    sweep,
)
from ._world import ALL_LAYERS, World

__version__: str = _core.version

__all__ = [
    "ALL_LAYERS",
    "BodyClosest",
    "BodyContact",
    "BodyHit",
    "BodyHits",
    "Box",
    "BoxScore",
    "Capsule",
    "Closest",
    "Contact",
    "Hit",
    "Hits",
    "Hole",
    "Instance",
    "Mesh",
    "Model",
    "Motion",
    "Ray",
    "Shape",
    "Sphere",
    "Touches",
    "Transform",
    "World",
    "advance",
    "bake_boxes",
    "closest",
    "contact",
    "contacts",
    "contains",
    "distances",
    "fit_box",
    "motion_between",
    "overlapping_parts",
    "overlaps",
    "push_out",
    "raycast",
    "raycast_all",
    "raycast_any",
    "raycast_batch",
    "read_collider",
    "read_mesh",
    "score_boxes",
    "sweep",
    "write_collider",
]
