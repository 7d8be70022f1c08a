"""A choice of questions that a paper states only in words: "Answer any two questions."."""

import re

from qbank.importers.entry import Paper, Section
from qbank.importers.markup.texts import words_of

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"({'|'.join(_COUNTS)}|[1-9][0-9]?)"
_CHOICE = re.compile(
    rf"\b(?:answer|attempt|do|solve|choose|best)\s+(?:(?:any|only|exactly|just)\s+)?{_COUNT}\s+"
    rf"(?:(?:out\s+)?of\s+(?:(?:the|these|following)\s+)*(?:{_COUNT}\s+)?)?(?:question|problem)s?\b"
    r"(?P<limit>\s+(?:from|in|of|on)\b)?",
    re.IGNORECASE,
)


def stated_choice(paper: Paper, section: Section, notes: list[str]) -> int | None:
    """How many of the section's questions count. A choice that is not beyond doubt gets a note."""
    own = _CHOICE.search(words_of(f"{section.title} {section.text}"))
    found = own or _CHOICE.search(words_of(paper.instructions))
    if not found:
        return None
    chosen, entries = _count(found[1]), section.entries
    if (
        (own or (len(paper.sections) == 1 and not found["limit"]))
        and section.drawn is None
        and chosen < len(entries) == (_count(found[2]) if found[2] else len(entries))
        and not any(entry.flaws or entry.left_out for entry in entries)
        and len({entry.points for entry in entries}) == 1
    ):
        return chosen
    notes.append(
        f"{paper.path}: it says '{found[0]}', but the blueprint counts every question; "
        "put those to choose from in a section with `choose`"
    )
    return None


def _count(typed: str) -> int:
    return int(typed) if typed.isdigit() else _COUNTS.index(typed.lower()) + 1
