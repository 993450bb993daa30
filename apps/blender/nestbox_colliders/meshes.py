"""Writes what Blender shows of an object, as a binary PLY file."""
import sys
from array import array
from pathlib import Path

import bpy
from mathutils import Matrix

from .colliders import is_collider
from .program import Failure


class Soup:
    def __init__(self) -> None:
        self.coordinates = array("f")
        self.corners = array("i")

    def add(self, evaluated: bpy.types.Object, matrix: Matrix) -> None:
        mesh = evaluated.to_mesh()
        if mesh is None:
            return
        mesh.transform(matrix)
        mesh.calc_loop_triangles()
        coordinates = array("f", [0]) * (3 * len(mesh.vertices))
        corners = array("i", [0]) * (3 * len(mesh.loop_triangles))
        mesh.vertices.foreach_get("co", coordinates)
        mesh.loop_triangles.foreach_get("vertices", corners)
        evaluated.to_mesh_clear()
        first = len(self.coordinates) // 3
        self.coordinates += coordinates
        self.corners += array("i", (first + corner for corner in corners)) if first else corners

    def to_ply(self) -> bytes:
        count = len(self.corners) // 3
        faces = array("i", [3]) * (4 * count)
        for corner in range(3):
            faces[corner + 1::4] = self.corners[corner::3]
        header = (f"ply\nformat binary_{sys.byteorder}_endian 1.0\n"
                  f"element vertex {len(self.coordinates) // 3}\n"
                  "property float x\nproperty float y\nproperty float z\n"
                  f"element face {count}\nproperty list int int vertex_indices\nend_header\n")
        return header.encode() + self.coordinates.tobytes() + faces.tobytes()


def write(path: Path, source: bpy.types.Object, matrix: Matrix) -> None:
    """With its modifiers and its instances, carried from its own frame by the matrix."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    soup = Soup()
    soup.add(source.evaluated_get(depsgraph), matrix)
    if source.type == "MESH":  # A curve lists its own surface among its instances.
        from_world = matrix @ source.matrix_world.inverted_safe()
        for instance in depsgraph.object_instances:
            if (instance.is_instance and instance.parent.original == source
                    and instance.object.type == "MESH"
                    and not is_collider(instance.object.original)):
                soup.add(instance.object, from_world @ instance.matrix_world)
    if not soup.corners:
        raise Failure(f'"{source.name}" has no faces')
    path.write_bytes(soup.to_ply())
