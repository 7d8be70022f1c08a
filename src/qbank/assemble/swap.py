"""Finding a question that can take another's place on a paper."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from qbank.assemble import manifest as m
from qbank.assemble.draw import copy_of
from qbank.assemble.instances import Instances
from qbank.assemble.problem import pose
from qbank.assemble.record import Copy
from qbank.assemble.wishes import place, span_of, wish
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.findings import QbankError
from qbank.model.numbers import counted, exact, some
from qbank.model.questions import Question
from qbank.model.rng import Rng

_MAX_REASONS = 8


class Swapper:
    """Replaces the question `id` of an exam. `is_stopped` tells which may not be printed."""

    def __init__(
        self,
        manifest: m.Manifest,
        bank: Bank,
        blueprint: Blueprint,
        id: str,
        is_stopped: Callable[[Question], bool],
    ) -> None:
        self.manifest, self.bank, self.blueprint = manifest, bank, blueprint
        self.id, self.is_stopped = id, is_stopped
        if any(id in plan.include for plan in blueprint.sections):
            raise QbankError(
                f"{blueprint.span.path.name} includes {id}, so every paper must have it. "
                "Change its `include` first"
            )
        self.problem = pose(bank, blueprint)
        self.index = {q.id.casefold(): at for at, q in enumerate(self.problem.questions)}
        request = manifest.get("request", {})
        self.avoided = {used["id"]: used["numbers"] for used in request.get("avoided", [])}
        self.numbers = Instances(for_students=False, earlier=self.avoided)
        self.ranked = self._ranked({name.casefold() for name in request.get("swapped", [])})

    def _ranked(self, swapped: set[str]) -> list[Question]:
        """The same for all variants, so that those which shared a question still do."""
        variants = self.manifest["variants"]
        uses = Counter(q["id"].casefold() for v in variants for q in m.drawn_questions(v))
        old = self.bank.by_id.get(self.id)
        rng = Rng(self.manifest["seed"], "swap", self.id)

        def rank(new: Question) -> tuple[object, ...]:
            name = new.id.casefold()
            unlike = old and (
                new.topic != old.topic,
                new.type != old.type,
                new.difficulty != old.difficulty,
            )
            is_other = not self.blueprint.prefer.matches(new)
            return name in self.avoided, name in swapped, is_other, uses[name], unlike

        return sorted(rng.shuffled(self.problem.questions), key=rank)

    def replacement(self, variant: m.Variant, wanted: Question | None) -> Copy:
        """`wanted`, or else the best that fits. Raises QbankError with the reasons if none does."""
        paper = {
            entry["id"].casefold(): (section, Fraction(entry["points"]))
            for section, drawn in enumerate(variant["sections"])
            for entry in drawn["questions"]
        }
        section, points = paper[self.id.casefold()]
        pool = self.problem.pools[section]
        fitting = (
            question
            for question in self.ranked
            if question.points == points
            and self.index[question.id.casefold()] in pool
            and question.id.casefold() not in paper
        )
        sections = {name: own for name, (own, _) in paper.items() if name != self.id.casefold()}
        reasons: dict[str, list[str]] = defaultdict(list)
        for new in [wanted] if wanted else fitting:
            faults = self._misfits(new, section, points, sections)
            if reason := next(faults, None):
                reasons[reason].append(new.id)
            else:
                number = self.manifest["variants"].index(variant)
                return copy_of(new, self.numbers, self.manifest["seed"], number)
        lines = [f"{some(names, 5)}: {reason}" for reason, names in reasons.items()] or [
            f"{place(self.blueprint, section)} has no other question of "
            f"{counted(points, 'point')} to draw from"
        ]
        who = f"{wanted.id} can't" if wanted else "no question can"
        raise QbankError(
            "\n  ".join(
                [f"{who} replace {self.id} in variant {variant['name']}:", *lines[:_MAX_REASONS]]
            )
            + "\nNothing was changed. Add a question that fits, or loosen the blueprint"
        )

    def _misfits(
        self, new: Question, section: int, points: Fraction, others: dict[str, int]
    ) -> Iterator[str]:
        """`others` holds the section of each question that stays."""
        name, blueprint = new.id.casefold(), self.blueprint
        if name in others or name == self.id.casefold():
            yield "it is on this paper already"
        if new.points != points:
            yield f"it is worth {counted(new.points, 'point')}, not {exact(points)}"
        if new.secret and not blueprint.secret:
            yield "it is secret, and this blueprint is not"
        if self.index.get(name) not in self.problem.pools[section]:
            yield f"{place(blueprint, section)} draws from {blueprint.sections[section].pool}"
        known = {**others, name: section}.items()
        slots = [(own, self.index[id]) for id, own in known if id in self.index]
        for demand in self.problem.broken_by(slots):
            # Equal points keep the budgets, even of questions that have left their pools.
            if demand.kind != "budget":
                span = span_of(demand)
                yield f"{wish(self.bank, blueprint, demand)} ({span.path.name}, line {span.line})"
        for other in self.bank.questions:
            if other.id.casefold() in others and (
                new.id in other.conflicts or other.id in new.conflicts
            ):
                yield f"{new.id} and {other.id} may not share an exam"
        if self.numbers.is_spent(new):
            yield "avoided exams have had all its numbers"
        if self.is_stopped(new):
            yield "it has a finding that stops builds; see `qbank lint`"
