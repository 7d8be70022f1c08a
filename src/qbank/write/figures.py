"""Figures in the form each target needs: without metadata, and named by their content alone."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from qbank.model.findings import Finding, QbankError
from qbank.model.text import Figure

T = TypeVar("T")
MAX_PIXELS = 50_000_000
_SCREEN_DPI = 96
_MIME = {"png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml"}
_ONE_FIGURE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set document(date: none)
#image("{}")"""


@dataclass(frozen=True)
class WebFigure:
    name: str
    mime: str
    content: bytes

    @cached_property
    def data_uri(self) -> str:
        return f"data:{self.mime};base64,{b64encode(self.content).decode()}"


@dataclass(frozen=True, slots=True)
class PaperFigure:
    name: str
    content: bytes
    width: float
    height: float
    """Its own size, in points."""


def for_web(figure: Figure) -> WebFigure:
    """As PNG, JPEG or SVG. Raises QbankError."""
    return _converted(figure, _web)


def for_paper(figure: Figure) -> PaperFigure:
    """As PNG, JPEG or PDF. Raises QbankError."""
    return _converted(figure, _paper)


def _converted(figure: Figure, convert: Callable[[Path, str, object], T]) -> T:
    try:
        # A preview outlives the file, so what is remembered goes with one state of it.
        state = figure.path.stat()
        return convert(figure.path, figure.format, (state.st_mtime_ns, state.st_size))
    except (OSError, ValueError) as error:
        message = f"the figure {figure.path.name} can't be used: {error}"
        finding = Finding("figure-format", message, figure.span, "save it again from its program")
        raise QbankError(findings=[finding]) from error


@lru_cache(maxsize=4096)
def _web(path: Path, kind: str, _state: object) -> WebFigure:
    content = path.read_bytes()
    if kind == "pdf":
        content, kind = _redrawn(content, "pdf", "svg"), "svg"
    elif kind == "svg":
        from qbank.write.svg import cleaned_svg

        content, _ = cleaned_svg(content)
    else:
        content = _raster(content, kind).content
    return WebFigure(_name(content, kind), _MIME[kind], content)


@lru_cache(maxsize=4096)
def _paper(path: Path, kind: str, _state: object) -> PaperFigure:
    content, words = path.read_bytes(), ""
    if kind == "svg":
        from qbank.write.svg import cleaned_svg

        content, words = cleaned_svg(content)
    elif kind != "pdf":
        return _raster(content, kind)
    content = _redrawn(content, kind, "pdf", words)
    size = re.findall(rb"/MediaBox ?\[0 0 ([\d.]+) ([\d.]+)\]", content)[-1]
    return PaperFigure(_name(content, "pdf"), content, float(size[0]), float(size[1]))


def _name(content: bytes, kind: str) -> str:
    return f"figure-{sha256(content).hexdigest()[:16]}.{kind.replace('jpeg', 'jpg')}"


def _redrawn(content: bytes, kind: str, wanted: str, words: str = "") -> bytes:
    """The first page of a PDF, or an SVG, drawn afresh: nothing but the picture comes along."""
    from tempfile import TemporaryDirectory

    from qbank.write.typst.compiler import TypstFailure, lacking, run_typst

    rare = lacking(words, system_fonts=False)
    if absent := lacking(rare, system_fonts=True):
        raise ValueError(f"no font on this computer has {absent[0]}")
    with TemporaryDirectory(prefix="qbank-") as root:
        name = f"figure.{kind}"
        # Typst refuses a newer PDF than it writes, though nothing about drawing has changed.
        Path(root, name).write_bytes(re.sub(rb"\A%PDF-2\.0", b"%PDF-1.7", content))
        source = _ONE_FIGURE.format(name)
        try:
            return run_typst(source, Path(root), system_fonts=bool(rare), format=wanted)
        except TypstFailure as failure:
            raise ValueError(str(failure)) from failure


def _raster(content: bytes, kind: str) -> PaperFigure:
    from PIL import ExifTags, Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None  # Checked below, with a clearer message.
    output = BytesIO()
    try:
        image: Image.Image = Image.open(BytesIO(content))
        if image.width * image.height > MAX_PIXELS:
            raise ValueError(f"it has over {MAX_PIXELS // 10**6} million pixels")
        dpi = image.info.get("dpi", (0, 0))[0]
        if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            image = ImageOps.exif_transpose(image)
        if image.mode == "CMYK":
            image = image.convert("RGB")
        image.info = {key: value for key, value in image.info.items() if key == "transparency"}
        image.save(output, kind, quality="keep" if image.format == "JPEG" else 92)
    except (OSError, SyntaxError) as error:
        raise ValueError("the file is damaged") from error
    scale = 72 / float(dpi if dpi > _SCREEN_DPI else _SCREEN_DPI)
    content = output.getvalue()
    return PaperFigure(_name(content, kind), content, image.width * scale, image.height * scale)
