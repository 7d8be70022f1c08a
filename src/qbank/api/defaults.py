"""What qbank prints unless told otherwise, for an author to start from."""

from importlib.resources import files
from pathlib import Path

from qbank.api.banks import AnyPath
from qbank.model.findings import QbankError, UsageError
from qbank.model.languages import CODE_HELP, language_code
from qbank.model.words import Words
from qbank.read.layout import choose_root
from qbank.read.settings import load_settings
from qbank.starter.project import write_missing


def labels(folder: AnyPath | None = None, *, language: str | None = None) -> dict[str, str]:
    """Those of `language`; else of the bank, with its own labels; else, outside a bank, English."""
    words = _bank_words(folder) if language is None else _language_words(language)
    return {name: words[name] for name in words}


def _language_words(language: str) -> Words:
    if code := language_code(language):
        return Words(code)
    raise UsageError(f"there is no language {language}; {CODE_HELP}")


def _bank_words(folder: AnyPath | None) -> Words:
    try:
        root = choose_root(Path(folder) if folder else None)
    except QbankError:
        if folder:
            raise
        return Words()
    return load_settings(root)[0].words


def copy_templates(folder: AnyPath) -> dict[Path, bool]:
    """Both engines' templates. Never overwrites, and says of each file whether it was written."""
    from qbank.write.paper.templates import NAMES

    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise QbankError(f"{folder} is a file; name a folder")
    stock = [
        files(f"qbank.write.{engine}") / "templates" / f"{name}.{suffix}"
        for engine, suffix in (("latex", "tex"), ("typst", "typ"))
        for name in NAMES
    ]
    return write_missing({folder / file.name: file.read_text("utf-8") for file in stock})
