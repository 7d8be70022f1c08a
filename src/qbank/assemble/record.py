"""Writing down what was drawn."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256

from qbank.assemble import manifest as m
from qbank.assemble.key import key_text, scoring_rules
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Section
from qbank.model.fields import fields
from qbank.model.numbers import exact
from qbank.model.paper import Item, Paper
from qbank.model.plain import plain
from qbank.model.questions import Numeric, Question, TrueFalse, rows
from qbank.model.text import NO_TEXT


@dataclass(frozen=True, kw_only=True)
class Copy:
    """A question with its numbers."""

    printed: Question
    listed: Question
    """The same in the order of its file."""


@dataclass
class Draw:
    seed: int | str
    papers: Sequence[Paper]
    listed: Mapping[Question, Question]
    """For each printed question, the same with its numbers but in the order of its file."""
    notes: Sequence[str] = ()
    request: m.Request | None = None

    def __post_init__(self) -> None:
        self.papers = [replace(paper, seed=str(self.seed)) for paper in self.papers]


def manifest_of(draw: Draw, bank: Bank) -> m.Manifest:
    blueprint = draw.papers[0].blueprint
    titles = [plain(section.title) for section in blueprint.sections]
    forms: dict[str, m.Form] = {}
    names: dict[Question, str] = {}

    def entry(item: Item) -> m.DrawnQuestion:
        printed = item.question
        listed = draw.listed[printed]
        if listed not in names:
            form = form_of(listed)
            names[listed] = sha256(json.dumps(form).encode()).hexdigest()[:16]
            forms[names[listed]] = form
        marked = fields(item)
        drawn: m.DrawnQuestion = {
            "id": printed.id,
            "points": forms[names[listed]]["points"],
            "form": names[listed],
            "numbers": dict(printed.numbers),
            "orders": list(_orders(listed, printed)),
            "keys": {field.label: key_text(field.key) for field in marked},
        }
        if rules := scoring_rules(marked):
            drawn["scoring"] = rules
        return drawn

    def variant(paper: Paper) -> m.Variant:
        sections: list[m.DrawnSection] = [
            {"title": title, "points": exact(s.points), "questions": list(map(entry, s.items))}
            for title, s in zip(titles, paper.sections, strict=True)
        ]
        return {"name": paper.name, "points": exact(paper.points), "sections": sections}

    manifest: m.Manifest = {
        "format": m.FORMAT,
        "seed": draw.seed,
        "bank": bank.settings.id,
        "blueprint": headings_of(blueprint, bank),
        "variants": list(map(variant, draw.papers)),
        "forms": forms,
    }
    if draw.request is not None:
        manifest["request"] = draw.request
    if draw.papers[0].answer_sheet:
        manifest["answer_sheet"] = True
    return manifest


def headings_of(blueprint: Blueprint, bank: Bank) -> m.Headings:
    namesake = bank.blueprints.get(blueprint.name)
    return {
        "name": blueprint.name,
        "in_bank": namesake is not None and namesake.span.path == blueprint.span.path,
        "title": blueprint.title.source,
        "date": blueprint.date,
        "duration": blueprint.duration,
        "instructions": blueprint.instructions.source,
        "grades": {grade: exact(lowest) for grade, lowest in blueprint.grades},
        "sectioned": blueprint.sectioned,
        "sections": list(map(_heading, blueprint.sections)),
        "numbering": blueprint.numbering,
        "answers": blueprint.answers,
        "cover": blueprint.cover,
        "appendix": blueprint.appendix.source,
        "quiz": {name: str(v) for name, v in asdict(blueprint.quiz).items() if v is not None},
    }


def _heading(plan: Section) -> m.SectionHeading:
    heading: m.SectionHeading = {
        "title": plan.title.source,
        "text": plan.text.source,
        "points": exact(plan.points),
    }
    if plan.choose:
        heading["choose"] = plan.choose
    if plan.bonus:
        heading["bonus"] = True
    return heading


def form_of(question: Question) -> m.Form:
    body = question.body
    statements = body.statements if isinstance(body, TrueFalse) else ()
    return {
        "id": question.id,
        "type": question.type,
        "points": exact(question.points),
        "text": question.text.source,
        "unit": body.unit.source if isinstance(body, Numeric) else "",
        "rows": [[text.source for text in texts] for texts in rows(body)],
        "row_points": [exact(statement.points) for statement in statements],
        "parts": [form_of(child) for child in question.children],
    }


def _orders(listed: Question, printed: Question) -> Iterator[list[int]]:
    for before, after in zip(listed.walk(), printed.walk(), strict=True):
        for texts, shown in zip(rows(before.body), rows(after.body), strict=True):
            # A YAML alias may have put one text in two places.
            free = list(texts)
            order = []
            for text in shown:
                order.append(free.index(text))
                free[order[-1]] = NO_TEXT
            yield order
