from pathlib import Path

import numpy as np
import pytest

import nestbox


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def cube():
    """From -1 to 1. Triangles 2 and 3 are the face z = 1."""
    vertices = [(x, y, z) for z in (-1, 1) for y in (-1, 1) for x in (-1, 1)]
    triangles = [
        (0, 2, 1),
        (1, 2, 3),
        (4, 5, 6),
        (5, 7, 6),
        (0, 1, 4),
        (1, 5, 4),
        (2, 6, 3),
        (3, 6, 7),
        (0, 4, 2),
        (2, 4, 6),
        (1, 3, 5),
        (3, 7, 5),
    ]
    return vertices, triangles


@pytest.fixture
def model(cube):
    return nestbox.Model.from_mesh(cube)


@pytest.fixture
def random():
    return np.random.default_rng(1)


def unaligned(array):
    records = np.zeros(len(array), [("flag", "u1"), ("xyz", array.dtype, 3)])
    records["xyz"] = array
    return records["xyz"]


LAYOUTS = {
    "float64": lambda array: array,
    "float32": lambda array: array.astype(np.float32),
    "float16": lambda array: array.astype(np.float16),
    "big-endian": lambda array: array.astype(">f8"),
    "columns": lambda array: np.asfortranarray(array, np.float32),
    "padded": lambda array: np.hstack([array, array]).astype(np.float32)[:, :3],
    "backward": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "rows backward": lambda array: array[::-1].copy()[::-1],
    "unaligned32": lambda array: unaligned(array.astype(np.float32)),
    "unaligned64": unaligned,
    "read-only": lambda array: np.broadcast_to(array, array.shape),
    "list": lambda array: array.tolist(),
}


@pytest.fixture(params=LAYOUTS)
def layout(request):
    """Gives the same table of numbers in another form."""
    return LAYOUTS[request.param]
