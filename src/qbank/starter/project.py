"""The files that `qbank init` writes."""

import json
import os
import re
import sys
import unicodedata
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from qbank.output import write_whole
from qbank.starter.schema import schema_text

_SAMPLE_ID, _ID_LENGTH = "my-course", 30
_SCHEMA = ".vscode/qbank.schema.json"


def starter_file(name: str) -> str:
    return (files("qbank.starter") / "files" / name).read_text(encoding="utf-8")


def write_missing(contents: dict[Path, str]) -> dict[Path, bool]:
    """Never overwrites. Says of each file whether it was written."""
    is_new = {path: not os.path.lexists(path) for path in contents}
    for path, content in contents.items():
        if is_new[path]:
            write_whole(path, content.encode())
    return is_new


def bank_files(root: Path, name: str) -> dict[Path, str]:
    """The settings come last: until they are there, the folder is not yet a bank."""
    return {
        root / "examples.yaml": starter_file("questions.yaml"),
        root / "exams" / "quiz.yaml": starter_file("blueprint.yaml"),
        root / "qbank.yaml": starter_file("settings.yaml").replace(_SAMPLE_ID, _bank_id(name)),
    }


def _bank_id(name: str) -> str:
    """Anki would take the cards of two banks with one id for each other's."""
    name = unicodedata.normalize("NFC", name).lower()
    code = "-".join(re.findall("[a-z0-9]+", name))
    if re.fullmatch(r"[a-z0-9 _.-]+", name) and 0 < len(code) <= _ID_LENGTH:
        return code
    # Some of the name is lost, so a digest stands for it.
    return f"{code[:_ID_LENGTH] or 'course'}-{sha256(os.fsencode(name)).hexdigest()[:6]}"


def tool_files(folder: Path, root: Path) -> dict[Path, str]:
    """For git, pre-commit and the editor, in a `folder` that holds the bank at `root`."""
    inside = "".join(f"{name}/" for name in root.relative_to(folder).parts)
    patterns = [f"/{inside}**/*.{ending}" for ending in ("yaml", "yml")]
    if not inside:
        patterns += ["!.*", "!**/.*/**"]
    hook = starter_file("pre-commit.yaml").replace("PYTHON", json.dumps(sys.executable))
    contents = {
        ".gitignore": "exports/\n",
        ".pre-commit-config.yaml": hook,
        ".vscode/extensions.json": _json({"recommendations": ["redhat.vscode-yaml"]}),
        ".vscode/settings.json": _json({"yaml.schemas": {f"./{_SCHEMA}": patterns}}),
        _SCHEMA: schema_text(),
    }
    return {folder / name: content for name, content in contents.items()}


def _json(value: object) -> str:
    return json.dumps(value, indent=2) + "\n"
