"""qbank as pip installs it, used outside the checkout with no TeX and in an ASCII locale."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
BARE = {"PATH": "", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def wheel(project):
    python("-m", "build", "--wheel", "--no-isolation", project)
    return next((project / "dist").glob("*.whl"))


def git_address(project):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        subprocess.run(["git", *command], cwd=project, check=True, capture_output=True)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize(
    "package", [wheel, pytest.param(git_address, marks=pytest.mark.needs("git"))]
)
def test_every_command_runs_from_an_installed_copy(tmp_path, package):
    project, site, course = (tmp_path / name for name in ("project", "site", "my course"))
    shutil.copytree(REPOSITORY / "src", project / "src")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPOSITORY / name, project)
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    python("-m", "pip", "install", *offline, "--target", site, package(project))
    course.mkdir()
    options = {"cwd": course, "env": {**os.environ, **BARE, "PYTHONPATH": str(site)}}

    def qbank(command):
        return python("-m", "qbank", *command.split(), **options)

    assert str(site) in python("-c", "import qbank; print(qbank.__file__)", **options)
    qbank("init")
    greek = "- {id: greek, type: short, text: Τι σημαίνει «λόγος»?, answer: Wörtchen}"
    (course / "greek.yaml").write_text(greek, "utf-8")
    assert "No findings in 11 questions" in qbank("lint --strict")
    assert "█" in qbank("stats")
    qbank("build-exam --seed 1")
    for target in ("moodle", "anki", "html", "pdf"):
        qbank(f"export {target}")
    qbank("import exports/my-course-moodle.xml")
    exports = course / "exports"
    for name in ("quiz-1/exam-01.pdf", "quiz-1/solutions-01.pdf", "my-course-catalogue.pdf"):
        assert (exports / name).read_bytes().startswith(b"%PDF")
    for name in ("moodle.xml", "anki.csv", "practice.html"):
        assert "λόγος" in (exports / f"my-course-{name}").read_text("utf-8")
    assert "Wörtchen" in (exports / "imported/greek.yaml").read_text("utf-8")
