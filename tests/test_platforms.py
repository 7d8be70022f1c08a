"""What Windows and macOS do differently, as far as any system can show it."""

import io
from pathlib import Path

import pytest

from qbank import lint
from qbank.cli import report

FIGURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
QUESTION = "- {id: week1, type: numeric, text: 'Count. ![Nothing](PATH)', answer: 0}"


def test_paths_take_wildcards_and_the_home_folder(qbank, tmp_path, monkeypatch):
    home = tmp_path / "home [old]"
    home.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    for name in ("week1", "week2", ".week3", "other"):
        (home / f"{name}.gift").write_text(f"::{name}:: This is {name}. {{T}}")
    assert qbank("import", "~/*week?.gift", "-o", "~/bank").code == 0
    assert sorted(path.stem for path in (home / "bank").glob("*week*")) == ["week1", "week2"]
    assert "none*.gift" in qbank("import", "none*.gift").err


def test_a_filter_is_never_taken_for_a_file(qbank, write_bank, tmp_path):
    write_bank("- {id: week1, type: numeric, text: Add 2 and 3., answer: 5}")
    (tmp_path / "week9.txt").touch()
    assert "1 question" in qbank("export", "moodle", "--id", "week*").out


@pytest.mark.parametrize("typed", ["Figures/plot.svg", "figures/Plot.svg"])
def test_a_figure_in_the_wrong_case_is_missing_everywhere(write_bank, monkeypatch, typed):
    root = write_bank(QUESTION.replace("PATH", typed), files={"figures/plot.svg": FIGURE})
    is_file = Path.is_file
    monkeypatch.setattr(Path, "is_file", lambda path: path.suffix == ".svg" or is_file(path))
    [found] = [found for found in lint(root) if found.severity == "error"]
    assert (found.rule, found.help) == ("figure-missing", "did you mean figures/plot.svg?")


@pytest.mark.parametrize("is_old", [True, False])
def test_an_old_windows_console_gets_no_colour(monkeypatch, is_old):
    terminal = io.StringIO()
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: is_old)
    monkeypatch.setattr(report, "os", type("Windows", (), {"name": "nt", "environ": {}}))
    assert report.is_colourful(terminal) is not is_old
