"""An exam or some questions as the sections of a quiz."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from qbank.model import blueprint
from qbank.model.numbers import counted, some
from qbank.model.paper import Item, Paper, numbered
from qbank.write.ims.markup import QuizMarkup
from qbank.write.ims.package import identifier
from qbank.write.job import ExportJob


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    name: str
    text: str = ""
    """As HTML."""
    questions: Sequence[Sequence[Item]]
    """The copies of each, of which a student gets one."""
    plan: blueprint.Section | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Outline:
    title: str
    identifier: str
    scope: str
    """Goes into each question's identifier, so that only the same question replaces it."""
    intro: str = ""
    appendix: str = ""
    """Both as HTML."""
    sections: Sequence[Section]
    settings: blueprint.Quiz
    points: Fraction


@dataclass(frozen=True, slots=True)
class Leaf:
    """A question or part that has no parts."""

    item: Item
    above: tuple[Item, ...] = ()
    """What it is a part of, from the outermost."""

    @property
    def key(self) -> str:
        """The same wherever the author moves a part that has an id."""
        return "/".join(part.question.id for part in (*self.above, self.item))

    @property
    def closes(self) -> list[Item]:
        """Those of `above` that end with it, from the nearest outwards."""
        return [outer for outer in reversed(self.above) if [*outer.walk()][-1] is self.item]


def leaves(item: Item, above: tuple[Item, ...] = ()) -> Iterator[Leaf]:
    if not item.parts:
        yield Leaf(item, above)
    for part in item.parts:
        yield from leaves(part, (*above, item))


def outline(job: ExportJob, markup: QuizMarkup) -> Outline:
    settings = job.bank.settings
    if job.paper:
        return _exam(job.paper, markup)
    topics: dict[str, list[list[Item]]] = {}
    for question, copies in job.copies.items():
        topics.setdefault(question.topic, []).append(list(map(numbered, copies)))
    return Outline(
        title=f"{settings.course} ({job.wanted})" if job.wanted else settings.course,
        identifier=identifier(settings.id, str(job.wanted)),
        scope=settings.id,
        sections=[Section(name=topic, questions=own) for topic, own in topics.items()],
        settings=blueprint.Quiz(),
        points=sum((question.points for question in job.copies), Fraction(0)),
    )


def _exam(paper: Paper, markup: QuizMarkup) -> Outline:
    plan, words = paper.blueprint, paper.words
    sections = []
    for section in paper.sections:
        heading = f"<p><b>{markup.inline(section.plan.title)}</b></p>" if section.plan.title else ""
        notices = paper.notices(section) if markup.keeps_totals else []
        text = heading + markup.block(section.plan.text) + markup.notes(notices)
        sections.append(
            Section(
                name=paper.section_name(section) if plan.sectioned else "",
                text=text,
                questions=[[item] for item in section.items],
                plan=section.plan,
            )
        )
    appendix = markup.block(plan.appendix)
    scope = f"{markup.settings.id}/{paper.full_name}"
    return Outline(
        title=f"{plan.plain_title} ({words.say('variant', name=paper.name)})",
        identifier=identifier(plan.name, scope),
        scope=scope,
        intro=markup.block(plan.instructions),
        appendix=markup.heading(words["appendix"]) + appendix if appendix else "",
        sections=sections,
        settings=plan.quiz,
        points=paper.points,
    )


def summary(kind: str, job: ExportJob, points: Fraction, items: int) -> str:
    became = f", as {items} items" if items != len(job.copies) else ""
    size = f"{counted(len(job.copies), 'question')} and {counted(points, 'point')}"
    return f"a {kind} of {size}{became}"


def common_notes(job: ExportJob) -> Iterator[str]:
    if secret := [question.id for question in job.copies if question.secret]:
        yield f"This file holds secret questions ({some(secret)})."
    if job.paper and job.paper.blueprint.duration and not job.paper.blueprint.quiz.minutes:
        yield "There is no time limit: `duration` is only printed. Write `quiz: {minutes: N}`."
