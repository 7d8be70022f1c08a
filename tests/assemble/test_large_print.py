"""Large print, merged papers and printing one variant: what is in the folder afterwards."""

from io import BytesIO

import pytest
from pypdf import PdfReader

QUESTIONS = "".join(
    f"- {{id: q{n}, type: numeric, text: Stem{n}., answer: 777{n}, points: 1}}\n" for n in range(8)
)


@pytest.fixture
def exam(qbank, write_bank, tmp_path):
    write_bank(QUESTIONS)
    drawn = qbank("build-exam", "--points", 2, "--variants", 2, "--engine", "typst", "-o", "out")
    assert drawn.code == 0, drawn.err
    return tmp_path / "out"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def pages(content):
    return [page.extract_text() for page in PdfReader(BytesIO(content)).pages]


def first_id(exam, variant):
    rows = (row.split(",") for row in (exam / "answer-key.csv").read_text("utf-8").splitlines())
    return next(row[2] for row in rows if row[0] == variant)


def test_large_print_is_added_and_replaces_nothing(qbank, exam, tmp_path):
    before = files(exam)
    assert "Typst" in qbank("build-exam", exam, "--variant", 2, "--font-size", 18).err
    after = files(exam)
    added = {f"{kind}-02-18pt.{end}" for kind in ("exam", "solutions") for end in ("pdf", "tex")}
    assert {name for name in after if after[name] != before.get(name)} == {*added, "manifest.json"}
    assert after["exam-02-18pt.pdf"] != after["exam-02.pdf"]
    assert qbank("build-exam", exam, "--variant", 2, "--font-size", 18, "-o", "big").code == 0
    assert files(tmp_path / "big") == {name: after[name] for name in added}


def test_large_print_keeps_a_users_file_and_never_meets_another_key(qbank, exam, write_bank):
    (exam / "exam-01-14pt.pdf").write_bytes(b"mine")
    before = files(exam)
    assert "did not write" in qbank("build-exam", exam, "--font-size", 14).err
    write_bank(QUESTIONS.replace("777", "888"))
    assert "key has changed" in qbank("build-exam", exam, "--font-size", 16, "--force").err
    assert files(exam) == before


def test_each_merged_paper_starts_on_a_new_sheet(qbank, exam):
    assert qbank("build-exam", exam, "--merge").code == 0
    made = files(exam)
    first, second = (pages(made[f"exam-0{n}.pdf"]) for n in (1, 2))
    assert len(first) == len(second) == 1
    assert pages(made["exams.pdf"]) == [*first, "", *second, ""]


def test_a_swap_renews_large_print_and_the_merged_file(qbank, exam):
    qbank("build-exam", exam, "--merge")
    qbank("build-exam", exam, "--merge", "--font-size", 14)
    before, old = files(exam), first_id(exam, "01")
    assert qbank("swap", exam, old).code == 0
    after, new = files(exam), first_id(exam, "01")
    for name in ("exam-01.pdf", "exam-01-14pt.pdf", "exams.pdf", "exams-14pt.pdf"):
        text = "".join(pages(after[name]))
        assert f"Stem{new[1:]}" in text
        assert f"Stem{old[1:]}" not in text
        assert "777" not in text
    assert all(after[name] == content for name, content in before.items() if "-02" in name)
    assert qbank("build-exam", exam, "--no-pdf").code == 0
    assert files(exam).keys() == after.keys()


def test_a_merged_file_of_the_users_own_stays(qbank, exam):
    (exam / "exams.pdf").write_bytes(b"mine")
    assert qbank("build-exam", exam).code == 0
    assert "did not write exams.pdf" in qbank("build-exam", exam, "--merge").err
    assert files(exam)["exams.pdf"] == b"mine"


def test_one_variant_is_printed_again_with_any_that_has_gone_stale(qbank, exam, write_bank):
    (exam / "exam-01.pdf").unlink()
    (exam / "exam-02.tex").write_bytes(b"mine")
    assert qbank("build-exam", exam, "--variant", 1).code == 0
    assert (exam / "exam-01.pdf").exists()
    assert files(exam)["exam-02.tex"] == b"mine"
    write_bank(QUESTIONS.replace("Stem", "Fixed"))
    assert "did not write exam-02.tex" in qbank("build-exam", exam, "--variant", 1).err
    assert qbank("build-exam", exam, "--variant", 1, "--force").code == 0
    assert b"Fixed" in files(exam)["exam-02.tex"]


def test_an_answer_sheet_follows_its_paper_but_not_its_large_print(qbank, exam):
    assert qbank("build-exam", exam, "--answer-sheet", "--merge").code == 0
    assert qbank("build-exam", exam, "--font-size", 14, "--merge").code == 0
    made = files(exam)
    assert pages(made["exams.pdf"])[2] == pages(made["sheet-01.pdf"])[0]
    assert "answer sheet" in pages(made["exam-01.pdf"])[0]
    assert "answer sheet" not in "".join(pages(made["exams-14pt.pdf"])).lower()
