import importlib.metadata
import subprocess
import sys

import pytest

import nestbox


def test_the_wheel_holds_only_the_package_and_its_libraries():
    files = [
        file
        for file in importlib.metadata.files("nestbox")
        if not file.parts[0].endswith(".dist-info")
    ]
    assert {file.parts[0] for file in files} == {"nestbox"}
    own = [file for file in files if not file.match("nestbox/libs/lib*.so*")]
    assert {file.suffix for file in own} - {".pyc"} == {".py", ".pyi", ".typed", ".so"}


def test_the_version_is_the_librarys():
    assert nestbox.__version__ == importlib.metadata.version("nestbox")


# check.sh runs bake.py.
@pytest.mark.parametrize("name", ["crop", "depth_image", "planning", "world"])
def test_an_example_runs(name, root, tmp_path):
    command = [sys.executable, root / f"examples/python/{name}.py", root / "assets/ships/mule.obj"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
