import csv
import os
import re
import shutil
from random import Random
from xml.etree import ElementTree

import pytest
from lms_support import COURSE, HERE, Page, in_both_moodles
from PIL import Image

from qbank.write.moodle.differences import lint_findings


def questions_in(path):
    return {node.findtext("idnumber"): node for node in ElementTree.parse(path).getroot()}


@pytest.fixture
def exported(qbank, tmp_path):
    outcome = qbank("export", "moodle", "--bank", COURSE, "--instances", 2, "--secret")
    assert outcome.code == 0
    return tmp_path / "exports" / "lab-moodle.xml", outcome.err


@pytest.mark.parametrize(("target", "name"), [("moodle", "basics.xml"), ("anki", "basics.csv")])
def test_golden_file(target, name, qbank, tmp_path):
    """UPDATE_GOLDEN=1 writes it anew; then run the tests with MOODLE_DIR."""
    secret = ["--secret"] if target == "moodle" else []
    outcome = qbank("export", target, "--bank", COURSE, "--topic", "Bench", "-o", name, *secret)
    assert outcome.code == 0
    if os.environ.get("UPDATE_GOLDEN"):
        shutil.copy(tmp_path / name, HERE / "golden")
    assert (tmp_path / name).read_text("utf-8") == (HERE / "golden" / name).read_text("utf-8")


def test_each_question_takes_the_type_that_can_mark_it(exported):
    types = {key: node.get("type") for key, node in questions_in(exported[0]).items()}
    expected = {
        "safety": "gapselect",
        "boiling": "truefalse",
        "titration": "gapselect",
        "gas": "cloze",
        "unequal-statements:2": "truefalse",
        "credit-in-blanks": "cloze",
        "acids": "multichoice",
        "many-options": "cloze",
        "salt": "description",
        "salt:2.2": "essay",
        "sample:v01": "description",
        "whole-sample:v01": "cloze",
    }
    assert {key: types[key] for key in expected} == expected
    assert "unfinished" not in types


@in_both_moodles
def test_categories_names_and_tags(sit, exported):
    found = {row["idnumber"]: row for row in sit(exported[0], {})}
    basics = ["Lab skills", "Bench", "Basics"]
    assert found["meniscus"]["category"] == basics
    assert (
        found["meniscus"]["name"] == "meniscus: Where do you read the level of water in a burette?"
    )
    assert found["meniscus"]["tags"] == ["volume", "week one", "lecture:2", "difficulty:easy"]
    assert found["final-indicator"]["category"] == ["Lab skills (secret)", "Bench", "Basics"]
    assert found["dilution:v02"]["category"][1:] == ["Edges", "dilution, 2 points (random numbers)"]
    assert found["yield:v02:2"]["category"][-2:] == ["yield (random numbers)", "yield v02"]
    parts = [row for row in found.values() if row["category"] == [*basics, "salt (parts)"]]
    order = [row["idnumber"] for row in sorted(parts, key=lambda row: row["name"])]
    assert order == ["salt", "salt:1", "salt:2", "salt:2.1", "salt:2.2"]
    assert found["salt:2.1"]["name"] == "salt 04 b(i): How does the result of a) change?"
    assert "Both answers rest" in parts[-1]["html"] and "Both answers" not in parts[-2]["html"]


@in_both_moodles
def test_awkward_names_survive(sit, write_bank, qbank, tmp_path):
    write_bank(
        "- {id: q, topic: top/x<y and z>1, type: short, text: Is a<b or c>d?, answer: a}",
        "id: io\ncourse: /Input/output/",
    )
    assert qbank("export", "moodle", "-o", "q.xml").code == 0
    (row,) = sit(tmp_path / "q.xml", {})
    shown = [Page(name).text for name in (*row["category"], row["name"])]
    assert shown == ["/Input/output/", "Top", "x<y and z>1", "q: Is a<b or c>d?"]


def test_the_export_says_what_the_teacher_must_do(exported):
    _, notes = exported
    assert "set dilution to 2, whole-sample to 8." in notes
    assert re.search("never through a random slot: .*unequal-statements", notes)
    assert re.search(r"secret questions \(final-indicator\).*“Lab skills \(secret\)”", notes)
    assert re.search("mix the numbers of sample, yield", notes)
    assert re.search("one order, drawn at export, in .*some-shown.*meniscus", notes)
    assert "Importing again adds copies" in notes and "2 MB" not in notes


def test_ten_sets_of_numbers_by_default(qbank, tmp_path):
    assert qbank("export", "moodle", "--bank", COURSE, "--id", "dilution", "-o", "q.xml").code == 0
    keys = {}
    for node in ElementTree.parse(tmp_path / "q.xml").findall("question[@type='numerical']"):
        factor = re.search("factor of ([0-9]+)", node.findtext("questiontext/text"))[1]
        keys[int(factor)] = int(node.findtext("answer/text"))
    assert len(keys) == 10 and all(key == 5 * factor for factor, key in keys.items())


def test_where_moodle_cannot_shuffle_the_export_does(write_bank, qbank, tmp_path):
    options = "[right: a, wrong: b, wrong: c, {wrong: none, pin: true}]"
    write_bank(
        "\n".join(f"- {{id: q{n}, type: choice, text: x, options: {options}}}" for n in range(30))
    )
    assert qbank("export", "moodle", "-o", "q.xml").code == 0
    nodes = ElementTree.parse(tmp_path / "q.xml").findall("question[@type='multichoice']")
    assert {node.findtext("shuffleanswers") for node in nodes} == {"0"}
    assert {[a.get("fraction") for a in n.findall("answer")].index("100") for n in nodes} == {
        0,
        1,
        2,
    }
    assert {Page(node.findall("answer/text")[3].text).text for node in nodes} == {"none"}


def test_no_drop_down_holds_math(exported):
    found = questions_in(exported[0])
    entries = {text.text for text in found["titration"].findall("selectoption/text")}
    assert entries == {"burette", "beaker", "7", "≤ 2"}
    assert {t.text for t in found["formulas-to-match"].findall("*/answer/text")} == {"A", "B"}
    assert "MULTICHOICE_VS" in found["gas"].findtext("questiontext/text")


def test_a_figure_is_named_for_its_content(exported):
    (file,) = questions_in(exported[0])["salt"].findall("questiontext/file")
    assert "flask" not in file.get("name")


@pytest.mark.parametrize(
    ("question", "told"),
    [
        (
            "type: choice, options: [right: a, {wrong: b, credit: 36%}]",
            "nearest it has is 33.33333%",
        ),
        ("type: choice, options: [right: a, {wrong: b, credit: -15%}]", "is -14.28571%"),
        ("type: short, answer: a, also: [{answer: b, credit: 95%}]", "no credit of 95%"),
        ("type: numeric, answer: 6.626e-34, tolerance: 1%", "ask in another unit"),
        ("type: numeric, answer: 2432902008176640000", "14 figures"),
        ("type: numeric, answer: 1/3, tolerance: 0", "reads no fractions"),
        ("type: short, answer: a, points: 100000", "mark of 100000"),
        ("type: parts, parts: [{type: numeric, text: y, answer: 1e-40, tolerance: 0}]", "1e-28"),
        ("type: numeric, vars: {n: 'randint(1, 20)'}, answer: <<7^n>>", "14 figures"),
    ],
)
def test_what_moodle_would_mark_differently_is_refused(question, told, make_bank, qbank, tmp_path):
    bank = make_bank(f"- {{id: odd, text: x, {question}}}")
    (warning,) = lint_findings(bank.questions[0], bank.settings)
    assert (warning.rule, warning.severity, warning.id) == ("moodle-limit", "warning", "odd")
    code, _, err = qbank("export", "moodle")
    assert code == 1 and "questions.yaml:1:" in err and "error[moodle-limit]" in err and told in err
    assert not (tmp_path / "exports").exists()


def test_lesser_losses_are_named(make_bank, qbank):
    bank = make_bank("- {id: q, type: short, text: x, answer: y, grading: Be kind., tags: a<b}")
    assert not list(lint_findings(bank.questions[0], bank.settings))
    code, _, err = qbank("export", "moodle")
    assert code == 0 and "category's description" in err and "change the tag “a<b”" in err


def test_a_marking_note_outside_an_essay_goes_where_only_teachers_look(write_bank, qbank, tmp_path):
    write_bank("- {id: q, type: short, text: x, answer: y, grading: Be kind.}")
    assert qbank("export", "moodle", "-o", "q.xml").code == 0
    category, question = ElementTree.parse(tmp_path / "q.xml").getroot()
    assert Page(category.findtext("info/text")).text == "qBe kind."
    assert "Be kind" not in "".join(question.itertext())


def test_a_large_file_comes_with_a_way_to_split_it(write_bank, qbank):
    root = write_bank("- {id: q, type: short, text: '![Noise](noise.png)', answer: y}")
    Image.frombytes("RGB", (800, 800), Random(0).randbytes(800 * 800 * 3)).save(root / "noise.png")
    code, _, err = qbank("export", "moodle")
    assert code == 0 and "only 2 MB" in err and "--topic" in err


@in_both_moodles
def test_an_exam_keeps_its_order_numbers_and_letters(sit, qbank, tmp_path):
    bank = shutil.copytree(COURSE, tmp_path / "bank")
    (bank / "exams").mkdir()
    (bank / "exams" / "quiz.yaml").write_text(
        "instructions: No notes.\nsections:\n"
        "  - {title: Warm-up, points: 4, from: {id: [acids, dilution]}}\n"
        "  - {points: 4.75, from: {id: sample}}\n"
    )
    assert qbank("build-exam", "--seed", 3, "--variants", 2, "--no-pdf", "-o", "out").code == 0
    code, _, err = qbank(
        "export", "moodle", "--exam", "out/manifest.json", "--variant", 2, "-o", "q.xml"
    )
    assert code == 0 and "sorted by name" in err
    with (tmp_path / "out" / "answer-key.csv").open(encoding="utf-8-sig", newline="") as file:
        key = [row for row in csv.DictReader(file) if row["variant"] == "02"]
    answers = {row["id"]: row["answer"] for row in key}
    ticks = [ord(letter) - ord("A") for letter in re.findall(r"\b[A-E]\b", answers["acids"])]
    volume = re.match("[0-9]+", answers["dilution"])[0]

    rows = sit(tmp_path / "q.xml", {"acids": [[ticks]], "dilution": [[volume]]})
    assert rows == sorted(rows, key=lambda row: row["name"])
    ((root, name),) = {tuple(row["category"]) for row in rows}
    assert root == "Lab skills (exams)" and re.fullmatch("quiz-3-02-[0-9a-f]+", name)
    assert [row["idnumber"] for row in rows[2:4]] == [row["id"] for row in key[:2]]
    assert [row["marks"] for row in rows[2:4]] == [[pytest.approx(2)]] * 2
    assert sum(row["mark"] for row in rows) == 8.75
    assert "No notes." in rows[0]["html"] and "Problem 1: Warm-up" in rows[1]["html"]
    assert questions_in(tmp_path / "q.xml")["acids"].findtext("shuffleanswers") == "0"
