"""What other files, blueprints and the rules across files need to know of a question."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, assert_never

from qbank.model import questions as q
from qbank.model.source import Source, Span
from qbank.model.text import Figure, Text

_FACT = re.compile(
    r"\$+[^$]*\$+|`+[^`]*`+|\\[(\[](?s:.{0,2000}?)\\[)\]]|\]\([^()]*\)|-?\d[\d.,]*(?<=\d)"
)
_AS_THEY_ARE = ("id", "topic", "source", "difficulty", "draft", "secret")


@dataclass(kw_only=True)
class Wording:
    """A top-level question and its parts, as typed."""

    stem: str
    answer: str
    solution: str
    facts: str
    """The numbers, formulas, code and figures of the stem and the answer."""


@dataclass(eq=False, slots=True, kw_only=True)
class Summary(q.Question):
    """Stands in for a question that is not read again. It has its labels, but no texts or body."""

    full_type: q.Type
    wording: Wording

    @property
    def type(self) -> q.Type:
        return self.full_type


def labels_of(question: q.Question) -> dict[str, Any]:
    """All by which a blueprint selects it, as JSON."""
    return {name: getattr(question, name) for name in _AS_THEY_ARE} | {
        "concepts": question.concepts,
        "lectures": question.lectures,
        "tags": question.tags,
        "type": question.type,
        "points": question.points.as_integer_ratio(),
        "minutes": None if question.minutes is None else question.minutes.as_integer_ratio(),
    }


def summarised(question: q.Question) -> dict[str, Any]:
    """As JSON, for `restored`."""
    return labels_of(question) | {
        "ignore": sorted(question.ignore),
        "span": (question.span.start, question.span.end),
        "wording": vars(wording_of(question)),
    }


def restored(stored: dict[str, Any], source: Source) -> Summary:
    return Summary(
        **{name: stored[name] for name in _AS_THEY_ARE},
        concepts=tuple(stored["concepts"]),
        lectures=tuple(stored["lectures"]),
        tags=tuple(stored["tags"]),
        full_type=stored["type"],
        body=q.Open(),
        points=Fraction(*stored["points"]),
        minutes=stored["minutes"] and Fraction(*stored["minutes"]),
        ignore=frozenset(stored["ignore"]),
        span=Span(source, *stored["span"]),
        wording=Wording(**stored["wording"]),
    )


def wording_of(question: q.Question) -> Wording:
    if isinstance(question, Summary):
        return question.wording

    def typed(text: Text | str) -> str:
        if isinstance(text, str):
            return text
        # Copies of a question with `vars` differ in their sample numbers, but not in the file.
        return text.span.text if question.randomizer else text.source

    family = list(question.walk())
    stem = " ".join(typed(part.text) for part in family)
    answer = " ".join(typed(text) for part in family for text in _answers(part))
    solutions = (t for part in family for t in (part.solution, *(r.text for r in part.rubric)))
    facts = _FACT.findall(f"{stem} {answer}")
    texts = (text for part in family for text in part.texts() if "](#" in text.source)
    facts += (node.typed for text in texts for node in text.walk() if isinstance(node, Figure))
    return Wording(
        stem=stem,
        answer=answer,
        solution=" ".join(map(typed, solutions)),
        facts=" ".join(sorted("".join(fact.split()) for fact in facts)),
    )


def _answers(question: q.Question) -> list[Text | str]:
    """What is right, in an order that does not depend on how the file lists it."""
    body = question.body
    match body:
        case q.Choice() | q.Multi():
            options = sorted(body.options, key=lambda option: option.text.source)
            return [option.text for option in options if option.right]
        case q.TrueFalse():
            rows = sorted(body.statements, key=lambda row: (row.true, row.text.source))
            return [str(sum(row.true for row in rows)), *(row.text for row in rows)]
        case q.Numeric() | q.Short():
            first = body.answers[0]
            return [first.span.text if "<<" in first.span.text else first.text]
        case q.Matching():
            pairs = sorted(body.pairs, key=lambda pair: pair.left.source)
            return [text for pair in pairs for text in (pair.left, body.rights[pair.right])]
        case q.Ordering():
            return list(body.items)
        case q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)
