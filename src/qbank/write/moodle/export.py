"""`qbank export moodle`."""

import re
from collections.abc import Iterator, Sequence

from qbank.model import questions as q
from qbank.model.findings import Finding
from qbank.model.numbers import counted, some
from qbank.write.job import Export, ExportJob
from qbank.write.moodle import xml
from qbank.write.moodle.categories import Filing, tags
from qbank.write.moodle.embedded import may_shuffle

_UPLOAD_LIMIT = 2 * 1024 * 1024
_UNFIT_TAG = re.compile("[<>`]|.{256}")


def export(job: ExportJob) -> Export:
    settings = job.bank.settings
    groups = job.copies.values()
    filing = Filing(settings)
    if job.paper:
        path = " / ".join(filing.add_paper(job.paper))
        notes = [f"Add all questions of “{path}” to a quiz, sorted by name and not shuffled."]
    else:
        for group in groups:
            filing.add_question(group)
        notes = list(_bank_notes(job.questions, filing))
    content = xml.document(
        piece for path, filed in filing.categories.items() for piece in (xml.category(path), *filed)
    )
    notes += _notes(job.questions, filing, len(content))
    return Export(content, _summary(job, filing), tuple(_losses(job.questions)), tuple(notes))


def _summary(job: ExportJob, filing: Filing) -> str:
    asked, groups = len(job.questions), len(filing.categories)
    written = sum(map(len, filing.categories.values()))
    return (
        counted(asked, "question")
        + f" as {written} Moodle questions" * (written != asked)
        + f" in {groups} {'category' if groups == 1 else 'categories'}"
    )


def _losses(questions: Sequence[q.Question]) -> Iterator[Finding]:
    for question in questions:
        for name in filter(_UNFIT_TAG.search, tags(question)):
            message = f"Moodle will change the tag “{name[:40]}”"
            help = "it drops <, > and ` and keeps 255 characters"
            yield Finding("moodle-loss", message, question.span, help, question.id, "warning")


def _notes(questions: Sequence[q.Question], filing: Filing, size: int) -> Iterator[str]:
    if filing.rescaled:
        marks = (f"{name} to {xml.mark(points)}" for name, points in filing.rescaled.items())
        yield (
            "A cloze takes only whole-number weights, so these import with another total. "
            f"In the quiz, set the mark of {', '.join(marks)}. Their names say so too."
        )
    if unguided := [one.id for one in questions if _loses_guidance(one)]:
        yield f"Only essays keep a rubric or marker's note; left out in {some(unguided)}."
    if secret := [one.id for one in questions if one.secret]:
        yield (
            f"This file holds secret questions ({some(secret)}). They are filed under "
            f"“{filing.root(secret=True)}”, where a random slot on “{filing.root(secret=False)}” "
            "does not draw them; one on “Top” with its subcategories would."
        )
    if size > _UPLOAD_LIMIT:
        yield (
            f"The file is {size / 2**20:.1f} MB, and many Moodle sites take only 2 MB. If yours "
            "refuses it, export a topic at a time (--topic NAME -o NAME.xml) or fewer --instances."
        )
    yield "Importing again adds copies: Moodle never updates a question from a file."


def _bank_notes(questions: Sequence[q.Question], filing: Filing) -> Iterator[str]:
    if fixed := [one.id for one in questions if any(map(_has_fixed_order, one.walk()))]:
        yield (
            "Moodle can't shuffle statements or around `pin`, nor draw for `show`. All students "
            f"get one order, drawn at export, in {some(fixed)}."
        )
    if split := [
        one.id for one in questions if isinstance(one.body, q.Parts) and not one.randomizer
    ]:
        yield (
            "Parts are separate questions in a category of their own; add them to a quiz "
            f"together, sorted by name, and never through a random slot: {some(split)}."
        )
    if drawn := [
        one.id for one in questions if one.randomizer and one.id not in filing.split_copies
    ]:
        yield (
            "For random numbers, add a random question from the question's own category and set "
            f"its mark, which Moodle starts at 1: {some(drawn)}."
        )
    if filing.split_copies:
        yield (
            "No cloze holds an open or ordering part, so random slots would mix the numbers of "
            f"{some(filing.split_copies)}. Each set of numbers has a category: add all of one "
            "category to the quiz, and use another for each group of students."
        )


def _has_fixed_order(question: q.Question) -> bool:
    match question.body:
        case q.TrueFalse(statements):
            return question.shuffle and len(statements) > 1
        case q.Choice(options, show) if show is not None and show < len(options):
            return True
    return question.shuffle and not may_shuffle(question)


def _loses_guidance(question: q.Question) -> bool:
    return any(
        not any(isinstance(inner.body, q.Open) for inner in part.walk())
        for part in question.walk()
        if part.rubric or part.grading
    )
