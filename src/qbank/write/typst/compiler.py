"""Calling Typst, and asking it which characters its fonts have."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import typst

_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("@"): "\\u{40}"}
_NO_USER_FILES = Path(__file__).with_name("templates")
_MISSING_GLYPH = "could not be displayed"


class TypstFailure(Exception):
    def __init__(self, message: str, lines: list[int]) -> None:
        super().__init__(message)
        self.lines = lines
        """The lines of the source that Typst points to, innermost first."""


def quoted(text: str) -> str:
    """A Typst string. It never holds a bare @, which is how a package is named."""
    return f'"{text.translate(_ESCAPES)}"'


@cache
def _fonts(system: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=system)


class Compiler:
    """For one thread. It parses a file that its documents import only once."""

    def __init__(self, root: Path, *, system_fonts: bool) -> None:
        """A document can read the files under `root` and no others."""
        import typst

        self._compiler = typst.Compiler(root=root, font_paths=_fonts(system_fonts))

    def run(self, source: str, **options: Any) -> bytes:
        import typst

        try:
            result = self._compiler.compile(source.encode(), pdf_tags=False, **options)
        except typst.TypstError as error:
            lines = re.findall(r":(\d+):\d+$", error.diagnostic, re.MULTILINE)
            raise TypstFailure(error.message, [int(line) for line in lines]) from error
        assert isinstance(result, bytes)
        return result


def run_typst(
    source: str, root: Path = _NO_USER_FILES, *, system_fonts: bool = False, **options: Any
) -> bytes:
    return Compiler(root, system_fonts=system_fonts).run(source, **options)


def lacking(characters: Iterable[str], *, system_fonts: bool) -> list[str]:
    """Those that would print as an empty box."""
    wanted = sorted({char for char in characters if not " " <= char <= "~" and char != "\n"})
    return _lacking(wanted, system_fonts) if wanted else []


def _lacking(characters: list[str], system_fonts: bool) -> list[str]:
    # Typst keeps quiet about a missing glyph unless it is asked for PDF/A, which needs a date.
    source = "#set document(date: datetime(year: 2000, month: 1, day: 1))\n"
    source += "#" + quoted(" ".join(characters))
    try:
        run_typst(source, system_fonts=system_fonts, format="pdf", pdf_standards="a-2b")
    except TypstFailure as failure:
        if len(characters) == 1:
            return characters if _MISSING_GLYPH in str(failure) else []
        half = len(characters) // 2
        halves = (characters[:half], characters[half:])
        return [char for some in halves for char in _lacking(some, system_fonts)]
    return []
