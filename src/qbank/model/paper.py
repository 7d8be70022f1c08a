"""A drawn exam with its labels. All numbering is decided here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import assert_never

from qbank.model import questions as q
from qbank.model.blueprint import Blueprint, Section
from qbank.model.numbers import roman
from qbank.model.questions import Question
from qbank.model.words import Words

PartLabels = Mapping[tuple[int, ...], str]
"""What to print for each `PartRef.path` within one top-level question."""


def letter(index: int) -> str:
    """A, B… Z, AA, AB…: the label of an option, a right side or an item to order."""
    more, last = divmod(index, 26)
    return (letter(more - 1) if more else "") + chr(ord("A") + last)


def blank_label(index: int) -> str:
    return f"({index + 1})"


_LEVELS: tuple[Callable[[int], str], ...] = (
    lambda index: f"{letter(index).lower()})",
    lambda index: f"({roman(index + 1)})",
    lambda index: f"({letter(index)})",
    lambda index: f"({index + 1})",
    lambda index: f"({roman(index + 1).upper()})",
)


def joined(outer: str, label: str) -> str:
    """`2` and `a)` give `2a`; that and `(i)` give `2a(i)`."""
    return outer + (label if "(" in label else label.rstrip(".)"))


@dataclass(frozen=True, slots=True)
class Item:
    """A question or part with its labels."""

    question: Question
    label: str
    """Printed before it: `3.`, `a)`, `(ii)`. Empty for the only question of a section."""
    full_label: str
    """Unique on the paper: `2a(ii)`."""
    row_labels: tuple[str, ...]
    """For each statement, left side or blank. A lone statement's is empty."""
    parts: tuple["Item", ...]
    part_labels: PartLabels

    def walk(self) -> Iterator["Item"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(frozen=True, slots=True)
class PaperSection:
    number: int
    plan: Section
    items: tuple[Item, ...]
    is_lettered: bool = False

    @property
    def label(self) -> str:
        """`2`, or `B` where the questions are numbered throughout."""
        return letter(self.number - 1) if self.is_lettered else str(self.number)

    @property
    def points(self) -> Fraction:
        """The most that a student can earn in it."""
        return self.plan.total(item.question.points for item in self.items)


@dataclass(frozen=True, slots=True)
class Paper:
    name: str
    """The variant: `01`, `02`…"""
    blueprint: Blueprint
    sections: tuple[PaperSection, ...]
    words: Words
    """Of its bank: responses are read in this language."""
    seed: str = ""
    """Of its draw."""
    answer_sheet: bool = False
    """Whether students answer on a sheet that is scanned."""

    @property
    def full_name(self) -> str:
        """`mock-7-01-3fa9`: unlike that of any other draw's paper, even one with the same seed."""
        drawn = repr([(item.question.id, item.question.numbers) for item in self.items])
        code = sha256(drawn.encode()).hexdigest()[:4]
        return "-".join(filter(None, (self.blueprint.name, self.seed, self.name, code)))

    @property
    def points(self) -> Fraction:
        """Full marks, without bonus."""
        return sum((s.points for s in self.sections if not s.plan.bonus), Fraction(0))

    @property
    def bonus_points(self) -> Fraction:
        return sum((s.points for s in self.sections if s.plan.bonus), Fraction(0))

    def section_name(self, section: PaperSection) -> str:
        """`Problem 2` or `Section B`."""
        return f"{self.words['section' if section.is_lettered else 'problem']} {section.label}"

    def notices(self, section: PaperSection) -> list[str]:
        """What a student must know of how the section counts."""
        words, choose = self.words, section.plan.choose
        choice = words.say("answer_some", choose=choose, count=len(section.items))
        notices = [choice, words["best_count"]] if choose else []
        return [*notices, words["bonus_notice"]] if section.plan.bonus else notices

    @property
    def items(self) -> list[Item]:
        return [item for section in self.sections for item in section.items]


def lay_out(
    name: str, blueprint: Blueprint, drawn: Sequence[Sequence[Question]], words: Words
) -> Paper:
    """Number `drawn`: for each section, its questions as they are to print."""
    sections: list[PaperSection] = []
    is_continuous = blueprint.numbering == "continuous"
    for number, (plan, questions) in enumerate(zip(blueprint.sections, drawn, strict=True), 1):
        if is_continuous or not blueprint.sectioned:
            first = 1 + sum(len(section.items) for section in sections)
            items = [numbered(question, at) for at, question in enumerate(questions, first)]
        elif len(questions) == 1 and (
            blueprint.numbering != "lettered" or questions[0].type == "parts"
        ):
            items = [_item(questions[0], "", str(number), 0, (), {})]
        else:
            items = [
                _item(question, _LEVELS[0](index), str(number), 1, (), {})
                for index, question in enumerate(questions)
            ]
        sections.append(PaperSection(number, plan, tuple(items), is_lettered=is_continuous))
    return Paper(name, blueprint, tuple(sections), words)


def numbered(question: Question, number: int | None = None) -> Item:
    """A question outside any section: its parts are a), b)…"""
    return _item(question, "" if number is None else f"{number}.", "", 0, (), {})


def _name(path: tuple[int, ...], label: str, part_labels: dict[tuple[int, ...], str]) -> None:
    above = part_labels.get(path[:-1])
    part_labels[path] = joined(joined("", above), label) if above else label


def _item(
    question: Question,
    label: str,
    outer: str,
    level: int,
    path: tuple[int, ...],
    part_labels: dict[tuple[int, ...], str],
) -> Item:
    """`level` is that of the question's parts or rows."""
    full_label = joined(outer, label)
    if path:
        _name(path, label, part_labels)
    rows: list[str] = []
    parts: list[Item] = []
    match body := question.body:
        case q.Parts(children):
            parts = [
                _item(child, _LEVELS[level](at), full_label, level + 1, (*path, at), part_labels)
                for at, child in enumerate(children)
            ]
        case q.TrueFalse([_]):
            rows = [""]
        case q.TrueFalse(statements):
            rows = list(map(_LEVELS[level], range(len(statements))))
            for statement, row in zip(statements, rows, strict=True):
                if statement.cited_as:
                    _name(statement.cited_as, row, part_labels)
        case q.Matching(pairs):
            rows = list(map(_LEVELS[level], range(len(pairs))))
        case q.Cloze(blanks):
            rows = list(map(blank_label, range(len(blanks))))
        case q.Choice(options) | q.Multi(options):
            part_labels |= {o.cited_as: letter(at) for at, o in enumerate(options) if o.cited_as}
        case q.Ordering() | q.Numeric() | q.Short() | q.Open():
            pass
        case _:
            assert_never(body)
    return Item(question, label, full_label, tuple(rows), tuple(parts), part_labels)
