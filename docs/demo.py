"""Installs qbank into .venv and builds the example course into exports/, on any system."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMANDS = (
    "lint --strict bank",
    "build-exam mock-exam --variants 3 --seed 1 --force",
    "export moodle-quiz --blueprint mock-exam",
    "export moodle",
    "export anki",
    "export html",
)


def run(*command):
    if code := subprocess.run(command, cwd=PROJECT).returncode:
        sys.exit(code)


def install():
    if not PYTHON.exists():
        if sys.version_info < (3, 11):  # noqa: UP036 (macOS comes with 3.9)
            sys.exit(f"qbank needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
        run(sys.executable, "-m", "venv", VENV)
    wanted = (PROJECT / "pyproject.toml").read_bytes() + (PROJECT / "constraints.txt").read_bytes()
    installed = VENV / ".installed"
    if not installed.exists() or installed.read_bytes() != wanted:
        print("Installing qbank into .venv", flush=True)
        options = ("--quiet", "--disable-pip-version-check", "-c", "constraints.txt")
        run(PYTHON, "-m", "pip", "install", *options, "-e", ".")
        installed.write_bytes(wanted)


if __name__ == "__main__":
    install()
    for command in COMMANDS:
        print(f"\nqbank {command}", flush=True)
        run(PYTHON, "-m", "qbank", *command.split())
