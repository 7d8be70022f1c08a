"""The hooks, through git and the real pre-commit."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

pytestmark = pytest.mark.needs("git")

REPOSITORY = Path(__file__).parents[2]
FIGURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
QUESTION = "- {id: one, type: numeric, text: 'Count. ![Nothing](pictures/empty.svg)', answer: 0}\n"


@pytest.fixture
def shell(tmp_path, tmp_path_factory):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {
        "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit")),
        "GIT_CONFIG_GLOBAL": os.devnull,
    }
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"}

    scripts = sysconfig.get_path("scripts")
    others = [folder for folder in os.get_exec_path() if not shutil.which("qbank", path=folder)]

    def run(*command, cwd=tmp_path, code=0, is_active=True):
        environment["PATH"] = os.pathsep.join([scripts, *others] if is_active else others)
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    run("git", "init")
    return run


def commit(shell, **options):
    shell("git", "add", "--all", cwd=options.get("cwd") or Path.cwd())
    return shell("git", "commit", "--message", "Change", **options)


def test_the_published_hook(shell, write_bank, tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    published = tmp_path_factory.mktemp("published")
    (published / ".pre-commit-hooks.yaml").write_bytes(
        (REPOSITORY / ".pre-commit-hooks.yaml").read_bytes()
    )
    shell("git", "init", cwd=published)
    commit(shell, cwd=published)
    revision = shell("git", "rev-parse", "HEAD", cwd=published).strip()
    # `system` runs the qbank under test, where `python` would download all its dependencies.
    hooks = [{"id": "qbank-lint", "language": "system"}]
    config = {"repos": [{"repo": str(published), "rev": revision, "hooks": hooks}]}
    (tmp_path / ".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    shell(sys.executable, "-m", "pre_commit", "install")
    assert "Nothing to check" in commit(shell)

    root = write_bank(QUESTION, files={"pictures/empty.svg": FIGURE}).rename(tmp_path / "course")
    assert "No findings in 1 question" in commit(shell)

    (root / "more.yaml").write_text(QUESTION)
    assert "error[duplicate-id]" in commit(shell, code=1)
    (root / "more.yaml").unlink()

    (root / "pictures" / "empty.svg").write_text("not a picture")
    assert "course/questions.yaml:1:" in commit(shell, code=1)

    shell("git", "rm", "--force", "course/pictures/empty.svg")
    assert "course/questions.yaml:1:" in commit(shell, code=1)


@pytest.mark.parametrize("is_active", [True, False])
def test_the_hook_that_init_sets_up(shell, qbank, tmp_path, monkeypatch, is_active):
    with monkeypatch.context() as patch:
        if is_active:  # As for a colleague, who lacks the Python that wrote the hook.
            patch.setattr(sys, "executable", "/no such/python")
        qbank("init")
    shell(sys.executable, "-m", "pre_commit", "install")
    assert "No findings in 10 questions" in commit(shell, is_active=is_active)
    (tmp_path / "examples.yaml").unlink()
    assert "exams/quiz.yaml" in commit(shell, code=1, is_active=is_active)
