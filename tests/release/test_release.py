"""The files here were made for and by release 94d69aa. Never edit them or write them again."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

import qbank
from qbank.model.questions import TYPES

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def bank():
    return qbank.load_bank(HERE / "bank")


def rows(path):
    lines = path.read_text("utf-8-sig").splitlines(keepends=True)
    return list(csv.reader(line for line in lines if not line.startswith("#")))


def test_the_bank_has_every_type_and_its_blueprints_draw(bank, tmp_path):
    assert {question.type for question in bank.questions} == set(TYPES)
    for name, points in (("quiz", 13), ("final", 24)):
        exam = qbank.build_exam(bank, name, pdf=False, output=tmp_path / name)
        assert exam.papers[0].points == points


@pytest.mark.parametrize("name", ["quiz", "final"])
def test_a_manifest_gives_the_same_key(bank, tmp_path, name):
    exam = qbank.build_exam(bank, HERE / name, pdf=False, output=tmp_path)
    assert not any("now reads" in note for note in exam.notes)
    key = [row[:5] for row in rows(tmp_path / "answer-key.csv")]
    assert key == rows(HERE / name / "answer-key.csv")


def test_a_folder_is_printed_again_and_its_files_are_kept(bank, tmp_path):
    folder = shutil.copytree(HERE / "final", tmp_path / "final")
    (folder / "exam-01.tex").write_text("perhaps edited")
    for _ in range(2):
        qbank.build_exam(bank, folder, pdf=False)
    assert (folder / "earlier-files" / "exam-01.tex").read_text() == "perhaps edited"
    assert "sodium" in (folder / "exam-01.tex").read_text("utf-8")


@pytest.mark.needs("pdflatex", "pdftotext")
@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_the_templates_print(bank, tmp_path, engine):
    qbank.build_exam(bank, "final", engine=engine, template=HERE / "template", output=tmp_path)
    for kind, words in (("exam", b"symbol of sodium"), ("solutions", b"short waves")):
        command = ["pdftotext", tmp_path / f"{kind}-01.pdf", "-"]
        text = subprocess.run(command, capture_output=True, check=True).stdout
        assert b"Harbour College" in text and words in text


def test_the_deck_is_replaced_by_one_with_the_same_cards(bank, tmp_path):
    deck = Path(shutil.copy(HERE / "anki.csv", tmp_path))
    qbank.export(bank, "anki", output=deck)
    assert [row[:3] for row in rows(deck)] == [row[:3] for row in rows(HERE / "anki.csv")]


def test_every_label_is_still_taken(make_bank):
    settings = (Path(__file__).parent / "labels.yaml").read_text(encoding="utf-8")
    assert make_bank("[]", settings).settings.words["problem"] == "x"
