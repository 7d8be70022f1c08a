"""One student's copy of a question: its numbers drawn and its rows put in order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar, assert_never

from qbank.model import questions as q
from qbank.model.chance import Chance

T = TypeVar("T")
_ROLLS_PER_INSTANCE = 5


def dealt(question: q.Question, chance: Chance) -> q.Question:
    """Fresh numbers if it has `vars`, then shuffled."""
    return shuffled(question.dice.roll(chance) if question.dice else question, chance)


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
    body = question.body
    match body:
        case q.Choice():
            options = _moved_options(_shown(body, chance), question.shuffle, chance)
            body = q.Choice(options)
        case q.Multi():
            body = q.Multi(_moved_options(body.options, question.shuffle, chance))
        case q.TrueFalse():
            body = q.TrueFalse(_moved(body.statements, question.shuffle, chance))
        case q.Matching():
            rights = chance.shuffled(range(len(body.rights)))
            pairs = _moved(body.pairs, question.shuffle, chance)
            body = q.Matching(
                tuple(replace(pair, right=rights.index(pair.right)) for pair in pairs),
                tuple(body.rights[index] for index in rights),
            )
        case q.Ordering():
            order = body.order
            while (printed := tuple(chance.shuffled(order))) == order:
                pass
            body = q.Ordering(
                tuple(body.items[index] for index in printed), tuple(map(printed.index, order))
            )
        case q.Cloze():
            body = q.Cloze(tuple(shuffled(blank, chance) for blank in body.blanks))
        case q.Parts():
            body = q.Parts(tuple(shuffled(part, chance) for part in body.parts))
        case q.Numeric() | q.Short() | q.Open():
            return question
        case _:
            assert_never(body)
    return replace(question, body=body)


def _moved(rows: Sequence[T], shuffle: bool, chance: Chance) -> tuple[T, ...]:
    return tuple(chance.shuffled(rows) if shuffle else rows)


def _shown(body: q.Choice, chance: Chance) -> Sequence[q.Option]:
    if body.show is None:
        return body.options
    spare = [i for i, option in enumerate(body.options) if not (option.right or option.pin)]
    dropped = chance.shuffled(spare)[: len(body.options) - body.show]
    return [option for index, option in enumerate(body.options) if index not in dropped]


def _moved_options(
    options: Sequence[q.Option], shuffle: bool, chance: Chance
) -> tuple[q.Option, ...]:
    loose = iter(_moved([option for option in options if not option.pin], shuffle, chance))
    return tuple(option if option.pin else next(loose) for option in options)
