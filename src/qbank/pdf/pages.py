"""Splitting and binding PDFs, in memory. PDFium copies pages far faster than pypdf does."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject
from pypdfium2 import PdfDocument

from qbank.pdfium_lock import PDFIUM

_ID = re.compile(rb"/ID\s*\[[^]]*\]")


def split(whole: bytes, counts: Iterable[int]) -> list[bytes]:
    """A PDF for each count of pages."""
    blank, start, pieces = _blank_like(whole), 0, []
    with PDFIUM, PdfDocument(whole) as source:
        for count in counts:
            with PdfDocument(blank) as piece:
                piece.import_pages(source, list(range(start, start + count)))
                pieces.append(_finished(piece))
            start += count
    return pieces


def bound(volumes: Sequence[bytes]) -> bytes:
    with PDFIUM, PdfDocument(_blank_like(volumes[0])) as book:
        for volume in volumes:
            with PdfDocument(volume) as source:
                book.import_pages(source)
        return _finished(book)


def writer_like(model: PdfReader) -> PdfWriter:
    """An empty document with the version, title and language of `model`."""
    writer = PdfWriter()
    writer.pdf_header = model.pdf_header
    writer.add_metadata(model.metadata or {})
    if "/Lang" in model.root_object:
        writer.root_object[NameObject("/Lang")] = model.root_object["/Lang"]
    return writer


def _blank_like(pdf: bytes) -> bytes:
    """One empty page to add others to, as PDFium can set neither title nor language."""
    writer, output = writer_like(PdfReader(BytesIO(pdf))), BytesIO()
    writer.add_blank_page(1, 1)
    writer.write(output)
    return output.getvalue()


def _finished(document: PdfDocument) -> bytes:
    """Without that empty page, and without PDFium's random id, whose removal moves no object."""
    output = BytesIO()
    document.del_page(0)
    document.save(output)
    body, keyword, trailer = output.getvalue().rpartition(b"trailer")
    return body + keyword + _ID.sub(b"", trailer)
