"""The ways to type a short answer, for platforms that compare it with a list."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from math import prod

from qbank.model.responses import LOOK_ALIKES, comparable

MOST_SPELLINGS = 100
"""Of one answer. Each is a row in the platform's editor."""


def spellings(text: str) -> Iterator[str]:
    """With each look-alike character, which platforms tell apart and qbank does not.

    Where that makes too many, spaces stay plain; then a student keeps to one form of each sign;
    then the rarest forms are left out.
    """
    plain = comparable(text, match_case=True)
    each = {at: at for at, sign in enumerate(plain) if sign in LOOK_ALIKES}
    signs = {at: at for at in each if plain[at] != " "}
    # Opening and closing quotation marks take turns.
    kinds = {at: (plain[at], plain[at] == '"' and plain.count('"', 0, at) % 2) for at in signs}
    slots: Mapping[int, Hashable]
    for slots in (each, signs, kinds):
        forms: dict[Hashable, str] = {
            slot: plain[at] + LOOK_ALIKES[plain[at]] for at, slot in slots.items()
        }
        if prod(map(len, forms.values())) <= MOST_SPELLINGS:
            break
    picks = sorted(product(*(range(len(own)) for own in forms.values())), key=sum)
    for pick in picks[:MOST_SPELLINGS]:
        chosen = {slot: forms[slot][rank] for slot, rank in zip(forms, pick, strict=True)}
        yield "".join(chosen[slots[at]] if at in slots else sign for at, sign in enumerate(plain))
