"""The kinds of file that hold numbered questions."""

import re
from collections.abc import Iterator
from pathlib import Path

from qbank.importers.entry import Entry, ImportJob
from qbank.importers.files import MAX_LINES, check_count, read_text
from qbank.importers.numbered import text2qti
from qbank.importers.numbered.lines import as_markdown, as_typed, markdown_lines, plain_lines
from qbank.importers.numbered.outline import outline
from qbank.importers.numbered.questions import entries

_MARKDOWN = re.compile(
    r"^ *```|!\[[^\[\]\n]*\]\(|(?<![\w*])\*\*\w[^*\n]*\S\*\*(?!\w)", re.MULTILINE
)
_UNSEEN = re.compile(r"\A---\n(?:\w.*:.*\n)+---$|^<!--(?:(?!<!--)(?s:.))*?-->", re.MULTILINE)


def _text(path: Path, job: ImportJob) -> str:
    text = read_text(path, job.encoding)
    check_count(path, text.count("\n"), MAX_LINES, "lines")
    return text


def read_plain(path: Path, job: ImportJob) -> Iterator[Entry]:
    text = _text(path, job)
    if _MARKDOWN.search(text) or _is_text2qti(text):
        return read_markdown(path, job)
    return entries(path, job, outline(plain_lines(text)), as_typed, {})


def read_markdown(path: Path, job: ImportJob) -> Iterator[Entry]:
    text = _text(path, job)
    if _is_text2qti(text):
        return read_text2qti(path, job)
    seen = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
    return entries(path, job, outline(markdown_lines(seen)), as_markdown, {})


def _is_text2qti(text: str) -> bool:
    return text2qti.is_dialect(markdown_lines(text2qti.without_comments(text)))


def read_text2qti(path: Path, job: ImportJob) -> Iterator[Entry]:
    lines = markdown_lines(text2qti.without_comments(_text(path, job)))
    return entries(path, job, text2qti.outline(lines), as_markdown, {})


def read_word(path: Path, job: ImportJob) -> Iterator[Entry]:
    from qbank.importers.word.document import read_document

    lines, images = read_document(path, job.notes)
    return entries(path, job, outline(lines), as_typed, images)
