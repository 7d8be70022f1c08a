"""A quiz or course export from Canvas: its files, banks and groups."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote
from zipfile import is_zipfile

from qbank.importers import categories
from qbank.importers.archive import Archive, parse_xml, without_namespaces
from qbank.importers.canvas.items import metadata, read_item
from qbank.importers.entry import Entry, ImportJob
from qbank.importers.files import read_bytes
from qbank.importers.formats import WHAT_IS_READ
from qbank.importers.markup.elements import Element
from qbank.model.findings import QbankError

_IMAGE = re.compile(r"""<img\b[^<>]*?\ssrc=["']([^"'<>]*)""")
_FILE_BASE = re.compile(r"^\$IMS[-_]CC[-_]FILEBASE\$/?")


def read(path: Path, job: ImportJob) -> Iterator[Entry]:
    is_zip = path.suffix.lower() in (".zip", ".imscc") or is_zipfile(path)
    archive = Archive(path) if is_zip else None
    documents = _documents(archive) if archive else {"": parse_xml(path, read_bytes(path))}
    quizzes = [
        (name, quiz)
        for name, root in documents.items()
        for quiz in without_namespaces(root).xpath("assessment|objectbank|self::*[item|section]")
    ]
    if not quizzes:
        raise QbankError(
            f"{path} holds no quiz in Canvas's QTI 1.2; unpack it and name the files, or "
            f"{WHAT_IS_READ}"
        )
    quizzes.sort(key=lambda pair: pair[1].tag == "objectbank")
    banks = {quiz.get("ident") for _, quiz in quizzes}
    seen: set[tuple[str | None, str]] = set()
    for name, quiz in quizzes:
        title = quiz.get("title") or metadata(quiz).get("bank_title", "")
        if any((ref.text or "").strip() not in banks for ref in quiz.iter("sourcebank_ref")):
            job.notes.append(
                f"{path}: '{title}' draws from a question bank that the file lacks; "
                "export the whole course to get those questions"
            )
        for item in quiz.iter("item"):
            # A course export has a quiz's question a second time, in its bank.
            text = item.findtext("presentation//mattext") or ""
            if quiz.tag == "objectbank" and (item.get("ident"), text) in seen:
                continue
            seen.add((metadata(item).get("assessment_question_identifierref"), text))
            entry = Entry(path, item.sourceline or 1, included=path / name if name else None)
            entry.topic = categories.topic(title.replace("/", "//"))
            read_item(item, entry)
            if archive:
                _add_images(item, entry, archive, posixpath.dirname(name))
            yield entry


def _documents(archive: Archive) -> dict[str, Element]:
    """A course export has each quiz twice; the one that ends in .qti has all its types."""
    names = [name for name in archive.members if name.lower().endswith((".xml", ".qti"))]
    whole = {posixpath.basename(name).partition(".")[0] for name in names if name.endswith(".qti")}
    documents = {}
    for name in sorted(names):
        is_copy = name.endswith(".xml") and posixpath.basename(posixpath.dirname(name)) in whole
        if not is_copy and b"questestinterop" in (archive.read(name) or b"")[:2000]:
            documents[name] = archive.xml(name)
    return {name: root for name, root in documents.items() if root is not None}


def _add_images(item: Element, entry: Entry, archive: Archive, folder: str) -> None:
    sources = [src for text in item.iter("mattext") for src in _IMAGE.findall(text.text or "")]
    sources += (image.get("uri", "") for image in item.iter("matimage"))
    for source in sources:
        address = unquote(unescape(source).strip().split("?")[0])
        name = _FILE_BASE.sub("", address)
        places = (posixpath.join(base, name) for base in ("web_resources", "", folder))
        if content := next(filter(None, map(archive.read, places)), None):
            entry.images[address] = content
