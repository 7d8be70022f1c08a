import datetime
import io
import shlex
from fractions import Fraction
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from qbank.model.plain import plain
from qbank.read.bank import load_bank


def right(question):
    return [plain(option.text) for option in question.body.options if option.right]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet[2] if title == "Shares" else ():
            cell.number_format = "0%"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "Question,A,B,C,Answer,Points\nCapital?,Bern,Oslo,Rome,B,1.5\n",
        "QUESTION;a;b;c;CORRECT ANSWER;points\r\nCapital?;Bern;Oslo;Rome;b);1,5\r\n",
        "Question\tChoice 1\tChoice 2\tChoice 3\tKey\tMarks\nCapital?\tBern\tOslo\tRome\t2\t1.5",
        '\ufeffWeek 3, "quiz"\n\n"Question", "Option A", "Option B", "Answer", "Points"\n,,,,\n'
        '"Capital?", "Bern", "Oslo", "oslo", "1,5"\n\n',
        "sep=;\nPunkte;Frage;Richtige Antwort;Falsch 1;Falsch 2\n1,5;Capital?;Oslo;Bern;Rome",
        "Question #,Question,A1,A2,A3,Answer,Points\n7,Capital?,Bern,Oslo,Rome,2,1.5",
        "Question,1,2,Grade,Answer,Points\nCapital?,Bern,Oslo,7,B) Oslo,1.5",
        "Answer,B,A,Question,Points\nB,Oslo,Bern,Capital?,1.5",
    ],
)
def test_sheets_as_people_keep_them(imported, content):
    question = imported("a.csv", content.encode()).only
    assert (plain(question.text), right(question)) == ("Capital?", ["Oslo"])
    assert question.points == Fraction(3, 2)


@pytest.mark.parametrize("answer", ["A, C", "AC", "1;3", "Bern|Rome", "a and c"])
def test_several_right_options(imported, answer):
    question = imported("a.csv", f'Question,A,B,C,Answer\n?,Bern,Oslo,Rome,"{answer}"').only
    assert (question.type, right(question)) == ("multi", ["Bern", "Rome"])


def test_the_first_option_is_never_guessed_to_be_right(imported, refused):
    content = "Question,Choice 1,Choice 2\nPick,y,x"
    assert "--first-is-right" in refused("a.csv", content)
    assert right(imported("a.csv", content, "--first-is-right").only) == ["y"]


def test_an_answer_that_is_both_a_text_and_a_place(imported):
    sheet = "Question,A,B,C,Answer\nPick,3,2,1,1\n"
    assert imported("a.csv", sheet).is_draft("text or its place")
    assert right(imported("a.csv", sheet + "Next,x,y,z,2").bank.questions[0]) == ["3"]
    assert right(imported("a.csv", sheet + "Next,x,y,z,y").bank.questions[0]) == ["1"]


def test_places_from_zero_are_not_taken_as_from_one(imported):
    assert imported("a.csv", "Question,A,B,Answer\nOne,x,y,0\nTwo,x,y,1").is_draft("from 1")


def test_an_empty_option_keeps_the_letters_after_it(imported):
    assert right(imported("a.csv", "Question,A,B,C,Answer\nPick,x,,z,C").only) == ["z"]


def test_rows_without_options(imported):
    bank = imported(
        "a.csv",
        """\
        Question;Answer;Tolerance;Type;Topic
        Half of $x=5$?;2,5;0,1;;Sums/Easy
        Ice floats.;TRUE;;;Sums/Easy
        Agent?;007;;short;Sums/Easy
        Why, for $5?;Because.;;essay;Sums/Easy
        """,
    ).bank
    number, statement, word, essay = bank.questions
    assert (number.body.answers[0].high, number.topic) == (Fraction("2.6"), "Sums/Easy")
    assert (number.text.source, essay.text.source) == ("Half of $x=5$?", r"Why, for \$5?")
    assert statement.body.statements[0].true and word.body.answers[0].text == "007"
    assert plain(essay.solution) == "Because."


def test_code_keeps_its_indentation(imported):
    question = imported("a.csv", b'Question,Answer\n"if a:\n    b()\nc()",c').only
    assert question.text.blocks[0].content == ("if a:\n    b()\nc()",)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('How many?,"1,000"', "two ways"),
        ("Red, or blue?,red", "more cells"),
        ("Unanswered,", "has no answer"),
    ],
)
def test_doubtful_rows_are_drafts(imported, row, cause):
    assert imported("a.csv", f"Question,Answer\n{row}").is_draft(cause)


def test_unknown_columns_are_named(imported):
    assert "left out: Reviewer" in imported("a.csv", "Question,Answer,Reviewer\n?,a,me").err


def test_workbooks(imported):
    header = ["Question", "A", "B", "Answer"]
    content = workbook(
        Sums=[["Sums"], [], header, ["Add", 0.1 + 0.2, 3.0, "A"]],
        Shares=[header, ["Half", 0.5, 0.07, "B"]],
        Odd=[header, ["Date", datetime.date(2027, 1, 2), "x", "A"], ["Sum", "=1+1", "x", "A"]],
        Notes=[["Remember the chalk"]],
    )
    result = imported("a.xlsx", content)
    assert {q.topic: right(q) for q in result.bank.questions} == {"Sums": ["0.3"], "Shares": ["7%"]}
    assert "B2 holds a date" in result.err and "B3 is a formula" in result.err
    assert "'Notes' is left out" in result.err


def test_refusals(refused):
    assert "no header row" in refused("a.csv", "What?,x,y\n")
    assert "a.csv:2: a quote is never closed" in refused("a.csv", 'Question,Answer\n"a,b\nc,d\n')
    assert "can't be read as a workbook" in refused("a.xlsx", "text")
    assert ".xlsx or CSV" in refused("a.ods", "")


def test_cells_typed_in_other_ways(imported):
    rows = "One,007,２,Café\nTwo,１．５,2.0E+00,CAFE\u0301.\n"
    word, number = imported("a.csv", f"Question,Answer,Points,Topic\n{rows}").bank.questions
    assert (word.type, word.points, word.topic) == ("short", 2, "Café")
    assert (number.body.answers[0].value, number.points, number.topic) == (1.5, 2, "Café")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Question,Both,Answer\nPick,x or y,B", "seems to name an option"),
        ("Question,Type,Answer\nHow fast?,numeric,9.8 m/s", "says 'numeric'"),
        ("Question,A,B,Wrong 1,Answer\nPick,x,y,z,A", "both options and wrong answers"),
        ("Question,A,B,Answer\nPick,x,y,A) y", "is not the letter"),
    ],
)
def test_a_row_that_contradicts_itself_is_a_draft(imported, content, cause):
    assert imported("a.csv", content).is_draft(cause)


def test_two_answer_columns_are_refused(refused):
    assert "a.csv:1: column 3, 'Answer'" in refused("a.csv", "Question,Answer,Answer,Key\n?,x,y,2")


SHARED_STRINGS = (
    '<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
    'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>'
)


def edited(cells="", strings="", rows=""):
    """A workbook whose second row has these cells after its question."""
    original, content = ZipFile(io.BytesIO(workbook(S=[["Question", "Answer"]]))), io.BytesIO()
    row = f'<row r="2"><c t="inlineStr"><is><t>Ask</t></is></c>{cells}</row>{rows}</sheetData>'
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name in set(original.namelist()) - {"xl/sharedStrings.xml"}:
            xml = original.read(name).decode().replace("</sheetData>", row)
            archive.writestr(name, xml.replace("</Types>", f"{SHARED_STRINGS}</Types>"))
        # Where openpyxl shares strings, those of the header come first.
        header = "<si><t>Question</t></si><si><t>Answer</t></si>"
        namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        archive.writestr(
            "xl/sharedStrings.xml", f'<sst xmlns="{namespace}">{header}{strings}</sst>'
        )
    return content.getvalue()


def test_a_cells_runs_and_escapes(imported):
    runs = '<r><rPr><b/></rPr><t>New</t></r><r><t xml:space="preserve"> </t></r><r><t/></r>'
    content = edited('<c t="s"><v>2</v></c>', f"<si>{runs}<r><t>York_x000D_</t></r></si>")
    assert imported("a.xlsx", content).only.body.answers[0].text == "New York"


def test_raised_text_in_a_cell(imported):
    def power(exponent):
        raised = f'<r><rPr><vertAlign val="superscript"/></rPr><t>{exponent}</t></r>'
        return edited('<c t="s"><v>2</v></c>', f"<si><r><t>10</t></r>{raised}</si>")

    assert imported("a.xlsx", power("2")).only.body.answers[0].text == "10²"
    assert imported("a.xlsx", power("x")).is_draft("raised")


@pytest.mark.parametrize("number_format", ['0.0 "kg"', "# ?/?", "[$€-407]0.00"])
def test_a_number_that_is_shown_with_other_signs_is_a_draft(imported, number_format):
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Question", "A", "B", "Answer"])
    book.active.append(["Pick", 0.5, "none", "A"])
    book.active["B2"].number_format = number_format
    book.save(content)
    assert imported("a.xlsx", content.getvalue()).is_draft("B2 shows 0.5")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"cells": "<c/>" * 100_001}, "100,000 cells in a row"),
        ({"rows": "<row/>" * 3_000_000}, "3,000,000 XML tags"),
        (
            {"cells": '<c t="s"><v>2</v></c>' * 25, "strings": f"<si><t>{'a' * 10**6}</t></si>"},
            "20 MB",
        ),
    ],
)
def test_a_small_workbook_that_unfolds_too_far(refused, parts, cause):
    assert cause in refused("a.xlsx", edited(**parts))


def test_a_german_sheet(imported):
    sheet = "Frage;A;B;C;Richtig;Schwierigkeit\nMetalle?;Argon;Eisen;Zinn;B und C;Schwer\n"
    question = imported("a.csv", sheet).only
    assert (right(question), question.difficulty) == (["Eisen", "Zinn"], "hard")


def test_numbers_are_checked_in_the_language_of_the_bank(qbank, write_bank, tmp_path):
    root = write_bank("", "{id: test, language: de}")
    (tmp_path / "a.csv").write_text("Frage;Antwort\nJoule?;2.500\nGramm?;1,125\n", "utf-8")
    assert "--language de" in qbank("import", "a.csv", "-o", root).err
    assert "2 ready" in qbank("import", "a.csv", "-o", root, "--language", "de").out
    values = [question.body.answers[0].value for question in load_bank(root).questions]
    assert values == [2500, Fraction("1.125")]
    assert qbank("lint").code == 0


def test_the_refusal_shows_a_command_that_names_the_columns(refused, imported):
    sheet = "Quesito;Giusta;Sbagliata 1;Sbagliata 2\nQuanto fa 2+2?;4;3;5"
    _, _, name, *options = shlex.split(refused("a.csv", sheet).splitlines()[-1])
    question = imported(name, sheet, *options).only
    assert [(plain(o.text), o.credit) for o in question.body.options] == [
        ("4", 1),
        ("3", 0),
        ("5", 0),
    ]
    assert "no column is called 'x'" in refused("a.csv", sheet, *options, "--column", "points=x")


@pytest.mark.parametrize(
    ("typed", "language", "value"),
    [("1.500", "pt", 1500), ("1.500", "en", 1.5), ("1,500", "en", 1500), ("1 500,5", "fr", 1500.5)],
)
def test_the_language_settles_a_number(imported, typed, language, value):
    result = imported("a.csv", f"Frage;Antwort\nWie viel?;{typed}", "--language", language)
    assert result.only.body.answers[0].value == value


def test_a_sentence_is_a_model_answer(imported):
    question = imported(
        "a.csv", "Question,Answer\nWhy is the sky blue?,Air scatters blue light."
    ).only
    assert (question.type, plain(question.solution)) == ("open", "Air scatters blue light.")


def test_a_workbook_is_read_as_it_shows(imported):
    book, content = Workbook(), io.BytesIO()
    sheet = book.active
    stressed = CellRichText("Count ", TextBlock(InlineFont(u="single"), "odd"), " ones")
    for row in [
        ("Question", "Answer", "Points"),
        ("Find e", 2.71828, 3),
        (stressed, 5),
        ("Old", 1),
    ]:
        sheet.append(row)
    sheet["B2"].number_format = "0.00"
    sheet.merge_cells("C2:C3")
    sheet.row_dimensions[4].hidden = True
    book.copy_worksheet(sheet).sheet_state = "hidden"
    book.save(content)
    result = imported("a.xlsx", content.getvalue())
    assert [(q.text.source, q.body.answers[0].text, q.points) for q in result.bank.questions] == [
        ("Find e", "2.72", 3),
        ("Count [odd]{.underline} ones", "5", 3),
    ]
    assert "3 questions: 2 ready, 0 drafts, 1 left out" in result.out
