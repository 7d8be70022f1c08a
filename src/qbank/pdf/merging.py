"""One PDF of many papers, which holds each of their fonts and figures once."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    PdfObject,
    StreamObject,
)

from qbank.pdf.pages import writer_like


def merge(papers: Sequence[Path], target: Path) -> None:
    """For printing on both sides: each paper starts on a new sheet."""
    writer = writer_like(PdfReader(papers[0]))
    copies: dict[str, PdfObject] = {}
    for path in papers:
        with PdfReader(path) as source:
            _append(writer, source, copies)
            if len(source.pages) % 2:
                writer.add_blank_page()
            writer.reset_translation(source)  # Or the writer would keep every paper in memory.
    writer.write(target)


def _append(writer: PdfWriter, source: PdfReader, copies: dict[str, PdfObject]) -> None:
    """`copies` holds the writer's fonts and figures, by digest."""
    digests: dict[int, str] = {}
    for page in source.pages:
        for table in _resources(page):
            for name, resource in table.items():
                if isinstance(resource, IndirectObject) and resource.pdf is source:
                    digest = _digest(resource, digests)
                    if digest not in copies:
                        copies[digest] = resource.clone(writer)
                    table[name] = copies[digest]
        writer.add_page(page)


def _resources(page: PageObject) -> Iterator[DictionaryObject]:
    """Its fonts and its figures, each by name."""
    resources = page["/Resources"]
    for kind in ("/Font", "/XObject"):
        if isinstance(resources, DictionaryObject) and kind in resources:
            table = resources[kind]
            assert isinstance(table, DictionaryObject)
            yield table


def _digest(node: PdfObject | None, known: dict[int, str]) -> str:
    """Equal only for equal content, whichever file it is in."""
    match node:
        case IndirectObject():
            if node.idnum not in known:
                known[node.idnum] = f"#{node.idnum}"  # For an object that refers to itself.
                known[node.idnum] = _digest(node.get_object(), known)
            return known[node.idnum]
        case DictionaryObject():
            entries = {name: _digest(value, known) for name, value in node.items()}
            content = node.get_data() if isinstance(node, StreamObject) else b""
            return sha256(repr(entries).encode() + content).hexdigest()
        case ArrayObject():
            return repr([_digest(item, known) for item in node])
        case _:
            return repr(node)
