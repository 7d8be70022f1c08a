"""`qbank export moodle-quiz`: the quiz around the questions."""

import re

import pytest
from lms_support import Page, in_both_moodles, needs_moodle, sit_in_moodle
from moodle_restore import NULL, Backup

from qbank import QbankError, build_exam, export, load_bank
from qbank.write.moodle.quiz import backup as spelling

QUESTIONS = """
- {id: metal, type: short, points: 1/3, topic: A, text: Name a metal., answer: tin}
- {id: gas, type: short, points: 2/3, topic: A, text: Name a gas., answer: neon}
- id: sum
  type: cloze
  topic: B
  lecture: 3
  vars: {a: 'randint(10, 9999)'}
  text: After <<a>> come [[x]] and [[y]].
  blanks:
    x: {type: numeric, points: 0.25, answer: <<a + 1>>}
    y: {type: numeric, points: 0.5, answer: <<a + 2>>}
- id: salt
  type: parts
  topic: C
  secret: true
  text: Think of table salt.
  parts:
    - {type: short, points: 1, text: Name its metal., answer: sodium}
    - {type: short, points: 0.25, text: Name its halogen., answer: chlorine}
"""
FINAL = """
title: Salts & metals
instructions: No **notes**.
appendix: A table of elements.
secret: true
grades: {A: 75, B: 50}
quiz: {minutes: 45, attempts: 2, pass: 50%,
  opens: 2001-06-02 09:00Z, closes: 2037-06-02 12:00+02:00}
sections:
  - {title: Warm-up, text: Be brief., points: 1, from: {topic: A}, order: bank}
  - {points: 0.75, from: {topic: B}}
  - {points: 1.25, from: {topic: C}}
"""
CHOICE = """
sections:
  - {points: 1, from: {topic: A}}
  - {points: 0.75, from: {topic: B}, RULE}
"""
REVIEW = ["correctness", "marks", "specificfeedback", "generalfeedback", "rightanswer"]


@pytest.fixture
def bank(make_bank):
    return make_bank(QUESTIONS, files={"exams/final.yaml": FINAL, "exams/bare.yaml": "points: 1"})


@pytest.fixture
def exam(bank, tmp_path):
    return build_exam(bank, "final", variants=2, seed=1, pdf=False, output=tmp_path / "out").folder


def quiz(bank, **options):
    return Backup(export(bank, "moodle-quiz", **options).content)


def rows(parent, path, *fields):
    return [tuple(node.findtext(field) for field in fields) for node in parent.iterfind(path)]


def test_an_exam_keeps_its_order_labels_marks_and_headings(bank, exam):
    backup = quiz(bank, exam=exam, variant=2)
    assert rows(backup.quiz(), "question_instances/*", "page", "displaynumber", "maxmark") == [
        ("1", NULL, "0"),
        ("2", NULL, "0"),
        ("2", "1a", "0.3333333"),
        ("2", "1b", "0.6666667"),
        ("3", NULL, "0"),
        ("3", "2", "0.75"),
        ("4", NULL, "0"),
        ("4", NULL, "0"),
        ("4", "3a", "1"),
        ("4", "3b", "0.25"),
        ("5", NULL, "0"),
    ]
    questions = dict(backup.questions())
    texts = [Page(questions[name].findtext("questiontext")).text for (name,) in backup.offers()]
    assert texts[:2] == ["Salts & metalsNo notes.", "Problem 1: Warm-upBe brief."]
    assert texts[-1] == "AppendixA table of elements."
    assert [heading for (heading,) in rows(backup.quiz(), "sections/*", "heading")][1:4] == [
        f"Problem {number}" for number in (1, 2, 3)
    ]
    assert backup.xml("activities/quiz_1/module").findtext("availability") == NULL


@pytest.mark.parametrize("origin", ["exam", "blueprint"])
def test_the_blueprint_gives_the_settings(origin, bank, exam):
    backup = quiz(bank, **{origin: exam if origin == "exam" else "final"})
    fields = ("timelimit", "attempts_number", "timeopen", "timeclose", "grade")
    assert rows(backup.quiz(), ".", *fields) == [("2700", "2", "991472400", "2127549600", "3")]
    assert backup.xml("activities/quiz_1/grades").findtext("*/*/gradepass") == "1.5"
    bands = rows(backup.quiz(), "feedbacks/*", "feedbacktext", "mingrade", "maxgrade")
    assert [(Page(text).text, *ends) for text, *ends in bands] == [
        ("Grade: A", "2.25", "4"),
        ("Grade: B", "1.5", "2.25"),
        ("Below grade B", "0", "1.5"),
    ]


def test_an_exam_is_hidden_keeps_its_answers_and_says_if_it_never_closes(bank):
    made = export(bank, "moodle-quiz", blueprint="bare")
    backup = Backup(made.content)
    assert backup.xml("activities/quiz_1/module").findtext("visible") == "0"
    assert {backup.quiz().findtext(f"review{what}") for what in REVIEW} == {"16"}
    assert backup.quiz().findtext("attempts_number") == "1"
    assert {one.findtext("contextlevel") for one in backup.categories.values()} == {"70"}
    assert any("never closes" in note for note in made.notes)
    notes = " ".join(export(bank, "moodle-quiz", blueprint="final").notes)
    assert "never closes" not in notes and "2037-06-02 at 12:00 UTC+0200" in notes


def test_a_practice_quiz_gives_feedback_at_once_on_numbers_that_no_exam_has(bank):
    def numbers(backup):
        return set(re.findall(r"After (\d+)", backup.files["questions.xml"].decode()))

    practice = quiz(bank, lecture="3", instances=40)
    fields = ("name", "preferredbehaviour", "attempts_number", "reviewrightanswer")
    assert rows(practice.quiz(), ".", *fields) == [
        (f"{bank.settings.course}: Lecture 3", "immediatefeedback", "0", "69904")
    ]
    for_exams = numbers(quiz(bank, blueprint="final", instances=40))
    assert len(numbers(practice)) == len(for_exams) == 40
    assert not numbers(practice) & for_exams
    assert b"sodium" not in quiz(bank).files["questions.xml"]


def test_each_variant_is_a_quiz_for_one_group(bank, exam):
    backup = quiz(bank, exam=exam)
    assert backup.xml("moodle_backup").findtext("*/details/*/type") == "section"
    assert rows(backup.xml("groups"), "*", "name") == [("Variant 01",), ("Variant 02",)]
    for number, group in enumerate(backup.xml("groups"), 1):
        assert backup.quiz(number).findtext("name") == f"Salts & metals (Variant 0{number})"
        rule = backup.xml(f"activities/quiz_{number}/module").findtext("availability")
        assert f'[{{"type":"group","id":{group.get("id")}}}]' in rule


@needs_moodle
def test_a_student_sits_the_quiz_of_their_group_and_reaches_a_band_exactly(bank, exam, tmp_path):
    path = export(bank, "moodle-quiz", exam=exam, output=tmp_path / "final.mbz").path
    typed = {"metal": "tin", "gas": "neon", "salt:1": "sodium", "salt:2": "chlorine"}
    other, own = sit_in_moodle(
        path, {id: [[text]] for id, text in typed.items()}, group="Variant 02"
    )
    assert "drawn" not in other and not own["arrives_visible"]
    assert (own["grade"], own["feedback"]) == (2.25, "Grade: A")
    assert own["shows_answers"] == [False, False, False, True]


@needs_moodle
def test_moodle_draws_what_the_model_of_its_slots_says(example_root, tmp_path):
    path = tmp_path / "mock.mbz"
    export(load_bank(example_root), "moodle-quiz", blueprint="mock-exam", instances=2, output=path)
    (sat,) = sit_in_moodle(path, {}, group="")
    assert all(one in offer for one, offer in zip(sat["drawn"], Backup(path).offers(), strict=True))
    assert len(set(sat["drawn"])) == len(sat["drawn"])


def test_the_same_input_gives_the_same_bytes_and_a_correction_new_stamps(make_bank):
    def stamps(backup):
        return {node.text for node in backup.xml("questions").iter("stamp")}

    first, again = (export(make_bank(QUESTIONS), "moodle-quiz").content for _ in range(2))
    assert first == again
    assert not stamps(Backup(first)) & stamps(quiz(make_bank(QUESTIONS.replace("neon", "argon"))))


@pytest.mark.parametrize("origin", ["exam", "blueprint"])
@pytest.mark.parametrize("rule", ["bonus: true", "count: 2, choose: 1"])
def test_a_section_that_moodle_would_total_otherwise_is_unfit(origin, rule, make_bank, tmp_path):
    more = "- {id: more, type: short, points: 0.75, topic: B, text: Name an acid., answer: x}"
    bank = make_bank(QUESTIONS + more, files={"exams/final.yaml": CHOICE.replace("RULE", rule)})
    folder = build_exam(bank, "final", pdf=False, output=tmp_path / "out").folder
    source = {origin: folder if origin == "exam" else "final"}
    with pytest.raises(QbankError, match=r"final.yaml:4:\d+: .*section 2.* adds up every"):
        quiz(bank, **source)
    totals = [
        quiz(bank, **source, unfit=way).quiz().findtext("grade") for way in ("skip", "nearest")
    ]
    assert totals == ["1", "1.75" if "bonus" in rule else "2.5"]


@in_both_moodles
def test_moodles_own_codes_stay_text(sit, make_bank, tmp_path):
    code = "$@FILEPHP@$ and $@QUIZVIEWBYID*1@$ and $@NULL@$"
    line = f"- {{id: q, type: short, tags: ['$@NULL@$'], text: '`{code}`', answer: 'ANSWER'}}"
    path = tmp_path / "quiz.mbz"
    export(make_bank(line.replace("ANSWER", "$@")), "moodle-quiz", output=path)
    (result,) = sit(path, {"q": [["$@"], ["@"]]})
    assert code in Page(result["html"]).text and result["marks"] == [1, 0]
    with pytest.raises(QbankError, match="own codes"):
        quiz(make_bank(line.replace("ANSWER", "$@NULL@$")))


def test_long_names_are_cut_to_what_the_database_holds(make_bank):
    blueprint = f"{{points: 1, title: '{'😀' * 300}'}}"
    line = f"- {{id: {'q' * 80}, type: short, text: '{'😀' * 70}', answer: x}}"
    backup = quiz(make_bank(line, files={"exams/long.yaml": blueprint}), blueprint="long")
    for name in (backup.quiz().findtext("name"), backup.questions()[0][1].findtext("name")):
        assert len(name) <= 255 and name.endswith("&#128512;…")


@pytest.mark.parametrize(
    ("name", "path", "text", "fault"),
    [
        ("quiz.xml", "*/sumgrades", "7", "do not add up to the total"),
        ("quiz.xml", ".//questionbankentryid", "999999", "no question of its own"),
        ("quiz.xml", ".//maxmark", "9", "another mark"),
        ("quiz.xml", ".//firstslot", "2", "out of order"),
        ("inforef.xml", ".//id", "999999", "its own categories"),
        ("questions.xml", ".//sequence", "999999", "do not match its text"),
        ("questions.xml", ".//idnumber", "x" * 101, "too long"),
        ("questions.xml", ".//generalfeedback", "\x0c", "control character"),
        ("files.xml", ".//itemid", "999999", "is missing"),
    ],
)
def test_a_backup_that_contradicts_itself_is_not_written(
    name, path, text, fault, every_type_root, monkeypatch, tmp_path
):
    def damaged(quizzes, spell=spelling._documents):
        documents, contents = spell(quizzes)
        next(root for key, root in documents.items() if key.endswith(name)).find(path).text = text
        return documents, contents

    monkeypatch.setattr(spelling, "_documents", damaged)
    with pytest.raises(QbankError, match=fault):
        export(
            load_bank(every_type_root), "moodle-quiz", blueprint="all", output=tmp_path / "a.mbz"
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("moodle --blueprint final", "--blueprint goes with moodle-quiz"),
        ("moodle-quiz --blueprint final --exam out", "either --exam or --blueprint"),
        ("moodle-quiz --blueprint finl", "did you mean final"),
        ("moodle-quiz --blueprint bare --secret", "secret: true"),
        ("moodle-quiz --secret", "no --secret"),
        ("moodle-quiz --exam out --variant 3", "no variant 3"),
    ],
)
def test_misuse_is_explained(arguments, message, qbank, exam):
    outcome = qbank("export", *arguments.split())
    assert outcome.code and message in outcome.err


def test_the_command_names_its_file(qbank, exam):
    outcome = qbank("export", "moodle-quiz", "--exam", "out")
    assert outcome.out.endswith(
        "final-1-moodle-quiz.mbz: 2 quizzes of 3 points, one for each group\n"
    )
    assert "secret questions (salt)" in outcome.err
