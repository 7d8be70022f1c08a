"""The papers of a manifest, from today's text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from qbank.assemble import manifest as m
from qbank.assemble.headings import blueprint_of
from qbank.assemble.key import key_text, scoring_rules
from qbank.assemble.record import Copy, Draw
from qbank.assemble.restore import Restorer
from qbank.model.bank import Bank
from qbank.model.fields import fields
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import some
from qbank.model.paper import Paper, lay_out
from qbank.model.questions import Question
from qbank.model.source import NOWHERE, Span

_CONTEXT = 8
"""The words shown on each side of a change."""

Swaps = Mapping[tuple[str, str], Copy]
"""What takes the place of a question, by its variant and id."""


@dataclass(frozen=True, kw_only=True)
class Replay:
    manifest: m.Manifest
    draw: Draw
    changed_keys: list[str]
    """A line for each row of the answer key that is no longer what it was."""
    notes: list[str]
    reworded: frozenset[str]
    """The ids of the questions that no longer read as they were printed."""

    @property
    def key_changes(self) -> str:
        return "\n  ".join(["the key has changed since the draw:", *self.changed_keys])

    def refuse_changed_keys(self, exam: Path) -> None:
        if self.changed_keys:
            raise QbankError(
                f"{self.key_changes}\nIf the new key is right, print again with "
                f"`qbank build-exam {exam}`, and accept it there with --force"
            )


def load_paper(manifest_path: Path, bank: Bank, variant: int) -> Paper:
    """One variant, counted from 1. Refused if its key has changed."""
    manifest = m.read_manifest(manifest_path)
    again = replay(manifest, bank, [m.variant_at(manifest, variant)])
    again.refuse_changed_keys(manifest_path)
    return again.draw.papers[0]


def replay(
    manifest: m.Manifest, bank: Bank, variants: Sequence[m.Variant] = (), swaps: Swaps | None = None
) -> Replay:
    """Raises QbankError, with a finding for each question that no longer fits its record."""
    variants = variants or manifest["variants"]
    finder = _Finder(manifest, bank, swaps or {})
    drawn = [
        [
            [finder.printed(variant["name"], entry) for entry in part["questions"]]
            for part in variant["sections"]
        ]
        for variant in variants
    ]
    if finder.faults:
        message = "this exam can't be printed again"
        if manifest["bank"] != bank.settings.id:
            message += f": it was drawn from the bank {manifest['bank']}"
        raise QbankError(message, finder.faults.values())
    blueprint, notes = blueprint_of(manifest["blueprint"], bank)
    words = bank.settings.words
    papers = [
        lay_out(variant["name"], blueprint, [list(filter(None, part)) for part in sections], words)
        for variant, sections in zip(variants, drawn, strict=True)
    ]
    papers = [replace(paper, answer_sheet=manifest.get("answer_sheet", False)) for paper in papers]
    changed = [line for pair in zip(variants, papers, strict=True) for line in _key_changes(*pair)]
    notes += dict.fromkeys(
        f"{restorer.question.id}: {_rewording(was.split(), now.split())}"
        for restorer in finder.restorers.values()
        for was, now in restorer.texts
        if was != now
    )
    if moved := dict.fromkeys(r.question.id for r in finder.restorers.values() if r.is_reordered):
        notes.append(
            f"The rows of {some(moved)} keep their printed order, which is not the file's. "
            "A letter or position typed in their text points to the wrong row; write [[@id]]."
        )
    draw = Draw(manifest["seed"], papers, finder.listed, request=manifest.get("request"))
    reworded = frozenset(
        r.question.id for r in finder.restorers.values() for was, now in r.texts if was != now
    )
    return Replay(
        manifest=manifest, draw=draw, changed_keys=changed, notes=notes, reworded=reworded
    )


def _rewording(was: list[str], now: list[str]) -> str:
    start = _spare_words(was, now)
    end = _spare_words(was[start:][::-1], now[start:][::-1])
    before, after = "… " if start else "", " …" if end else ""
    old, new = (" ".join(words[start : len(words) - end]) for words in (was, now))
    return f"“{before}{old}{after}” now reads “{before}{new}{after}”"


def _spare_words(was: list[str], now: list[str]) -> int:
    """How many of the first words are too far from any change to be shown."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(was, now, strict=False))
    return max(0, len(list(same)) - _CONTEXT)


def _key_changes(variant: m.Variant, paper: Paper) -> Iterator[str]:
    for entry, item in zip(m.drawn_questions(variant), paper.items, strict=True):
        if entry["id"].casefold() != item.question.id.casefold():
            continue  # It has been swapped.
        marked = fields(item)
        pairs = [(f.label, entry["keys"].get(f.label, "nothing"), key_text(f.key)) for f in marked]
        old, new = entry.get("scoring", {}), scoring_rules(marked)
        pairs += [
            (label, f"scoring {old.get(label, 'partial')}", f"scoring {new.get(label, 'partial')}")
            for label in old | new
        ]
        for label, was, now in pairs:
            if was != now:
                yield f"variant {paper.name}, {label} ({entry['id']}): {was} → {now}"


class _Finder:
    def __init__(self, manifest: m.Manifest, bank: Bank, swaps: Swaps) -> None:
        self.forms, self.swaps = manifest["forms"], swaps
        self.today = {
            question.id.casefold(): question for question in (*bank.drafts, *bank.questions)
        }
        self.restorers: dict[object, Restorer] = {}
        self.listed: dict[Question, Question] = {}
        self.faults: dict[str, Finding] = {}

    def printed(self, variant: str, entry: m.DrawnQuestion) -> Question | None:
        """None once a fault has been noted, so that one run reports them all."""
        if new := self.swaps.get((variant, entry["id"])):
            self.listed[new.printed] = new.listed
            return new.printed
        if entry["id"] in self.faults:
            return None
        key = (entry["form"], *entry["numbers"].items())
        try:
            if key not in self.restorers:
                self.restorers[key] = Restorer(self._listed(entry), self.forms[entry["form"]])
            question = self.restorers[key].restored(entry["orders"])
        except QbankError as error:
            fallback = Finding("replay-changed", error.message, NOWHERE)
            self.faults[entry["id"]] = replace((*error.findings, fallback)[0], id=entry["id"])
            return None
        self.listed[question] = self.restorers[key].question
        return question

    def _listed(self, entry: m.DrawnQuestion) -> Question:
        question = self.today.get(entry["id"].casefold())
        if question is None:
            _refuse("it is no longer in the bank", NOWHERE, "put it back, under this id")
        if question.draft:
            _refuse("it has become a draft", question.span, "remove its `draft`")
        if question.randomizer:
            question = question.randomizer.replay(entry["numbers"])
        if lost := sorted(entry["numbers"].keys() - dict(question.numbers)):
            _refuse(f"it no longer draws {', '.join(lost)}", question.span, "put its `vars` back")
        return question


def _refuse(message: str, span: Span, help: str) -> NoReturn:
    raise QbankError(findings=[Finding("replay-changed", message, span, help)])
