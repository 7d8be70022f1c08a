"""`qbank export moodle-quiz`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from math import log10

from qbank.model.blueprint import Blueprint
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted, some
from qbank.model.questions import Question
from qbank.write.job import Export, ExportJob
from qbank.write.moodle.differences import in_form, refuse_obstacles
from qbank.write.moodle.notes import order_notes, size_notes, tag_losses, unit_notes
from qbank.write.moodle.numbers import MARK_LIMIT
from qbank.write.moodle.questions import is_one_piece
from qbank.write.moodle.quiz.backup import backup
from qbank.write.moodle.quiz.layout import blueprint_quiz, form_of, paper_quiz, practice_quiz
from qbank.write.moodle.quiz.model import Quiz
from qbank.write.moodle.quiz.pools import Pool, blueprint_pools, count_papers, drawable

_WHY_PIECES = "one Moodle question can't mix an open part, an ordering or a typed unit with others"


def differences(copies: Sequence[Question], job: ExportJob) -> list[Finding]:
    return in_form(copies, job.bank.settings, form_of(job))


def export(job: ExportJob) -> Export:
    refuse_obstacles(job, form_of(job))
    questions = job.questions
    if job.paper:
        quizzes = [paper_quiz(job, paper) for paper in job.papers]
        summary = _paper_summary(job, quizzes)
        notes = [*_group_notes(quizzes), *_exam_notes(job.paper.blueprint)]
    elif job.blueprint:
        pools = blueprint_pools(job.bank, job.blueprint, job.copies, job.seed)
        quizzes = [blueprint_quiz(job, job.blueprint, pools)]
        pooled = {copies[0].id for pool in pools for copies in pool.members}
        questions = tuple(question for question in questions if question.id in pooled)
        drawn = counted(sum(pool.slots for pool in pools), "question")
        summary = (
            f"a quiz that draws {drawn} of {len(pooled)} for {counted(quizzes[0].points, 'point')}"
            f": {_papers(count_papers(pools))}"
        )
        notes = [*_pool_notes(job, pools), *_exam_notes(job.blueprint), *order_notes(questions)]
    else:
        pools = [Pool(members=[drawable(copies)]) for copies in job.copies.values()]
        quizzes = [practice_quiz(job, pools)]
        summary = f"a practice quiz of {_size(len(questions), quizzes[0])}"
        notes = [*_number_notes(questions), *order_notes(questions)]
    if (points := max(quiz.points for quiz in quizzes)) >= MARK_LIMIT - 1:
        raise QbankError(
            f"the quiz has {counted(points, 'point')}, and Moodle holds fewer than "
            f"{MARK_LIMIT - 1}; give fewer points"
        )
    content = backup(quizzes)
    notes += [*_bank_notes(questions, quizzes), *unit_notes(questions)]
    notes += size_notes(len(content), "ask for a higher limit, or use fewer --instances")
    notes.append(
        "Upload it in the course under More → Course reuse → Restore. It arrives hidden, in the "
        "first section. Restoring again adds another quiz."
    )
    losses = {(loss.id, loss.message): loss for loss in tag_losses(questions)}
    return Export(content, summary, tuple(losses.values()), tuple(notes))


def _size(questions: int, quiz: Quiz) -> str:
    return f"{counted(questions, 'question')} and {counted(quiz.points, 'point')}"


def _paper_summary(job: ExportJob, quizzes: Sequence[Quiz]) -> str:
    if len(quizzes) == 1:
        return f"a quiz of {_size(len(job.questions), quizzes[0])}"
    least, most = (extreme(quiz.points for quiz in quizzes) for extreme in (min, max))
    worth = counted(most, "point") if least == most else "unequal points"
    return f"{len(quizzes)} quizzes of {worth}, one for each group"


def _papers(count: int) -> str:
    if count == 1:
        return "the same paper for everyone"
    return (
        f"{count:,} different papers"
        if count < 10**15
        else f"over 10^{int(log10(count))} different papers"
    )


def _pool_notes(job: ExportJob, pools: Sequence[Pool]) -> Iterator[str]:
    fixed = [copies[0] for pool in pools if pool.is_fixed for copies in pool.members]
    if pieces := [one.id for one in fixed if not is_one_piece(one)]:
        yield f"Fixed in every attempt, since {_WHY_PIECES}: {', '.join(pieces)}."
    if alone := [one.id for one in fixed if is_one_piece(one)]:
        yield (
            "Fixed in every attempt, since no other question can always take its place under the "
            f"blueprint: {', '.join(alone)}."
        )
    if fixed and len(job.questions) > sum(len(pool.members) for pool in pools):
        yield "Another --seed may fix other questions."


def _number_notes(questions: Sequence[Question]) -> Iterator[str]:
    if fixed := [one.id for one in questions if one.randomizer and not is_one_piece(one)]:
        yield f"These keep one set of numbers, since {_WHY_PIECES}: {some(fixed)}."


def _group_notes(quizzes: Sequence[Quiz]) -> Iterator[str]:
    if len(quizzes) > 1:
        yield (
            "Only the members of its group see a quiz. Under Participants → Groups, put each "
            f"student in one of these: {some(quiz.group for quiz in quizzes)}."
        )


def _exam_notes(blueprint: Blueprint) -> Iterator[str]:
    settings = blueprint.quiz
    if settings.opens:
        yield f"The quiz opens on {_shown(settings.opens)}."
    if settings.closes:
        yield f"It closes on {_shown(settings.closes)}; marks and answers show only then."
    else:
        yield (
            "The quiz never closes, so students will never see their marks or the answers. Write "
            "`quiz: {closes: 2027-06-02 12:00}` in the blueprint, or set the date in Moodle."
        )
    if blueprint.duration and not settings.minutes:
        yield "There is no time limit: `duration` is only printed. Write `quiz: {minutes: N}`."


def _shown(moment: datetime) -> str:
    return (moment if moment.tzinfo else moment.astimezone()).strftime("%Y-%m-%d at %H:%M UTC%z")


def _bank_notes(questions: Sequence[Question], quizzes: Sequence[Quiz]) -> Iterator[str]:
    if any(category.info for quiz in quizzes for category in quiz.bank.categories.values()):
        yield "Rubrics and markers' notes outside essays are in their category's description."
    if secret := dict.fromkeys(one.id for one in questions if one.secret):
        yield f"This file holds secret questions ({some(secret)}), in the quiz's own bank."
