"""One student's copy of a question: its rows put in order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from qbank.model import questions as q
from qbank.model.rng import Rng

Orders = Sequence[Sequence[int]]
"""For each list in `q.rows`, the positions of the entries to print, in the order to print."""


def shuffled(question: q.Question, rng: Rng) -> q.Question:
    """With options, statements, sides and items in the order to print, at every depth."""
    if inner := question.children:
        # The blanks of a word bank share its one printed order.
        first = next((child for child in inner if child.takes_word), None)
        words = _random_orders(first, rng) if first else []
        return q.with_children(
            question,
            [
                replace(child, body=arranged(child.body, words))
                if child.takes_word
                else shuffled(child, rng)
                for child in inner
            ],
        )
    orders = _random_orders(question, rng)
    return replace(question, body=arranged(question.body, orders)) if orders else question


def arranged(body: q.Body, orders: Orders) -> q.Body:
    """The one place where rows move, and their key with them."""
    match body:
        case q.Choice():
            return replace(body, options=tuple(body.options[at] for at in orders[0]), show=None)
        case q.Multi():
            return replace(body, options=tuple(body.options[at] for at in orders[0]))
        case q.TrueFalse():
            return replace(body, statements=tuple(body.statements[at] for at in orders[0]))
        case q.Matching():
            rights, lefts = orders
            pairs = (body.pairs[at] for at in lefts)
            return replace(
                body,
                pairs=tuple(replace(pair, right=rights.index(pair.right)) for pair in pairs),
                rights=tuple(body.rights[at] for at in rights),
                right_ids=tuple(body.right_ids[at] for at in rights),
            )
        case q.Ordering():
            items = tuple(body.items[at] for at in orders[0])
            return replace(body, items=items, order=tuple(map(orders[0].index, body.order)))
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return body
        case _:
            assert_never(body)


def _random_orders(question: q.Question, rng: Rng) -> Orders:
    def moved(positions: Sequence[int]) -> Sequence[int]:
        return rng.shuffled(positions) if question.shuffle else positions

    body = question.body
    match body:
        case q.Choice() | q.Multi():
            shown = _shown(body, rng)
            loose = iter(moved([at for at in shown if not body.options[at].pin]))
            return [[at if body.options[at].pin else next(loose) for at in shown]]
        case q.TrueFalse():
            return [moved(range(len(body.statements)))]
        case q.Matching():
            return [rng.shuffled(range(len(body.rights))), moved(range(len(body.pairs)))]
        case q.Ordering():
            while (printed := tuple(rng.shuffled(body.order))) == body.order:
                pass
            return [printed]
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)


def _shown(body: q.Choice | q.Multi, rng: Rng) -> Sequence[int]:
    every = range(len(body.options))
    if isinstance(body, q.Multi) or body.show is None:
        return every
    spare = [at for at in every if not body.options[at].is_always_shown]
    dropped = rng.shuffled(spare)[: len(every) - body.show]
    return [at for at in every if at not in dropped]
