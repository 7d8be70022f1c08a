"""Follows docs/tutorial.md from top to bottom, in an empty home folder."""

import csv
import re
from pathlib import Path

import openpyxl
import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text("utf-8")
# A paragraph, and the fenced block or the table that follows it.
STEP = re.compile(
    r"(?P<lead>(?:^[^`|\n].*\n|^`[^`].*\n)*)\n"
    r"(?:```(?P<language>\w+)\n(?P<block>(?s:.*?))```\n|(?P<table>(?:\|.*\n)+))",
    re.M,
)
INSTALLING = {"powershell", "zsh", "bash"}


def file_named_in(lead):
    return Path(re.findall(r"`([\w/-]+\.\w+)`", lead)[-1])


def cells(table):
    header, _, *rows = ([c.strip() for c in row.split("|")[1:-1]] for row in table.splitlines())
    return header, rows


def edit(lead, block):
    path = file_named_in(lead)
    if "Save this" in lead or "save this" in lead:
        text = block
    elif "Add this at the end" in lead:
        text = path.read_text("utf-8") + block
    else:
        word = re.search(r"the line with `(\w+)`", lead)[1]
        text, count = re.subn(rf".*{word}.*\n", block, path.read_text("utf-8"))
        assert count == 1
    path.write_text(text, "utf-8")


def fill_in(path, header, rows):
    workbook = openpyxl.load_workbook(path)
    top, *students = workbook.active.iter_rows()
    columns = [cell.value for cell in top]
    for row in rows:
        [student] = [one for one in students if one[0].value == row[0]]
        for name, value in zip(header, row, strict=True):
            student[columns.index(name)].value = value
    workbook.save(path)


def check_table(lead, table):
    header, rows = cells(table)
    if "Fill in" in lead:
        fill_in(file_named_in(lead), header, rows)
    elif "The result is in" in lead:
        written = csv.DictReader(file_named_in(lead).read_text("utf-8-sig").splitlines())
        assert [[row[name] for name in header] for row in written] == rows
    elif folder := re.fullmatch(r"In `(.*)`", header[0]):
        for name in re.findall(r"`(.*?)`", " ".join(row[0] for row in rows)):
            assert Path(folder[1], name).exists() or Path("..", folder[1], name).exists()


@pytest.fixture
def run(qbank, monkeypatch, tmp_path):
    def command(line, reply="...\n"):
        # PowerShell, zsh and bash all read such a line alike.
        assert re.fullmatch(r"[\w ./~-]+", line)
        program, *arguments = line.split()
        if program == "cd":
            monkeypatch.chdir(arguments[0].replace("~", str(tmp_path)))
            return
        assert program == "qbank"
        code, out, err = qbank(*arguments)
        assert code == (1 if "error[" in reply else 0), err
        printed = (err + out).replace("\\", "/")
        shown = re.escape(reply).replace(re.escape("...\n"), "(?s:.*)")
        assert re.fullmatch(shown, printed), printed

    return command


@pytest.mark.parametrize("has_tex", [True, False], ids=["as-installed", "without-tex"])
def test_the_tutorial_gives_what_it_shows(run, monkeypatch, has_tex):
    if not has_tex:
        monkeypatch.setenv("PATH", "")
    steps = list(STEP.finditer(PAGE))
    assert 2 * sum(step["block"] is not None for step in steps) == PAGE.count("```")
    for step in steps:
        lead, language, block = step["lead"].replace("\n", " "), step["language"], step["block"]
        if step["table"]:
            check_table(lead, step["table"])
        elif language == "sh":
            for line in block.splitlines():
                run(line)
        elif language == "console":
            run(*block.removeprefix("$ ").split("\n", 1))
        elif language not in INSTALLING:
            edit(lead, block)
    assert len(list(Path("exports/midterm-1/feedback").glob("*.pdf"))) == 3


def test_a_slip_in_the_questions_is_not_blamed_on_the_blueprint(qbank, write_bank):
    curly = "- id: a\n  type: short\n  text: \u2018Survey: which?\u2019\n  answer: mode\n"
    root = write_bank(curly, files={"exams/midterm.yaml": "include: [a]"})
    out = qbank("lint", root).out
    assert "curly quotes" in out
    assert out.endswith("1 error.\n")
