"""The images of imported questions, as files for the bank."""

import binascii
import hashlib
import io
import re
import warnings
from base64 import b64decode
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, unquote_to_bytes

from qbank.importers.entry import Entry
from qbank.importers.files import beside
from qbank.importers.names import free, slug
from qbank.read.limits import FIGURE_BYTES

FOLDER = "figures"
MOODLE_FILE = "@@PLUGINFILE@@"
_SUFFIXES = ("", ".pdf", ".png", ".jpg", ".jpeg", ".svg")


def decoded(base64: str) -> bytes:
    """Nothing, if it is damaged."""
    try:
        return b64decode(base64.encode("ascii", "ignore") + b"==")
    except binascii.Error:
        return b""


class Figures:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        """By their path from the question files."""
        self._paths: dict[bytes, str] = {}
        self._missing: dict[tuple[Path, int, str], str] = {}
        """Two images that are missing must not be asked for under one name."""
        self._stems: dict[str, int] = {}

    def add(self, address: str, entry: Entry) -> str:
        """The path to write. If there is no image, it is where the author should put one."""
        if address[:1] == "#" and address[1:] in entry.fields.get("figures", ()):
            return address
        embedded = address.startswith("data:")
        name = PurePosixPath("image" if embedded else unquote(address.split("?")[0]))
        stem = slug(name.stem, 30) or "image"
        content = _content(address, entry)
        if content and content not in self._paths and (image := _usable(content)):
            digest = hashlib.sha256(content).hexdigest()[:8]
            self._paths[content] = f"{FOLDER}/{stem.partition(f'-{digest}')[0]}-{digest}.{image[0]}"
            self.files[self._paths[content]] = image[1]
        if content in self._paths:
            return self._paths[content]
        # In Moodle each question has its own files, so equal names mean nothing.
        key = entry.path, entry.line if address.startswith(MOODLE_FILE) else 0, address
        if key not in self._missing:
            stem = free(slug(name.stem, 60) or "image", self._stems)
            self._missing[key] = f"{FOLDER}/{stem}.{slug(name.suffix, 4) or 'png'}"
        path = self._missing[key]
        cause = "is missing" if content is None else "is damaged, too large or of an unknown kind"
        shown = "in the text" if embedded else address.removeprefix(f"{MOODLE_FILE}/")[:200]
        entry.flaw(f"the image {shown} {cause}; save it as {path}")
        return path


def _content(address: str, entry: Entry) -> bytes | None:
    if address.startswith("data:"):
        kind, _, data = address.partition(",")
        return decoded(data) if kind.endswith(";base64") else unquote_to_bytes(data)
    name = unquote(address.split("?")[0])
    if name in entry.images:
        return entry.images[name]
    name = name.removeprefix(f"{MOODLE_FILE}/")
    places = (name + suffix for suffix in _SUFFIXES)
    if path := next(filter(None, (beside(entry.path, place) for place in places)), None):
        with path.open("rb") as file:
            return file.read(FIGURE_BYTES + 1)
    return None


def _usable(content: bytes) -> tuple[str, bytes] | None:
    """The suffix and the bytes; a GIF, BMP or WebP becomes a PNG."""
    if len(content) > FIGURE_BYTES:
        return None
    if content.startswith(b"%PDF"):
        return "pdf", content
    if re.match(rb"(?:\xef\xbb\xbf)?\s*<", content) and b"<svg" in content[:4096]:
        return "svg", content
    from PIL import Image

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP"])
            image.load()
        if image.format in ("PNG", "JPEG", "MPO"):
            return "png" if image.format == "PNG" else "jpg", content
        if getattr(image, "is_animated", False):
            return None
        converted = io.BytesIO()
        image.save(converted, "PNG")
    except (OSError, ValueError, SyntaxError, Warning, Image.DecompressionBombError):
        return None
    return "png", converted.getvalue()
