"""Printing again into the exam's own folder, through the API."""

import json
from fractions import Fraction

import pytest

import qbank

QUESTIONS = """
- {id: sum, type: numeric, text: Add 1 and 1., answer: 2, unit: kg}
- {id: even, type: multi, text: Tick., shuffle: no, options: [right: two, right: four, wrong: one]}
"""


@pytest.fixture
def out(make_bank, tmp_path):
    folder = tmp_path / "out"
    qbank.build_exam(make_bank(QUESTIONS), points=2, seed=1, pdf=False, output=folder)
    return folder


@pytest.fixture
def again(make_bank, out):
    def again(old="", new="", **options):
        bank = make_bank(QUESTIONS.replace(old, new))
        return qbank.build_exam(bank, out / "manifest.json", **{"pdf": False, **options})

    return again


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_named_folder_gets_the_new_key_only_with_force(again, out):
    before = files(out)
    with pytest.raises(qbank.QbankError, match="2 → 3") as refusal:
        again("answer: 2", "answer: 3")
    assert files(out) == before and "other papers" not in str(refusal.value)
    assert again("answer: 2", "answer: 3", force=True).folder == out
    assert b",sum,1,3," in files(out)["answer-key.csv"]


def test_a_copy_elsewhere_says_that_the_first_folder_is_out_of_date(again, tmp_path):
    exam = again("answer: 2", "answer: 3", force=True, output=tmp_path / "copy")
    assert "still has the earlier key" in exam.notes[-1]


def test_marking_refuses_or_lists_a_changed_key(make_bank, out):
    bank = make_bank(QUESTIONS.replace("answer: 2", "answer: 3"))
    with pytest.raises(qbank.QbankError, match="the key has changed"):
        qbank.load_exam(out, bank)
    exam = qbank.load_exam(str(out), bank, accept_changed_keys=True)
    [paper], [change] = exam.papers, exam.changed_keys
    [label] = (item.full_label for item in paper.items if item.question.id == "sum")
    assert (exam.folder, exam.seed, change) == (out, 1, f"variant 01, {label} (sum): 2 → 3")
    assert qbank.mark(paper, {label: "3"})[label] == Fraction(1)


@pytest.mark.parametrize("rule", ["all", "[100%, 50%]"])
def test_a_changed_scoring_rule_is_a_changed_key(again, out, rule):
    edit = ("shuffle: no", f"shuffle: no, scoring: {rule}")
    [change] = again(*edit, force=True).changed_keys
    assert change.endswith(f"(even): scoring partial → scoring {rule}")
    [section] = json.loads(files(out)["manifest.json"])["variants"][0]["sections"]
    assert [name for q in section["questions"] for name in q.get("scoring", {}).values()] == [rule]
    assert rule.encode() in files(out)["answer-key.csv"]
    assert not again(*edit).changed_keys
    with pytest.raises(qbank.QbankError, match="→ scoring partial"):
        again()


def test_changed_text_and_units_are_listed(again):
    assert "sum: “Add 1 and 1.” now reads “Add 1 and 2.”" in again("and 1.", "and 2.").notes
    assert "sum: “kg” now reads “g”" in again("kg", "g").notes


def test_rows_that_print_out_of_their_fixed_order_are_named(again):
    assert not any("printed order" in note for note in again().notes)
    moved = again("right: two, right: four", "right: four, right: two")
    assert "The rows of even keep their printed order" in moved.notes[0]


def test_two_draws_do_not_share_a_name(make_bank, tmp_path):
    bank, names = make_bank(QUESTIONS), []
    for seed, id in ((1, "sum"), (2, "sum"), (1, "even")):
        folder = tmp_path / f"{id}{seed}"
        exam = qbank.build_exam(bank, points=1, seed=seed, id=id, pdf=False, output=folder)
        names.append(exam.papers[0].full_name)
        assert qbank.export(bank, "moodle", exam=folder).file_name == f"{names[-1]}-moodle.xml"
    assert len(set(names)) == 3


def test_a_long_text_is_shown_around_its_change(again):
    again("Tick.", "a " * 20 + "old" + " z" * 20)
    [note] = (n for n in again("Tick.", "a " * 20 + "new" + " z" * 20).notes if "reads" in n)
    assert note.endswith("now reads “… a a a a a a a a new z z z z z z z z …”")


@pytest.mark.parametrize("name", ["exam-01.tex", "answer-key.csv", "exam-01.pdf"])
def test_a_file_edited_by_hand_stays_unless_forced(again, out, name):
    (out / name).write_text("mine")
    with pytest.raises(qbank.QbankError, match=name):
        again()
    assert files(out)[name] == b"mine"
    assert name in again(force=True).notes[0]
    assert files(out).get(name) != b"mine"


def test_other_line_ends_are_no_edit(again, out):
    before = files(out)
    (out / "exam-01.tex").write_bytes(before["exam-01.tex"].replace(b"\n", b"\r\n"))
    again()
    assert files(out) == before


def test_a_template_is_not_dropped_in_silence(again, out, tmp_path):
    own = tmp_path / "look"
    own.mkdir()
    (own / "cover.tex").write_text("Harbour College")
    again(template=own)
    for output in (None, tmp_path / "elsewhere"):
        with pytest.raises(qbank.QbankError, match=r"--template .*look"):
            again(output=output)
    again(template=own)
    assert b"Harbour College" in files(out)["exam-01.tex"]
    assert "built-in look" in again(force=True).notes[0]


def test_without_pdfs_current_ones_stay_and_stale_ones_go(again, out):
    again(pdf=True, engine="typst")
    before = files(out)
    assert "Kept exam-01.pdf, solutions-01.pdf" in again().notes[-1]
    assert files(out) == before
    assert "Removed exam-01.pdf, solutions-01.pdf" in again("Tick.", "Choose.").notes[-1]
    assert not list(out.glob("*.pdf"))


def test_a_stopped_question_is_marked_but_neither_drawn_nor_printed(make_bank, out, tmp_path):
    bank = make_bank(QUESTIONS.replace("Add 1 and 1.", r"What is \alpha + 1?"))
    for options in ({"origin": out}, {"points": 2, "output": tmp_path / "new"}):
        with pytest.raises(qbank.QbankError, match="stopped at 1 question"):
            qbank.build_exam(bank, pdf=False, **options)
    assert len(qbank.load_exam(out, bank).papers) == 1
