"""Random choices that repeat on every machine and in every version of Python."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A stream of choices named by its seeds, such as `Rng(seed, variant, question.id)`.

    Python promises a stable sequence for `random()` alone, so all else is built on that.
    """

    def __init__(self, *seeds: str | int) -> None:
        self.random = Random("\0".join(map(str, seeds))).random

    def below(self, bound: int) -> int:
        return int(self.random() * bound)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        return self.shuffled(items)[:count]
