"""qbank as pip installs it, used outside the checkout with no TeX and in an ASCII locale."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]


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


def package_files(folder):
    paths = (path.relative_to(folder) for path in folder.glob("qbank/**/*") if path.is_file())
    return {path for path in paths if path.suffix != ".pyc"}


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
    options = {"cwd": course, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert str(site) in python("-c", "import qbank; print(qbank.__file__)", **options)
    assert package_files(site) == package_files(project / "src")
    if package is wheel:  # Once is enough for the same files.
        assert "Ran all" in python(Path(__file__).with_name("every_command.py"), **options)
