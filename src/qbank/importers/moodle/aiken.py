"""Aiken: a question, lettered options, and `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase

from qbank.importers import bodies
from qbank.importers.entry import Entry, ImportJob
from qbank.importers.files import read_text
from qbank.importers.markup.texts import from_plain

_ANSWER_LINE = re.compile(r"^[^\S\n]*ANSWER[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"([A-Za-z])[.)](.*)")
_KEY = re.compile(r"([A-Z](?:\s*[,;]\s*[A-Z])*)(?:[.)].*)?")


@dataclass
class _Block:
    line: int
    text: list[str] = field(default_factory=list)
    letters: str = ""
    options: list[str] = field(default_factory=list)
    key: str = ""


def read(path: Path, job: ImportJob) -> Iterator[Entry]:
    blocks = list(_blocks(read_text(path, job.encoding)))
    for block in blocks if any(block.key and block.options for block in blocks) else ():
        entry = Entry(path=path, line=block.line)
        key = _KEY.fullmatch(block.key.upper())
        right = set(re.findall("[A-Z]", key[1])) if key else set()
        if not block.key:
            entry.flaw("it has no ANSWER line; change `wrong` to `right` for the right option")
        elif not right or not right <= set(block.letters):
            entry.flaw(f"'ANSWER: {block.key}' names no option; mark the right one")
        if not ascii_uppercase.startswith(block.letters):
            entry.flaw(f"its options are lettered {', '.join(block.letters)}; check the answer")
        options = zip(block.letters, block.options, strict=True)
        body = bodies.ticked([(from_plain(text), at in right) for at, text in options], entry)
        entry.fields = bodies.question(from_plain("\n".join(block.text)), body)
        yield entry


def _blocks(text: str) -> Iterator[_Block]:
    block = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            continue
        answer, option = _ANSWER_LINE.match(line), _OPTION.match(line)
        if block and block.options and not (answer or option):
            yield block
            block = None
        block = block or _Block(number)
        if answer:
            block.key = answer[1].strip()
            yield block
            block = None
        # Before option A, a line such as "E. coli is…" belongs to the question.
        elif option and (block.options or (block.text and option[1] in "Aa")):
            block.letters += option[1].upper()
            block.options.append(option[2])
        else:
            block.text.append(line)
    if block:
        yield block
