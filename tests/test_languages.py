"""The words that qbank prints, in its own languages and in any other."""

import re
from fractions import Fraction
from io import BytesIO

import pytest
import yaml
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from qbank import QbankError, export, labels
from qbank.model.languages import LANGUAGES, language
from qbank.model.precision import asked_precisions

QUESTIONS = """
- {id: half, type: numeric, text: Halve 3., answer: 1.5, points: 0.5}
- {id: sky, type: truefalse, statements: [true: The sky is blue.]}
"""


def placeholders(code):
    return {name: sorted(re.findall(r"\{.*?\}", t)) for name, t in language(code).words.items()}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_every_label_with_its_placeholders(code):
    assert placeholders(code) == placeholders("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_listed_labels_can_be_pasted(qbank, make_bank, code):
    listed = qbank("labels", "--language", code).out
    words = make_bank(QUESTIONS, f"id: test\n{listed}").settings.words
    assert {name: words[name] for name in words} == language(code).words


def test_labels_follow_the_bank_even_while_its_questions_are_broken(qbank, write_bank):
    assert yaml.safe_load(qbank("labels").out)["labels"]["true"] == "True"
    root = write_bank("- {id: ", "id: test\nlanguage: sv\nlabels: {problem: Övning}")
    listed = yaml.safe_load(qbank("labels").out)["labels"]
    assert (listed["problem"], listed["true"]) == ("Övning", "Sant")
    assert labels(root) == listed
    assert qbank("labels", "--bank", "nowhere").code == 1
    assert qbank("labels", "--language", "swedish").code == 2


@pytest.mark.parametrize(
    ("typed", "code", "true", "half"),
    [
        ("NL", "nl", "Waar", "0,5"),
        ("pt_br", "pt-BR", "Verdadeiro", "0,5"),
        ("de-CH", "de-CH", "Wahr", "0.5"),
        ("es-MX", "es-MX", "Verdadero", "0.5"),
        ("no", "nb", "Sant", "0,5"),
        ("pl", "pl", "True", "0,5"),
        ("pl-US", "pl-US", "True", "0,5"),
        ("he", "he", "True", "0.5"),
        ("ar", "ar", "True", "0.5"),
        ("zh-hant", "zh-Hant", "True", "0.5"),
    ],
)
def test_a_code_gives_words_and_a_decimal_mark(make_bank, typed, code, true, half):
    words = make_bank(QUESTIONS, f"id: test\nlanguage: {typed}").settings.words
    assert (words.code, words["true"], words.number(Fraction(1, 2))) == (code, true, half)


@pytest.mark.parametrize("typed", ["german", "dk", "xx", "'en\"'", "../en", "[de]"])
def test_what_is_no_code_is_refused(make_bank, typed):
    with pytest.raises(QbankError, match=r"qbank.yaml:2:11"):
        make_bank(QUESTIONS, f"id: test\nlanguage: {typed}")


@pytest.mark.parametrize(
    ("code", "word"), [("pl", "Prawda"), ("pt-BR", "Certo"), ("he", "נכון"), ("fil", "Tama")]
)
def test_another_language_prints_the_banks_labels(make_bank, code, word):
    settings = f"""
        id: test
        language: {code}
        labels: {{true: {word}}}
    """
    bank = make_bank(QUESTIONS, settings)
    page = export(bank, "html").content.decode()
    assert f'<html lang="{code}"' in page and word in page
    printed = PdfReader(BytesIO(export(bank, "pdf", engine="typst").content))
    assert word in "".join(page.extract_text() for page in printed.pages)


@pytest.mark.parametrize("code", ["he", "ar"])
def test_a_right_to_left_language_leaves_each_letter_by_its_option(make_bank, code):
    question = "- {id: a, type: choice, text: מה?, options: [right: כן, wrong: לא]}"

    def places(language):
        bank = make_bank(question, f"id: test\nlanguage: {language}")
        page = PdfDocument(export(bank, "pdf", engine="typst").content)[0].get_textpage()
        return {
            page.get_charbox(at) for at, char in enumerate(page.get_text_range()) if char in "AB"
        }

    assert places(code) == places("en")


def test_a_hebrew_label_leaves_a_minus_before_its_number(make_bank):
    question = "- {id: a, type: numeric, text: Take 9 from 2., answer: -7}"
    bank = make_bank(question, "id: test\nlanguage: he\nlabels: {answer: תשובה}")
    page = PdfDocument(export(bank, "pdf", engine="typst").content)[0].get_textpage()
    left = {char: page.get_charbox(at)[0] for at, char in enumerate(page.get_text_range())}
    assert left["ת"] < left["−"] < left["7"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_lint_understands_each_languages_way_to_ask_for_digits(code):
    words = language(code).words
    asked = [words[name].format(count=3) for name in ("one_decimal", "decimals", "figures")]
    found = [(p.digits, p.is_significant) for text in asked for p in asked_precisions(text)]
    assert found == [(1, False), (3, False), (3, True)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_an_export_to_moodle_comes_back_in_any_language(qbank, write_bank, tmp_path, code):
    write_bank(QUESTIONS, f"id: test\nlanguage: {code}")
    qbank("export", "moodle", "-o", "out.xml")
    assert "12.5" in (tmp_path / "out.xml").read_text("utf-8")
    assert qbank("import", "out.xml", "-o", "back").code == 0
    half, sky = yaml.safe_load((tmp_path / "back/questions.yaml").read_bytes())["questions"]
    assert (half["text"], sky["type"]) == ("Halve 3.", "truefalse")
