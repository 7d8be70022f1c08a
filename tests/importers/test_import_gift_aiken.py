from fractions import Fraction

import pytest

from qbank.model.plain import plain


def options(question):
    return [(plain(option.text), option.credit) for option in question.body.options]


def test_gift_choice(imported):
    question = imported(
        "a.gift",
        r"""
        $CATEGORY: $course$/top/Sums

        // [id:sum-1] [tag:easy ones]
        ::Add\: one::What is 1 + 1 \= ? {
          =2#Yes ~%50%\{4\} ~%-25%3
          ####Count.
        }
        """,
    ).only
    assert (question.id, question.topic, question.tags) == ("sum-1", "Sums", ("easy ones",))
    assert (plain(question.text), plain(question.solution)) == ("What is 1 + 1 = ?", "Count.")
    assert options(question) == [("2", 1), ("{4}", 0.5), ("3", -0.25)]


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("::Q1:: 1+1=2 {T}", "truefalse"),
        ("Tick {~%50%a ~%50%b ~%-100%c}", "multi"),
        ("Say {=one =1}", "short"),
        ("Say {one}", "short"),
        ("Pair {=a -> 1 =b -> 2 = -> 3}", "matching"),
        ("Write {####Anything.}", "open"),
        ("Count {#3}", "numeric"),
    ],
)
def test_gift_types(imported, source, kind):
    assert imported("a.txt", source, "--from", "gift").only.type == kind


@pytest.mark.parametrize(
    ("answer", "ranges"),
    [
        ("0.5", [("0.5", "0.5", 1)]),
        ("3:0.5", [("2.5", "3.5", 1)]),
        ("-1..4", [("-1", "4", 1)]),
        ("=10:0 =%50%10:2 ~#No", [("10", "10", 1), ("8", "12", "0.5")]),
    ],
)
def test_gift_numbers(imported, answer, ranges):
    answers = imported("a.gift", f"How many? {{#{answer}}}").only.body.answers
    assert [(a.low, a.high, a.credit) for a in answers] == [tuple(map(Fraction, r)) for r in ranges]


def test_gift_missing_word_and_math(imported):
    question = imported("a.gift", r"So \(\nu \\cdot \\frac\{1\}\{2\}\) is {=a ~b} here.").only
    assert question.text.source == r"So $\nu \cdot \frac{1}{2}$ is _____ here."


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Open {=a ~b", "one { }"),
        ("First {T}\nSecond {F}", "empty line"),
        (r"Is \(x^{2}\) even? {T}", "one { }"),
        ("Solve {=x = 1 ~x = 2}", "each ="),
        ("Say {=E=mc^2}", "each ="),
        ("Say {=x = 1}", "each ="),
        ("Roots {~%50%x = 1 ~%50%two ~three}", "each ="),
        ("Roots {\n~%50%x =1\n~%50%two\n~three\n}", "each ="),
        (r"Pick {=\(a~b\) ~c}", "each ~"),
        ("Which note? {=C# ~D}", "each #"),
        ("So {true}", "capitals"),
        ("::Intro::Only text", "description"),
    ],
)
def test_doubtful_gift_is_a_draft(imported, source, cause):
    assert imported("a.gift", source).is_draft(cause)


AIKEN = "E. coli is a <b>?\nA. virus\nB) bacterium\nANSWER: B\n"


@pytest.mark.parametrize(
    "content",
    [
        AIKEN.encode(),
        AIKEN.replace("\n", "\r\n").encode("utf-8-sig"),
        AIKEN.replace("\n", "\r").encode("utf-16"),
        AIKEN.replace("\n", " \n\n").replace("ANSWER: B", "Answer : b").encode(),
    ],
)
def test_aiken(imported, content):
    question = imported("a.txt", content).only
    assert plain(question.text) == "E. coli is a <b>?"
    assert options(question) == [("virus", 0), ("bacterium", 1)]


def test_aiken_keeps_options_that_name_each_other_in_place(imported):
    assert not imported("a.txt", "?\nA. x\nB. y\nC. A and B\nANSWER: C").only.shuffle


def test_one_broken_aiken_question_spares_the_next(imported):
    result = imported(
        "a.txt", "Unfinished\nA. x\nB. y\nSo?\nA. x\nB. y\nANSWER: B\nFar\nA. x\nB. y\nANSWER: D"
    )
    assert len(result.bank.questions) == 1
    assert "a.txt:1: draft unfinished: it has no ANSWER" in result.err
    assert "a.txt:8: draft" in result.err and "names no option" in result.err


def test_other_encodings_need_naming(imported, refused):
    content = "Café? {T}".encode("cp1252")
    assert "a.gift:1: this is not UTF-8" in refused("a.gift", content)
    result = imported("a.gift", content, "--encoding", "windows-1252")
    assert plain(result.only.body.statements[0].text) == "Café?"


def test_none_of_the_above_stays_last_while_the_rest_are_shuffled(imported):
    question = imported("a.txt", "?\nA. x\nB. y\nC. None of the above\nANSWER: A").only
    assert question.shuffle and [o.pin for o in question.body.options] == [False, False, True]


def test_a_line_lost_as_a_gift_comment_is_named(imported):
    assert "starts with //" in imported("a.gift", "Run\n// twice\nit {T}").err


@pytest.mark.parametrize("answers", ["~a =b ~c", "~a=b~c", "~ a = b ~ c", "\n~a\n= b\n~c\n"])
def test_gift_signs_may_be_spaced_in_any_one_way(imported, answers):
    assert options(imported("a.gift", f"Pick {{{answers}}}").only) == [("a", 0), ("b", 1), ("c", 0)]


def test_a_numbered_entity_starts_no_feedback(imported):
    assert options(imported("a.gift", "Pick {=it&#39;s ~its}").only)[0] == ("it's", 1)


def test_gift_code_keeps_its_indentation(imported):
    question = imported("a.gift", b"  [html]<pre>\nif a:\n    b()\n</pre>\n  {=c}").only
    assert question.text.blocks[0].content == ("if a:\n    b()",)


@pytest.mark.parametrize(
    ("feedback", "why"),
    [
        ("#It floats.#Indeed so.", "If right: Indeed so. If wrong: It floats."),
        ("#It floats.#Your answer is correct.", "If wrong: It floats."),
        ("#Only this is correct", "If wrong: Only this is correct"),
    ],
)
def test_feedback_for_each_verdict(imported, feedback, why):
    [statement] = imported("a.gift", f"Ice floats. {{T{feedback}}}").only.body.statements
    assert plain(statement.why).split() == why.split()


@pytest.mark.parametrize("answers", ["{=big=not small}", "{~was=were}", "{~=Yes ~No}"])
def test_answers_without_spaces_between_them(imported, answers):
    body = imported("a.gift", f"Say {answers}").only.body
    assert len(getattr(body, "options", None) or body.answers) == 2
