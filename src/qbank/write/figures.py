"""Figures in the form each target needs: without metadata, and named by their content alone."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from html import escape
from io import BytesIO
from logging import ERROR, getLogger
from pathlib import Path
from typing import Any, TypeVar, assert_never

from qbank.model.figures import Figure, FilledSvg, ImageFile, Tikz, not_compiled
from qbank.model.findings import Finding, QbankError
from qbank.model.plot import Plot

T = TypeVar("T")
MAX_PIXELS = 50_000_000
_SCREEN_DPI = 96
_CROPPED_PIXELS = 2400
_ONE_PHOTO = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{}pt" height="{}pt">'
    '<image width="100%" height="100%" href="data:image/png;base64,{}"/></svg>'
)
_RASTERS = ("png", "jpeg")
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


@dataclass(frozen=True, slots=True)
class _SizedPlot:
    """A plot is laid out for its width, so that its lettering keeps one size."""

    plot: Plot
    width: int | None


_Drawing = ImageFile | FilledSvg | _SizedPlot


def for_web(figure: Figure) -> WebFigure:
    """As PNG, JPEG or SVG. Raises QbankError."""
    return _converted(figure, _web)


def for_paper(figure: Figure) -> PaperFigure:
    """As PNG, JPEG or PDF. Raises QbankError."""
    return _converted(figure, _paper)


def _converted(figure: Figure, convert: Callable[[_Drawing, object], T]) -> T:
    picture = figure.picture
    try:
        match picture:
            case ImageFile():
                return convert(picture, _state(picture.path))
            case FilledSvg():
                return convert(picture, None)
            case Tikz():
                if not picture.path.is_file():
                    raise QbankError(findings=[not_compiled(figure.span)])
                return convert(ImageFile(picture.path, "svg"), _state(picture.path))
            case Plot():
                return convert(_SizedPlot(picture, figure.width), None)
            case _:
                assert_never(picture)
    except (OSError, ValueError) as error:
        if isinstance(picture, Plot):
            name, help = figure.span.text, "simplify it, or narrow its axes"
        elif isinstance(picture, Tikz):
            name, help = picture.path.name, "delete that file, and run `qbank figures`"
        else:
            name, help = picture.path.name, "save it again from its program"
        message = f"the figure {name} can't be used: {error}"
        raise QbankError(findings=[Finding("figure-format", message, figure.span, help)]) from error


def _state(path: Path) -> object:
    """A preview outlives the file, so what is remembered goes with one state of it."""
    state = path.stat()
    return state.st_mtime_ns, state.st_size


@lru_cache(maxsize=4096)
def _web(drawing: _Drawing, _state: object) -> WebFigure:
    if isinstance(drawing, ImageFile) and drawing.format in _RASTERS:
        photo = _raster(drawing.path.read_bytes(), drawing.format)
        return WebFigure(photo.name, _MIME[drawing.format], photo.content)
    content = _vector(drawing, "svg")
    return WebFigure(_name(content, "svg"), _MIME["svg"], content)


@lru_cache(maxsize=4096)
def _paper(drawing: _Drawing, _state: object) -> PaperFigure:
    if isinstance(drawing, ImageFile) and drawing.format in _RASTERS:
        return _raster(drawing.path.read_bytes(), drawing.format)
    content = _vector(drawing, "pdf")
    return PaperFigure(_name(content, "pdf"), content, *_size(content))


def _vector(drawing: _Drawing, format: str) -> bytes:
    if isinstance(drawing, _SizedPlot):
        from qbank.write.plot.drawing import typst_source

        return _run(*typst_source(drawing.plot, drawing.width), format=format)
    if isinstance(drawing, ImageFile) and drawing.format == "pdf":
        return _from_pdf(drawing.path, format)
    return _from_svg(*_svg(drawing), format)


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
    return _from_svg(_ONE_PHOTO.format(width, height, b64encode(png).decode()).encode(), "", format)


def _is_cropped(pdf: bytes) -> bool:
    from pypdf import PdfReader

    getLogger("pypdf").setLevel(ERROR)  # It remarks on every flaw that it reads past.
    try:
        page = PdfReader(BytesIO(pdf)).pages[0]
        shown, whole = page.cropbox, page.mediabox
        return bool(max(whole.width - shown.width, whole.height - shown.height) > 1)
    except Exception:  # Typst judges whether it is damaged; pixels are safe either way.
        return True


def _svg(svg: ImageFile | FilledSvg) -> tuple[bytes, str]:
    from qbank.write.svg import cleaned_svg

    if isinstance(svg, FilledSvg):
        pieces = zip(svg.pieces, (*map(escape, svg.values), ""), strict=True)
        content = "".join(piece + value for piece, value in pieces).encode()
    else:
        content = svg.path.read_bytes()
    return cleaned_svg(content, lambda photo, kind: _raster(photo, kind).content)


def _from_svg(content: bytes, words: str, format: str) -> bytes:
    if format == "svg":
        return content
    from qbank.write.typst.compiler import quoted

    return _redrawn(f"bytes({quoted(content.decode())})", "svg", words, format=format)


def _redrawn(data: str, kind: str, words: str = "", **options: Any) -> bytes:
    """Drawn afresh, so that nothing but the picture comes along, and with no copy on disk."""
    return _run(_ONE_FIGURE.format(data, kind), words, **options)


def _run(source: str, words: str, **options: Any) -> bytes:
    """`words` are those that it prints, which decide the fonts."""
    from qbank.write.typst.compiler import TypstFailure, lacking, run_typst

    rare = lacking(words, system_fonts=False)
    if absent := lacking(rare, system_fonts=True):
        raise ValueError(f"no font on this computer has {absent[0]}")
    try:
        return run_typst(source, system_fonts=bool(rare), **options)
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
