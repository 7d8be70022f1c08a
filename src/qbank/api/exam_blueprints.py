"""The blueprint that a command means."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import cast

from qbank.api.filters import Filters, filter_of, filtered, names_of
from qbank.assemble.headings import blueprint_of, has_same_sections
from qbank.assemble.manifest import Manifest, Request
from qbank.assemble.record import headings_of
from qbank.formula.macros import Macros
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.findings import QbankError, UsageError, suggest
from qbank.model.numbers import counted
from qbank.model.source import NOWHERE
from qbank.read.bank import load_blueprint
from qbank.read.values import Values

_FROM_POINTS = "exam"


def asked_blueprint(
    bank: Bank, origin: Path | None, points: str | float | Fraction | None, filters: Filters
) -> tuple[Blueprint, Request]:
    """With what `drawn_blueprint` needs to find it again."""
    blueprint, wanted = _blueprint(bank, origin, points), filter_of(filters)
    filtered((*bank.questions, *bank.drafts), wanted)
    request: Request = {"filters": names_of(filters)}
    if points is None and blueprint is not bank.blueprints.get(blueprint.name):
        path = str(blueprint.span.path)
        with suppress(ValueError):  # On Windows, no path leads to another drive.
            path = os.path.relpath(path, bank.root)
        request["blueprint"] = Path(path).as_posix()
    return _narrowed(blueprint, wanted), request


def drawn_blueprint(manifest: Manifest, bank: Bank, notes: list[str]) -> Blueprint:
    """Today's rules for an exam that has been drawn."""
    old, request = manifest["blueprint"], manifest.get("request", {})
    if old["in_bank"]:
        today = bank.blueprints.get(old["name"])
    elif "blueprint" in request:
        path = bank.root / request["blueprint"]
        today = load_blueprint(path, bank) if path.is_file() else None
    elif old["name"] == _FROM_POINTS and not old["sectioned"]:
        today = blueprint_of(old, bank)[0]
    else:
        today = None
    if not today or not has_same_sections(old, headings_of(today, bank)):
        state = "has other sections now" if today else "can't be found"
        raise QbankError(
            f"the blueprint {request.get('blueprint', old['name'])} {state}, so the rules of this "
            "exam are unknown. Put it back as it was, or draw a new exam"
        )
    if "filters" not in request:
        notes.append("If the exam was drawn with filters or --avoid, its manifest does not say so.")
    return _narrowed(today, filter_of(cast(Filters, request.get("filters", {}))))


def _budget(typed: str) -> Fraction:
    values = Values(Macros({}))
    points = values.parse_number(typed, NOWHERE, "--points")
    if points is None:
        raise UsageError(f"{values.findings[0].message}; {values.findings[0].help}")
    if points <= 0:
        raise UsageError("--points must be above 0")
    return points


def _blueprint(bank: Bank, origin: Path | None, points: str | float | Fraction | None) -> Blueprint:
    known = bank.blueprints
    if points is not None:
        return Blueprint(_FROM_POINTS, (Section(_budget(str(points)), Filter()),), sectioned=False)
    if origin is None:
        if len(known) == 1:
            return next(iter(known.values()))
        choice = f"name one of {', '.join(known)}" if known else "write one in exams/"
        raise UsageError(
            f"the bank has {counted(len(known), 'blueprint')}: {choice}, or give --points N"
        )
    if origin.is_file():
        same = (plan for plan in known.values() if plan.span.path.samefile(origin))
        return next(same, None) or load_blueprint(origin, bank)
    name = re.sub(r"^exams/|\.ya?ml$", "", origin.as_posix())
    if name not in known:
        # Suggesting the blueprint would turn a reprint into a new draw.
        if (built := Path("exports", origin)).is_dir():
            raise QbankError(f"{origin} is not a blueprint. To print it again, name {built}")
        raise QbankError(f"{origin} is neither a file nor a blueprint; {suggest(name, known)}")
    return known[name]


def _narrowed(blueprint: Blueprint, wanted: Filter) -> Blueprint:
    """The caller's filters apply to every section, beside its own."""
    if not wanted:
        return blueprint

    def both(own: Filter) -> Filter:
        return Filter(own.conditions + wanted.conditions, own.excluded + wanted.excluded)

    included = {name for plan in blueprint.sections for name in plan.include}
    for name in sorted(included):
        if any(
            c.accepts(name)
            for other in wanted.excluded
            for c in other.conditions
            if c.facet == "id"
        ):
            raise UsageError(f"the blueprint includes {name}, so --not-id can't leave it out")
    sections = tuple(replace(plan, pool=both(plan.pool)) for plan in blueprint.sections)
    return replace(blueprint, sections=sections)
