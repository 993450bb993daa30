"""Runs the nestbox program without waiting for it. Nothing here goes through a shell."""
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any

Answer = dict[str, Any]


class Failure(Exception):
    """Its text is for the user."""


def find(chosen: str) -> str:
    """The program at the chosen path, or with none the one on the PATH."""
    found = shutil.which(chosen or "nestbox")
    if not found:
        where = f"at {chosen}" if chosen else "on the PATH"
        raise Failure(f"There is no nestbox program {where}: choose it in the add-on's preferences")
    return os.path.abspath(found)


def call(program: str, folder: Path,
         arguments: Sequence[str]) -> Generator[None, None, list[Answer]]:
    """Yields until the program ends, and returns its answers. Closing this ends the program."""
    # Files, since a pipe that nobody reads fills up and stalls the program.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                [program, *arguments, "--json"], cwd=folder, stdin=subprocess.DEVNULL,
                stdout=output, stderr=errors,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0))
        except OSError as error:
            raise Failure(f"{program} cannot be started: {error.strerror}") from error
        try:
            while process.poll() is None:
                yield
        finally:
            process.kill()
            process.wait()
        output.seek(0)
        errors.seek(0)
        lines = output.read().splitlines()
        cause = errors.read().decode(errors="replace").strip()

    # A check that finds a hole exits with 1, but still answers.
    if not lines or (process.returncode != 0 and arguments[0] != "check"):
        raise Failure(cause or f"{program} gave no answer, and ended with {process.returncode}")
    try:
        return [json.loads(line) for line in lines]
    except ValueError as error:
        raise Failure(f"{program} does not answer as nestbox does") from error
