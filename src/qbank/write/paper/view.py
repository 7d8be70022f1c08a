"""What a template is given. Every text here is finished markup for the template's engine.

A view holds no question, so the template of an exam has no answer within its reach.
Users' templates rely on the names of all attributes.
"""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["exam", "solutions", "catalogue"]


@dataclass(frozen=True, slots=True)
class Note:
    """A piece of what the solutions say about a question."""

    kind: Literal["answer", "solution", "rubric", "grading", "references"]
    text: str


@dataclass(frozen=True, slots=True)
class QuestionView:
    """A question or a part."""

    label: str
    is_part: bool
    indent: str
    """The width of the label's column, in ems."""
    keep: float
    """It stays on one page unless it is taller than this share of a page."""
    height: float
    """A guess at that share, for an engine that is slow to measure."""
    lead: Literal["holds", "whole", "loose"]
    """Whether title and text stay with what follows, only stay in one piece, or may be split."""
    title: str
    points: str
    text: str
    hint: str
    """How to answer, and what a wrong answer costs."""
    choices: str
    """Options, statements and their boxes."""
    space: str
    """Lines, a box or a grid."""
    answer_line: str
    parts: tuple["QuestionView", ...]
    key: tuple[Note, ...]
    """Empty in an exam."""
    offset: str
    """Its indent and those of the questions that it is part of."""
    grows: bool = False
    """Whether `space` takes up spare room on its page. It must then stand outside any block."""
    holds_next: bool = False
    """Whether it stays on a page with what follows."""

    @property
    def fields(self) -> str:
        return self.choices + self.space + self.answer_line

    @property
    def notes(self) -> list[str]:
        """The texts of `key`, without `references`."""
        return [note.text for note in self.key if note.kind != "references"]

    @property
    def references(self) -> str:
        return "".join(note.text for note in self.key if note.kind == "references")


@dataclass(frozen=True, slots=True)
class SectionView:
    label: str
    """`Problem 2`. It and `title` are empty where the paper has no sections."""
    title: str
    points: str
    text: str
    questions: tuple[QuestionView, ...]


@dataclass(frozen=True, slots=True)
class PaperView:
    """Templates know it as `sheet`."""

    kind: Kind
    institution: str
    course: str
    title: str
    subtitle: str
    date: str
    duration: str
    points: str
    variant: str
    blanks: tuple[str, ...]
    """What the student fills in at the top: name and candidate number."""
    instructions: str
    score_table: str
    grades: str
    running_title: str
    page: str
    """`Page 3 of 8`, for the footer."""
    sections: tuple[SectionView, ...]
    total: str
    """The sum that closes the solutions."""
    logo: str
    has_cover_page: bool
    end: str
    """The words that close an exam."""
    line: str
    """Its width, in ems."""
    margin: str
    """The width of the column for points, in ems. Empty where they stand in the text."""
