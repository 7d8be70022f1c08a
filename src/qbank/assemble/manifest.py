"""manifest.json: its layout, and reading and writing it."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import NotRequired, TypedDict, get_args

from qbank.model.blueprint import Numbering
from qbank.model.findings import QbankError
from qbank.stored import read_stored, refuse_damaged

FILE_NAME = "manifest.json"
FORMAT = 1
BACKUP_FOLDER = "earlier-files"
SEED = re.compile(r"[A-Za-z0-9_-]{1,40}")
VARIANT_NAME = re.compile(r"[0-9]{2,4}")
_POINTS = re.compile(r"[0-9]{1,40}(\.[0-9]{1,40}|/[1-9][0-9]{0,40})?")
_FIX = "Restore it from a copy; or the same bank, blueprint and --seed give the same papers again"
_one_line = json.JSONEncoder(ensure_ascii=False).encode


class Form(TypedDict):
    """A question, part or blank as it stood in the bank, with its numbers filled in."""

    id: str
    type: str
    points: str
    text: str
    unit: NotRequired[str]
    """A manifest that lacks it also lacks the `text` of its top-level questions."""
    rows: list[list[str]]
    """The texts of its options, statements, items, or right and left sides, in the file's order."""
    row_points: list[str]
    parts: list["Form"]


class DrawnQuestion(TypedDict):
    id: str
    points: str
    form: str
    numbers: dict[str, str]
    orders: list[list[int]]
    """For each list of rows in the form and then in its parts: the positions printed."""
    keys: dict[str, str]
    scoring: NotRequired[dict[str, str]]
    """By the label of the question or part, where its rule is not `partial`."""


class DrawnSection(TypedDict):
    title: str
    points: str
    questions: list[DrawnQuestion]


class Variant(TypedDict):
    name: str
    points: str
    sections: list[DrawnSection]


class SectionHeading(TypedDict):
    title: str
    text: str
    points: str
    choose: NotRequired[int]
    bonus: NotRequired[bool]


class Headings(TypedDict):
    """What the blueprint put on the paper, as typed."""

    name: str
    in_bank: bool
    title: str
    date: str
    duration: str
    instructions: str
    grades: dict[str, str]
    sectioned: bool
    sections: list[SectionHeading]
    numbering: NotRequired[str]
    """Without it, even a lone question is lettered."""
    answers: NotRequired[str]
    cover: NotRequired[str]
    appendix: NotRequired[str]
    quiz: NotRequired[dict[str, str]]


class Avoided(TypedDict):
    id: str
    """In lower case."""
    numbers: list[dict[str, str]]


class Request(TypedDict, total=False):
    """What the draw had to keep beside its blueprint, and so what a swap keeps."""

    blueprint: str
    """The file, from the bank's root, if it lies outside the bank."""
    filters: dict[str, list[str]]
    """An older manifest may have been drawn with filters, but lacks this."""
    avoided: list[Avoided]
    swapped: list[str]
    """The ids that have been taken out."""


class Manifest(TypedDict):
    format: int
    seed: int | str
    bank: str
    blueprint: Headings
    variants: list[Variant]
    forms: dict[str, Form]
    """By hash, so that variants share them."""
    request: NotRequired[Request]
    engine: NotRequired[str]
    """If one was asked for."""
    answer_sheet: NotRequired[bool]
    template: NotRequired[str]
    """The folder of the user's templates, as it was named."""
    files: NotRequired[dict[str, str]]
    """The checksum of each file that was written beside it."""


def drawn_questions(variant: Variant) -> Iterator[DrawnQuestion]:
    return (question for section in variant["sections"] for question in section["questions"])


def variant_at(manifest: Manifest, number: int) -> Variant:
    """Counted from 1."""
    count = len(manifest["variants"])
    if not 1 <= number <= count:
        raise QbankError(f"there is no variant {number}: the last of this exam is {count}")
    return manifest["variants"][number - 1]


def encoded(manifest: Manifest) -> bytes:
    return (_json(manifest, "") + "\n").encode(errors="replace")


def _json(value: object, indent: str) -> str:
    """Indented, but with each question on one line."""
    inner = indent + " "
    if isinstance(value, dict) and value and "id" not in value:
        lines = (f"{inner}{_one_line(name)}: {_json(part, inner)}" for name, part in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(inner + _json(part, inner) for part in value) + f"\n{indent}]"
    return _one_line(value)


def read_manifest(path: Path) -> Manifest:
    """`path` is the file or its folder. Raises QbankError unless it is whole and of our format."""
    path = path / FILE_NAME if path.is_dir() else path
    if not path.is_file():
        raise QbankError(
            f"there is no manifest {path}. Name the folder that `qbank build-exam` wrote, "
            "such as exports/NAME-SEED"
        )
    manifest = read_stored(path, Manifest, FORMAT, _FIX)
    if fault := next(_contradictions(manifest), None):
        refuse_damaged(path, fault, _FIX)
    return manifest


def _contradictions(manifest: Manifest) -> Iterator[str]:
    headings, forms = manifest["blueprint"], manifest["forms"]
    names = [variant["name"] for variant in manifest["variants"]]
    budgets = [section["points"] for section in headings["sections"]]
    if manifest["format"] != FORMAT:
        yield f"there is no format {manifest['format']}"
    # These become the names of files.
    if not SEED.fullmatch(str(manifest["seed"])) or re.search(r"[/\\:\0]", headings["name"]):
        yield "its seed or name could not name a folder"
    if not names or len(set(names)) < len(names) or not all(map(VARIANT_NAME.fullmatch, names)):
        yield "its variants are not named 01, 02…"
    if not budgets or not all(map(_POINTS.fullmatch, [*budgets, *headings["grades"].values()])):
        yield "its points or grades are not numbers"
    if headings.get("numbering", "lettered") not in get_args(Numbering):
        yield f"there is no numbering {headings['numbering']}"
    sizes = {name: list(_row_counts(form)) for name, form in forms.items()}
    for variant in manifest["variants"]:
        for question in drawn_questions(variant):
            if not _is_whole(question, forms, sizes):
                yield f"the record of {question['id']} in variant {variant['name']} is not whole"
        if len(variant["sections"]) != len(budgets) or not all(
            map(_adds_up, variant["sections"], headings["sections"])
        ):
            yield f"the points of variant {variant['name']} do not add up"


def _adds_up(section: DrawnSection, heading: SectionHeading) -> bool:
    points = [Fraction(question["points"]) for question in section["questions"]]
    choose = heading.get("choose", len(points))
    return 0 < choose <= len(points) and sum(points[:choose]) == Fraction(heading["points"])


def _row_counts(form: Form) -> Iterator[tuple[int, bool]]:
    """The length of each list of rows, and whether all of them print."""
    yield from ((len(texts), form["type"] != "choice") for texts in form["rows"])
    for part in form["parts"]:
        yield from _row_counts(part)


def _is_whole(
    question: DrawnQuestion, forms: dict[str, Form], sizes: dict[str, list[tuple[int, bool]]]
) -> bool:
    form = forms.get(question["form"])
    if not form or (form["id"], form["points"]) != (question["id"], question["points"]):
        return False
    counts = sizes[question["form"]]
    return (
        bool(_POINTS.fullmatch(question["points"]))
        and len(counts) == len(question["orders"])
        and all(
            len(set(order).intersection(range(count))) == len(order) >= (count if whole else 1)
            for order, (count, whole) in zip(question["orders"], counts, strict=True)
        )
    )
