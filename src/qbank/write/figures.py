"""Figures in the form each target needs: without metadata, and named by their content alone."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from io import BytesIO
from logging import ERROR, getLogger
from pathlib import Path
from typing import Any, TypeVar

from qbank.model.findings import Finding, QbankError
from qbank.model.text import Figure

T = TypeVar("T")
MAX_PIXELS = 50_000_000
_SCREEN_DPI = 96
_CROPPED_PIXELS = 2400
_ONE_PHOTO = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{}pt" height="{}pt">'
    '<image width="100%" height="100%" href="data:image/png;base64,{}"/></svg>'
)
_MIME = {"png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml"}
_ONE_FIGURE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set document(date: none)
#image({}, format: "{}")"""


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
    if kind == "pdf":
        content, kind = _from_pdf(path, "svg"), "svg"
    elif kind == "svg":
        content, _ = _svg(path)
    else:
        content = _raster(path.read_bytes(), kind).content
    return WebFigure(_name(content, kind), _MIME[kind], content)


@lru_cache(maxsize=4096)
def _paper(path: Path, kind: str, _state: object) -> PaperFigure:
    if kind not in ("pdf", "svg"):
        return _raster(path.read_bytes(), kind)
    content = _from_pdf(path, "pdf") if kind == "pdf" else _from_svg(path)
    return PaperFigure(_name(content, "pdf"), content, *_size(content))


def _size(pdf: bytes) -> tuple[float, float]:
    from pypdf import PdfReader

    page = PdfReader(BytesIO(pdf)).pages[0].mediabox
    return float(page.width), float(page.height)


def _name(content: bytes, kind: str) -> str:
    return f"figure-{sha256(content).hexdigest()[:16]}.{kind.replace('jpeg', 'jpg')}"


def _from_pdf(path: Path, format: str) -> bytes:
    """Its first page."""
    from qbank.write.typst.compiler import quoted

    data = f"read({quoted(path.name)}, encoding: none)"
    content = path.read_bytes()
    if content.startswith(b"%PDF-2.0"):
        # Typst refuses a newer PDF than it writes, though nothing about drawing has changed.
        data = f'bytes("%PDF-1.7") + {data}.slice(8)'
    if not _is_cropped(content):
        return _redrawn(data, "pdf", root=path.parent, format=format)
    # Cropping only hides the rest of the page, so nothing but pixels may come along.
    width, height = _size(_redrawn(data, "pdf", root=path.parent, format="pdf"))
    ppi = 72 * _CROPPED_PIXELS / max(width, height)
    png = _redrawn(data, "pdf", root=path.parent, format="png", ppi=ppi)
    svg = _ONE_PHOTO.format(width, height, b64encode(png).decode())
    if format == "svg":
        return svg.encode()
    return _redrawn(f"bytes({quoted(svg)})", "svg", format=format)


def _is_cropped(pdf: bytes) -> bool:
    from pypdf import PdfReader

    getLogger("pypdf").setLevel(ERROR)  # It remarks on every flaw that it reads past.
    try:
        page = PdfReader(BytesIO(pdf)).pages[0]
        shown, whole = page.cropbox, page.mediabox
        return bool(max(whole.width - shown.width, whole.height - shown.height) > 1)
    except Exception:  # Typst judges whether it is damaged; pixels are safe either way.
        return True


def _svg(path: Path) -> tuple[bytes, str]:
    from qbank.write.svg import cleaned_svg

    return cleaned_svg(path.read_bytes(), lambda photo, kind: _raster(photo, kind).content)


def _from_svg(path: Path) -> bytes:
    from qbank.write.typst.compiler import lacking, quoted

    content, words = _svg(path)
    rare = lacking(words, system_fonts=False)
    if absent := lacking(rare, system_fonts=True):
        raise ValueError(f"no font on this computer has {absent[0]}")
    data = f"bytes({quoted(content.decode())})"
    return _redrawn(data, "svg", system_fonts=bool(rare), format="pdf")


def _redrawn(data: str, kind: str, **options: Any) -> bytes:
    """Drawn afresh, so that nothing but the picture comes along, and with no copy on disk."""
    from qbank.write.typst.compiler import TypstFailure, run_typst

    try:
        return run_typst(_ONE_FIGURE.format(data, kind), **options)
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
