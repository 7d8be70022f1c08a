"""`qbank init` and `qbank schema`."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator

from qbank.model.questions import TYPES
from qbank.read.bank import load_bank
from qbank.read.layout import bank_files
from qbank.starter.schema import schema_text


def validator(kind=None):
    return Draft7Validator(json.loads(schema_text(kind)))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_init_gives_a_bank_that_passes_and_prints(qbank, tmp_path):
    outcome = qbank("init")
    assert (outcome.code, "qbank build-exam" in outcome.err) == (0, True)
    assert {question.type for question in load_bank(tmp_path).questions} == set(TYPES)
    assert qbank("build-exam", "--seed", "1").code == 0
    assert (tmp_path / "exports" / "quiz-1" / "exam-01.pdf").read_bytes().startswith(b"%PDF")
    assert qbank("lint", "--strict").code == 0


def test_init_makes_its_folder_and_points_the_editor_at_the_schema(qbank, tmp_path):
    assert "cd new/course" in qbank("init", "new/course").err.replace("\\", "/")
    folder = tmp_path / "new" / "course"
    (schema,) = json.loads((folder / ".vscode" / "settings.json").read_text())["yaml.schemas"]
    assert (folder / schema).read_text() == qbank("schema").out


def test_init_gives_each_folder_an_id_of_its_own(qbank, tmp_path):
    names = ["STAT 301", "Физика", "化学", "Физика 1", "化学 1", "C++", "C#", "a" * 40, "a" * 41]
    for name in names:
        qbank("init", name)
    ids = [load_bank(tmp_path / name).settings.id for name in names]
    assert ids[0] == "stat-301"
    assert len(set(ids)) == len(names)


def test_init_overwrites_nothing(qbank, tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert "kept .gitignore" in qbank("init").err
    (tmp_path / "examples.yaml").rename(tmp_path / "mine.yaml")
    before = contents(tmp_path)
    assert qbank("init")[:2] == (0, "")
    assert contents(tmp_path) == before
    assert before[tmp_path / ".gitignore"] == b"mine"


def test_init_keeps_clear_of_other_yaml(qbank, tmp_path):
    (tmp_path / "mkdocs.yml").write_text("site_name: Notes")
    qbank("init")
    assert (tmp_path / "bank" / "qbank.yaml").exists()
    assert qbank("lint", "--strict").code == 0


@pytest.mark.parametrize(
    ("place", "cause"), [("exams", "inside the bank"), ("qbank.yaml", "a file")]
)
def test_init_refuses_a_wrong_place(qbank, place, cause):
    qbank("init")
    outcome = qbank("init", place)
    assert (outcome.code, cause in outcome.err) == (1, True)


def test_the_schema_accepts_every_bank_at_hand(qbank, tmp_path, example_root, every_type_root):
    qbank("init")
    whole = validator()
    Draft7Validator.check_schema(whole.schema)
    for root in (tmp_path, example_root, every_type_root):
        files = bank_files(root)
        kinds = {
            "questions": files.questions,
            "blueprint": files.blueprints,
            "settings": [root / "qbank.yaml"],
        }
        for kind, paths in kinds.items():
            for path in paths:
                for loader in (yaml.CSafeLoader, yaml.CBaseLoader):
                    data = yaml.load(path.read_bytes(), loader)
                    validator(kind).validate(data)
                    whole.validate(data)


def test_the_schema_accepts_what_the_reader_does(make_bank):
    questions = """
    - {id: 7, type: Choice, text: 1.10, difficulty: HARD, shuffle: 'No', tags: 2024,
       options: [right: no, wrong: null, {Wrong: 007, pin: yes}]}
    - {ID: b, Type: truefalse, Statements: [true: Ice melts.]}
    - {id: c, type: TrueFalse, points: 4/3, statements: [TRUE: Tin bends., 'False': 3]}
    - {id: d, type: numeric, vars: {n: 3}, require: n > 1, text: Copy <<n>>., answer: <<n>>,
       accept: [<<n - 1>>, 4]}
    """
    blueprint = "{points: 1, count: 1, from: {not: [{tag: 2023}]}, rules: [{points: {max: 4/3}}]}"
    make_bank(questions, files={"exams/a.yaml": blueprint})
    for text in (questions, blueprint):
        validator().validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "[{id: a, type: open, text: x, soluton: y}]",
        "[{id: a, type: essay, text: x}]",
        "[{type: open, text: x, solution: y}]",
        "[{id: a, type: choice, text: x}]",
        "[{id: a, type: short, text: x, answer: y, tolerance: 1}]",
        "[{id: a, type: multi, text: x, options: [{right: y, credit: 1}]}]",
        "[{id: a, type: truefalse, statements: [{true: y, because: z}]}]",
        "[{id: a, type: parts, parts: [{type: open, text: x, draft: true}]}]",
        "[{id: a, type: cloze, text: x, blanks: {b: {type: short, answer: y, text: z}}}]",
        "[{id: a, type: open, text: [0, 1], solution: y}]",
        "{questions: [], topik: x}",
        "{id: x, langauge: de}",
        "{id: x, paper: a5}",
        "{points: 3, from: {not: {topics: x}}}",
        "{sections: [{points: 3, count: {most: 2}}]}",
    ],
)
def test_the_schema_catches_slips(text):
    assert not validator().is_valid(yaml.safe_load(text))


def test_an_argument_picks_one_kind_of_file(qbank):
    settings = Draft7Validator(json.loads(qbank("schema", "settings").out))
    assert settings.is_valid({"id": "x"})
    assert not settings.is_valid({"points": 3})
