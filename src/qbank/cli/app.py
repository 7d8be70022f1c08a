"""The commands, and the one place where failures become exit codes."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from qbank import __version__
from qbank.cli.paths import with_expanded_paths
from qbank.cli.report import note, print_findings
from qbank.model.findings import QbankError, UsageError, suggest

COMMANDS = {
    "init": "init",
    "lint": "lint",
    "build-exam": "build_exam",
    "marksheet": "marksheet",
    "scan": "scan",
    "review": "review",
    "mark": "mark",
    "swap": "swap",
    "figures": "figures",
    "export": "export",
    "import": "import_files",
    "stats": "stats",
    "preview": "preview",
    "schema": "schema",
    "labels": "labels",
    "templates": "templates",
}
"""Each command's function, in the module of the same name."""


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"qbank {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Compile a YAML bank of exam questions to PDFs, Moodle, Anki and a practice page."""


def build_app(first_argument: str = "") -> typer.Typer:
    """Loads only the command that is about to run, which keeps start-up short."""
    if first_argument[:1].isalpha() and first_argument not in COMMANDS:
        # Typer would answer `report` with "Did you mean 'import'?".
        help = suggest(first_argument, COMMANDS, is_keyword=True)
        raise UsageError(f"there is no command {first_argument}; {help}")
    app = typer.Typer(callback=_options, no_args_is_help=True, pretty_exceptions_enable=False)
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        module = import_module(f"qbank.cli.{COMMANDS[name]}")
        app.command(name)(with_expanded_paths(getattr(module, COMMANDS[name])))
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        try:
            build_app(*arguments[:1])(arguments, prog_name="qbank")
        finally:
            print(end="", flush=True)
    except SystemExit as stop:
        return int(stop.code or 0)
    except UsageError as error:
        note(f"error: {error.message}")
        return 2
    except QbankError as error:
        print_findings(error.findings, sys.stderr)
        if error.message:
            note(f"error: {error.message}")
    except BrokenPipeError:
        pass  # The reader, such as `head`, has all that it wants.
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        note(f"error: {place}{error.strerror or error}")
    except UnicodeEncodeError as error:
        if sys.getfilesystemencoding() == "utf-8":
            raise
        note(f"error: {error.object} can't be written in this locale; set LC_ALL=C.UTF-8")
    except MemoryError:
        note("error: out of memory; try fewer questions or variants at a time")
    return 1
