"""A question's cards, each with the stems and parts that it needs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.paper import Item, numbered
from qbank.write.anki.markup import AnkiMarkup
from qbank.write.anki.sides import Sides, as_asked, offered, sides_of

Path = tuple[int, ...]
_LABEL = re.compile(r"\\label *\{ *([^{}]*?) *\}")
_REFERENCE = re.compile(r"\\(?:eq)?ref *\{ *([^{}]*?) *\}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    local_ids: tuple[str, ...]
    """Of the parts that lead to it, and of its statement or blank."""
    front: str
    back: str
    """Empty for an open question that has only a rubric."""
    question: q.Question


def cards(question: q.Question, settings: Settings) -> Iterator[Card]:
    return _CardWriter(numbered(question), settings).cards()


class _CardWriter:
    def __init__(self, top: Item, settings: Settings) -> None:
        self.items = dict(_by_path(top, ()))
        self.labels = top.part_labels
        self.markup = AnkiMarkup(top.part_labels, settings)
        self.references = self.markup.references(top.question)

    def cards(self) -> Iterator[Card]:
        for path, item in self.items.items():
            for sides in sides_of(item, self.labels.get(path, ""), self.markup):
                yield self._card(path, sides)

    def _card(self, path: Path, sides: Sides) -> Card:
        markup = self.markup
        lineage = [self.items[step].question for step in _lineage(path)]
        front, back = sides.front, sides.back
        back += "".join(markup.block(question.solution) for question in reversed(lineage))
        if path:
            # A later part may state the result of this one, so it is quoted only on the back.
            stems = [text for one in lineage[:-1] for text in (one.title, one.text)]
            cited = self._cited([*stems, *sides.asked], before=path)
            shown = sorted({*cited, *_lineage(path)} - {path})
            front = "".join(self._quoted(step, path) for step in shown) + front
            told = [*lineage[-1].texts(), *(one.solution for one in lineage)]
            told = [text for text in told if text not in _for_markers(lineage[-1])]
            rest = sorted(self._cited(told, before=None) - {*shown, path})
            back += back and "".join(self._quoted(step, path) for step in rest)
        ids = (*(one.id for one in lineage[1:]), *filter(None, [sides.id]))
        back = back and markup.side(back + self.references)
        return Card(local_ids=ids, front=markup.side(front), back=back, question=lineage[-1])

    def _quoted(self, step: Path, path: Path) -> str:
        html = as_asked(self.items[step], self.labels.get(step, ""), self.markup)
        return html if path[: len(step)] == step else self.markup.context(html)

    def _cited(self, texts: Iterable[tree.Text], before: Path | None) -> set[Path]:
        """The parts that `texts` refer to, with their stems, own parts and references in turn."""
        found: set[Path] = set()
        waiting = list(texts)
        while waiting:
            for step in set(self._needed(waiting.pop())) - found:
                if before is None or step < before:
                    found.add(step)
                    question = self.items[step].question
                    waiting += [question.title, question.text, *offered(question)]
        return found

    def _needed(self, text: tree.Text) -> Iterator[Path]:
        for node in text.walk():
            if isinstance(node, tree.PartRef):
                # An option or a statement is quoted with its part.
                part = node.path if node.path in self.items else node.path[:-1]
                yield from _lineage(part)
                yield from (step for step in self.items if step[: len(part)] == part)
        for label in _REFERENCE.findall(text.source):
            for step, item in self.items.items():
                if label in _LABEL.findall(item.question.text.source):
                    yield from _lineage(step)


def _for_markers(question: q.Question) -> list[tree.Text]:
    return [question.grading, *(row.text for row in question.rubric)]


def _lineage(path: Path) -> list[Path]:
    return [path[:depth] for depth in range(len(path) + 1)]


def _by_path(item: Item, path: Path) -> Iterator[tuple[Path, Item]]:
    yield path, item
    for position, part in enumerate(item.parts):
        yield from _by_path(part, (*path, position))
