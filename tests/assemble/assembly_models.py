"""Banks and blueprints built straight from the model, and a brute-force judge of exams."""

from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

from qbank.formula.macros import Macros
from qbank.model.bank import Bank, Settings
from qbank.model.blueprint import Blueprint, Rule, Section
from qbank.model.filters import Condition, Filter
from qbank.model.questions import Open, Question
from qbank.model.source import NOWHERE
from qbank.model.words import Words

SETTINGS = Settings("test", "Test", "", Words(), "a4", (), {}, frozenset(), NOWHERE)


def question(name, points, **more):
    return Question(id=name, body=Open(), points=Fraction(points), span=NOWHERE, **more)


def bank_of(questions):
    return Bank(Path(), SETTINGS, Macros({}), tuple(questions), (), {})


def only(**facets):
    return Filter(tuple(Condition(facet, values.split()) for facet, values in facets.items()))


def rule(measure, low=None, high=None, each=None, **where):
    low, high = (None if bound is None else Fraction(bound) for bound in (low, high))
    return Rule(measure, low, high, only(**where), each, NOWHERE)


def section(points, include=(), rules=(), **pool):
    return Section(Fraction(points), only(**pool), include=tuple(include), rules=tuple(rules))


def blueprint_of(*sections, rules=()):
    return Blueprint("test", sections, True, rules=tuple(rules))


def drawn(paper):
    return [[item.question for item in part.items] for part in paper.sections]


def _pool(bank, plan):
    fitting = [q for q in bank.questions if plan.pool.matches(q) or q.id in plan.include]
    if plan.choose:
        fitting = [q for q in fitting if q.points == plan.points / plan.choose]
    return [q for q in fitting if not q.secret]


def _keeps(bound, drawn, pool):
    groups = [[q for q in drawn if bound.where.matches(q)]]
    if bound.each:
        values = {getattr(q, bound.each) for q in pool if bound.where.matches(q)}
        groups = [[q for q in groups[0] if getattr(q, bound.each) == value] for value in values]
    totals = [
        sum(1 if bound.measure == "count" else getattr(q, bound.measure) for q in group)
        for group in groups
    ]
    return all((bound.low or 0) <= t and (bound.high is None or t <= bound.high) for t in totals)


def is_exam(bank, blueprint, drawn):
    """The format's definition of an exam, with nothing taken from qbank.assemble."""
    plans = list(zip(blueprint.sections, drawn, strict=True))
    if any(sum(q.points for q in part[: plan.choose]) != plan.points for plan, part in plans):
        return False
    for plan, part in plans:
        pool = _pool(bank, plan)
        if not (set(part) <= set(pool) and set(plan.include) <= {q.id for q in part}):
            return False
        if not all(_keeps(bound, part, pool) for bound in plan.rules):
            return False
    everything = [q for part in drawn for q in part]
    ids = {q.id for q in everything}
    pool = [q for plan in blueprint.sections for q in _pool(bank, plan)]
    return (
        len(ids) == len(everything)
        and not any(ids.intersection(q.conflicts) for q in everything)
        and all(_keeps(bound, everything, pool) for bound in blueprint.rules)
    )


def all_exams(bank, blueprint):
    fillings = []
    for plan in blueprint.sections:
        if plan.choose:
            fillings.append(list(combinations(_pool(bank, plan), int(plan.rules[0].low))))
            continue
        subsets = [(0, [])]
        for q in _pool(bank, plan):
            subsets += [(t + q.points, [*s, q]) for t, s in subsets if t + q.points <= plan.points]
        fillings.append([subset for total, subset in subsets if total == plan.points])
    return [drawn for drawn in product(*fillings) if is_exam(bank, blueprint, drawn)]


def small_case(random):
    sizes = random.choice([[1, 2, 3], [1, 2, 3, 5], ["1/2", "3/4", 1, 2], ["1/3", "2/3", 1, "4/3"]])
    names = [f"q{n}" for n in range(random.randint(5, 9))]
    questions = [
        question(
            name,
            random.choice(sizes),
            topic=random.choice("abc"),
            difficulty=random.choice(["easy", "hard"]),
            minutes=Fraction(random.randint(1, 8), 2),
            conflicts=tuple({random.choice(names)} - {name}) if random.random() < 0.15 else (),
            secret=name == "q4" and random.random() < 0.3,
        )
        for name in names
    ]

    def some_rules():
        low = random.randint(1, 3)
        choices = [
            rule("count", low, low),
            rule("count", None, low + 1),
            rule("count", 1, None, each="difficulty"),
            rule("points", None, low + 1, each="topic"),
            rule("points", low, low + 1, difficulty="hard"),
            rule("minutes", low, 3 * low),
            rule("count", 1, None, topic="a"),
        ]
        return random.sample(choices, random.choice([0, 0, 0, 1, 1, 2]))

    sections = [
        section(
            sum(q.points for q in random.sample(questions, random.randint(1, 2))),
            include=[random.choice(names[:4])] * (random.random() < 0.15),
            rules=some_rules()[:1],
            **random.choice([{}, {}, {"topic": "a b"}, {"difficulty": "easy"}]),
        )
        for _ in range(random.randint(1, 3))
    ]
    return bank_of(questions), blueprint_of(*sections, rules=some_rules())


def large_bank(random, size):
    sizes = ["1/2", 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8, 10, 14]
    return bank_of(
        question(
            f"q{n}",
            points := random.choice(sizes),
            topic=f"t{random.randrange(8)}",
            difficulty=random.choice(["easy", "medium", "medium", "hard"]),
            tags=(random.choice("uvwxyz"),),
            minutes=Fraction(points) * random.choice([1, 2, 3]),
            conflicts=(f"q{n - 1}",) * (n % 10 == 9),
        )
        for n in range(size)
    )


DEMANDING = blueprint_of(
    section(10, tag="u v"),
    section(28, rules=[rule("count", None, 12)], tag="u v w x"),
    section(16, rules=[rule("points", 4, 8, difficulty="hard")]),
    section(18, topic="t0 t1 t2 t3"),
    section(28, rules=[rule("count", 5, 5)]),
    rules=[
        rule("points", 4, 22, each="topic"),
        rule("points", 20, 30, difficulty="hard"),
        rule("count", 3, None, tag="z"),
        rule("minutes", None, 200),
    ],
)
