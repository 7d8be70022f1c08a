"""What became of each question, and how an import tells it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from qbank.importers.entry import Entry
from qbank.model.numbers import counted, some

_MOST_NAMED = 5
_PARTICULARS = re.compile(
    r"(?<!\w)'.*'(?!\w)|\(.*\)|(?<=the image ).*(?= is )|[^\s;]*[0-9\\][^\s;]*"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportedQuestion:
    id: str
    outcome: Literal["ready", "draft", "left out"]
    reasons: tuple[str, ...]
    """Why it is not ready."""
    notes: tuple[str, ...]
    source: Path
    path: Path
    """The source, or the file that it includes."""
    line: int
    count: int
    """How many questions of the source it joins."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Imported:
    questions: tuple[ImportedQuestion, ...]
    notes: tuple[str, ...]
    """Losses that belong to no single question."""
    folder: Path
    files: tuple[str, ...]
    """What was written, from `folder`."""
    is_new_bank: bool
    has_tikz: bool


def outcome(entry: Entry) -> ImportedQuestion:
    return ImportedQuestion(
        id=(entry.left_out and entry.name) or entry.id,
        outcome="left out" if entry.left_out else "draft" if entry.flaws else "ready",
        reasons=(entry.left_out,) if entry.left_out else tuple(entry.flaws),
        notes=() if entry.left_out else tuple(entry.notes),
        source=entry.path,
        path=entry.included or entry.path,
        line=entry.line,
        count=entry.count,
    )


def losses(result: Imported, shown: Callable[[Path], str]) -> Iterator[str]:
    """Grouped by cause, with the largest group first."""
    causes: dict[tuple[str, str], list[ImportedQuestion]] = {}
    noted: dict[str, list[str]] = {}
    for question in result.questions:
        if question.reasons:
            cause = _PARTICULARS.sub("…", question.reasons[0][:300]).partition(";")[0]
            causes.setdefault((question.outcome, cause), []).append(question)
        for message in question.notes:
            noted.setdefault(message, []).append(question.id)
    for (fate, cause), group in sorted(causes.items(), key=lambda item: -len(item[1])):
        is_draft = fate == "draft"
        yield f"{counted(len(group), fate) if is_draft else f'{len(group)} {fate}'}: {cause}"
        # A draft also carries its reason in the bank.
        listed = group[:_MOST_NAMED] if is_draft else group
        for one in listed:
            more = f" (and {len(one.reasons) - 1} more)" if one.reasons[1:] else ""
            name = f"{fate} {one.id}".strip()
            yield f"  {shown(one.path)}:{one.line}: {name}: {one.reasons[0]}{more}"
        if rest := group[len(listed) :]:
            yield f"  and {some((one.id for one in rest), _MOST_NAMED)}"
    for message, ids in sorted(noted.items(), key=lambda item: -len(item[1])):
        yield f"note: {message}: {some(ids, _MOST_NAMED)}"
    yield from (f"note: {message}" for message in result.notes)


def account(questions: Sequence[ImportedQuestion]) -> str:
    fates: Counter[str] = Counter()
    for question in questions:
        fates[question.outcome] += question.count
    joined = f" (parts joined again: {len(questions)} in the bank)"
    return (
        f"{counted(fates.total(), 'question')}: {fates['ready']} ready, "
        f"{counted(fates['draft'], 'draft')}, {fates['left out']} left out"
        f"{joined if fates.total() > len(questions) else ''}"
    )
