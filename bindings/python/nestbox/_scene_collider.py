"""Parts that are each in the frame of a node or bone."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from ._model import Part, named_part, part_from

LARGEST_INDEX = 2**32 - 2


@dataclass(eq=False)
class ColliderNode:
    """index is its number in the scene, and the 4 x 4 matrix its frame in model space at rest."""

    name: str = ""
    index: int | None = None
    matrix: NDArray[np.float32] = field(default_factory=lambda: np.eye(4, dtype=np.float32))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ColliderNode) and _node_tuple(self) == _node_tuple(other)


@dataclass
class SceneCollider:
    """node_of_part has places in nodes. faces is how many triangles the parts stand for."""

    nodes: list[ColliderNode]
    parts: list[Part]
    node_of_part: list[int]
    faces: int = 0


def _node_tuple(node: ColliderNode) -> tuple[Any, ...]:
    index = check.typed(node, ColliderNode, "each node").index
    return (
        check.typed(node.name, str, "a node's name"),
        None if index is None else check.integer(index, "a node's index", 0, LARGEST_INDEX),
        check.finite(np.transpose(node.matrix), "a node's matrix", (4, 4)),
    )


def collider_tuple(collider: SceneCollider) -> tuple[Any, ...]:
    check.typed(collider, SceneCollider, "collider")
    return (
        [_node_tuple(node) for node in collider.nodes],
        [named_part(part) for part in collider.parts],
        [check.integer(node, "node_of_part", 0, LARGEST_INDEX) for node in collider.node_of_part],
        check.integer(collider.faces, "faces", 0, 2**32 - 1),
    )


def collider_from(members: tuple[Any, ...]) -> SceneCollider:
    nodes, parts, node_of_part, faces = members
    return SceneCollider(
        [
            ColliderNode(name, index, np.array(columns, np.float32).reshape(4, 4).T)
            for name, index, columns in nodes
        ],
        [part_from(part) for part in parts],
        node_of_part,
        faces,
    )
