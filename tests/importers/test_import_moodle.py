import io
from base64 import b64encode
from fractions import Fraction

import pytest
from PIL import Image

from qbank.model.marking import matched_answer
from qbank.model.plain import plain
from qbank.model.rng import Rng
from qbank.model.text import Figure


def answers(*rows):
    return "".join(
        f'<answer fraction="{weight}"><text>{text}</text>{"".join(more)}</answer>'
        for weight, text, *more in rows
    )


def feedback(text, tag="feedback"):
    return f"<{tag}><text>{text}</text></{tag}>"


def image(colour, kind="PNG"):
    content = io.BytesIO()
    Image.new("RGB", (2, 2), colour).save(content, kind)
    return b64encode(content.getvalue()).decode()


def file(name, content):
    return f'<file name="{name}" path="/" encoding="base64">{content}</file>'


def figures(question):
    return [n for text in question.texts() for n in text.walk() if isinstance(n, Figure)]


def test_choice_keeps_marks_feedback_and_labels(moodle):
    question = moodle(
        "multichoice",
        "Pick.",
        "<defaultgrade>2.5000000</defaultgrade><idnumber>Geo.7</idnumber>"
        + answers((100, "a", feedback("Yes")), (50, "b"), (-33.33333, "c"))
        + feedback("Because.", "generalfeedback")
        + feedback("Your answer is correct.", "correctfeedback")
        + feedback("Reread chapter 2.", "incorrectfeedback")
        + feedback("Think.", "hint")
        + "<tags><tag><text>maps</text></tag><tag><text>difficulty:hard</text></tag></tags>",
    ).only
    assert (question.id, question.points) == ("Geo.7", Fraction(5, 2))
    assert [option.credit for option in question.body.options] == [1, 0.5, Fraction(-1, 3)]
    assert plain(question.body.options[0].why) == "Yes"
    assert plain(question.solution) == "Because. If wrong: Reread chapter 2. Hint: Think."
    assert (question.tags, question.difficulty, question.shuffle) == (("maps",), "hard", False)


def test_select_all(moodle):
    def weighing(*weights):
        rows = ((weight, f"o{n}") for n, weight in enumerate(weights))
        return moodle("multichoice", "Tick.", "<single>false</single>" + answers(*rows))

    assert not weighing(33.33333, 33.33333, 33.33333, -100).comments
    assert weighing(50, 50, 0, 0).is_draft("cost 0% and now costs 50%")
    assert "scoring: all" in weighing(100, -100, -100).yaml
    assert weighing(50, 50, -50, -50, -50).only.scoring.credits == (1, Fraction(1, 2))
    assert weighing(70, 30, -100).is_draft("70%, 30%")
    assert weighing(100, 100, -100).is_draft("100%, 100%")


def test_a_number_without_tolerance_is_exact(moodle):
    rows = (100, "0.25"), (50, "0.3", "<tolerance>0.1</tolerance>"), (0, "*", feedback("No."))
    unit = "<units><unit><multiplier>1</multiplier><unit_name>kg</unit_name></unit></units>"
    question = moodle("numerical", "Mass?", answers(*rows) + unit).only
    earned = [matched_answer(question.body, Fraction(x)) for x in ("0.25", "0.251", "0.41")]
    assert [answer and answer.credit for answer in earned] == [1, 0.5, None]
    assert plain(question.body.unit) == "kg" and "No." in plain(question.solution)


def test_marked_units_stay_marked(moodle):
    listed = {"s": 1, "µs": 1000000, "us": 1000000, "min": 0.016666666666667}
    units = "".join(
        f"<unit><multiplier>{multiplier}</multiplier><unit_name>{name}</unit_name></unit>"
        for name, multiplier in listed.items()
    )
    marked = "<unitgradingtype>1</unitgradingtype><unitpenalty>0.25</unitpenalty>"
    body = moodle(
        "numerical", "?", f"{answers((100, '120'))}<units>{units}</units>{marked}"
    ).only.body
    assert {u.name: u.size for u in body.units} == {"s": 1, "µs": Fraction("1e-6"), "min": 60}
    assert body.without_unit == 0.75


def test_a_partial_answer_that_hides_the_right_one_is_a_draft(moodle):
    rows = (50, "10", "<tolerance>2</tolerance>"), (100, "10")
    assert moodle("numerical", "?", answers(*rows)).is_draft("tried before")


def test_short_answers(moodle):
    body = moodle("shortanswer", "?", "<usecase>1</usecase>" + answers((100, r"A\*"), (50, "a")))
    assert [matched_answer(body.only.body, x).credit for x in ("A*", "a")] == [1, 0.5]
    assert matched_answer(body.only.body, "a*") is None
    assert moodle("shortanswer", "?", answers((100, "photo*"))).is_draft("stood for any text")
    assert moodle("shortanswer", "?", answers((100, "a"), (10, "*"))).is_draft("earned 10%")


@pytest.mark.parametrize(
    ("rows", "true"),
    [
        ([(100, "true"), (0, "false")], True),
        ([(100, "false"), (0, "true")], False),
        ([(0, "Wahr"), (100, "Falsch")], False),
    ],
)
def test_true_or_false(moodle, rows, true):
    assert moodle("truefalse", "So.", answers(*rows)).only.body.statements[0].true is true


def test_cloze(moodle):
    question = moodle(
        "cloze",
        r"{2:MCS:~a\}#no~=b &amp;amp; c~%50%d} {:NM:=1,5:0,1} {3:SAC:=C\#~*#Hm} \(x_{1:T}\)",
    ).only
    choice, number, word = question.body.blanks
    assert [blank.points for blank in question.body.blanks] == [2, 1, 3]
    options = [(plain(option.text), option.credit) for option in choice.body.options]
    assert options == [("a}", 0), ("b & c", 1), ("d", 0.5)] and choice.shuffle
    assert (number.body.answers[0].low, number.body.answers[0].high) == (
        Fraction("1.4"),
        Fraction("1.6"),
    )
    assert word.body.match_case and word.body.answers[0].text == "C#"


def test_cloze_with_tick_boxes_becomes_parts(moodle):
    question = moodle("cloze", "A {2:MR:=a~=b~c~d} B {1:SA:=e}").only
    assert [(part.type, part.points) for part in question.body.parts] == [
        ("multi", 2),
        ("short", 1),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{1:SA:=a} {0.5:SA:=secret}", "does not read"),
        ("nothing", "no gap"),
        (r"\(x = {1:NM:=2}\)", "inside a formula"),
    ],
)
def test_broken_cloze(moodle, text, cause):
    assert moodle("cloze", text).is_draft(cause)


def test_missing_words_offer_their_own_group(moodle):
    words = "".join(
        f"<selectoption><text>{word}</text><group>{group}</group></selectoption>"
        for word, group in [("cat", 1), ("ran", 2), ("dog", 1), ("sat", 2)]
    )
    question = moodle(
        "gapselect", "The [[3]] [[2]].", f"<defaultgrade>1</defaultgrade>{words}"
    ).only
    offered = [[(plain(o.text), o.right) for o in b.body.options] for b in question.body.blanks]
    assert offered == [[("cat", False), ("dog", True)], [("ran", True), ("sat", False)]]
    assert question.points == 1


def test_a_markers_guide_does_not_become_a_solution(moodle):
    question = moodle("essay", "Discuss.", feedback("Be strict.", "graderinfo")).only
    assert not question.solution and plain(question.rubric[0].text) == "Be strict."
    assert moodle("essay", "Discuss.").only.type == "open"


def test_calculated_draws_whole_rows_of_the_stored_values(moodle):
    def dataset(name, values):
        items = "".join(f"<dataset_item><value>{value}</value></dataset_item>" for value in values)
        return (
            f"<dataset_definition><name><text>{name}</text></name>"
            f"<dataset_items>{items}</dataset_items></dataset_definition>"
        )

    sets = (
        f"<dataset_definitions>{dataset('a', [3, 5])}{dataset('e', [4, 12])}</dataset_definitions>"
    )
    row = 100, "sqrt(pow({a},2)+pow({e},2))", "<tolerance>0.01</tolerance>"
    question = moodle(
        "calculated", "Legs {a} and {e}, sum {={a}+{e}}, {z}", answers(row) + sets
    ).only
    rolls = [question.randomizer.instantiate(Rng(str(seed))) for seed in range(20)]
    assert {(plain(roll.text), roll.body.answers[0].high) for roll in rolls} == {
        ("Legs 3 and 4, sum 7, {z}", Fraction("5.05")),
        ("Legs 5 and 12, sum 17, {z}", Fraction("13.13")),
    }


def test_images_become_files_even_with_equal_names(moodle):
    shown = '<img src="@@PLUGINFILE@@/a%20b.png" alt="A [dot]" width="320">'
    option = f"<![CDATA[{shown}]]>", file("a b.png", image("blue", "GIF"))
    question = moodle(
        "multichoice",
        f'{shown}<img src="data:image/png;base64,{image("lime")}">',
        answers((100, *option), (0, "none")),
        files=file("a b.png", image("red")),
    ).only
    found = figures(question)
    colours = [Image.open(f.picture.path).convert("RGB").getpixel((0, 0)) for f in found]
    assert colours == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    assert (found[0].alt, found[0].width, found[2].picture.format) == ("A (dot)", 50, "png")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<img src="https://example.org/a.png">', "is missing"),
        ('<img src="data:image/png;base64,AAAA">', "damaged"),
        (r"\(\nosuch{x}\)", r"\nosuch"),
        ("<div>" * 5000 + "deep", "nests"),
    ],
    ids=["address", "damaged", "math", "deep"],
)
def test_what_cannot_be_carried_whole_is_a_draft(moodle, text, cause):
    text += "</div>" * text.count("<div>")
    assert moodle("shortanswer", text, answers((100, "a"))).is_draft(cause)


def test_an_authors_comment_stays_a_comment(moodle):
    result = moodle("shortanswer", "<!-- Licence: CC BY --><p>Say a.</p>", answers((100, "a")))
    assert plain(result.only.text) == "Say a." and "Licence: CC BY" in result.comments


QUIZ = """<quiz>
<question type="category"><category><text>$course$/top/Waves/AC//DC</text></category></question>
<question type="stack"><name><text>Integrate</text></name></question>
<question type="shortanswer"><name><text>Größe</text></name>
<questiontext><text>Größe?</text></questiontext><answer fraction="100"><text>a</text></answer>
</question></quiz>"""


def test_categories_and_the_account(imported):
    result = imported("quiz.xml", QUIZ)
    assert (result.only.topic, result.only.id) == ("Waves/AC-DC", "grosse")
    assert "quiz.xml:3: left out Integrate: the type stack" in result.err
    assert "2 questions: 1 ready, 0 drafts, 1 left out" in result.out


def test_encodings(imported, refused):
    declared = f'<?xml version="1.0" encoding="ISO-8859-1"?>{QUIZ}'
    for content, *options in [
        (declared.encode("latin-1"),),
        (QUIZ.encode("utf-16"),),
        (QUIZ.encode("cp1252"), "--encoding", "cp1252"),
    ]:
        assert plain(imported("quiz.xml", content, *options).only.text) == "Größe?"
    assert "--encoding" in refused("quiz.xml", QUIZ.encode("cp1252"))


def test_entities_are_never_expanded(refused, tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    doctype = f'<!DOCTYPE quiz [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    message = refused("quiz.xml", doctype + QUIZ.replace("Größe?", "&x;"))
    assert "entities" in message and "private words" not in message


def test_refusals_name_the_cause(refused):
    assert "quiz.xml:2: this is not well-formed" in refused("quiz.xml", "<quiz>\n<a></quiz>")
    assert "not Moodle XML" in refused("quiz.xml", "<html/>")
    assert "holds no question" in refused("quiz.xml", "<quiz/>")
    assert "type stack" in refused("quiz.xml", '<quiz><question type="stack"/></quiz>')


def test_an_essays_template_ends_its_text(moodle):
    inside = feedback("Start from 1.", "responsetemplate") + feedback("So.", "generalfeedback")
    assert (
        moodle("essay", "Prove it.", inside).only.text.source.strip()
        == "Prove it.\n\nStart from 1."
    )


def test_feedback_that_never_ends_is_a_draft(moodle):
    assert moodle("cloze", "{1:SA:" + "a#" * 40_000).is_draft("does not read")


def calculated(moodle, formula, *values, tolerance="0.01", kind=1, count=None):
    rows = "".join(
        f"<dataset_item><number>{at}</number><value>{value}</value></dataset_item>"
        for at, value in enumerate(values, 1)
    )
    return moodle(
        "calculated",
        "Take {a}.",
        f"""<answer fraction="100"><text>{formula}</text><tolerance>{tolerance}</tolerance>
        <tolerancetype>{kind}</tolerancetype></answer><dataset_definitions><dataset_definition>
        <name><text>a</text></name><itemcount>{count or len(values)}</itemcount>
        <dataset_items>{rows}</dataset_items></dataset_definition></dataset_definitions>""",
    )


@pytest.mark.parametrize(
    ("formula", "value"), [("({a}-10) % 5", -2), ("{a} % 2", 0), ("fmod(-{a}, 2)", -0.5)]
)
def test_remainders_are_those_of_php(moodle, formula, value):
    assert calculated(moodle, formula, "2.5").only.body.answers[0].value == value


def test_calculated_questions_keep_their_digits_rows_and_range(moodle):
    result = calculated(moodle, "{a} * 50000 / 3", "2.50", "99", kind=2, count=1)
    assert plain(result.only.text) == "Take 2.50." and "99" not in result.yaml
    [key] = result.only.body.answers
    assert key.low < Fraction("41666.66") and Fraction("41666.67") < key.high < Fraction("41666.68")
    assert calculated(moodle, "{a} ^ 2", "3").is_draft("bitwise_xor")


def test_a_thousands_comma_in_a_gap_is_not_read_as_a_decimal_mark(moodle):
    assert moodle("cloze", "A tonne has {1:NM:=1,000} kg.").is_draft("two ways")


def test_praise_stays_with_its_answer(imported):
    question = imported("a.gift", "Largest ocean?{=Pacific#You know your seas!}").only
    assert (plain(question.body.answers[0].why), plain(question.solution)) == (
        "You know your seas!",
        "",
    )


def test_one_of_several_languages(imported):
    text = "{mlang en}Ice?{mlang}{mlang de}Eis?{mlang}"
    source = f'<quiz><question type="essay"><questiontext><text>{text}</text></questiontext>'
    source += "</question></quiz>"
    assert imported("a.xml", source).is_draft("--language")
    assert plain(imported("a.xml", source, "--language", "de").only.text) == "Eis?"
