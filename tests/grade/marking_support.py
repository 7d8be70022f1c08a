"""A small exam whose marks can be worked out in the head, and ways to mark it."""

import csv
import json
from pathlib import Path

QUESTIONS = """
shuffle: false
questions:
  - id: capital
    type: choice
    points: 2
    text: What is the capital of Australia?
    options: [{wrong: Sydney, why: It is only the largest city.}, right: Canberra, wrong: Perth]
    grading: Be strict here.
  - id: claims
    type: truefalse
    points: 3
    scoring: all
    statements: [true: Ice floats., false: Lead floats., true: Cork floats.]
  - {id: half, type: numeric, text: What is half of 1.5?, answer: 0.75}
  - id: essay
    type: parts
    text: About tides.
    parts:
      - {id: name, type: short, text: Which body causes most of them?, answer: Moon}
      - {id: why, type: open, points: 3, text: Why are there two a day?, solution: Two bulges.}
"""
BLUEPRINT = """
title: Final
grades: {A: 90, B: 60, C: 40}
sections:
  - {points: 6, include: [capital, claims, half], order: bank}
  - {points: 4, include: [essay]}
"""
HEADER = "student,variant,1a,1b(i),1b(ii),1b(iii),1c,2a,2b"
PERFECT = "01,B,T,F,T,0.75,Moon,3"


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, *lines):
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


class Run:
    """`qbank mark out …`, with what it printed and wrote."""

    def __init__(self, qbank, *arguments):
        self.code, out, self.err = qbank("mark", "out", *arguments, "--format", "json")
        assert out, self.err
        self.json = json.loads(out)
        self.marks = {row["student"]: row for row in rows_of("out/marks.csv")}
        self.points = {id: row["points"] for id, row in self.marks.items()}
        self.items = {(row["id"], row["part"]): row for row in rows_of("out/items.csv")}
