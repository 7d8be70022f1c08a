"""`~` and wildcards in paths, which the shells of Windows leave to each program.

Typer could do it, but would also turn `--id "week*"` into the names of files.
"""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any


def with_expanded_paths(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: Any) -> None:
        command(**{name: _expanded(value) for name, value in arguments.items()})

    return run


def _expanded(value: object) -> object:
    if isinstance(value, Path):
        return _at_home(value)
    if isinstance(value, list) and all(isinstance(item, Path) for item in value):
        return [match for path in value for match in _matches(_at_home(path))]
    return value


def _at_home(path: Path) -> Path:
    return path.expanduser() if path.parts[:1] == ("~",) else path


def _matches(path: Path) -> list[Path]:
    """A pattern that matches nothing stays, to be reported as a missing file."""
    if not {"*", "?"} & set(str(path)) or os.path.lexists(path):
        return [path]
    from glob import glob

    # Unlike Path.glob, this leaves out hidden files, as shells do.
    return sorted(map(Path, glob(str(path).replace("[", "[[]")))) or [path]  # noqa: PTH207
