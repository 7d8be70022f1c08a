"""Questions that ask the same thing, found without comparing all pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise

from qbank.linter.rule import Hit, Node, rule
from qbank.linter.summary import wording_of
from qbank.model.bank import Bank

_ALIKE = 0.85
_KEYS_PER_QUESTION, _RIVALS_PER_KEY = 4, 5
_STOCK_USES = 3
_SHORT_ANSWER = 20
_WHOLE_TASK = 4
_MERE_STEM = 12
"""Fewer words than this before a set of statements are only an instruction."""
_WORD = re.compile(r"\w+|[^\w\s.,;:?!*\"'’()-]")
_NEGATION = re.compile(
    "not?|never|except|false|incorrect|cannot|t|nicht|keine?|falsch|pas|faux|ikke"
)
_YES_OR_NO = re.compile("yes|no|true|false|ja|nein?|wahr|falsch|oui|non|vrai|faux|sí")


class _Entry:
    """One top-level question as what it asks and what it answers."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.question = node.question
        self.wording = wording_of(node.question)

    @cached_property
    def stem_words(self) -> list[str]:
        return _WORD.findall(self.wording.stem.casefold())

    @cached_property
    def answer_words(self) -> list[str]:
        return _WORD.findall(self.wording.answer.casefold())

    @cached_property
    def solution_words(self) -> list[str]:
        return _WORD.findall(self.wording.solution.casefold())

    def word_pairs(self) -> set[str]:
        return set(map(" ".join, pairwise(["", *self.stem_words, *self.answer_words])))


def _candidates(block: list[_Entry]) -> Iterator[tuple[_Entry, list[_Entry]]]:
    """Each entry with a bounded number of earlier ones, which share its rarest word pairs."""
    pairs = [entry.word_pairs() for entry in block]
    uses = Counter(chain.from_iterable(pairs))
    holders: dict[str, list[_Entry]] = defaultdict(list)
    for entry, own in zip(block, pairs, strict=True):
        shared = [(count, pair) for pair in own if (count := uses[pair]) > 1]
        if 2 * len(shared) < len(own) - 2:
            continue
        shared.sort()
        keys = [pair for _, pair in shared[:_KEYS_PER_QUESTION]] + [" ".join(sorted(own))]
        rivals = (rival for key in reversed(keys) for rival in holders[key][-_RIVALS_PER_KEY:])
        yield entry, list(dict.fromkeys(rivals))
        for key in keys:
            holders[key].append(entry)


def _alike(one: list[str], other: list[str]) -> bool:
    if one == other:
        return True
    first, second = set(one), set(other)
    if 2 * len(first & second) < 0.75 * (len(first) + len(second)):
        return False
    if any(map(_NEGATION.fullmatch, first ^ second)):
        return False
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(one, other) >= _ALIKE


def _same_question(one: _Entry, other: _Entry, is_stock: bool) -> bool:
    first, second = one.question, other.question
    if first.id in second.conflicts or second.id in first.conflicts:
        return False
    if not one.answer_words and not other.answer_words:
        return _same_task(one, other)
    if not _alike(one.answer_words, other.answer_words):
        return False
    # One word for another can turn a short answer into its opposite.
    is_turned = len(one.answer_words) <= _SHORT_ANSWER and not _only_adds(
        one.answer_words, other.answer_words
    )
    if first.type == "truefalse" and max(len(one.stem_words), len(other.stem_words)) < _MERE_STEM:
        return not is_turned
    if (is_stock or is_turned) and not _only_adds(one.stem_words, other.stem_words):
        return False
    return _alike(one.stem_words, other.stem_words)


def _same_task(one: _Entry, other: _Entry) -> bool:
    """An open question is all in its text, unless that is reworded: then the solution decides."""
    if one.stem_words == other.stem_words and len(one.stem_words) >= _WHOLE_TASK:
        return True
    return _alike(one.stem_words, other.stem_words) and _alike(
        one.solution_words, other.solution_words
    )


def _only_adds(one: list[str], other: list[str]) -> bool:
    return set(one) <= set(other) or set(other) <= set(one)


@rule(
    "near-duplicate",
    example="""
    - id: atp-site
      type: short
      text: Which organelle makes most of the ATP in an animal cell?
      answer: mitochondrion
    - id: atp-organelle
      type: short
      text: Which organelle produces most of the ATP in an animal cell?
      answer: mitochondrion
    """,
    fixed="""
    - id: atp-site
      type: short
      text: Which organelle makes most of the ATP in an animal cell?
      answer: mitochondrion
    - id: atp-organelle
      type: short
      text: Which organelle produces most of the ATP in an animal cell?
      answer: mitochondrion
      conflicts: atp-site
    """,
    across_files=True,
)
def near_duplicate(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Two questions of one type share 85% of their words, both in the text and in the right
    answer, so one exam could ask the same thing twice. For open questions, the same text is enough.

    Questions are left alone if they only share a stem, if they differ in a number, formula, piece
    of code, figure or negation, or if they already `conflict`.
    """
    entries = [_Entry(node) for node in nodes if node.is_top]
    answer_uses = Counter(entry.wording.answer for entry in entries)
    blocks: dict[tuple[str, str], list[_Entry]] = defaultdict(list)
    for entry in entries:
        # Questions with other numbers, formulas, code or figures are other questions.
        blocks[entry.question.type, entry.wording.facts].append(entry)
    for block in blocks.values():
        for entry, rivals in _candidates(block) if len(block) > 1 else ():
            # An answer such as "yes" fits many questions, which may differ in a single word.
            is_stock = answer_uses[entry.wording.answer] >= _STOCK_USES
            is_stock |= all(map(_YES_OR_NO.fullmatch, entry.answer_words))
            twin = next((r.question for r in rivals if _same_question(entry, r, is_stock)), None)
            if twin:
                place = f"{twin.span.path.relative_to(bank.root).as_posix()}:{twin.span.line}"
                yield entry.node.hit(
                    entry.question.span.find(entry.question.id),
                    f"this is nearly the same question as {twin.id} ({place})",
                    f"remove one, or keep them apart with conflicts: {twin.id}",
                )
