"""`qbank export moodle`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qbank.model import questions as q
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted, some
from qbank.write.job import Export, ExportJob
from qbank.write.moodle import xml
from qbank.write.moodle.answers import may_shuffle
from qbank.write.moodle.categories import QuestionBank, tags
from qbank.write.moodle.differences import obstacles
from qbank.write.moodle.numbers import mark

_UPLOAD_LIMIT = 2 * 1024 * 1024
_UNFIT_TAG = re.compile("[<>`]|.{256}")


def export(job: ExportJob) -> Export:
    settings = job.bank.settings
    if found := [one for copies in job.copies.values() for one in obstacles(copies, settings)]:
        raise QbankError(
            "Moodle has nothing near to this. Change it, or add --unfit skip to leave it out",
            [replace(finding, severity="error") for finding in found],
        )
    bank = QuestionBank(settings)
    if job.paper:
        path = " / ".join(bank.add_paper(job.paper))
        notes = [f"Add all questions of “{path}” to a quiz, sorted by name and not shuffled."]
    else:
        for copies in job.copies.values():
            bank.add_question(copies)
        notes = list(_bank_notes(job.questions, bank))
    content = xml.document(bank.categories, bank.figures)
    notes += _notes(job.questions, bank, len(content))
    return Export(content, _summary(job, bank), tuple(_losses(job.questions)), tuple(notes))


def _summary(job: ExportJob, bank: QuestionBank) -> str:
    asked, groups = len(job.questions), len(bank.categories)
    written = sum(len(category.questions) for category in bank.categories.values())
    became = f" as {written} Moodle questions" if written != asked else ""
    noun = "category" if groups == 1 else "categories"
    return f"{counted(asked, 'question')}{became} in {groups} {noun}"


def _losses(questions: Sequence[q.Question]) -> Iterator[Finding]:
    for question in questions:
        for name in filter(_UNFIT_TAG.search, tags(question)):
            message = f"Moodle will change the tag “{name[:40]}”"
            help = "it drops <, > and ` and keeps 255 characters"
            yield Finding("moodle-loss", message, question.span, help, question.id, "warning")


def _notes(questions: Sequence[q.Question], bank: QuestionBank, size: int) -> Iterator[str]:
    if any(category.info for category in bank.categories.values()):
        yield (
            "Rubrics and markers' notes outside essays are in their category's description. "
            "Moodle keeps a description that it has already."
        )
    if secret := [one.id for one in questions if one.secret]:
        yield (
            f"This file holds secret questions ({some(secret)}). They are filed under "
            f"“{bank.root(secret=True)}”, where a random slot on “{bank.root(secret=False)}” "
            "does not draw them; one on “Top” with its subcategories would."
        )
    if given := [one.id for one in questions if any(map(_gives_unit, one.walk()))]:
        yield (
            "Where a question prints its unit, Moodle marks the number alone, whatever follows it. "
            f"To have the unit marked, write `units` in {some(given)}."
        )
    if size > _UPLOAD_LIMIT:
        yield (
            f"The file is {size / 2**20:.1f} MB, and many Moodle sites take only 2 MB. If yours "
            "refuses it, export a topic at a time (--topic NAME -o NAME.xml) or fewer --instances."
        )
    yield "Importing again adds copies: Moodle never updates a question from a file."


def _bank_notes(questions: Sequence[q.Question], bank: QuestionBank) -> Iterator[str]:
    if fixed := [one.id for one in questions if any(map(_has_fixed_order, one.walk()))]:
        yield (
            "Moodle can't shuffle statements or around `pin` or `[[@id]]`, nor draw for `show`. "
            f"All students get one order, drawn at export, in {some(fixed)}."
        )
    if split := [one.id for one in questions if one.id in bank.split and not one.randomizer]:
        yield (
            "These are several questions in a category of their own; add them to one page of a "
            f"quiz, sorted by name, and never through a random slot: {some(split)}."
        )
    if drawn := [one for one in questions if one.randomizer and one.id not in bank.split]:
        marks = [f"{one.id} to {mark(one.points)}" for one in drawn if one.points != 1]
        yield (
            "For random numbers, add a random question from the question's own category: "
            f"{some(one.id for one in drawn)}."
        )
        if marks:
            yield (
                f"A random slot starts at 1 mark, so set {some(marks)}. "
                "The category's name gives the points."
            )
    if mixed := [one.id for one in questions if one.id in bank.split and one.randomizer]:
        yield (
            "One cloze holds only whole points, and no open part, ordering or typed unit, so "
            f"random slots would mix the numbers of {some(mixed)}. Each set of numbers has a "
            "category: add all of one to the quiz, and use another for each group of students."
        )


def _gives_unit(question: q.Question) -> bool:
    return isinstance(question.body, q.Numeric) and bool(question.body.given_unit)


def _has_fixed_order(question: q.Question) -> bool:
    body = question.body
    if isinstance(body, q.TrueFalse):
        return question.shuffle and len(body.statements) > 1
    if isinstance(body, q.Choice) and body.show is not None and body.show < len(body.options):
        return True
    return question.shuffle and not may_shuffle(question)
