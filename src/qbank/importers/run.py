"""An import from start to end: read, convert, check, and only then write."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from qbank.importers import blueprints, yaml_writer
from qbank.importers.checking import Written, check, written
from qbank.importers.destination import Destination
from qbank.importers.entry import Entry, ImportJob
from qbank.importers.figures import FOLDER, Figures
from qbank.importers.files import MAX_QUESTIONS, check_count
from qbank.importers.formats import READERS, WHAT_IS_READ, format_of
from qbank.importers.names import assign_ids, file_stem, free, mark_conflicts
from qbank.importers.summary import Imported, outcome
from qbank.model.findings import QbankError
from qbank.read.limits import FILE_BYTES, YAML_NODES


def import_files(
    paths: Sequence[Path],
    place: Destination,
    job: ImportJob,
    source_format: str | None,
    force: bool,
) -> Imported:
    job.macros, job.may_add_macros = dict(place.macros), place.is_new
    job.tikz_preamble = place.tikz_preamble
    distinct = {path.resolve(): path for path in paths}.values()
    _check_options(list(distinct), source_format, job)
    entries = [entry for path in distinct for entry in _read(path, source_format, job)]
    kept = [entry for entry in entries if not entry.left_out]
    place.choose_language(job)
    for entry in kept:
        place.fit(entry)
    taken: dict[str, int] = {}
    topics = dict.fromkeys(entry.topic for entry in kept)
    names = {topic: f"{free(file_stem(topic), taken)}.yaml" for topic in topics}
    if not force:
        _refuse_existing(place.folder, [n for n in names.values() if (place.folder / n).exists()])
    assign_ids(kept, place.ids(replaced=names.values()))
    mark_conflicts(kept)

    figures = Figures()
    questions = [written(entry, figures) for entry in kept]
    settings = place.settings(job, paths[0])
    check(questions, settings, figures.files)
    files = _question_files(questions, names)
    if not files:
        reasons = (f"\n  {e.path}:{e.line}: {e.name}: {e.left_out}" for e in entries)
        raise QbankError(f"no question could be imported:{''.join(reasons)}")
    files |= _blueprint_files(job, place, settings, figures)
    files = {**figures.files, **files, **place.settings_file(settings)}
    _publish(place.folder, files, force)
    return Imported(
        questions=tuple(map(outcome, entries)),
        notes=tuple(dict.fromkeys(job.notes)),
        folder=place.folder,
        files=tuple(files),
        is_new_bank=place.is_new,
        has_tikz=any("figures" in entry.fields for entry in kept),
    )


def _check_options(paths: Sequence[Path], source_format: str | None, job: ImportJob) -> None:
    if job.solutions and (
        len(paths) > 1 or (source_format or format_of(paths[0], job.encoding)) != "latex"
    ):
        raise QbankError("--solutions goes with one LaTeX paper; import other files separately")
    for path in (*paths, *filter(None, [job.solutions])) if job.root else ():
        if job.root and not path.resolve().is_relative_to(job.root.resolve()):
            raise QbankError(f"{path} is not in {job.root}; give --root a folder above the file")


def _read(path: Path, source_format: str | None, job: ImportJob) -> list[Entry]:
    module, function = READERS[source_format or format_of(path, job.encoding)]
    reader: Callable[[Path, ImportJob], Iterable[Entry]]
    reader = getattr(import_module(f"qbank.importers.{module}"), function)
    entries = list(islice(reader(path, job), MAX_QUESTIONS + 1))
    check_count(path, len(entries), MAX_QUESTIONS, "questions")
    if not entries:
        raise QbankError(f"{path} holds no question that qbank can read; {WHAT_IS_READ}")
    for entry in entries:
        entry.topic = entry.topic or (path.name.partition(".")[0].strip() or "Imported",)
    return entries


def _question_files(
    questions: Sequence[Written], names: Mapping[tuple[str, ...], str]
) -> dict[str, bytes]:
    by_topic: dict[tuple[str, ...], list[str]] = {}
    for question in questions:
        if not question.entry.left_out:
            by_topic.setdefault(question.entry.topic, []).append(question.yaml())
    files = {}
    for topic, texts in by_topic.items():
        content = files[names[topic]] = yaml_writer.question_file("/".join(topic), texts).encode()
        # Each key, value and item follows one of these signs, so this errs on the safe side.
        nodes = 2 * content.count(b":") + content.count(b"- ") + content.count(b", ")
        if len(content) > FILE_BYTES or nodes > YAML_NODES:
            raise QbankError(
                f"the topic {'/'.join(topic)} is too large for one file of a bank; "
                "split it into categories"
            )
    return files


def _blueprint_files(
    job: ImportJob, place: Destination, settings: str, figures: Figures
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    taken: dict[str, int] = {}
    for paper in job.papers:
        texts = {text: written(entry, figures) for text, entry in blueprints.texts_of(paper)}
        for number, text in enumerate(texts.values()):
            text.entry.id = f"text-{number}"
        check(list(texts.values()), settings, figures.files)
        images = Path("..", place.folder.relative_to(place.root), FOLDER).as_posix()
        if content := blueprints.blueprint(paper, texts, quote(images), job.notes):
            name = free(file_stem([paper.path.stem]), taken)
            files[place.blueprint_file(f"{name}.yaml")] = content.encode()
    return files


def _refuse_existing(folder: Path, names: Sequence[str]) -> None:
    if names:
        raise QbankError(
            f"{folder} already has {', '.join(names)}; nothing was written. "
            "Choose another folder with -o, or overwrite with --force"
        )


def _publish(folder: Path, files: Mapping[str, bytes], force: bool) -> None:
    """All files are written aside first, and moving them in is undone if it fails."""
    if blocked := [name for name in files if (folder / name).is_dir()]:
        raise QbankError(f"{folder / blocked[0]} is a folder; choose another place with -o")
    present = [name for name in files if (folder / name).exists()]
    if not force:
        _refuse_existing(folder, [n for n in present if (folder / n).read_bytes() != files[n]])
    # On Windows, files from a TemporaryDirectory would stay closed to colleagues.
    staging = folder / f".import-{os.getpid()}"
    staging.mkdir(parents=True)
    try:
        _move_in(staging, folder, files, present)
    finally:
        shutil.rmtree(staging)


def _move_in(staging: Path, folder: Path, files: Mapping[str, bytes], present: list[str]) -> None:
    new = {name: staging / f"new-{index}" for index, name in enumerate(files)}
    old = {name: staging / f"old-{index}" for index, name in enumerate(present)}
    for name, content in files.items():
        new[name].write_bytes(content)
    try:
        for name in files:
            (folder / name).parent.mkdir(exist_ok=True)
            if name in old:
                (folder / name).replace(old[name])
            new[name].replace(folder / name)
    except BaseException:
        for name in files:
            if name in old and os.path.lexists(old[name]):
                old[name].replace(folder / name)
            elif not new[name].exists():
                (folder / name).unlink()
        raise
