import re
from pathlib import Path

import pytest

from qbank.read import keys
from qbank.read.vars.functions import DRAWS, FUNCTIONS

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def undocumented(names, text):
    return [name for name in names if not re.search(rf"[`\s{{]{name}[`:(]", text)]


def test_every_key_is_documented():
    of_exams = [keys.BLUEPRINT, keys.SECTION, keys.RULE, keys.FILTER, keys.BOUNDS, keys.DRAW]
    of_exams.append(keys.QUIZ)
    tables = [t for n, t in vars(keys).items() if n.isupper() and isinstance(t, dict)]
    for table in [*tables, *keys.OWN_KEYS.values()]:
        name = "exams.md" if table in of_exams else "format.md"
        name = "figures.md" if table in (keys.FIGURE, keys.AXIS, keys.SERIES) else name
        assert undocumented(table, page(name)) == []


def test_every_function_is_documented():
    assert undocumented([*DRAWS, *FUNCTIONS], page("random.md")) == []


@pytest.mark.parametrize(
    "example", re.findall(r"```yaml\n(.*?)```", page("format.md") + page("random.md"), re.S)
)
def test_examples_load(make_bank, example):
    assert len(make_bank(example).questions) == 1
