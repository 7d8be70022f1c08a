"""Opening scans: each page of a PDF or an image file, in grey, at about the size that is needed."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from qbank.pdfium_lock import PDFIUM

if TYPE_CHECKING:
    import pypdfium2

MAX_PIXELS = 110_000_000
MAX_PAGES = 20_000
_ENOUGH = 1600
"""Pixels along the longer side: about 140 dpi."""
_MOST = 3300
_FORMATS = ("JPEG", "PNG", "TIFF")


class Refused(Exception):
    """A file or page is not read. The text gives the cause and the fix."""


@dataclass(frozen=True, kw_only=True)
class Picture:
    image: Image.Image
    detailed: Callable[[], Image.Image]
    """At the scan's own size, which takes longer."""
    has_bilevel_layer: bool = False

    @property
    def id(self) -> str:
        return sha256(self.image.reduce(2).tobytes()).hexdigest()[:12]

    def is_bilevel(self) -> bool:
        """Whether the scanner made each pixel black or white, and so may have dropped pencil."""
        if self.has_bilevel_layer:
            return True
        if 2 * sum(self.image.histogram()[232:]) < self.image.width * self.image.height:
            return False  # The paper is grey.
        counts = self.detailed().histogram()
        return sum(counts[64:192]) < 0.05 * sum(counts[:192])


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    """`scans.pdf, page 3`."""
    load: Callable[[], Picture]
    """Any thread may call it. Raises Refused."""


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, LookupError) as error:
        if isinstance(error, OSError) and error.filename:
            raise Refused(str(error.strerror)) from error
        raise Refused("it is damaged or cut short; copy or scan it again") from error


def _too_large() -> Refused:
    return Refused(f"it has over {MAX_PIXELS // 10**6} million pixels; scan it at 200 or 300 dpi")


def sources(path: Path, name: str) -> list[Source]:
    """The pages of a file, none of which is decoded yet. Raises Refused."""
    load: Callable[[int], Picture]
    with _refusing_damage():
        with path.open("rb") as file:
            start = file.read(1024)
        if start.startswith((b"\xff\xd8", b"\x89PNG")):
            # The further pictures in a phone's JPEG are previews and depth maps.
            return [Source(name=name, load=partial(_image, path, 0))]
        if start.startswith((b"II*", b"MM\0*", b"II+")):
            with Image.open(path, formats=_FORMATS) as image:
                count, load = getattr(image, "n_frames", 1), partial(_image, path)
        elif b"%PDF" in start:
            pdf = _Pdf(path)
            count, load = pdf.count, pdf.picture
        elif start[4:8] == b"ftyp":
            raise Refused("it is a HEIC photo or a film; export it as JPEG")
        else:
            raise Refused("it is not a PDF, TIFF, JPEG or PNG file" if start else "it is empty")
    if count > MAX_PAGES:
        raise Refused(f"it has over {MAX_PAGES:,} pages; split it")
    return [
        Source(name=f"{name}, page {at + 1}" if count > 1 else name, load=partial(load, at))
        for at in range(count)
    ]


@contextmanager
def quiet_decoders() -> Iterator[None]:
    """Pillow warns of large images and odd tags, which are either refused here or harmless."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield


def _image(source: Path | bytes, frame: int) -> Picture:
    return Picture(
        image=_decoded(source, frame, _ENOUGH), detailed=partial(_decoded, source, frame, _MOST)
    )


def _decoded(source: Path | bytes, frame: int, enough: int) -> Image.Image:
    opened = source if isinstance(source, Path) else BytesIO(source)
    with _refusing_damage(), Image.open(opened, formats=_FORMATS) as image:
        image.seek(frame)
        if image.width * image.height > MAX_PIXELS:
            raise _too_large()
        factor = max(1, max(image.size) // enough)
        image.draft("L", (image.width // factor or 1, image.height // factor or 1))
        image.load()
        return _reduced(_grey(image), enough)


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


def _reduced(image: Image.Image, enough: int) -> Image.Image:
    factor = max(image.size) // enough
    return image.reduce(factor) if factor > 1 else image


class _Pdf:
    """Is open from its first page until its last, since a pile may be thousands of files."""

    _PAGES_PER_OPENING = 40
    """Until a document is closed, it keeps every image that it has read."""

    def __init__(self, path: Path) -> None:
        self._path, self._served = path, 0
        self._document: pypdfium2.PdfDocument | None = None
        with self._open() as document:
            self.count = len(document)

    @contextmanager
    def _open(self) -> Iterator["pypdfium2.PdfDocument"]:
        import pypdfium2

        with PDFIUM:
            try:
                self._document = self._document or pypdfium2.PdfDocument(self._path)
                yield self._document
            except pypdfium2.PdfiumError as error:
                if "password" in str(error):
                    raise Refused("it needs a password; save a copy without one") from error
                raise Refused("it is damaged or cut short; copy or scan it again") from error
            finally:
                is_due = self._served % self._PAGES_PER_OPENING == 0 or self._served >= self.count
                if is_due and self._document is not None:
                    self._document.close()
                    self._document = None

    def picture(self, index: int) -> Picture:
        from pypdfium2 import PdfImage

        with self._page(index, first_time=True) as page:
            objects = list(page.get_objects())
            images = [part for part in objects if isinstance(part, PdfImage)]
            sizes = [image.get_px_size() for image in images]
            if any(width * height > MAX_PIXELS for width, height in sizes):
                raise _too_large()
            filters = [image.get_filters() for image in images]
            if filters != [["DCTDecode"]] or not _shows_only(page, objects):
                # Drawing a page at twice the size keeps the thin lines of a bilevel scan.
                longest = max((max(size) for size in sizes), default=0)
                return Picture(
                    image=_reduced(_rendered(page, max(longest, _ENOUGH + 150)), _ENOUGH),
                    detailed=partial(self._detailed, index),
                    has_bilevel_layer=any(map(_is_bilevel, images)),
                )
            jpeg = bytes(images[0].get_data())
        return _image(jpeg, 0)

    def _detailed(self, index: int) -> Image.Image:
        with self._page(index) as page:
            return _rendered(page, _MOST)

    @contextmanager
    def _page(self, index: int, *, first_time: bool = False) -> Iterator["pypdfium2.PdfPage"]:
        with self._open() as document:
            self._served += first_time
            page = document[index]
            try:
                yield page
            finally:
                page.close()


def _shows_only(page: "pypdfium2.PdfPage", objects: list["pypdfium2.PdfObject"]) -> bool:
    """Whether its one image is all that can be seen. Scanners add the text, but invisibly."""
    from pypdfium2 import raw

    return not raw.FPDFPage_GetAnnotCount(page) and all(
        part.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
        or raw.FPDFTextObj_GetTextRenderMode(part) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for part in objects
    )


def _is_bilevel(image: "pypdfium2.PdfImage") -> bool:
    if {"CCITTFaxDecode", "JBIG2Decode"}.intersection(filters := image.get_filters()):
        return True
    return "DCTDecode" not in filters and image.get_metadata().bits_per_pixel == 1


def _rendered(page: "pypdfium2.PdfPage", longest: int) -> Image.Image:
    scale = (min(longest, 2 * _MOST) - 0.01) / max(page.get_size())
    bitmap = page.render(scale=scale, grayscale=True)
    try:
        image: Image.Image = bitmap.to_pil().convert("L")
    finally:
        bitmap.close()
    return image
