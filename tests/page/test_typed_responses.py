"""One file of cases for model/responses.py and for the page's script."""

from pathlib import Path

import pytest
import yaml

from qbank.model.responses import Unreadable, comparable, read_number

CASES = yaml.safe_load(Path(__file__).with_name("typed_responses.yaml").read_text("utf-8"))


def number_in_python(typed, mark):
    try:
        return str(read_number(typed, mark))
    except Unreadable:
        return None


@pytest.fixture(params=["python", pytest.param("page", marks=pytest.mark.needs("chromium"))])
def readers(request):
    if request.param == "python":
        return number_in_python, comparable
    page = request.getfixturevalue("practise")("- {id: n, type: short, text: A, answer: b}").page
    return (
        lambda *args: page.evaluate("args => readNumber(...args).value?.toString()", list(args)),
        lambda *args: page.evaluate("args => comparable(...args)", list(args)),
    )


def test_numbers(readers):
    read, _ = readers
    for mark, own in CASES["marks"].items():
        cases = CASES["numbers"] | own | dict.fromkeys(CASES["unreadable"])
        expected = {typed: None if value is None else str(value) for typed, value in cases.items()}
        assert {typed: read(typed, mark) for typed in cases} == expected


def test_words(readers):
    _, form = readers
    for name, expected in (
        ("same", [True, True]),
        ("same_but_for_case", [True, False]),
        ("different", [False, False]),
    ):
        for one, other in CASES[name]:
            assert [form(one, case) == form(other, case) for case in (False, True)] == expected, one
