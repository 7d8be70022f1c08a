"""What to act on. Each rule asks for enough students that chance is an unlikely cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

from qbank.grade.analysis import Answer, Item
from qbank.model.results import Flaw

FOR_DISCRIMINATION = 30
"""With fewer students, a good question too often seems to be a bad one."""
_FOR_KEY = 10
_FOR_WEAK = 100
_WEAK = 0.2
_HARD = 0.1
_NEARLY_ALL = 0.75
_FREQUENT, _LEAST_REPEATS = 0.08, 3


@dataclass(frozen=True, kw_only=True)
class Advice:
    item: Item
    flaw: Flaw | None
    message: str

    def __str__(self) -> str:
        return f"{self.item.piece.name}: {self.message}"


def advise(items: Sequence[Item]) -> list[Advice]:
    """The most urgent first."""
    counting = [item for item in items if item.n and not item.is_void]
    keys = [advice for item in counting for advice in _doubtful_key(item)]
    # A wrong key explains whatever else is odd about its question.
    doubted = {advice.item.piece.question for advice in keys}
    others = [item for item in counting if item.piece.question not in doubted]
    return [
        *keys,
        *(advice for item in counting for advice in _frequent(item)),
        *(advice for item in others if not item.piece.is_row for advice in _figures(item)),
    ]


def described(item: Item, answer: Answer) -> str:
    texts = (item.offers[id][0] if id in item.offers else id for id in answer.offers)
    return ", ".join(f"“{_short(text)}”" for text in (texts if answer.offers else [answer.text]))


def _short(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"


def _rival(answers: Sequence[Answer | None]) -> tuple[Answer | None, int, int]:
    """The most common wrong answer, how many gave it, and how many were right."""
    counts = Counter(filter(None, answers))
    wrong = (pair for pair in counts.most_common() if not pair[0].is_right)
    rival, count = next(wrong, (None, 0))
    return rival, count, sum(n for answer, n in counts.items() if answer.is_right)


def _doubtful_key(item: Item) -> Iterator[Advice]:
    if item.n < _FOR_KEY or not item.answers:
        return
    rival, count, right = _rival(item.answers)
    who, size = "students", item.n
    is_clear = count >= _NEARLY_ALL * size and count - right > 2.5 * sqrt(count + right)
    if item.n >= FOR_DISCRIMINATION:
        best = item.best_third()
        (rival, count, right), who, size = _rival(best), "best students", len(best)
        interval = item.interval
        is_negative = interval is not None and interval[1] < 0
        is_clear = count - right > (0 if is_negative else 2 * sqrt(count + right))
        is_clear &= count >= size / 3
    if rival and is_clear:
        other = "chose another option" if rival.offers else "gave another answer"
        message = (
            f"the {who} {other}: check this key. Of {size}, {count} answered "
            f"{described(item, rival)} and {right} as the key does."
        )
        yield Advice(item=item, flaw="key", message=message)


def _frequent(item: Item) -> Iterator[Advice]:
    counts = Counter(answer for answer in item.answers if answer and not answer.is_foreseen)
    least = max(_LEAST_REPEATS, _FREQUENT * item.n)
    if often := [f"{described(item, a)} ({n})" for a, n in counts.most_common(3) if n >= least]:
        message = f"frequent wrong answers, which may deserve credit: {', '.join(often)}"
        yield Advice(item=item, flaw=None, message=f"{message}, of {item.n} students.")


def _figures(item: Item) -> Iterator[Advice]:
    if item.n < FOR_DISCRIMINATION:
        return
    r, (low, high) = item.discrimination, item.interval or (0, 1)
    figures = f"(r = {r or 0:.2f}, from {low:.2f} to {high:.2f}; {item.n} students)"
    if high < 0:
        message = f"weaker students did better than strong ones {figures}; check key and wording."
        yield Advice(item=item, flaw="negative", message=message)
    elif (facility := item.facility or 0) < _HARD:
        message = f"{item.n} students earned {facility:.0%} of its points; check key and wording."
        yield Advice(item=item, flaw="hard", message=message)
    # A question that nearly everyone can answer has little to discriminate with.
    elif item.n >= _FOR_WEAK and r is not None and r < _WEAK and facility < 1 - _HARD:
        message = f"it hardly tells strong students from weak ones {figures}."
        yield Advice(item=item, flaw="weak", message=message)
