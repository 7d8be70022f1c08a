"""The blueprint of an exam that is printed again."""

from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import cast

from qbank.assemble import manifest as m
from qbank.assemble.pairing import has_moved
from qbank.assemble.record import headings_of
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Numbering, Quiz, Section
from qbank.model.filters import Filter
from qbank.model.findings import QbankError
from qbank.model.text import NO_TEXT, Text
from qbank.read.bank import read_markdown
from qbank.read.layout import BLUEPRINT_FOLDER

_USUAL = {"answers": "paper", "cover": "heading", "appendix": "", "quiz": {}}
"""What older manifests leave unsaid."""


def blueprint_of(old: m.Headings, bank: Bank) -> tuple[Blueprint, list[str]]:
    """Today's, so that its typos can be mended too, if it still describes these papers."""
    today = bank.blueprints.get(old["name"]) if old["in_bank"] else None
    if today and has_same_sections(old, headings_of(today, bank)):
        # Scripts and marks go by the printed labels, so those never change.
        kept = replace(today, numbering=_numbering(old))
        was, notes = {**_USUAL, "numbering": kept.numbering, **old}, []
        if changed := [key for key, now in headings_of(kept, bank).items() if now != was[key]]:
            note = f"the blueprint {old['name']} has changed since the draw; taken as it is now: "
            notes.append(note + ", ".join(changed))
        if (today.numbering == "continuous") != (kept.numbering == "continuous"):
            notes.append("the numbering stays as it was drawn; to change it, draw the exam again")
        return kept, notes
    state = "has other sections now" if today else "is gone"
    note = f"the blueprint {old['name']} {state}; headings are as the manifest records them"
    return _recorded_blueprint(old, bank), [note] if old["in_bank"] else []


def _numbering(old: m.Headings) -> Numbering:
    return cast(Numbering, old.get("numbering", "lettered"))


def has_same_sections(old: m.Headings, new: m.Headings) -> bool:
    if old["sectioned"] != new["sectioned"]:
        return False
    if _worths(old) != _worths(new):
        return False
    was, now = ([f"{s['title']}\n{s['text']}" for s in side["sections"]] for side in (old, new))
    return not has_moved(was, now)


def _worths(headings: m.Headings) -> list[object]:
    return [(s["points"], s.get("choose"), s.get("bonus")) for s in headings["sections"]]


def _recorded_blueprint(old: m.Headings, bank: Bank) -> Blueprint:
    def text(typed: str) -> Text:
        near = bank.root / BLUEPRINT_FOLDER / f"{old['name']}.yaml"
        return read_markdown(typed, bank, near) if typed else NO_TEXT

    return Blueprint(
        name=old["name"],
        sections=tuple(
            Section(
                points=Fraction(s["points"]),
                pool=Filter(),
                title=text(s["title"]),
                text=text(s["text"]),
                choose=s.get("choose"),
                bonus=s.get("bonus", False),
            )
            for s in old["sections"]
        ),
        sectioned=old["sectioned"],
        title=text(old["title"]),
        date=old["date"],
        duration=old["duration"],
        instructions=text(old["instructions"]),
        grades=tuple((grade, Fraction(lowest)) for grade, lowest in old["grades"].items()),
        numbering=_numbering(old),
        answers="booklet" if old.get("answers") == "booklet" else "paper",
        cover="page" if old.get("cover") == "page" else "heading",
        appendix=text(old.get("appendix", "")),
        quiz=_recorded_quiz(old.get("quiz", {})),
    )


def _recorded_quiz(old: dict[str, str]) -> Quiz:
    try:
        return Quiz(
            minutes=Fraction(old["minutes"]) if "minutes" in old else None,
            attempts=int(old["attempts"]) if "attempts" in old else None,
            opens=datetime.fromisoformat(old["opens"]) if "opens" in old else None,
            closes=datetime.fromisoformat(old["closes"]) if "closes" in old else None,
            pass_mark=Fraction(old["pass_mark"]) if "pass_mark" in old else None,
        )
    except (ValueError, ZeroDivisionError):
        raise QbankError(
            "the manifest's quiz settings are damaged; restore it from a copy"
        ) from None
