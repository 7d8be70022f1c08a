"""Two ways to score a QTI package: a model of the standard's rules, and TAO's engine."""

import json
import math
import os
import subprocess
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest
from lxml import etree

SDK = os.environ.get("QTI_SDK")
needs_tao = pytest.mark.skipif(not SDK, reason="QTI_SDK is not set")


def parse(content):
    root = etree.fromstring(content)
    for node in root.iter():
        node.tag = etree.QName(node).localname
    return root


@cache
def schema(name):
    return etree.XMLSchema(file=Path(SDK, "src/qtism/data/storage/xml/schemes", name))


def check_schemas(files):
    for name, content in files.items():
        if name.endswith(".xml"):
            own = "imscp_v1p1.xsd" if name == "imsmanifest.xml" else "qtiv2p1/imsqti_v2p1.xsd"
            schema(own).assertValid(etree.fromstring(content))


@cache
def facet(pattern):
    return etree.XMLSchema(
        etree.fromstring(
            '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><simpleType>'
            f'<restriction base="string"><pattern value={quoteattr(pattern)}/></restriction>'
            "</simpleType></element></schema>"
        )
    )


def fits(pattern, text):
    """By libxml2, since the patterns are those of XML Schema."""
    return facet(pattern).validate(etree.fromstring(f"<a>{escape(text)}</a>"))


STRICT = {
    "not": lambda _, value: not value,
    "match": lambda _, one, other: one == other,
    "member": lambda _, one, many: one in many,
    "gte": lambda _, one, other: one >= other,
    "lte": lambda _, one, other: one <= other,
    "sum": lambda _, *terms: sum(terms),
    "subtract": lambda _, one, other: one - other,
    "product": lambda _, *factors: math.prod(factors),
    "max": lambda _, *numbers: max(numbers),
    "min": lambda _, *numbers: min(numbers),
    "multiple": lambda _, *values: list(values),
    "roundTo": lambda node, value: round(value, int(node.get("figures"))),
    "index": lambda node, many: dict(enumerate(many, 1)).get(int(node.get("n"))),
    "patternMatch": lambda node, text: fits(node.get("pattern"), text),
}
"""Operators that are null if any operand is."""


def evaluate(node, state):
    operands = [evaluate(child, state) for child in node]
    match node.tag:
        case "baseValue":
            return float(node.text) if node.get("baseType") == "float" else node.text
        case "variable":
            return state[node.get("identifier")]
        case "testVariables":
            return state[node.get("sectionIdentifier")]
        case "isNull":
            return operands[0] is None
        case "and" | "or":
            decisive = node.tag == "or"
            return decisive if decisive in operands else None if None in operands else not decisive
    return None if None in operands else STRICT[node.tag](node, *operands)


def execute(rules, state):
    for rule in rules:
        if rule.tag == "setOutcomeValue":
            assert rule.get("identifier") in state
            state[rule.get("identifier")] = evaluate(rule[0], state)
        else:
            execute(next((b[1:] for b in rule if evaluate(b[0], state)), []), state)


def outcomes(root):
    return {
        node.get("identifier"): (default := node.findtext("*/value")) and json.loads(default)
        for node in root.findall("outcomeDeclaration")
    }


def score_item(root, responses):
    state = outcomes(root)
    for node in root.findall("responseDeclaration"):
        given = responses.get(name := node.get("identifier"))
        if given and node.get("cardinality") == "single":
            given = float(given[0]) if node.get("baseType") == "float" else given[0]
        state[name] = given or None
    execute(root.find("responseProcessing"), state)
    return state["SCORE"]


def in_model(files, folder, items=(), tests=()):
    """`items` pairs a file with responses. Each of `tests` has responses for some files."""
    root = cache(lambda name: parse(files[name]))

    def sit(responses):
        test = root("test.xml")
        for section in test.xpath("//*[selection]"):
            del section[2:]
        state = outcomes(test)
        for section in test.iter("assessmentSection"):
            scores = {
                f"{ref.get('identifier')}.SCORE": score_item(root(name), responses.get(name, {}))
                for ref in section.iter("assessmentItemRef")
                for name in [ref.get("href")]
            }
            state |= {**scores, section.get("identifier"): sum(scores.values())}
        execute(test.find("outcomeProcessing"), state)
        return [state["SCORE"], state.get("PASS")]

    return [score_item(root(name), given) for name, given in items], list(map(sit, tests))


def in_tao(files, folder, items=(), tests=()):
    check_schemas(files)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    done = subprocess.run(
        ["php", "-d", "memory_limit=1G", Path(__file__).with_name("tao_driver.php")],
        input=json.dumps({"folder": str(folder), "items": items, "tests": tests}),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[:2000]
    return json.loads(done.stdout)


in_both_engines = pytest.mark.parametrize(
    "engine", [pytest.param(in_model, id="model"), pytest.param(in_tao, id="tao", marks=needs_tao)]
)
