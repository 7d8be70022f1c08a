"""Questions that ask the same thing, found without comparing all pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import assert_never

from qbank.linter.rule import Hit, Node, rule
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.text import Figure, Text

_ALIKE = 0.85
_KEYS_PER_QUESTION, _RIVALS_PER_KEY = 4, 5
_STOCK_USES = 3
_SHORT_ANSWER = 20
_WHOLE_TASK = 4
_MERE_STEM = 12
"""Fewer words than this before a set of statements are only an instruction."""
_FACT = re.compile(
    r"\$+[^$]*\$+|`+[^`]*`+|\\[(\[](?s:.{0,2000}?)\\[)\]]|\]\([^()]*\)|-?\d[\d.,]*(?<=\d)"
)
_WORD = re.compile(r"\w+|[^\w\s.,;:?!*\"'’()-]")
_NEGATION = re.compile(
    "not?|never|except|false|incorrect|cannot|t|nicht|keine?|falsch|pas|faux|ikke"
)
_YES_OR_NO = re.compile("yes|no|true|false|ja|nein?|wahr|falsch|oui|non|vrai|faux|sí")


def _answers(question: q.Question) -> list[Text | str]:
    """What is right, in an order that does not depend on how the file lists it."""
    body = question.body
    match body:
        case q.Choice() | q.Multi():
            options = sorted(body.options, key=lambda option: option.text.source)
            return [option.text for option in options if option.right]
        case q.TrueFalse():
            rows = sorted(body.statements, key=lambda row: (row.true, row.text.source))
            return [str(sum(row.true for row in rows)), *(row.text for row in rows)]
        case q.Numeric() | q.Short():
            first = body.answers[0]
            return [first.span.text if "<<" in first.span.text else first.text]
        case q.Matching():
            pairs = sorted(body.pairs, key=lambda pair: pair.left.source)
            return [text for pair in pairs for text in (pair.left, body.rights[pair.right])]
        case q.Ordering():
            return list(body.items)
        case q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)


class _Wording:
    """One top-level question as what it asks and what it answers."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.question = question = node.question
        family = list(question.walk())
        self.stem = " ".join(self._typed(inner.text) for inner in family)
        self.answer = " ".join(self._typed(text) for inner in family for text in _answers(inner))

    def _typed(self, text: Text | str) -> str:
        if isinstance(text, str):
            return text
        # Copies of a question with `vars` differ in their sample numbers, but not in the file.
        return text.span.text if self.question.randomizer else text.source

    def block(self) -> tuple[str, ...]:
        """Questions with other numbers, formulas, code or figures are other questions."""
        facts = _FACT.findall(f"{self.stem} {self.answer}")
        texts = (t for part in self.question.walk() for t in part.texts() if "](#" in t.source)
        facts += (node.typed for text in texts for node in text.walk() if isinstance(node, Figure))
        return (self.question.type, *sorted("".join(fact.split()) for fact in facts))

    @cached_property
    def stem_words(self) -> list[str]:
        return _WORD.findall(self.stem.casefold())

    @cached_property
    def answer_words(self) -> list[str]:
        return _WORD.findall(self.answer.casefold())

    @cached_property
    def solution_words(self) -> list[str]:
        texts = (t for p in self.question.walk() for t in (p.solution, *(r.text for r in p.rubric)))
        return _WORD.findall(" ".join(map(self._typed, texts)).casefold())

    def word_pairs(self) -> set[str]:
        return set(map(" ".join, pairwise(["", *self.stem_words, *self.answer_words])))


def _candidates(block: list[_Wording]) -> Iterator[tuple[_Wording, list[_Wording]]]:
    """Each entry with a bounded number of earlier ones, which share its rarest word pairs."""
    pairs = [entry.word_pairs() for entry in block]
    uses = Counter(chain.from_iterable(pairs))
    holders: dict[str, list[_Wording]] = defaultdict(list)
    for entry, own in zip(block, pairs, strict=True):
        shared = sorted((count, pair) for pair in own if (count := uses[pair]) > 1)
        if 2 * len(shared) < len(own) - 2:
            continue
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


def _same_question(one: _Wording, other: _Wording, is_stock: bool) -> bool:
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


def _same_task(one: _Wording, other: _Wording) -> bool:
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
)
def near_duplicate(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Two questions of one type share 85% of their words, both in the text and in the right
    answer, so one exam could ask the same thing twice. For open questions, the same text is enough.

    Questions are left alone if they only share a stem, if they differ in a number, formula, piece
    of code, figure or negation, or if they already `conflict`.
    """
    entries = [_Wording(node) for node in nodes if node.is_top]
    answer_uses = Counter(entry.answer for entry in entries)
    blocks: dict[tuple[str, ...], list[_Wording]] = defaultdict(list)
    for entry in entries:
        blocks[entry.block()].append(entry)
    for block in blocks.values():
        for entry, rivals in _candidates(block) if len(block) > 1 else ():
            # An answer such as "yes" fits many questions, which may differ in a single word.
            is_stock = answer_uses[entry.answer] >= _STOCK_USES
            is_stock |= all(map(_YES_OR_NO.fullmatch, entry.answer_words))
            twin = next((r.question for r in rivals if _same_question(entry, r, is_stock)), None)
            if twin:
                place = f"{twin.span.path.relative_to(bank.root).as_posix()}:{twin.span.line}"
                yield entry.node.hit(
                    entry.question.span.find(entry.question.id),
                    f"this is nearly the same question as {twin.id} ({place})",
                    f"remove one, or keep them apart with conflicts: {twin.id}",
                )
