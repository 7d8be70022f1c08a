"""The list of a class, as Moodle, Canvas or a registry exports it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qbank.grade.table import Table, cell, read_tables
from qbank.importers.spreadsheet.cells import Row, keyword
from qbank.model.findings import QbankError

_HEADINGS = {
    "number": """studentnumber studentid studentno studentnr sisuserid idnumber idno
        candidatenumber candidateno candidateid candidate matriculationnumber registrationnumber
        rollnumber rollno examnumber matrikelnummer matrikelnr matrnr matrikel idnummer
        numeroetudiant numerodetudiant noetudiant netudiant numerodidentification numerodeid
        numerodeestudiante matricula matricule studentnummer kandidatnummer kandidatnr""",
    "student": "student",
    "id": "id userid",
    "username": """username login sisloginid netid anmeldename nomdutilisateur nombredeusuario
        brukernavn""",
    "email": """email emailaddress mail studentemail emailadresse adressedecourriel courriel
        direcciondecorreo correo epost epostadresse""",
    "serial": "number no nr",
    "name": "name fullname studentname vollstandigername nomcomplet nombrecompleto navn",
    "first": "firstname firstnames givenname givennames forename vorname prenom nombre fornavn",
    "last": """lastname surname familyname nachname nom nomdefamille apellido apellidos
        etternavn""",
    "section": "section",
    "variant": "variant variante version",
}
_KINDS = {word: kind for kind, words in _HEADINGS.items() for word in words.split()}
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+", re.IGNORECASE)
_SUM = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|average|mean)\b[\s:0-9]*", re.IGNORECASE)
_CANVAS = (["student", "id", "sisloginid"], ["student", "id", "section"])
"""How its header starts for a teacher who may not see SIS ids."""
_NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")
"""Rows that Canvas adds."""


@dataclass(frozen=True, kw_only=True)
class Student:
    id: str
    name: str = ""
    variant: str = ""
    number: str = ""
    """The id, unless that had to be taken from `username` or `email`."""
    username: str = ""
    email: str = ""
    canvas_id: str = ""
    section: str = ""


def same_id(id: str) -> str:
    """The form in which ids are compared."""
    return id.lower() if id.isascii() else unicodedata.normalize("NFKC", id).casefold()


def id_fault(id: str) -> str | None:
    if _ROUNDED.fullmatch(id):
        return (
            f"a spreadsheet has rounded this id to {id}; format the column as text, and retype it"
        )
    return None


def is_sum(id: str) -> bool:
    """Whether this stands in a row of totals."""
    return bool(_SUM.fullmatch(id))


def is_about_student(heading: str) -> bool:
    return keyword(heading) in _KINDS


def student_columns(header: Sequence[str]) -> dict[str, int]:
    """By the keys of `_HEADINGS`, with `student` and `id` resolved to what they hold."""
    words = list(map(keyword, header))
    found: dict[str, int] = {}
    for at, word in enumerate(words):
        if word in _KINDS:
            found.setdefault(_KINDS[word], at)
    if "sisuserid" in words or words[:3] in _CANVAS:
        found |= {"canvas_id": found.pop("id")} if "id" in found else {}
        found |= {"name": found.pop("student")} if "student" in found else {}
    if "first" in found and "last" not in found and "name" in found:
        found["last"] = found.pop("name")  # As in "Vorname, Name".
    is_named = not found.keys().isdisjoint(("name", "last"))
    if "student" in found and not is_named and not found.keys().isdisjoint(("number", "id")):
        found["name"] = found.pop("student")
    others = ("student", "id", *(() if found.keys() & {"username", "email"} else ("serial",)))
    if kind := next((kind for kind in others if kind in found), None):
        found.setdefault("number", found[kind])
    return found


def id_columns(columns: dict[str, int]) -> list[int]:
    """The first of them that is filled in holds a student's id."""
    return [columns[k] for k in ("number", "username", "email", "canvas_id") if k in columns]


def read_roster(path: Path, encoding: str | None = None) -> list[Student]:
    """Raises QbankError, which names every cell that is at fault."""

    def likeness(header: Sequence[str]) -> int:
        return sum(map(is_about_student, header)) if id_columns(student_columns(header)) else 0

    tables = read_tables(path, likeness, encoding=encoding)
    if not tables:
        raise QbankError(
            f"{path}: no column of student ids; head it student, Student number, ID number, "
            "Username or Email address"
        )
    students: dict[str, Student] = {}
    faults = []
    for table in tables:
        columns = student_columns(table.header.cells)
        for row in table.rows:
            student, fault = _student(table, row, columns)
            earlier = students.setdefault(same_id(student.id), student) if student else None
            if student and earlier and earlier.name != student.name:
                fault = f"{table.name}:{row.line}: {student.name} has the id of {earlier.name}"
                fault += f", {student.id}; correct one of them"
            faults += [fault] if fault else []
    if faults or not students:
        raise QbankError("\n".join(faults[:20]) or f"{path} lists no student")
    return list(students.values())


def _student(table: Table, row: Row, columns: dict[str, int]) -> tuple[Student | None, str]:
    """A student, a fault, or neither for a row that is about no one."""
    values = {kind: " ".join(cell(row, at).split()) for kind, at in columns.items()}
    name = values.get("name") or f"{values.get('first', '')} {values.get('last', '')}".strip()
    if "canvas_id" in columns and keyword(name) in _NOT_STUDENTS and not values.get("number"):
        return None, ""
    places = id_columns(columns)
    at = next((at for at in places if cell(row, at)), places[0])
    id = cell(row, at)
    if is_sum(id or name):
        return None, ""
    if any(row.cells[len(table.header.cells) :]):
        cause = "this row has more cells than the header; put a name with a comma in quotes"
    elif not id:
        cause = name and f"{name} has no id; give one, or delete the row"
    else:
        cause = row.doubts.get(at) or id_fault(id) or ""
    if cause or not id:
        return None, cause and f"{table.place(row.line, at)}: {cause}"
    facts = ("variant", "number", "username", "email", "canvas_id", "section")
    return Student(id=id, name=name, **{kind: values.get(kind, "") for kind in facts}), ""
