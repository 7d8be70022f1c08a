from dataclasses import dataclass
from textwrap import dedent

import pytest

from qbank.model.bank import Bank
from qbank.read.bank import load_bank


@dataclass(frozen=True, slots=True, kw_only=True)
class Import:
    bank: Bank
    yaml: str
    out: str
    err: str

    @property
    def only(self):
        assert not self.bank.drafts and "draft: true" not in self.yaml, self.yaml
        [question] = self.bank.questions
        return question

    @property
    def comments(self):
        lines = (line.strip() for line in self.yaml.splitlines())
        return " ".join(line.lstrip("# ") for line in lines if line.startswith("#"))

    def is_draft(self, cause):
        return not self.bank.questions and "draft: true" in self.yaml and cause in self.comments


@pytest.fixture
def imported(qbank, tmp_path):
    """Imports one file into a new bank, which must load."""
    folders = (tmp_path / f"new-{number}" for number in range(10**6))

    def run(name, content, *options):
        source = content if isinstance(content, bytes) else dedent(content).encode()
        (tmp_path / name).write_bytes(source)
        folder = next(folders)
        code, out, err = qbank("import", name, "-o", folder, *options)
        assert code == 0, err
        files = sorted(path for path in folder.glob("*.yaml") if path.name != "qbank.yaml")
        yaml = "".join(path.read_text("utf-8") for path in files)
        return Import(bank=load_bank(folder), yaml=yaml, out=out, err=err)

    return run


@pytest.fixture
def refused(qbank, tmp_path):
    """Returns the message, having checked that nothing was written."""

    def run(name, content, *options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        code, _, err = qbank("import", name, "-o", "never", *options)
        assert code == 1
        assert not (tmp_path / "never").exists()
        return err

    return run


@pytest.fixture
def moodle(imported):
    """Imports one question of Moodle XML."""

    def run(kind, text, inside="", text_format="html", files=""):
        return imported(
            "quiz.xml",
            f"""<quiz><question type="{kind}"><name><text>Sample</text></name>
            <questiontext format="{text_format}"><text><![CDATA[{text}]]></text>{files}
            </questiontext>{inside}</question></quiz>""".encode(),
        )

    return run
