"""A whole bank."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from qbank.formula.macros import Macros
from qbank.model.blueprint import Blueprint
from qbank.model.figures import Figure
from qbank.model.questions import Question
from qbank.model.source import Span
from qbank.model.words import Words


@dataclass(frozen=True, slots=True)
class Settings:
    id: str
    course: str
    institution: str
    words: Words
    paper: str
    """`a4` or `letter`."""
    concepts: tuple[str, ...]
    links: Mapping[str, str]
    """For `concept` and `lecture`: an address with `{}` where the name goes."""
    ignore: frozenset[str]
    span: Span
    tikz_preamble: str = ""
    logo: Figure | None = None


@dataclass(eq=False, repr=False)
class Bank:
    """Change it only by `dataclasses.replace`."""

    root: Path
    settings: Settings
    macros: Macros
    """Already expanded in every text; kept for blueprints that are read later."""
    questions: tuple[Question, ...]
    """Without drafts, with secret ones; by file name, then position."""
    drafts: tuple[Question, ...]
    """Those that could be read."""
    blueprints: Mapping[str, Blueprint]

    @cached_property
    def by_id(self) -> Mapping[str, Question]:
        return {question.id: question for question in self.questions}
