"""Finding a figure's file, and making sure that it is one."""

import os
import re
from functools import lru_cache
from pathlib import Path

from qbank.model.figures import Figure, ImageFile
from qbank.model.findings import suggest
from qbank.model.source import Span
from qbank.read import limits
from qbank.read.layout import is_inside
from qbank.read.text.context import TextError

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".pdf")
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]*:|/")
_HEAD_BYTES = 4096


def find_figure(name: str, alt: str, width: int | None, span: Span, root: Path) -> Figure:
    """`name` is relative to the file that `span` is in."""
    name = name.replace("\\", "/")
    path = span.path.parent / name
    if _ADDRESS.match(name) or not is_inside(path, root):
        help = "copy it into the bank, and name it relative to this file"
        raise TextError("outside-bank", f"the figure {name} is outside the bank", help)
    try:
        is_file = path.is_file() and is_spelled_right(span.path.parent, name)
    except OSError:  # A name that no file can have.
        is_file = False
    if not is_file:
        raise TextError("figure-missing", f"there is no file {name}", _help(name, span, root))
    if path.stat().st_size > limits.FIGURE_BYTES:
        message = f"{name} is over {limits.FIGURE_BYTES >> 20} MB"
        raise TextError("limit", message, "save it at a lower resolution")
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    path = path.resolve()
    if head.startswith(b"\x89PNG"):
        return Figure(ImageFile(path, "png"), alt, width, span)
    if head.startswith(b"\xff\xd8"):
        return Figure(ImageFile(path, "jpeg"), alt, width, span)
    if head.startswith(b"%PDF"):
        return Figure(ImageFile(path, "pdf"), alt, width, span)
    if b"<svg" in head:
        return Figure(ImageFile(path, "svg"), alt, width, span)
    raise TextError("figure-format", f"{name} is not a PNG, JPEG, SVG or PDF", "save it as one")


def is_spelled_right(folder: Path, name: str) -> bool:
    """Windows and macOS find `Plot.png` as `plot.png`, which would then be missing on Linux."""
    for step in Path(name).parts:
        names = _names(folder, folder.stat().st_mtime_ns)
        if step not in names.get(step.lower(), [step]):
            return False
        folder /= step
    return True


@lru_cache(maxsize=256)
def _names(folder: Path, changed: int) -> dict[str, list[str]]:
    """By their lower case."""
    names: dict[str, list[str]] = {}
    for path in folder.iterdir():
        names.setdefault(path.name.lower(), []).append(path.name)
    return names


def _help(name: str, span: Span, root: Path) -> str:
    known = [
        Path(os.path.relpath(path, span.path.parent)).as_posix()
        for folder in {root, span.path.parent}
        for pattern in ("*", "*/*")
        for path in folder.glob(pattern)
        if path.suffix.lower() in SUFFIXES
    ]
    nearest = suggest(name, sorted(known))
    return nearest if nearest.endswith("?") else "add it; the path starts at this file's folder"
