"""What a QTI package holds besides its marks."""

import re

import pytest
from formula.formula_cases import accepted, canonical, command_uses, course_formulas
from lxml import etree
from qti_engines import check_schemas, needs_tao, parse, schema
from test_every_target import accepted_bank
from trials import unzipped

import qbank
from qbank.formula.mathml import to_mathml
from qbank.write.qti.mathml import mathml

FORMULAS = [tex for tex, _ in accepted([*command_uses(), *course_formulas()])]
STYLED = r"""
- id: styled
  type: open
  points: 2
  space: box
  text: |
    [u]{.underline} [s]{.strike} [r]{color=red} x[2]{.sup} **$y$** [$z$](https://example.org/é?a=[1]%)
    one\
    two &lt; `&gt;` <b>

    5. five
    6. six

    | a | b |
    |---|--:|

    שלום עולם
  rubric: [{points: 2, for: A sketch}]
  grading: Be kind.
"""


def exported(bank, **options):
    return unzipped(qbank.export(bank, "qti", **options).content)


def only_item(files):
    (name,) = (name for name in files if name.startswith("q_"))
    return parse(files[name])


def shown(node):
    return "".join(node.itertext())


def test_formulas_keep_every_sign_and_need_no_css():
    for tex in FORMULAS:
        ours = parse(mathml(tex, True))
        assert shown(ours) == shown(etree.fromstring(to_mathml(tex, True)))
        assert not ours.xpath("//@style | //mtext/* | //*[not(self::mstyle)]/@scriptlevel"), tex


@needs_tao
def test_formulas_are_mathml_2():
    for tex in FORMULAS:
        schema("w3/mathml2/mathml2.xsd").assertValid(etree.fromstring(mathml(tex, True)))


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\textcolor{red}{x}", 'mathcolor="#FF0000"'),
        (r"\textbf{x}", 'mathvariant="bold"'),
        (r"\begin{array}{r|l}a&b\\\hline c&d\end{array}", 'rowlines="solid" columnlines="solid"'),
        (r"\begin{array}{|c|}\hline a\\\hline\end{array}", '<menclose notation="bottom">'),
        (r"\begin{aligned}a&=b\end{aligned}", 'columnalign="right"'),
    ],
)
def test_what_css_said_becomes_attributes(tex, expected):
    assert expected in mathml(canonical(tex, True), True)


def test_text_stays_text_and_markers_notes_stay_with_markers(make_bank):
    files = exported(make_bank(STYLED))
    item = only_item(files)
    text, guide = item.find("itemBody")
    assert "two &lt; &gt; <b>" in shown(text) and "5. five6. six" in shown(text)
    for name in text.xpath(".//span/@class"):
        assert f".{name} " in files["qbank.css"].decode()
    assert guide.get("view") == "scorer" and shown(guide) == "2 points A sketchBe kind."
    assert shown(item).count("Be kind.") == 1
    assert len(text.xpath("extendedTextInteraction | uploadInteraction")) == 2


@needs_tao
def test_styles_are_valid(make_bank):
    check_schemas(exported(make_bank(STYLED)))


@needs_tao
def test_random_questions_are_valid(write_bank):
    check_schemas(exported(accepted_bank(write_bank, seed="qti", size=150), instances=1))


def test_named_options_are_lettered_and_only_others_move(make_bank):
    options = "[{right: One, id: one}, {wrong: Two}, {wrong: Neither, pin: true}]"
    bank = make_bank(f"""
        - {{id: named, type: choice, text: A, options: {options}, solution: 'It is [[@one]].'}}
        - {{id: free, type: choice, text: B, options: {options}}}
    """)
    named, free = (only_item(exported(bank, id=id)) for id in ("named", "free"))
    assert [item.find(".//choiceInteraction").get("shuffle") for item in (named, free)] == [
        "false",
        "true",
    ]
    assert free.xpath("//simpleChoice/@fixed") == ["false", "false", "true"]
    letter = re.search(r"It is (\w)\.", shown(named.find("modalFeedback")))[1]
    assert f"{letter} One" in map(shown, named.iter("simpleChoice"))


def test_the_manifest_lists_every_file_and_the_bytes_repeat(every_type_root):
    first, second = (qbank.export(qbank.load_bank(every_type_root), "qti").content for _ in "12")
    assert first == second
    files = unzipped(first)
    assert {*parse(files["imsmanifest.xml"]).xpath("//file/@href"), "imsmanifest.xml"} == {*files}
    for name in (name for name in files if name.endswith(".xml")):
        root = parse(files[name])
        # OpenOlat asks for more than the schema does.
        choices = root.xpath("itemBody//@identifier")
        assert len(choices) == len(set(choices))
        assert not root.xpath("//pre//*[self::small or self::sup or self::sub or self::img]")
        assert {*root.xpath("//img/@src | //stylesheet/@href | //assessmentItemRef/@href")} <= {
            *files
        }
        assert all(len(one) <= 32 for one in root.xpath("/*[not(self::manifest)]//@identifier"))


def test_an_exam_keeps_its_order_and_its_solutions(every_type_root, tmp_path):
    bank = qbank.load_bank(every_type_root)
    exam = qbank.build_exam(bank, "all", seed=1, variants=2, pdf=False, output=tmp_path / "exam")
    files = exported(bank, exam=exam.folder, variant=2)
    test = parse(files["test.xml"])
    items = [parse(files[name]) for name in test.xpath("//assessmentItemRef/@href")]
    ids = [item.get("label").split()[0] for item in items]
    assert [*dict.fromkeys(ids)] == [item.question.id for item in exam.papers[1].items]
    assert not any(item.xpath("//*[@shuffle='true']") for item in items)
    assert test.xpath("testPart[@submissionMode='simultaneous']/*/@showFeedback") == ["false"]


def test_a_number_that_nobody_can_type_is_refused(make_bank):
    bank = make_bank("- {id: a, type: numeric, text: A, answer: 1/3, tolerance: 0}")
    for unfit in ("refuse", "nearest"):
        with pytest.raises(qbank.QbankError, match="give a tolerance"):
            qbank.export(bank, "qti", unfit=unfit)
