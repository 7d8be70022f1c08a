"""What earlier exams have used, from their manifests and recorded results."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qbank.assemble import manifest as m
from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.numbers import counted, some
from qbank.model.results import Numbers
from qbank.read.results import FOLDER as RESULTS
from qbank.read.results import read_results
from qbank.stored import MAX_BYTES


@dataclass
class Used:
    """By the questions' ids in lower case."""

    times: Counter[str] = field(default_factory=Counter)
    numbers: dict[str, list[Numbers]] = field(default_factory=lambda: defaultdict(list))

    def add(self, id: str, numbers: Sequence[Numbers]) -> None:
        self.times[id.casefold()] += 1
        self.numbers[id.casefold()] += filter(None, numbers)

    def record(self) -> list[m.Avoided]:
        def distinct(sets: list[Numbers]) -> list[dict[str, str]]:
            return list(map(dict, dict.fromkeys(tuple(own.items()) for own in sets)))

        return [{"id": id, "numbers": distinct(self.numbers[id])} for id in sorted(self.times)]


def read_used(paths: Sequence[Path], bank: Bank, own: Path, notes: list[str]) -> Used:
    """By the exams at or under `paths`. A search passes over `own`, the folder being built."""
    used = Used()
    for path in paths:
        files = [path] if path.is_file() else list(_search(path, own.resolve()))
        if not files:
            raise QbankError(f"--avoid found no earlier exam in {path} or in its folders")
        if files not in ([path], [path / m.FILE_NAME]):
            names = some(f.parent.name if f.name == m.FILE_NAME else f.name for f in files)
            notes.append(f"Avoiding {counted(len(files), 'exam')} in {path}: {names}.")
        for file in files:
            if (other := _add(file, used)) != bank.settings.id:
                notes.append(f"{file} is from another bank ({other}); only equal ids are avoided")
    return used


def _add(file: Path, used: Used) -> str:
    """Returns the id of the file's bank."""
    if "questions" in (_keys(file) or ()):
        results = read_results(file)
        for use in results.uses:
            used.add(use.id, use.numbers)
        return results.bank
    manifest = m.read_manifest(file)
    for variant in manifest["variants"]:
        for question in m.drawn_questions(variant):
            used.add(question["id"], [question["numbers"]])
    return manifest["bank"]


def _search(folder: Path, own: Path) -> Iterator[Path]:
    """A damaged record is found too, so that it is reported and its questions do not return."""
    for file in sorted(folder.rglob("*.json")):
        names = file.relative_to(folder).parts
        is_own = names[1:] and file.parent.resolve() in (own, own / m.BACKUP_FOLDER)
        if is_own or any(name.startswith(".") for name in names):
            continue
        keys = _keys(file)
        if keys is None:
            if file.name == m.FILE_NAME or file.parent.name == RESULTS:
                yield file
        elif "bank" in keys and keys & {"variants", "students"}:
            yield file


def _keys(file: Path) -> set[str] | None:
    """None unless it holds a JSON object."""
    if not file.is_file() or file.stat().st_size > MAX_BYTES:
        return None
    try:
        content = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return None
    return set(content) if isinstance(content, dict) else None
