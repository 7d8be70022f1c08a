"""Canvas's QTI 1.2."""

import io
from fractions import Fraction
from html import escape
from zipfile import ZipFile

import pytest
from PIL import Image

from qbank.model.plain import plain


def material(html):
    return f'<material><mattext texttype="text/html">{escape(html)}</mattext></material>'


def offers(name, *texts, left=""):
    labels = "".join(f'<response_label ident="{t}">{material(t)}</response_label>' for t in texts)
    choice = f"<render_choice>{labels}</render_choice>"
    return f'<response_lid ident="response_{name}">{material(left)}{choice}</response_lid>'


def equal(value, name="1"):
    return f'<varequal respident="response_{name}">{value}</varequal>'


def item(kind, text, responses="", *conditions, more=""):
    fields = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry>"
        "</qtimetadatafield>"
        for label, entry in [("question_type", f"{kind}_question"), ("points_possible", "2.0")]
    )
    rules = "".join(
        f"<respcondition><conditionvar>{test}</conditionvar><setvar>100</setvar></respcondition>"
        for test in conditions
    )
    return (
        f'<item ident="{kind}" title="Question"><itemmetadata><qtimetadata>{fields}</qtimetadata>'
        f"</itemmetadata><presentation>{material(text)}{responses}</presentation>"
        f"<resprocessing>{rules}</resprocessing>{more}</item>"
    )


def quiz(content):
    start = '<questestinterop xmlns="urn:qti"><assessment ident="a" title="Week 1"><section>'
    return f"{start}{content}</section></assessment></questestinterop>"


def package(files):
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def canvas(imported):
    return lambda content, **files: imported("a.zip", package({"a/a.xml": quiz(content), **files}))


CHOICE = item("multiple_choice", "Metal?", offers("1", "Neon", "Iron"), equal("Iron"))


def test_choice_with_feedback_and_an_image(canvas):
    picture = io.BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "PNG")
    text = '<p>Metal?</p><img src="%24IMS-CC-FILEBASE%24/Quiz%20Files/a.png?canvas_download=1">'
    feedback = f'<itemfeedback ident="Neon_fb">{material("A gas.")}</itemfeedback>'
    source = item(
        "multiple_choice", text, offers("1", "Neon", "Iron"), equal("Iron"), more=feedback
    )
    question = canvas(source, **{"web_resources/Quiz Files/a.png": picture.getvalue()}).only
    rows = [(plain(o.text), o.credit, plain(o.why)) for o in question.body.options]
    assert rows == [("Neon", 0, "A gas."), ("Iron", 1, "")]
    assert (question.topic, question.points) == ("Week 1", 2) and "figures/" in question.text.source


def test_a_wrong_tick_costs_what_a_right_one_earns(canvas):
    rule = f"<and>{equal('a')}{equal('b')}{equal('c')}<not>{equal('d')}</not></and>"
    question = canvas(item("multiple_answers", "Tick.", offers("1", *"abcd"), rule)).only
    assert question.scoring.credits == (1, Fraction(2, 3), Fraction(1, 3))


def test_every_listed_number_is_right(canvas):
    exact = f"<or>{equal(5)}<and><vargte>4.5</vargte><varlte>5.5</varlte></and></or>"
    body = canvas(item("numerical", "Root?", "", exact, equal(-5))).only.body
    assert [(a.low, a.high, a.credit) for a in body.answers] == [(4.5, 5.5, 1), (-5, -5, 1)]


def test_blanks_and_matching(canvas):
    typed = item("fill_in_multiple_blanks", "Snow is [x].", offers("x", "white", "cold"))
    assert [a.text for a in canvas(typed).only.children[0].body.answers] == ["white", "cold"]
    sides = offers("a", "1", "2", "3", left="one") + offers("b", "1", "2", "3", left="two")
    body = canvas(item("matching", "Match.", sides, equal(1, "a"), equal(2, "b"))).only.body
    assert [plain(body.rights[pair.right]) for pair in body.pairs] == ["1", "2"]
    assert len(body.rights) == 3


def test_a_formula_question_draws_its_stored_values(canvas):
    stored = '<answer_tolerance>1%</answer_tolerance><var_set><var name="m">2.50</var>'
    stored += "<answer>5.0</answer></var_set>"
    question = canvas(item("calculated", "Double [m].", more=stored)).only
    assert plain(question.text) == "Double 2.50."
    assert question.body.answers[0].high == Fraction("5.05")


def test_a_group_sets_the_points_and_keeps_its_questions_apart(canvas):
    rule = "<selection_number>1</selection_number><points_per_item>3</points_per_item>"
    group = f"<selection_ordering><selection>{rule}</selection></selection_ordering>"
    first, second = canvas(
        f"<section>{group}{CHOICE}{item('essay', 'Why?')}</section>"
    ).bank.questions
    assert (first.points, second.points, second.conflicts) == (3, 3, (first.id,))


def test_a_course_export_counts_each_question_once(canvas):
    whole = quiz(CHOICE + item("hot_spot", "Click.") + "<sourcebank_ref>gone</sourcebank_ref>")
    result = canvas(CHOICE, **{"non_cc_assessments/a.xml.qti": whole})
    assert "2 questions: 1 ready, 0 drafts, 1 left out" in result.out
    assert "a question bank that the file lacks" in result.err


def test_other_zips_are_refused(refused):
    assert "holds no quiz" in refused("a.zip", package({"a.txt": "1. Why?"}))


def test_our_own_export_comes_back(qbank, every_type_root, imported, tmp_path):
    exported = qbank(
        "export", "canvas", "--bank", every_type_root, "--unfit", "skip", "-o", "a.zip"
    )
    assert exported.code == 0, exported.err
    assert " 0 drafts, 0 left out" in imported("b.zip", (tmp_path / "a.zip").read_bytes()).out
