"""Writes robot.glb beside this file: a skinned robot that faces +z, with two clips."""
import json
import math
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

# Each bone's parent, and its place at rest, in meters.
BONES = {
    "Hips": ("", (0, 0.95, 0)),
    "Chest": ("Hips", (0, 1.1, 0)),
    "Head": ("Chest", (0, 1.5, 0)),
    "LeftArm": ("Chest", (0.33, 1.4, 0)),
    "LeftForearm": ("LeftArm", (0.33, 1.13, 0)),
    "LeftThigh": ("Hips", (0.12, 0.88, 0)),
    "LeftShin": ("LeftThigh", (0.12, 0.5, 0)),
    "RightArm": ("Chest", (-0.33, 1.4, 0)),
    "RightForearm": ("RightArm", (-0.33, 1.13, 0)),
    "RightThigh": ("Hips", (-0.12, 0.88, 0)),
    "RightShin": ("RightThigh", (-0.12, 0.5, 0)),
}
NODE = {bone: index for index, bone in enumerate(BONES)}
MATERIALS = {"Shell": (0.9, 0.3, 0.05), "Rubber": (0.05, 0.06, 0.08), "Visor": (0.2, 0.85, 1.0)}
OCTAGON = [(1, .6), (.6, 1), (-.6, 1), (-1, .6), (-1, -.6), (-.6, -1), (.6, -1), (1, -.6)]

# A height, half a width, half a depth, the bones that share it, and the material above it.
Ring = tuple[float, float, float, list[str], str]
# The height of the hips, and how far each bone is turned about x, in radians.
Pose = tuple[float, dict[str, float]]


class Skin:
    def __init__(self) -> None:
        self.positions: list[float] = []
        self.joints: list[int] = []
        self.weights: list[float] = []
        self.indices: dict[str, list[int]] = {material: [] for material in MATERIALS}

    def add_tube(self, x: float, z: float, *rings: Ring) -> None:
        """A closed surface through the rings, which go up."""
        first = len(self.positions) // 3
        for y, width, depth, bones, _ in rings:
            unused = [0] * (4 - len(bones))
            for across, ahead in OCTAGON:
                self.positions += (x + width * across, y, z + depth * ahead)
                self.joints += [NODE[bone] for bone in bones] + unused
                self.weights += [1 / len(bones)] * len(bones) + [0.0] * len(unused)
        for level, (*_, material) in enumerate(rings[:-1]):
            for corner in range(8):
                a, b = (first + 8 * level + (corner + step) % 8 for step in (0, 1))
                self.indices[material] += (a, a + 8, b, b, a + 8, b + 8)
        top = first + 8 * (len(rings) - 1)
        for corner in range(1, 7):
            self.indices[rings[0][4]] += (first, first + corner, first + corner + 1)
            self.indices[rings[-1][4]] += (top, top + corner + 1, top + corner)


def make_skin() -> Skin:
    skin = Skin()
    hips, chest, head = ["Hips"], ["Chest"], ["Head"]
    skin.add_tube(0, 0, (.84, .15, .09, hips, "Shell"), (1, .2, .12, hips, "Rubber"),
                  (1.07, .13, .09, hips + chest, "Rubber"), (1.14, .17, .12, chest, "Shell"),
                  (1.38, .26, .16, chest, "Shell"), (1.46, .2, .11, chest, "Rubber"),
                  (1.47, .06, .06, chest, "Rubber"), (1.52, .06, .06, head, "Rubber"))
    skin.add_tube(0, 0, (1.52, .1, .1, head, "Shell"), (1.57, .15, .14, head, "Shell"),
                  (1.77, .15, .14, head, "Shell"), (1.83, .1, .1, head, "Shell"))
    skin.add_tube(0, .1, (1.61, .11, .06, head, "Visor"), (1.73, .125, .06, head, "Visor"))
    for side, sign in ("Left", 1), ("Right", -1):
        arm, forearm, thigh, shin = ([side + bone] for bone in ("Arm", "Forearm", "Thigh", "Shin"))
        skin.add_tube(.33 * sign, 0, (.78, .04, .05, forearm, "Rubber"),
                      (.88, .05, .06, forearm, "Shell"), (1.07, .065, .07, forearm, "Rubber"),
                      (1.13, .04, .045, forearm + arm, "Rubber"), (1.19, .055, .06, arm, "Shell"),
                      (1.4, .08, .09, arm, "Shell"), (1.47, .05, .06, arm, "Shell"))
        skin.add_tube(.12 * sign, 0, (.08, .06, .06, shin, "Shell"),
                      (.43, .08, .09, shin, "Rubber"),
                      (.5, .055, .06, shin + thigh, "Rubber"), (.57, .07, .08, thigh, "Shell"),
                      (.8, .09, .1, thigh, "Rubber"), (.9, .06, .06, thigh, "Rubber"))
        skin.add_tube(.12 * sign, .05, (0, .075, .14, shin, "Rubber"),
                      (.09, .07, .12, shin, "Rubber"))
    return skin


def march(share: float) -> Pose:
    turns: dict[str, float] = {}
    for side, phase in ("Left", 2 * math.pi * share), ("Right", 2 * math.pi * share + math.pi):
        turns |= {side + "Thigh": -0.15 - 0.5 * math.sin(phase),
                  side + "Shin": 0.1 + 0.8 * max(math.cos(phase), 0),
                  side + "Arm": 0.6 * math.sin(phase),
                  side + "Forearm": -0.7 + 0.4 * math.sin(phase)}
    return 0.92 + 0.025 * math.cos(4 * math.pi * share), turns


def fall(share: float) -> Pose:
    down = share * share * (3 - 2 * share)
    bent = math.sin(math.pi * share)
    return 0.95 - 0.79 * down, {
        "Hips": -math.pi / 2 * down, "Chest": 0.4 * bent, "Head": -0.5 * bent,
        "LeftArm": -2.9 * down, "RightArm": -1.2 * bent, "RightForearm": -0.8 * down,
        "LeftThigh": -0.7 * down, "LeftShin": 1.4 * down, "RightShin": 0.9 * bent}


class Gltf:
    def __init__(self) -> None:
        self.bytes = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, code: str, kind: str, values: Sequence[float], target: int = 0) -> int:
        """Stores the values, in the struct module's `code`, and returns their accessor."""
        packed = struct.pack(f"<{len(values)}{code}", *values)
        stored = struct.unpack(f"<{len(values)}{code}", packed)
        size = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
        self.views.append({"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(packed)}
                          | ({"target": target} if target else {}))
        self.bytes += packed + bytes(-len(packed) % 4)
        self.accessors.append({
            "bufferView": len(self.accessors), "type": kind, "count": len(values) // size,
            "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
            "min": [min(stored[axis::size]) for axis in range(size)],
            "max": [max(stored[axis::size]) for axis in range(size)]})
        return len(self.accessors) - 1

    def mesh(self, skin: Skin) -> dict[str, Any]:
        vertex_buffer, index_buffer = 34962, 34963
        attributes = {"POSITION": self.add("f", "VEC3", skin.positions, vertex_buffer),
                      "JOINTS_0": self.add("B", "VEC4", skin.joints, vertex_buffer),
                      "WEIGHTS_0": self.add("f", "VEC4", skin.weights, vertex_buffer)}
        return {"primitives": [{"attributes": attributes, "material": material,
                                "indices": self.add("H", "SCALAR", indices, index_buffer)}
                               for material, indices in enumerate(skin.indices.values())]}

    def clip(self, name: str, pose_at: Callable[[float], Pose]) -> dict[str, Any]:
        """One second of animation."""
        times = [key / 16 for key in range(17)]
        poses = [pose_at(time) for time in times]
        heights = [number for height, _ in poses for number in (0, height, 0)]
        tracks = [("Hips", "translation", self.add("f", "VEC3", heights))]
        for bone in poses[0][1]:
            halves = [turns[bone] / 2 for _, turns in poses]
            keys = [number for half in halves for number in (math.sin(half), 0, 0, math.cos(half))]
            tracks.append((bone, "rotation", self.add("f", "VEC4", keys)))
        clock = self.add("f", "SCALAR", times)
        return {"name": name,
                "samplers": [{"input": clock, "output": output} for *_, output in tracks],
                "channels": [{"sampler": sampler, "target": {"node": NODE[bone], "path": path}}
                             for sampler, (bone, path, _) in enumerate(tracks)]}


def bone_node(bone: str) -> dict[str, Any]:
    parent, place = BONES[bone]
    origin = BONES[parent][1] if parent else (0, 0, 0)
    children = [NODE[child] for child in BONES if BONES[child][0] == bone]
    node = {"name": bone, "translation": [round(a - b, 6) for a, b in zip(place, origin)]}
    return {**node, "children": children} if children else node


def main() -> None:
    gltf = Gltf()
    unbind = [number for _, (x, y, z) in BONES.values()
              for number in (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)]
    text = json.dumps({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [NODE["Hips"], len(BONES)]}],
        "nodes": [*map(bone_node, BONES), {"name": "Robot", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(NODE.values()),
                   "inverseBindMatrices": gltf.add("f", "MAT4", unbind)}],
        "materials": [{"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1]}}
                      for name, color in MATERIALS.items()],
        "meshes": [gltf.mesh(make_skin())],
        "animations": [gltf.clip("March", march), gltf.clip("Fall", fall)],
        "accessors": gltf.accessors,
        "bufferViews": gltf.views,
        "buffers": [{"byteLength": len(gltf.bytes)}],
    }, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(gltf.bytes), b"BIN") + gltf.bytes)
    header = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks))
    Path(__file__).with_name("robot.glb").write_bytes(header + chunks)


if __name__ == "__main__":
    main()
