"""The bank that an import goes into, or starts."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from qbank.importers import categories, yaml_writer
from qbank.importers.entry import Entry, ImportJob
from qbank.importers.files import cleaned
from qbank.importers.names import slug
from qbank.importers.typed import TWO_READINGS
from qbank.model.findings import QbankError
from qbank.model.languages import LANGUAGES, language, language_code
from qbank.read.layout import (
    BLUEPRINT_FOLDER,
    SETTINGS_FILE,
    bank_files,
    choose_root,
    find_root,
    is_searched,
)
from qbank.read.limits import NAME_LENGTH
from qbank.read.settings import load_settings

# Also finds the ids of parts, and of questions too broken to load, which does no harm.
_ID = re.compile(r"""\bid["']?\s*:\s*["']?([\w.-]+)""", re.IGNORECASE)


def _with_decimal_commas(value: object, is_number: bool = False) -> None:
    """Readers write a decimal point, but a German bank refuses 1.250 as unclear."""
    if isinstance(value, list):
        for inner in value:
            _with_decimal_commas(inner, is_number)
    elif isinstance(value, dict):
        is_number |= value.get("type") == "numeric"
        for key, inner in value.items():
            if key in ("points", "tolerance", "accept") or (key == "answer" and is_number):
                value[key] = list(map(_comma, inner)) if isinstance(inner, list) else _comma(inner)
            else:
                _with_decimal_commas(inner, is_number)


def _comma(number: str) -> str:
    is_unclear = "." in number and TWO_READINGS.fullmatch(number)
    return number.removesuffix(".000").replace(".", ",") if is_unclear else number


class Destination:
    def __init__(self, folder: Path, bank: Path | None) -> None:
        """The ids of `bank` are avoided too; under exports/, those of the bank at hand."""
        self.folder = folder.resolve()
        if self.folder.is_file():
            raise QbankError(f"{folder} is a file; -o names a folder")
        own = self._own_root()
        self.is_new = own is None
        self.root = own or self.folder
        self.banks = {own} if own else set()
        if bank:
            self.banks.add(choose_root(bank))
        elif "exports" in folder.parts:
            with suppress(QbankError):
                self.banks.add(choose_root(None))
        self.macros: dict[str, str] = {}
        self.concepts: tuple[str, ...] = ()
        self.course, self.language, self.tikz_preamble = "", "en", ""
        self._spellings: dict[tuple[tuple[str, ...], str], str] = {}
        """Topics that differ only in case, or in how a letter is encoded, are one."""
        if own:
            self._read_settings(own)

    def _own_root(self) -> Path | None:
        root = find_root(self.folder / SETTINGS_FILE)
        if root is None or root == self.folder:
            return root
        steps = self.folder.relative_to(root).parts
        if steps[0].lower() == BLUEPRINT_FOLDER:
            raise QbankError(f"{self.folder} is for blueprints; choose another folder with -o")
        folders = (root.joinpath(*steps[:count]) for count in range(1, len(steps) + 1))
        return root if all(map(is_searched, folders)) else None

    def _read_settings(self, root: Path) -> None:
        settings, macros = load_settings(root)
        self.macros = {name[1:]: macro.body for name, macro in macros.by_command.items()}
        self.concepts, self.course = settings.concepts, settings.course
        self.language, self.tikz_preamble = settings.words.code, settings.tikz_preamble

    def choose_language(self, job: ImportJob) -> None:
        if self.is_new and (named := language_code(job.source_language or job.language)):
            self.language = named
            if named.partition("-")[0] not in LANGUAGES:
                job.notes.append(f"qbank has no words in '{named}'; `qbank labels` lists its own")

    def fit(self, entry: Entry) -> None:
        """Exports put the course above every topic, and a list of concepts allows no others."""
        if len(entry.topic) > 1 and entry.topic[0] == self.course:
            entry.topic = entry.topic[1:]
        topic = " ".join(cleaned("/".join(entry.topic)).split())
        if len(topic) > NAME_LENGTH:
            entry.note(f"its topic is cut to {NAME_LENGTH} characters")
        levels = categories.topic(topic[:NAME_LENGTH]) or ("Imported",)
        entry.topic = ()
        for level in levels:
            key = entry.topic, unicodedata.normalize("NFKC", level).casefold().rstrip(".")
            entry.topic += (self._spellings.setdefault(key, level),)
        if language(self.language).point_parts_thousands:
            _with_decimal_commas(entry.fields)
        concepts = entry.fields.get("concepts", [])
        if self.concepts and (unknown := [c for c in concepts if c not in self.concepts]):
            entry.fields["concepts"] = [c for c in concepts if c in self.concepts]
            entry.fields["tags"] = [*entry.fields.get("tags", []), *unknown]
            entry.note(f"concepts that {SETTINGS_FILE} does not list became tags")

    def ids(self, replaced: Iterable[str]) -> Iterator[str]:
        skipped = {self.folder / name for name in replaced}
        for root in self.banks | ({self.root} if self.root.is_dir() else set()):
            for path in bank_files(root).questions:
                if path not in skipped and path.is_file():
                    # Without its zero bytes, UTF-16 spells an id as UTF-8 does.
                    content = path.read_bytes().replace(b"\0", b"")
                    yield from _ID.findall(content.decode(errors="replace"))

    def settings(self, job: ImportJob, first_source: Path) -> str:
        """For a new bank, and for checking questions against an old one."""
        name = slug(first_source.name.partition(".")[0], 24) or "imported"
        own = {"language": self.language, "macros": job.macros, "tikz_preamble": job.tikz_preamble}
        return yaml_writer.document({"id": name, **{key: own[key] for key in own if own[key]}})

    def blueprint_file(self, name: str) -> str:
        """From the output folder."""
        return Path(os.path.relpath(self.root / BLUEPRINT_FOLDER / name, self.folder)).as_posix()

    def settings_file(self, settings: str) -> dict[str, bytes]:
        return {SETTINGS_FILE: settings.encode()} if self.is_new else {}
