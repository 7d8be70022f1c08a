"""Solutions that stand apart from their questions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from qbank.importers.entry import ImportJob
from qbank.importers.latex import outline
from qbank.importers.latex.document import Document, read_document
from qbank.importers.latex.item import Item
from qbank.importers.latex.outline import HEADINGS, Piece, is_question
from qbank.importers.latex.references import References
from qbank.importers.latex.tokens import Stream, source_of, split
from qbank.importers.markup.texts import Html, has_content, words_of
from qbank.model.findings import QbankError
from qbank.model.numbers import counted

_NUMBERED = re.compile(r"\D{0,30}?([0-9]{1,4})\b(?![.,][0-9]).*", re.DOTALL)
_LIST, _PARTS = ("\\begin{enumerate}", "\\end{enumerate}"), ("\\begin{parts}", "\\end{parts}")
_ALIKE = 0.8


def from_file(path: Path, items: list[Item], paper: Document, job: ImportJob) -> None:
    document = replace(read_document(path, job, paper), pictures=paper.pictures)
    take(outline.pieces_of(document.body), items, document)


def take(pieces: list[Piece], items: list[Item], document: Document) -> None:
    """Give each item its solution. Raises QbankError where that would be a guess."""
    found = _solutions_in(pieces)
    if not found:
        raise QbankError(
            f"{document.path}: there are no solutions; qbank looks for \\question, numbered "
            "headings, an enumerate list or solution environments"
        )
    places = _places(found, items, document)
    pairs = []
    for place, (_, piece) in zip(places, found, strict=True):
        item = items[place]
        other = Item(document, item.entry)
        other.read(piece.start, _with_parts(piece.tokens) if item.parts else piece.tokens, [])
        pairs.append((item, other))
    for item, other in pairs:
        repeats = _is_marked(other) or _likeness(_wording(item), _wording(other)) > _ALIKE
        _merge(item, other, repeats, References(document, item.entry))


def _solutions_in(pieces: list[Piece]) -> list[tuple[int | None, Piece]]:
    """Each with the number of its question, where a heading gives it."""
    if questions := list(filter(is_question, pieces)):
        return [(None, piece) for piece in questions]
    headed = [
        (int(number[1]), replace(below, start="\\item"))
        for heading, below in pairwise(pieces)
        if heading.start in HEADINGS and (number := _NUMBERED.fullmatch(source_of(heading.tokens)))
    ]
    if len(headed) > 1 and len(headed) == sum(piece.start in HEADINGS for piece in pieces):
        return list(headed)
    tokens = [token for piece in pieces if not piece.start for token in piece.tokens]
    listed = _environments(tokens, "solution") if "\\begin{solution}" in tokens else _items(tokens)
    return [(None, Piece(start="\\item", tokens=one, is_inside=True)) for one in listed]


def _environments(tokens: list[str], name: str) -> Iterator[list[str]]:
    stream = Stream(tokens)
    while token := stream.next():
        if token == f"\\begin{{{name}}}":
            stream.optional()
            yield stream.environment(name)


def _items(tokens: list[str]) -> Iterator[list[str]]:
    for listed in _environments(tokens, "enumerate"):
        yield from (item for marker, item in split(listed, {"\\item"}) if marker)


def _with_parts(tokens: list[str]) -> list[str]:
    """A list that is all of a solution has an item for each part."""
    stream = Stream(tokens)
    while stream.peek().isspace():
        stream.next()
    if not stream.take(_LIST[0]):
        return tokens
    stream.optional()
    return [_PARTS[0], *stream.environment("enumerate"), _PARTS[1], *stream.rest()]


def _places(
    found: list[tuple[int | None, Piece]], items: list[Item], document: Document
) -> list[int]:
    numbers = [number for number, _ in found if number and number <= len(items)]
    if len(set(numbers)) == len(found):
        return [number - 1 for number in numbers]
    # Where the file repeats the questions, their order and number are free.
    by_wording = {_wording(item): at for at, item in enumerate(items)}
    trial = replace(document, labels={}, numbers=document.numbers.copy(), equations={}, pictures={})
    places = []
    for _, piece in found:
        other = Item(trial, trial.entry_at(""))
        other.read(piece.start, piece.tokens, [])
        places.append(by_wording.get(_wording(other), -1))
    if len(by_wording) == len(items) and len(set(places) - {-1}) == len(found):
        return places
    if len(found) != len(items):
        raise QbankError(
            f"{document.path}: it has {counted(len(found), 'solution')} for "
            f"{counted(len(items), 'question')}; add "
            "an empty one for each question that has none"
        )
    return list(range(len(items)))


def _wording(item: Item) -> str:
    texts = (text for part in item.walk() for text in (part.text, *dict(part.options)))
    return " ".join(re.sub(r"\\label\{[^{}]*\}", "", words_of(" ".join(texts))).split())


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.split()[:200], other.split()[:200], autojunk=False).ratio()


def _is_marked(item: Item) -> bool:
    """Whether its answers are set apart from its text."""
    return any(
        part.solutions or part.fillins or part.answer_lines or any(dict(part.options).values())
        for part in item.walk()
    )


def _merge(item: Item, other: Item, repeats: bool, references: References) -> None:
    own, given = words_of(item.text), words_of(other.text)
    solutions = other.solutions
    if not repeats or (len(given) > len(own) and not _is_marked(other)):
        solutions = [other.text, *solutions]
    elif given and not _says_the_same(own, given):
        item.entry.flaw("the solutions word it otherwise; check that its solution is the right one")
    known = set(map(words_of, item.solutions))
    item.solutions += (
        Html(references.resolved(text))
        for text in solutions
        if has_content(text) and words_of(text) not in known - {""}
    )
    _merge_keys(item, other)
    if other.parts and len(other.parts) != len(item.parts):
        item.entry.flaw("its solution has other parts than it has; give each part its own")
        item.solutions += (text for part in other.walk() for text in (part.text, *part.solutions))
        return
    for part, its_solution in zip(item.parts, other.parts, strict=False):
        _merge(part, its_solution, repeats, references)


def _says_the_same(own: str, given: str) -> bool:
    """The solutions of another version of the paper differ in little but their numbers."""
    own, given = (re.sub(r"\\label\{[^{}]*\}", "", text) for text in (own, given))
    numbers = set(re.findall("[0-9]+", given)) <= set(re.findall("[0-9]+", own))
    return numbers and (given in own or _likeness(own, given) > _ALIKE)


def _merge_keys(item: Item, other: Item) -> None:
    if rights := {words_of(text) or text for text, right in other.options if right}:
        options = [(text, (words_of(text) or text) in rights) for text, _ in item.options]
        marked = [right for _, right in item.options]
        if sum(right for _, right in options) != len(rights) or (
            any(marked) and marked != [right for _, right in options]
        ):
            item.entry.flaw("the solutions mark an option that does not fit; check the key")
        else:
            item.options = options
    if len(other.fillins) == len(item.fillins):
        item.fillins = [a or b for a, b in zip(item.fillins, other.fillins, strict=True)]
    else:
        item.solutions += other.fillins
    if any(other.answer_lines) and not any(item.answer_lines):
        item.answer_lines = other.answer_lines
