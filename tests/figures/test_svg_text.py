import pytest
from lxml import etree

import qbank
from qbank.model.figures import Figure
from qbank.write.figures import for_paper, for_web

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30">{}</svg>'
QUESTION = """
    - id: q
      type: numeric
      vars: {R: 'pick(4.7)', name: "'a<b & c'", third: R / 3}
      text: '![a resistor](r.svg)'
      answer: <<R>>
      tolerance: 1%
    """


@pytest.fixture
def bank_with(write_bank):
    def write(content, question=QUESTION, settings="id: test"):
        return write_bank(question, settings, {"r.svg": SVG.format(content)})

    return write


def shown(root):
    [figure] = (n for n in qbank.load_bank(root).questions[0].text.walk() if isinstance(n, Figure))
    assert for_paper(figure).width
    return "".join(etree.fromstring(for_web(figure).content).itertext())


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<text>R = &lt;&lt;R&gt;&gt; kΩ</text>", "R = 4.7 kΩ"),
        ("<text><<R>></text><text><<2 * R:.2f>></text>", "4.79.40"),
        ("<text><![CDATA[<<R>>]]></text>", "4.7"),
        ("<text>(&lt;<tspan>&lt;R</tspan><tspan>&gt;</tspan>&gt;)</text>", "(4.7)"),
        ("<text>&lt;&lt;name&gt;&gt;</text>", "a<b & c"),
        ("<foreignObject><b xmlns='http://www.w3.org/1999/xhtml'><<R>></b></foreignObject>", "4.7"),
        ("<text>cout &lt;&lt; R &gt;&gt; x</text>", "cout << R >> x"),
        ("<text>a</text><g style='display:none'><text><<R>></text></g>", "a"),
    ],
)
def test_holes_are_filled(bank_with, content, text):
    root = bank_with(content)
    assert shown(root) == text
    assert qbank.lint(root) == []


def test_the_decimal_sign_is_the_languages(bank_with):
    assert shown(bank_with("<text><<R>></text>", settings="id: test\nlanguage: fr")) == "4,7"


def test_a_hole_without_a_variable_stops_builds_unless_it_is_meant(bank_with):
    content = "<text>&lt;&lt;interface&gt;&gt;</text>"
    with pytest.raises(qbank.QbankError, match=r"<<interface>> in r\.svg"):
        qbank.export(qbank.load_bank(bank_with(content)), "anki")
    root = bank_with(content, QUESTION + "  ignore: unfilled-variable")
    assert shown(root) == "<<interface>>"
    assert qbank.lint(root) == []


def test_a_hole_that_is_never_closed_stops_builds(bank_with):
    [finding] = qbank.lint(bank_with("<text>R = &lt;&lt;R</text><text>&gt;&gt;</text>"))
    assert finding.stops
    assert "never closed" in finding.message


def test_a_value_that_cannot_be_printed_is_an_error(bank_with):
    [finding] = qbank.lint(bank_with("<text><<third>></text>"))
    assert (finding.rule, finding.severity, finding.span.line) == ("vars-format", "error", 5)


def test_a_given_value_that_a_figure_rounds_is_noticed(bank_with):
    root = bank_with("<text><<third:.1f>></text>", QUESTION.replace("<<R>>", "<<third * 3>>"))
    assert [finding.rule for finding in qbank.lint(root)] == ["rounded-given"]
