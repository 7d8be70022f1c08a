"""A model of what Canvas imports and how it marks, after the source of Classic Quizzes.

The questions are read from the zip, or from what Canvas's QTIMigrationTool makes of it.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import pytest
from lxml import etree

TOOL = os.environ.get("QTI_MIGRATION_TOOL")


@dataclass
class Imported:
    title: str
    kind: str
    points: float
    text: str
    rows: dict = field(default_factory=dict)
    """For each response, its options by ident."""
    scored: list = field(default_factory=list)
    """The response and value of each condition that gives points."""
    ranges: list = field(default_factory=list)

    def mark(self, given):
        """`given` has a value for each response: positions, a text, or None."""
        return self.points * self._share(given)

    def _share(self, given):
        if self.kind == "numerical":
            typed = given[0] and Decimal(f"{float(given[0]):.9f}")
            sent = (
                typed
                if not typed or abs(typed) > 1e15
                else typed.quantize(Decimal("1e-4"), ROUND_HALF_UP)
            )
            return given[0] is not None and any(
                float(low) <= float(sent) <= float(high) for low, high in self.ranges
            )
        if self.kind == "short_answer":
            return lowered(given[0] or "") in [lowered(text) for _, text in self.scored]
        rows = list(zip(self.rows.items(), given, strict=True))
        if self.kind == "fill_in_multiple_blanks":
            met = [lowered(typed or "") in map(lowered, own.values()) for (_, own), typed in rows]
            return sum(met) / len(rows)
        picks = [(name, list(own)[at]) for (name, own), ats in rows for at in ats or ()]
        right = sum(pick in self.scored for pick in picks)
        if self.kind == "multiple_answers":
            return max(0, 2 * right - len(picks)) / len(self.scored)
        return right / len(rows)


def lowered(text):
    """As Ruby does, which knows no final sigma."""
    return "".join(map(str.lower, text.strip(" \t")))


def parse(content):
    root = etree.fromstring(content)
    for node in root.iter(etree.Element):
        node.tag = etree.QName(node).localname
    return root


def quiz_of(files, ending=r"(q_\w+)/\1.xml"):
    return parse(next(files[name] for name in files if re.fullmatch(ending, name)))


def from_zip(files, folder):
    questions = []
    for item in quiz_of(files).iter("item"):
        about = {row[0].text: row[1].text for row in item.iter("qtimetadatafield")}
        scoring = "resprocessing/respcondition[setvar]"
        made = Imported(
            item.get("title"),
            about["question_type"].removesuffix("_question"),
            float(about["points_possible"]),
            item.findtext("presentation/material/mattext"),
        )
        for lid in item.iter("response_lid"):
            labels = lid.iter("response_label")
            made.rows[lid.get("ident")] = {a.get("ident"): a.findtext("*/mattext") for a in labels}
        tests = item.xpath(f"{scoring}//varequal[not(parent::not)]")
        made.scored = [(test.get("respident"), test.text) for test in tests]
        made.ranges = [(low.text, low.getnext().text) for low in item.iter("vargte")]
        questions.append(made)
    return questions


def migrated(files, folder):
    source, result = folder / "zip", folder / "migrated"
    for name, content in files.items():
        (source / name).parent.mkdir(exist_ok=True, parents=True)
        (source / name).write_bytes(content)
    options = ["--ucvars", "--nogui", "--overwrite", f"--cpout={result}"]
    command = [sys.executable, "-B", Path(TOOL, "migrate.py"), *options, source]
    subprocess.run(command, cwd=TOOL, check=True, capture_output=True)
    return result


def from_tool(files, folder):
    result, questions = migrated(files, folder), []
    (test,) = (result / "assessmentTests").iterdir()
    for reference in parse(test.read_bytes()).iter("assessmentItemRef"):
        item = parse(
            (result / "assessmentItems" / f"{reference.get('identifier')}.xml").read_bytes()
        )
        about = {row.get("name"): row.get("value") for row in item.iter("instructureField")}
        made = Imported(
            item.get("title"),
            about["question_type"].removesuffix("_question"),
            float(about["points_possible"]),
            item.findtext("itemBody/div"),
        )
        for asked in item.iter("choiceInteraction"):
            made.rows[asked.get("responseIdentifier")] = {
                one.get("identifier"): "".join(one.itertext()).strip()
                for one in asked.iter("simpleChoice")
            }
        scoring = "responseProcessing//*[setOutcomeValue/@identifier='SCORE']"
        for test in item.xpath(f"{scoring}//*[self::match or self::member or self::stringMatch]"):
            if test.getparent().tag != "not":
                made.scored.append(
                    (test.find("variable").get("identifier"), test.findtext("baseValue"))
                )
        ends = item.xpath(f"{scoring}//customOperator/baseValue/text()")
        made.ranges = list(zip(ends[::2], ends[1::2], strict=True))
        questions.append(made)
    return questions


needs_tool = pytest.mark.skipif(not TOOL, reason="QTI_MIGRATION_TOOL is not set")
in_both_readings = pytest.mark.parametrize(
    "read", [pytest.param(from_zip, id="zip"), pytest.param(from_tool, id="tool", marks=needs_tool)]
)
