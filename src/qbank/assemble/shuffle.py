"""One student's copy of a question: its numbers drawn and its rows put in order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from qbank.model import questions as q
from qbank.model.chance import Chance
from qbank.model.text import Text

Orders = Sequence[Sequence[int]]
"""For each list in `rows`, the positions of the entries to print, in the order to print."""
_ROLLS_PER_INSTANCE = 5


def instances(question: q.Question, count: int, seed: str = "") -> list[q.Question]:
    """Up to `count` copies with different numbers, not shuffled; just itself without `vars`.

    They depend on the id and the seed alone, and a larger `count` only adds to them.
    """
    if not question.dice:
        return [question]
    chance = Chance("instances", seed, question.id)
    found: dict[object, q.Question] = {}
    for _ in range(count * _ROLLS_PER_INSTANCE):
        copy = question.dice.roll(chance)
        found.setdefault(copy.numbers, copy)
        if len(found) == count:
            break
    return list(found.values())


def shuffled(question: q.Question, chance: Chance) -> q.Question:
    """With options, statements, sides and items in the order to print, at every depth."""
    if inner := children(question.body):
        return with_children(question, [shuffled(child, chance) for child in inner])
    orders = _random_orders(question, chance)
    return replace(question, body=arranged(question.body, orders)) if orders else question


def children(body: q.Body) -> tuple[q.Question, ...]:
    """Its parts or blanks."""
    if isinstance(body, q.Parts):
        return body.parts
    return body.blanks if isinstance(body, q.Cloze) else ()


def with_children(question: q.Question, inner: Sequence[q.Question]) -> q.Question:
    kind = q.Parts if isinstance(question.body, q.Parts) else q.Cloze
    return replace(question, body=kind(tuple(inner)))


def rows(body: q.Body) -> list[Sequence[Text]]:
    """The lists whose order a shuffle may change."""
    match body:
        case q.Choice() | q.Multi():
            return [[option.text for option in body.options]]
        case q.TrueFalse():
            return [[statement.text for statement in body.statements]]
        case q.Matching():
            return [body.rights, [pair.left for pair in body.pairs]]
        case q.Ordering():
            return [body.items]
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)


def arranged(body: q.Body, orders: Orders) -> q.Body:
    """The one place where rows move, and their key with them."""
    match body:
        case q.Choice() | q.Multi():
            return type(body)(tuple(body.options[at] for at in orders[0]))
        case q.TrueFalse():
            return q.TrueFalse(tuple(body.statements[at] for at in orders[0]))
        case q.Matching():
            rights, lefts = orders
            pairs = (body.pairs[at] for at in lefts)
            return q.Matching(
                tuple(q.Pair(pair.left, rights.index(pair.right), pair.why) for pair in pairs),
                tuple(body.rights[at] for at in rights),
            )
        case q.Ordering():
            items = tuple(body.items[at] for at in orders[0])
            return q.Ordering(items, tuple(map(orders[0].index, body.order)))
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return body
        case _:
            assert_never(body)


def _random_orders(question: q.Question, chance: Chance) -> Orders:
    def moved(positions: Sequence[int]) -> Sequence[int]:
        return chance.shuffled(positions) if question.shuffle else positions

    body = question.body
    match body:
        case q.Choice() | q.Multi():
            shown = _shown(body, chance)
            loose = iter(moved([at for at in shown if not body.options[at].pin]))
            return [[at if body.options[at].pin else next(loose) for at in shown]]
        case q.TrueFalse():
            return [moved(range(len(body.statements)))]
        case q.Matching():
            return [chance.shuffled(range(len(body.rights))), moved(range(len(body.pairs)))]
        case q.Ordering():
            while (printed := tuple(chance.shuffled(body.order))) == body.order:
                pass
            return [printed]
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)


def _shown(body: q.Choice | q.Multi, chance: Chance) -> Sequence[int]:
    every = range(len(body.options))
    if isinstance(body, q.Multi) or body.show is None:
        return every
    spare = [at for at in every if not (body.options[at].right or body.options[at].pin)]
    dropped = chance.shuffled(spare)[: len(every) - body.show]
    return [at for at in every if at not in dropped]
