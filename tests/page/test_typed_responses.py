"""One file of cases for model/responses.py and for the page's script."""

from pathlib import Path

import yaml
from page_driver import in_both_browsers

from qbank.model.responses import Unreadable, comparable, read_number

CASES = yaml.safe_load(Path(__file__).with_name("typed_responses.yaml").read_text("utf-8"))


def number_in_python(typed, mark):
    try:
        return str(read_number(typed, mark))
    except Unreadable:
        return None


def check_numbers(read):
    for mark, own in CASES["marks"].items():
        cases = CASES["numbers"] | own | dict.fromkeys(CASES["unreadable"])
        expected = {typed: None if value is None else str(value) for typed, value in cases.items()}
        assert {typed: read(typed, mark) for typed in cases} == expected


def check_words(form):
    for name, expected in (
        ("same", [True, True]),
        ("same_but_for_case", [True, False]),
        ("different", [False, False]),
    ):
        for one, other in CASES[name]:
            assert [form(one, case) == form(other, case) for case in (False, True)] == expected, one


def test_python():
    check_numbers(number_in_python)
    check_words(comparable)


@in_both_browsers
def test_the_page(practise):
    run = practise("- {id: n, type: short, text: A, answer: b}").page.evaluate
    check_numbers(lambda *args: run("args => readNumber(...args).value?.toString()", list(args)))
    check_words(lambda *args: run("args => comparable(...args)", list(args)))
