"""Scripts that seem to have been entered under the wrong variant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import log, nan, sqrt
from typing import assert_never

from qbank.grade.notices import Notice
from qbank.grade.responses import VARIANT, Script
from qbank.grade.scheme import Scheme
from qbank.model import questions as q
from qbank.model.fields import ByHand, Key, Order, Pick, Ticks
from qbank.model.responses import Unreadable, read_number, split_unit
from qbank.model.words import Words

_SEPARATORS = re.compile(r"[\s,;+/&>.()]")
_LEAST_SHARE = 0.4


class Keys:
    """An index of right responses. It is rougher than marking, but serves all variants at once."""

    def __init__(self, schemes: Sequence[Scheme]) -> None:
        self._count = len(schemes)
        self._decimal_mark = schemes[0].paper.words.language.decimal_mark
        self._texts: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._sets: dict[tuple[str, frozenset[str]], set[str]] = defaultdict(set)
        self._numbers: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
        self._seen: dict[tuple[str, str], set[str]] = {}
        self._closed: set[str] = set()
        for scheme in schemes if self._count > 1 else ():
            for field in scheme.fields:
                self._add(field.label, field.key, scheme.paper.name, scheme.paper.words)

    def _add(self, label: str, key: Key, variant: str, words: Words) -> None:
        texts = []
        match key:
            case Pick(offers, right):
                name = offers[right].label
                names = (name, words[name.lower()]) if key.is_statement else (name,)
                texts = [*names, *(name[0] for name in names if key.is_statement)]
            case Ticks(offers):
                letters = "".join(offers[at].label for at in key.right)
                self._sets[label, frozenset(letters.lower())].add(variant)
            case Order(offers, order):
                texts = ["".join(offers[at].label for at in order)]
            case q.Numeric(answers):
                self._numbers[label].append(
                    (float(answers[0].low), float(answers[0].high), variant)
                )
            case q.Short(answers):
                texts = [answer.text for answer in answers if answer.credit == 1]
            case ByHand():
                return
            case _:
                assert_never(key)
        self._closed.add(label)
        for text in texts:
            self._texts[label, _bare(text)].add(variant)

    def _right_in(self, entry: tuple[str, str]) -> set[str]:
        if entry not in self._seen:
            label, bare = entry[0], _bare(entry[1])
            found = self._texts.get((label, bare), set())
            found = found | self._sets.get((label, frozenset(bare)), set())
            if ranges := self._numbers.get(label):
                number = _number(entry[1], self._decimal_mark)
                found.update(variant for low, high, variant in ranges if low <= number <= high)
            self._seen[entry] = found
        return self._seen[entry]

    def _best(self, script: Script, own: str | None) -> tuple[str, int, int] | None:
        """Another variant, its right responses and those of `own`, if guessing can't explain it."""
        entries = [entry for entry in script.entries.items() if entry[0] in self._closed]
        right = Counter(chain.from_iterable(map(self._right_in, entries)))
        if not right:
            return None
        (best, most), *others = sorted(right.items(), key=lambda pair: (-pair[1], pair[0]))
        had = right[own] if own else others[0][1] if others else 0
        # For a student who only guesses, the lead varies by about 0.6 of this root.
        enough = (1.5 + 0.1 * log(self._count - 1)) * sqrt(len(entries))
        is_clear = most - had >= enough and most >= _LEAST_SHARE * len(entries)
        return (best, most, had) if is_clear else None

    def likely_variant(self, script: Script) -> str | None:
        best = self._best(script, None)
        return best[0] if best else None

    def check(self, script: Script, scheme: Scheme) -> Iterator[Notice]:
        if best := self._best(script, scheme.paper.name):
            other, most, had = best
            message = (
                f"{most} responses are right under the key of variant {other}, and {had} under "
                f"that of {scheme.paper.name}; check the variant on the script"
            )
            yield Notice(
                kind="check", place=script.place(VARIANT), student=script.id, message=message
            )


@lru_cache(maxsize=2**16)
def _number(typed: str, decimal_mark: str) -> float:
    try:
        return float(read_number(split_unit(typed)[0], decimal_mark))
    except (Unreadable, OverflowError):
        return nan


def _bare(text: str) -> str:
    return _SEPARATORS.sub("", text.lower())
