"""Options and steps that several commands share."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from qbank.model.filters import FACETS, Condition, Filter
from qbank.model.findings import QbankError

if TYPE_CHECKING:
    from qbank.model.bank import Bank
    from qbank.model.questions import Question

EXPORTS = Path("exports")
_EXCLUDABLE = ("type", "topic", "tag")

BankOption = Annotated[
    Path | None,
    typer.Option(
        "--bank", metavar="DIR", help="The bank. Default: the nearest qbank.yaml, else ./bank."
    ),
]


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the filter options; its keyword parameter `wanted` receives the Filter."""
    helps = {facet: f"Only questions with this {facet}." for facet in FACETS}
    helps |= {f"not_{facet}": f"Leave out this {facet}." for facet in _EXCLUDABLE}

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: values for name in helps if (values := arguments.pop(name))}
        kept = [Condition(facet, given[facet]) for facet in FACETS if facet in given]
        excluded = [
            Filter((Condition(facet, given[f"not_{facet}"]),))
            for facet in _EXCLUDABLE
            if f"not_{facet}" in given
        ]
        command(**arguments, wanted=Filter(tuple(kept), tuple(excluded)))

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "wanted"]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            annotation=list[str] | None,
            default=typer.Option(None, help=text, rich_help_panel="Filters (repeatable)"),
        )
        for name, text in helps.items()
    ]
    run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    return run


def open_bank(folder: Path | None, near: Path | None = None) -> "Bank":
    """The bank named by --bank, or else the one around `near`. One with errors is refused."""
    from qbank.read.bank import load_bank
    from qbank.read.layout import choose_root

    return load_bank(choose_root(folder, near))


def filtered(questions: Sequence["Question"], wanted: Filter) -> tuple["Question", ...]:
    """Those that match; a value that no question has is refused."""
    if unknown := list(wanted.unknown_values(questions)):
        raise QbankError(findings=unknown)
    return tuple(filter(wanted.matches, questions))
