"""A mesh around each kind of part. Engines fit their shapes to it, or take its hull."""
import math
from dataclasses import dataclass, field
from typing import Any

from mathutils import Quaternion, Vector

SIDES = 16
# From the middle of a regular polygon to a corner, where that to a side is 1.
CIRCUMRADIUS = 1 / math.cos(math.pi / SIDES)
# Blender keeps poses in floats, so a part grows by this share of its reach from the origin.
ROUNDING = 1e-6


@dataclass
class Shape:
    """Its faces are wound outward."""
    vertices: list[Vector]
    faces: list[list[int]]
    center: Vector
    rotation: Quaternion = field(default_factory=Quaternion)


def box(part: dict[str, Any]) -> Shape:
    center, half = Vector(part["center"]), Vector(part["half_size"])
    half += Vector.Fill(3, ROUNDING * (center.length + half.length))
    x, y, z, w = part["rotation"]
    corners = [Vector((i, j, k)) * half for k in (-1, 1) for j in (-1, 1) for i in (-1, 1)]
    faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
    return Shape(corners, faces, center, Quaternion((w, x, y, z)).normalized())


def rod(a: Vector, b: Vector, radius: float, has_round_ends: bool) -> Shape:
    """Along its own z. Round ends have poles, from which Unreal finds a capsule's axis."""
    center, half = (a + b) / 2, (b - a).length / 2
    margin = ROUNDING * (center.length + half + radius)
    reach = (radius + margin) * CIRCUMRADIUS
    if has_round_ends:
        reach *= CIRCUMRADIUS
        angles = [2 * math.pi * step / SIDES for step in range(SIDES // 4)]
        upper = [(reach * math.cos(angle), half + reach * math.sin(angle)) for angle in angles]
    else:
        upper = [(reach, half + margin)]
    rings = [(width, -z) for width, z in reversed(upper) if z > 0] + upper
    turns = [2 * math.pi * side / SIDES for side in range(SIDES)]
    vertices = [Vector((width * math.cos(turn), width * math.sin(turn), z))
                for width, z in rings for turn in turns]

    edges = [(side, (side + 1) % SIDES) for side in range(SIDES)]
    top = len(vertices) - SIDES
    faces = [[ring + i, ring + j, ring + SIDES + j, ring + SIDES + i]
             for ring in range(0, top, SIDES) for i, j in edges]
    if has_round_ends:
        pole = len(vertices)
        vertices += [Vector((0, 0, -half - reach)), Vector((0, 0, half + reach))]
        faces += [[pole, j, i] for i, j in edges] + [[pole + 1, top + i, top + j] for i, j in edges]
    else:
        faces += [list(reversed(range(SIDES))), list(range(top, top + SIDES))]
    return Shape(vertices, faces, center, turn_onto(b - a))


def turn_onto(direction: Vector) -> Quaternion:
    """A rotation that takes z there. Blender's own loses digits near the z axis."""
    x, y, z = direction
    return (Quaternion((0, 0, 1), math.atan2(y, x))
            @ Quaternion((0, 1, 0), math.atan2(math.hypot(x, y), z)))


def hull(part: dict[str, Any]) -> Shape:
    vertices = [Vector(vertex) for vertex in part["vertices"]]
    center = sum(vertices, Vector()) / len(vertices)
    return Shape([vertex - center for vertex in vertices], part["triangles"], center)


def around(kind: str, part: dict[str, Any]) -> Shape:
    """`part` is as in a .json collider."""
    if kind == "box":
        return box(part)
    if kind == "hull":
        return hull(part)
    a, b = (part["center"],) * 2 if kind == "sphere" else (part["a"], part["b"])
    return rod(Vector(a), Vector(b), part["radius"], has_round_ends=kind != "cylinder")
