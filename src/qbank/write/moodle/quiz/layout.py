"""A paper or some pools as the slots and pages of a quiz."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from qbank.model import blueprint
from qbank.model.paper import Item, Paper, lay_out, numbered
from qbank.write.job import ExportJob
from qbank.write.moodle import model
from qbank.write.moodle.categories import QuestionBank, names, steps
from qbank.write.moodle.questions import Form
from qbank.write.moodle.quiz.model import Quiz, Slot
from qbank.write.moodle.quiz.pools import Pool


def form_of(job: ExportJob) -> Form:
    return Form(printed=bool(job.papers), backup=True, pooled=bool(job.blueprint))


def paper_quiz(job: ExportJob, paper: Paper) -> Quiz:
    layout = _Layout(job, paper.blueprint.plain_title)
    quiz = layout.exam(paper, lambda item: layout.fixed(item, "", *[item.question.id] * 2))
    if len(job.papers) == 1:
        return quiz
    variant = paper.words.say("variant", name=paper.name)
    return replace(quiz, name=f"{quiz.name} ({variant})", group=variant)


def blueprint_quiz(job: ExportJob, plan: blueprint.Blueprint, pools: Sequence[Pool]) -> Quiz:
    layout = _Layout(job, plan.plain_title)
    # One paper gives the headings and numbers of all.
    stand_ins = {copies[0]: pool for pool in pools for copies in pool.members[: pool.slots]}
    drawn = [
        [question for question, pool in stand_ins.items() if pool.section == section]
        for section in range(len(plan.sections))
    ]
    paper = lay_out("", plan, drawn, job.bank.settings.words)
    # Parts are a), b)… in every slot, so the slots of a section are numbered.
    numbers = {
        item.question: f"{section.label}.{at}" if item.label.endswith(")") else item.full_label
        for section in paper.sections
        for at, item in enumerate(section.items, 1)
    }

    def add(item: Item) -> None:
        pool = stand_ins[item.question]
        own = Pool(members=[[item.question]]) if pool.is_fixed else pool
        layout.pool(own, numbers[item.question])

    return layout.exam(paper, add)


def practice_quiz(job: ExportJob, pools: Sequence[Pool]) -> Quiz:
    settings = job.bank.settings
    chosen = [
        f"{settings.words['lecture']} {value}" if condition.facet == "lecture" else value
        for condition in job.wanted.conditions
        for value in condition.values
    ]
    name = ", ".join(chosen)
    layout = _Layout(
        job, f"{settings.course}{settings.words.colon} {name}" if name else settings.course
    )
    for number, pool in enumerate(pools, 1):
        layout.page += 1
        layout.pool(pool, str(number))
    return layout.quiz(blueprint.Quiz(attempts=0), is_practice=True)


class _Layout:
    def __init__(self, job: ExportJob, name: str) -> None:
        self.name = name
        self.bank = QuestionBank(job.bank.settings, form_of(job))
        self.slots: list[Slot] = []
        self.headings = {1: ""}
        self.page = 0

    def exam(self, paper: Paper, add: Callable[[Item], None]) -> Quiz:
        """A section has one page; without sections, each question has."""
        plan, markup = paper.blueprint, self.bank.markup({})
        for step in steps(paper, markup):
            if isinstance(step, Item):
                self.page += not plan.sectioned
                add(step)
                continue
            self.page += 1
            self.headings[slot := len(self.slots) + 1] = step.name
            heading = replace(step, idnumber=f"heading:s{slot}")
            self.bank.categories[self.name,].questions.append(heading)
            self._place(heading, "")
        say = paper.words.say
        bands = [(say("page_grade", grade=grade), lowest) for grade, lowest in plan.grades]
        if bands and bands[-1][1] > 0:
            bands.append((say("page_below", grade=plan.grades[-1][0]), Fraction(0)))
        attempts = 1 if plan.quiz.attempts is None else plan.quiz.attempts
        return replace(
            self.quiz(replace(plan.quiz, attempts=attempts), is_practice=False),
            intro=markup.self_contained(markup.block(plan.instructions)),
            bands=[(f"<p>{markup.prose(text)}</p>", lowest) for text, lowest in bands],
        )

    def quiz(self, settings: blueprint.Quiz, is_practice: bool) -> Quiz:
        return Quiz(
            name=self.name,
            intro="",
            bank=self.bank,
            slots=self.slots,
            headings=self.headings,
            settings=settings,
            is_practice=is_practice,
        )

    def fixed(self, item: Item, number: str, name: str, idnumber: str) -> None:
        pieces = self.bank.pieces(item)
        named = self.bank.add(item, pieces, (self.name,), name, idnumber)
        for piece, question in zip(pieces, named, strict=True):
            self._place(question, number + piece.full_label)

    def pool(self, pool: Pool, number: str) -> None:
        """One of its slots."""
        if pool.is_fixed:
            self.fixed(numbered(pool.first), number, *names([pool.first])[0])
            return
        more = f" +{len(pool.members) - 1}" if len(pool.members) > 1 else ""
        path = (self.name, pool.first.id + more)
        if path not in self.bank.categories:
            for copies in pool.members:
                for item, named in zip(map(numbered, copies), names(copies), strict=True):
                    self.bank.add(item, self.bank.pieces(item), path, *named)
        mark = pool.first.points
        self.slots.append(
            Slot(category=path, idnumber=None, mark=mark, number=number, page=self.page)
        )

    def _place(self, question: model.Question, number: str) -> None:
        slot = Slot(
            category=(self.name,),
            idnumber=question.idnumber,
            mark=question.mark,
            number=number if question.mark else "",
            page=self.page,
        )
        self.slots.append(slot)
