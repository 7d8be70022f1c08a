"""`qbank export moodle`."""

from collections.abc import Iterator, Sequence

from qbank.model import questions as q
from qbank.model.numbers import counted, some
from qbank.write.job import Export, ExportJob
from qbank.write.moodle import xml
from qbank.write.moodle.categories import QuestionBank
from qbank.write.moodle.differences import refuse_obstacles
from qbank.write.moodle.notes import order_notes, size_notes, tag_losses, unit_notes
from qbank.write.moodle.numbers import mark
from qbank.write.moodle.questions import Form


def export(job: ExportJob) -> Export:
    form = Form(printed=bool(job.papers))
    refuse_obstacles(job, form)
    bank = QuestionBank(job.bank.settings, form)
    if job.paper:
        path = " / ".join(bank.add_paper(job.paper))
        notes = [f"Add all questions of “{path}” to a quiz, sorted by name and not shuffled."]
    else:
        for copies in job.copies.values():
            bank.add_question(copies)
        notes = list(_bank_notes(job.questions, bank))
    content = xml.document(bank.categories, bank.figures)
    notes += _notes(job.questions, bank, len(content))
    return Export(content, _summary(job, bank), tuple(tag_losses(job.questions)), tuple(notes))


def _summary(job: ExportJob, bank: QuestionBank) -> str:
    asked, groups = len(job.questions), len(bank.categories)
    written = sum(len(category.questions) for category in bank.categories.values())
    became = f" as {written} Moodle questions" if written != asked else ""
    noun = "category" if groups == 1 else "categories"
    return f"{counted(asked, 'question')}{became} in {groups} {noun}"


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
    yield from unit_notes(questions)
    yield from size_notes(
        size, "export a topic at a time (--topic NAME -o NAME.xml) or fewer --instances"
    )
    yield "For a finished quiz, with its order, pages and marks, use `qbank export moodle-quiz`."
    yield "Importing again adds copies: Moodle never updates a question from a file."


def _bank_notes(questions: Sequence[q.Question], bank: QuestionBank) -> Iterator[str]:
    yield from order_notes(questions)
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
