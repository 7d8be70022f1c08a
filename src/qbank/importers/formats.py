"""Which reader takes a file."""

import re
from pathlib import Path

from qbank.importers.files import read_text
from qbank.model.findings import QbankError

READERS = {
    "moodle": ("moodle.xml", "read"),
    "gift": ("moodle.gift", "read"),
    "aiken": ("moodle.aiken", "read"),
    "canvas": ("canvas.package", "read"),
    "docx": ("numbered.sources", "read_word"),
    "text": ("numbered.sources", "read_plain"),
    "markdown": ("numbered.sources", "read_markdown"),
    "text2qti": ("numbered.sources", "read_text2qti"),
    "latex": ("latex.exam", "read"),
    "csv": ("spreadsheet.questions", "read_csv"),
    "xlsx": ("spreadsheet.questions", "read_workbook"),
}
"""The module and function that read each format."""
_SUFFIXES = {
    f".{suffix}": name
    for name, suffixes in {
        "moodle": "xml",
        "gift": "gift",
        "aiken": "aiken",
        "canvas": "zip imscc qti",
        "docx": "docx docm dotx",
        "markdown": "md markdown",
        "latex": "tex",
        "csv": "csv tsv",
        "xlsx": "xlsx xlsm",
    }.items()
    for suffix in suffixes.split()
}
_INSTEAD = {
    f".{suffix}": advice
    for advice, suffixes in {
        "save this spreadsheet as .xlsx or CSV first": "xls ods numbers xlsb",
        "save this document as .docx first": "doc odt rtf pages html htm",
        "import the Word or LaTeX file that it was made from, or save it as .docx in Word": "pdf",
        "export Moodle XML from Moodle's question bank instead of a backup": "mbz",
        "export the notes as plain text, and add a first line with Question and Answer": "apkg",
        "write Moodle XML with exams2moodle(), and import that": "rmd rnw",
        "copy the questions into a Word file": "ppt pptx odp key",
        "if it is part of a bank, copy it into yours": "yaml yml",
    }.items()
    for suffix in suffixes.split()
}
WHAT_IS_READ = (
    "export Moodle XML, GIFT or a Canvas quiz (QTI), or save numbered questions as .docx, .md or "
    ".txt, or a table of them as .xlsx or CSV"
)
_GIFT = re.compile(r"\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])|^::.*::", re.MULTILINE)
_AIKEN = re.compile(r"^[^\S\n]*ANSWER[^\S\n]*:", re.IGNORECASE | re.MULTILINE)
_NUMBERED = re.compile(r"^[^\w\n]{0,6}(?:\w{1,9}\.? ?)?[0-9]{1,5}[.):]\D", re.MULTILINE)
_LETTERED = re.compile(r"(?:^[^\w\n]{0,8}|\s)[Bb][.)]\s", re.MULTILINE)


def format_of(path: Path, encoding: str | None) -> str:
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if suffixes[-1:] == [".txt"] and "".join(suffixes[-2:-1]) in _SUFFIXES:
        suffixes.pop()
    suffix = "".join(suffixes[-1:])
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if suffix in ("", ".txt", ".text") or path.is_dir():
        return _by_content(read_text(path, encoding))
    raise QbankError(
        f"{path}: qbank does not read {suffix} files; {_INSTEAD.get(suffix, WHAT_IS_READ)}"
    )


def _by_content(text: str) -> str:
    gift, aiken, numbered, lettered = (
        len(pattern.findall(text)) for pattern in (_GIFT, _AIKEN, _NUMBERED, _LETTERED)
    )
    if gift > max(aiken, lettered, numbered - 1):
        return "gift"
    if aiken > 2 * numbered and 2 * aiken >= lettered:
        return "aiken"
    lines = text.split("\n", 50)[:50]
    if not lettered and sum("\t" in line for line in lines) > numbered:
        return "csv"
    return "text"
