"""Splitting and binding PDFs, in memory."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from pathlib import Path

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import NameObject


def split(whole: bytes, counts: Iterable[int]) -> Iterator[bytes]:
    """A PDF for each count of pages."""
    source = PdfReader(BytesIO(whole))
    pages = iter(source.pages)
    return (_document(islice(pages, count), source) for count in counts)


def bound(volumes: Sequence[bytes]) -> bytes:
    sources = [PdfReader(BytesIO(volume)) for volume in volumes]
    return _document((page for source in sources for page in source.pages), sources[0])


def merged(papers: Sequence[Path]) -> bytes:
    """One PDF for printing on both sides, in which each paper starts on a new sheet."""
    sources = [PdfReader(BytesIO(path.read_bytes())) for path in papers]
    pages: list[PageObject] = []
    for source in sources:
        pages += source.pages
        if len(pages) % 2:
            size = pages[-1].mediabox
            pages.append(PageObject.create_blank_page(width=size.width, height=size.height))
    return _document(pages, sources[0])


def _document(pages: Iterable[PageObject], model: PdfReader) -> bytes:
    """With the title and language of `model`."""
    writer, output = PdfWriter(), BytesIO()
    for page in pages:
        writer.add_page(page)
    writer.add_metadata(model.metadata or {})
    if "/Lang" in model.root_object:
        writer.root_object[NameObject("/Lang")] = model.root_object["/Lang"]
    writer.write(output)
    return output.getvalue()
