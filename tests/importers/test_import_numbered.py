"""Numbered questions in plain text and Markdown, and text2qti's dialect."""

from fractions import Fraction

import pytest
import yaml

from qbank.model.plain import plain


def key(question):
    return [(plain(option.text), option.credit > 0) for option in question.body.options]


METALS = [("Neon", False), ("Iron", True), ("Argon", False)]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.txt", "1. Which is a metal?\na) Neon\n*b) Iron\nc) Argon"),
        ("a.txt", "1) Which is a metal?\n\n(A) Neon\n\n(B) Iron ✓\n\n(C) Argon"),
        ("a.txt", "Q1: Which is a metal?\nA. Neon\nB. Iron\nC. Argon\nAnswer: B"),
        ("a.txt", "Question 1\nWhich is a metal?\n A.Neon\n B.Iron\n C.Argon\n\nAns. (b) Iron"),
        ("a.txt", "1.\tWhich is a metal?\nA. Neon\tB. Iron\tC. Argon\nCorrect answer: iron"),
        ("a.txt", "1. Which is a metal? a) Neon b) Iron c) Argon\n\nAnswers\n1. b"),
        ("a.txt", "1. Which is a metal?\nA. Neon    C. Argon\nB. Iron\nThe correct answer is B."),
        ("a.txt", "Frage 1: Which is a metal?\nA) Neon\nB) Iron\nC) Argon\nLösung: B"),
        ("a.txt", "Which is a metal?\nA. Neon\n*B. Iron\nC. Argon"),
        ("a.md", "**1. Which is a metal?**\n\n- A) Neon\n- **B) Iron**\n- C) Argon"),
        ("a.md", "### 1. Which is a metal?\nA. Neon\nB. ==Iron==\nC. Argon\n\n**Answer:** B"),
        ("a.md", "1. Which is a metal?\n   - [ ] Neon\n   - [x] Iron\n   - [ ] Argon"),
        ("a.md", "1. Which is a metal?\na. Neon\nb. Iron\nc. Argon\n# Key\n|No|Key|\n|-|-|\n|1|B|"),
    ],
)
def test_each_way_to_give_the_key(imported, name, source):
    result = imported(name, source)
    assert (plain(result.only.text), key(result.only)) == ("Which is a metal?", METALS)
    assert "*" not in result.yaml and "bold" not in result.yaml


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("A. Neon\nB. Iron", "nothing says"),
        ("* A. Neon\n* B. Iron", "nothing says"),
        ("**A. Neon**\n**B. Iron**", "nothing says"),
        ("A. **not** Neon\nB. Iron", "nothing says"),
        ("A. int\nB. int*", "only a star in the text"),
        ("*A. Neon\nB. Iron\nAnswer: B", "different options"),
        ("A. **Neon**\nB. Iron\nAnswer: B", "different options"),
        ("A. Neon\nB. Iron\nAnswer: A) Iron", "does not name one option"),
        ("A. B\nB. A\nAnswer: A", "does not name one option"),
        ("A. Neon\nB. Iron\nAnswer: E", "does not name one option"),
        ("A. Neon\n*B. Iron\nD. Tin", "skip or repeat"),
        ("A. Neon\nB. Iron\n\nAnswers:\n1. B\n2. A", "not numbered like"),
        ("A. Neon\n*B. Iron\nIron conducts.", "text follows its options"),
        ("Neon\n**Iron**\nArgon", "may be options"),
    ],
)
def test_no_key_is_guessed(imported, options, cause):
    assert imported("a.md", f"1. Which?\n{options}\n").is_draft(cause)


def test_a_whole_test(imported):
    result = imported(
        "test.txt",
        """\
        Chemistry test          Name: ________

        Part A

        1. Which statements hold? (2 points)
        1. Ice floats.
        2. Iron floats.
        A. Only 1
        B. Both

        Read this for questions 2-3.
        A flask holds 2 mol of gas.

        2. Which two are noble?
        A. Neon
        B. Iron
        C. Argon
        Explanation: Their shells are full.
        1. Count the electrons.

        3. How many moles are half of it?

        4. Explain why ice floats.

        Answer key
        1. A   2. A, C
        3. 1 mol
        4. Water expands as it freezes.
        """,
    )
    first, second, third, fourth = result.bank.questions
    assert (first.points, key(first)) == (2, [("Only 1", True), ("Both", False)])
    assert "Iron floats" in plain(first.text) and first.topic == "Part A"
    assert second.type == "multi" and [right for _, right in key(second)] == [True, False, True]
    assert "Count the electrons" in plain(second.solution)
    assert ["A flask" in plain(q.text) for q in result.bank.questions] == [False, True, True, False]
    assert (third.body.answers[0].value, plain(third.body.unit)) == (1, "mol")
    assert (fourth.type, plain(fourth.solution)) == ("open", "Water expands as it freezes.")
    assert "4 questions: 4 ready" in result.out and "left out, at line 1" in result.err


def test_lines_of_a_question_are_not_taken_for_options(imported):
    question = imported("a.txt", "1. What is printed?\nx = 3\nprint(x + 1)\nAnswer: 4").only
    assert question.body.answers[0].value == 4


def test_an_unread_list_of_answers_makes_a_draft(imported):
    assert imported("a.txt", "1. Name a metal.\nSolutions\nIron").is_draft("hold its answer")


def test_feedback_among_the_options(imported):
    source = "1. Metal?\nA. Neon\nFeedback: A gas.\n*B. Iron\nFeedback: It conducts."
    options = imported("a.txt", source).only.body.options
    assert [plain(option.why) for option in options] == ["A gas.", "It conducts."]


def test_sections_that_number_anew(imported):
    section = "Part {}\n1. One?\na) x\nb) y\n2. Two?\na) x\nb) y\n\n"
    source = section.format("A") + section.format("B") + "Answers\n1. a 2. b\n1. b 2. a"
    assert [key(q)[0][1] for q in imported("a.txt", source).bank.questions] == [1, 0, 0, 1]


def test_a_star_after_the_text_counts_where_it_is_the_habit(imported):
    result = imported("a.txt", "1. One?\na) x*\nb) y\n2. Two?\na) x\nb) y *")
    assert list(map(key, result.bank.questions)) == [[("x", 1), ("y", 0)], [("x", 0), ("y", 1)]]


def test_parts_and_true_or_false(imported):
    source = "1. A cart rolls.\n(a) Find v. [2 marks]\n(b) Why? [1 mark]\n2. Ice sinks.\nAns: False"
    parts, statement = imported("a.txt", source).bank.questions
    assert [part.points for part in parts.children] == [2, 1]
    assert [(plain(s.text), s.true) for s in statement.body.statements] == [("Ice sinks.", False)]


def test_an_instruction_stays_with_questions_that_need_it(imported):
    question = imported("a.txt", "Choose the opposite.\n\n1. hot\n*a) cold\nb) warm").only
    assert plain(question.text).split() == ["Choose", "the", "opposite.", "hot"]


def test_markdown_keeps_code_and_stars(imported):
    source = (
        "1. Is 2*3*4 $x_1$ in __init__?\n```python\na) = 1\n2. + f(**k)\n```\n*a) > 5\nb) `**x**`"
    )
    [question] = yaml.safe_load(imported("a.md", source).yaml)["questions"]
    assert question["text"] == (
        "Is 2*3*4 $x_1$ in __init__?\n\n```python\na) = 1\n2. + f(**k)\n```\n"
    )
    assert question["options"] == [{"right": "> 5"}, {"wrong": "`**x**`"}]


def test_text2qti(imported):
    result = imported(
        "quiz.txt",
        r"""
        Quiz title: Sums
        % A comment
        Title: Easy one
        Points: 2
        1.  What is $2+3$?

            Think.
        ... Count on.
        +   Bravo, you counted.
        a)  6
        ... Too many.
        *b) 5

        1.  Which are even?
        [*] 2
        [*] 4
        [ ] 5

        GROUP
        pick: 1
        points per question: 3
        1.  The root of 2?
        =   1.41 +- 0.01
        1.  About \SI{2}{m} in feet?
        =   [6, 7]
        END_GROUP

        1.  Name a colour of the sky.
        *   blue
        *   grey

        1.  Write an essay.
        !   Anything goes.
        ____
        """,
    )
    choice, multi, root, feet, short, essay = result.bank.questions
    assert (choice.id, choice.topic, choice.points) == ("easy-one", "Sums", 2)
    assert key(choice) == [("6", False), ("5", True)]
    assert plain(choice.body.options[0].why) == "Too many."
    assert multi.type == "multi" and "- 50%" in result.yaml
    assert (root.points, root.body.answers[0].low) == (3, Fraction("1.4"))
    assert (feet.body.answers[0].low, feet.body.answers[0].high) == (6, 7)
    assert [answer.text for answer in short.body.answers] == ["blue", "grey"]
    assert (essay.type, plain(essay.solution)) == ("open", "Anything goes.")


def test_text2qti_programs_are_not_run(imported):
    result = imported("a.txt", "```{.python .run}\nopen('ran', 'w')\n```\n1. Sum?\n= 2")
    assert "1 ready, 1 draft" in result.out and "runs none" in result.comments


@pytest.mark.parametrize("options", [(), ("--from", "gift"), ("--from", "aiken")])
def test_prose_is_no_bank(refused, options):
    prose = "Setting up\n\n1. Unpack the box.\n\n2. Plug it in.\n\nThat is all."
    message = refused("notes.txt", prose, *options)
    assert "holds no question" in message and "--from" not in message


@pytest.mark.parametrize(("name", "advice"), [("a.doc", ".docx"), ("a.mbz", "Moodle XML")])
def test_other_files_are_told_what_to_export(refused, name, advice):
    assert advice in refused(name, "x")
