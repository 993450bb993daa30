"""Times a million rays from Python and from C++: rays.py TIMER MESH...

Both sides cast the same rays at the same model, in turns, and the least processor time counts.
Python pays for its new arrays. C++ writes to memory that it has already used.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import nestbox

COUNT = 1_000_000
ROUNDS = 7
RAY = np.dtype([("origin", "f8", 3), ("direction", "f4", 3), ("max_t", "f4")])


def compare(timer: str, name: str, mesh: nestbox.Mesh, model: nestbox.Model, folder: Path) -> None:
    random = np.random.default_rng(1)
    low, high = mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)
    around = random.normal(size=(COUNT, 3))
    around *= np.linalg.norm(high - low) / np.linalg.norm(around, axis=1, keepdims=True)
    origins = (low + high) / 2 + around
    directions = random.uniform(low, high, (COUNT, 3)) - origins

    rays = np.empty(COUNT, RAY)
    rays["origin"], rays["direction"], rays["max_t"] = origins, directions, np.inf
    rays.tofile(folder / "rays")
    (folder / "model.nbx").write_bytes(model.to_bytes())

    cpp = python = float("inf")
    for _ in range(ROUNDS):
        seconds, hit_count = subprocess.check_output(
            [timer, folder / "model.nbx", folder / "rays"], text=True
        ).split()
        cpp = min(cpp, float(seconds))
        start = time.process_time()
        hits = nestbox.raycast_batch(origins, directions, model)
        python = min(python, time.process_time() - start)
        if hits.hit.sum() != int(hit_count):
            sys.exit(f"{name}: Python and C++ disagree")
        del hits
    print(
        f"| {name} | {int(hit_count) / COUNT:.0%} | {cpp * 1e3:.0f} ms | {python * 1e3:.0f} ms "
        f"| {python / cpp:.2f} |",
        flush=True,
    )


def main() -> None:
    timer, *paths = sys.argv[1:]
    print("| Model | Hits | C++ | Python | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for path in map(Path, paths):
            mesh = nestbox.read_mesh(path)
            boxes = nestbox.bake_boxes(mesh)
            compare(
                timer,
                f"{path.stem}, {len(mesh.triangles)} triangles",
                mesh,
                nestbox.Model.from_mesh(mesh),
                Path(folder),
            )
            compare(
                timer,
                f"{path.stem}, {len(boxes)} boxes",
                mesh,
                nestbox.Model.from_boxes(boxes),
                Path(folder),
            )


if __name__ == "__main__":
    main()
