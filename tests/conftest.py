import os
import shutil
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest
from hypothesis import settings

from qbank.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

REPOSITORY = Path(__file__).parent.parent


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): skipped without them, except in CI")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            if not shutil.which(program):
                stop = pytest.fail if os.environ.get("CI") else pytest.skip
                stop(f"{program} is not installed")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """No test, and no process that one starts, touches the cache of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QBANK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def qbank(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, with `tmp_path` as the working folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def write_bank(tmp_path):
    """Writes `tmp_path/bank` and returns it. `files` maps further paths to text or bytes."""

    def write(questions, settings="id: test", files=None):
        root = tmp_path / "bank"
        contents = {"qbank.yaml": settings, "questions.yaml": questions, **(files or {})}
        for name, content in contents.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return root

    return write


@pytest.fixture
def make_bank(write_bank):
    """Like `write_bank`, but returns the loaded Bank."""
    from qbank.read.bank import load_bank

    return lambda *args, **kwargs: load_bank(write_bank(*args, **kwargs))


@pytest.fixture(scope="session")
def example_root():
    """The course that ships in bank/."""
    return REPOSITORY / "bank"


@pytest.fixture(scope="session")
def every_type_root():
    """A small bank with every type, every feature and much awkward text."""
    return REPOSITORY / "tests" / "fixtures" / "every-type"
