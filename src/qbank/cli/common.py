"""Options and steps that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from qbank.api.filters import Filters

EXPORTS = Path("exports")

BankOption = Annotated[
    Path | None,
    typer.Option(
        "--bank", metavar="DIR", help="The bank. Default: the nearest qbank.yaml, else ./bank."
    ),
]


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the filter options; its keyword parameter `filters` receives them."""
    helps = {
        name: f"Leave out this {name.removeprefix('not_')}."
        if name.startswith("not_")
        else f"Only questions with this {name}."
        for name in Filters.__annotations__
    }

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: values for name in helps if (values := arguments.pop(name))}
        command(**arguments, filters=given)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "filters"]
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
