"""`--template DIR`."""

import os

import pytest
from PIL import Image
from printed import both_engines, print_bank, text

from qbank.model.findings import QbankError

QUESTIONS = "- {id: river, type: short, text: Name a river., answer: Nile}"
SUFFIX = {"latex": "tex", "typst": "typ"}


@pytest.fixture
def printing(make_bank, tmp_path):
    def run(templates, engine="auto", **options):
        folder = tmp_path / "own"
        folder.mkdir(exist_ok=True)
        for name, content in templates.items():
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        bank = make_bank(QUESTIONS, "id: t\ncourse: R&D 100%")
        return print_bank(bank, tmp_path / "out", engine, template_dir=folder, **options)

    return run


@both_engines
def test_one_template_is_overridden_and_chooses_the_engine(printing, tmp_path, engine):
    (tmp_path / "own").mkdir()
    Image.new("RGB", (30, 30), "blue").save(tmp_path / "own/logo.png")
    cover = "\ufeffWelcome to << sheet.course >>\r\n\r\n<< image('logo.png', 10) >>\r\n"
    how = printing({f"cover.{SUFFIX[engine]}": cover, "README.md": "Ours."}, variants=2)
    assert ("pdflatex" if engine == "latex" else "Typst") in how
    printed = text(tmp_path / "out/exam-02.pdf")
    assert "Welcome to R&D 100%" in printed and "Name a river." in printed
    assert "Candidate" not in printed
    assert b"/Image" in (tmp_path / "out/exam-02.pdf").read_bytes()


def test_a_file_that_overrides_nothing_is_refused(printing):
    with pytest.raises(QbankError, match=r"overrides no template; did you mean cover\.tex"):
        printing({"covers.tex": ""})


def test_latex_templates_need_tex(printing, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(QbankError, match="templates are for LaTeX, but pdflatex is not installed"):
        printing({"style.tex": ""})
    with pytest.raises(QbankError, match=r"needs \.typ templates"):
        printing({"style.tex": ""}, "typst")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("<% if %>", "Expected an expression"),
        ("<< sheet.answer >>", "answer"),
        ("<< sheet.__class__.__mro__ >>", "unsafe"),
        ("<< image.__self__._own >>", "unsafe"),
        ("<< 1 / 0 >>", "division by zero"),
        ("<< image('absent.png') >>", "no image absent.png"),
        ("<% include '../bank/questions.yaml' %>", "no template"),
    ],
)
def test_a_fault_in_a_template_is_shown_on_its_line(printing, line, cause):
    with pytest.raises(QbankError) as caught:
        printing({"cover.tex": f"Fine.\n{line}\n"}, pdf=False)
    (finding,) = caught.value.findings
    assert (finding.span.path.name, finding.span.line) == ("cover.tex", 2)
    assert cause in finding.message


def test_typst_reads_no_file_of_the_bank(printing, tmp_path):
    path = (tmp_path / "bank/qbank.yaml").as_posix()
    with pytest.raises(QbankError, match=r"qbank\.yaml|not found|invalid component"):
        printing({"cover.typ": f'#read("{path}")'})


@pytest.mark.needs("pdflatex", "pdftotext")
def test_a_template_finds_the_packages_on_texinputs(printing, tmp_path, monkeypatch):
    (tmp_path / "house").mkdir()
    (tmp_path / "house/house.sty").write_text(r"\newcommand\motto{Lux et veritas}")
    monkeypatch.setenv("TEXINPUTS", f"{tmp_path / 'house'}{os.pathsep}")
    printing({"style.tex": r"\usepackage{house}", "cover.tex": r"\motto\par"})
    assert "Lux et veritas" in text(tmp_path / "out/exam-01.pdf")


@pytest.mark.needs("pdflatex")
def test_typst_does_not_hide_a_fault_in_a_latex_template(printing):
    with pytest.raises(QbankError, match="Undefined control sequence"):
        printing({"cover.tex": r"\nonsense", "cover.typ": "Fine."})


def test_typst_packages_are_refused_before_typst_runs(printing, monkeypatch):
    monkeypatch.setattr("qbank.pdf.typst.Compiler.run", lambda *_, **__: b"")
    with pytest.raises(QbankError, match="stays offline"):
        printing({"style.typ": '#import "@local/looks:1.0.0": *'})
