"""`qbank schema`."""

from typing import Annotated, Literal

import typer

from qbank.model.findings import UsageError


def schema(
    kind: Annotated[
        Literal["questions", "blueprint", "settings"] | None,
        typer.Argument(case_sensitive=False, help="Default: one schema for all three."),
    ] = None,
    guide: Annotated[
        bool,
        typer.Option("--guide", help="Print a page on writing questions, for a language model."),
    ] = False,
) -> None:
    """Print a JSON Schema for editors, or a guide to the format for a language model."""
    if not guide:
        from qbank.starter.schema import schema_text

        print(schema_text(kind), end="")
    elif kind in (None, "questions"):
        from qbank.api.guide import format_guide

        print(format_guide(), end="")
    else:
        raise UsageError(f"--guide is about questions; leave out `{kind}`")
