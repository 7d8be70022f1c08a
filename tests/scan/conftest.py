import csv
import json
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
import simulator

import qbank as library


def choices(count):
    """A bank in which every fourth question takes several options."""
    options = [{"right": "One"}, *({"wrong": word} for word in ("Two", "Six", "Ten", "Nil"))]
    questions = [
        {"id": f"q{at}", "type": "choice" if at % 4 else "multi", "text": f"Say {at}."}
        | {"options": options}
        for at in range(count)
    ]
    return json.dumps({"questions": questions})


@cache
def _blank(pdf, page):
    return simulator.blank_page(pdf, page)


@dataclass
class Printed:
    """An exam with answer sheets, known only through sheets.json, as a student's pen knows it."""

    folder: Path

    @property
    def content(self):
        return json.loads((self.folder / "sheets.json").read_bytes())

    def boxes(self, sheet=0, page=1):
        return [box for box in self.content["sheets"][sheet]["boxes"] if box["page"] == page]

    def layout(self, sheet=0):
        return self.content["layouts"][self.content["sheets"][sheet]["layout"]]

    def blank(self, sheet=0, page=1):
        pdf = (self.folder / self.content["sheets"][sheet]["file"]).read_bytes()
        return _blank(pdf, page).copy()

    def answers(self, rng, number="", sheet=0, page=1):
        many = {row for row, kind in self.layout(sheet)["rows"].items() if kind == "many"}
        return simulator.random_answers(self.boxes(sheet, page), many, rng, number)

    def filled(self, seed, number="", sheet=0, page=1, marking="crosses"):
        """A page that has not been through a scanner, and what it says by label."""
        rng = random.Random(seed)
        answers = self.answers(rng, number, sheet, page)
        boxes = self.boxes(sheet, page)
        image, _ = simulator.marked(self.blank(sheet, page), boxes, answers, marking, rng)
        typed = simulator.as_typed(answers)
        return image, {row: text for row, text in typed.items() if "student" not in row}

    def save(self, name, image, **options):
        path = self.folder.with_name(name)
        image.save(path, **options)
        return path

    def responses(self):
        with (self.folder / "responses.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row.pop("student"): row for row in csv.DictReader(file)}


@pytest.fixture
def build(make_bank, tmp_path):
    """Builds an exam of one-point questions with answer sheets."""

    def printed(count=12, *, settings="id: test", output="exam", seed=1, **options):
        bank = make_bank(choices(count), settings)
        options = {"engine": "typst", "answer_sheet": True} | options
        library.build_exam(bank, points=count, seed=seed, output=tmp_path / output, **options)
        return Printed(tmp_path / output)

    return printed


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Student number,Name\n007,Åse Ødegård\n1002,Bo #Li\n1003,Cy Diaz\n", "utf-8")
    return path


@pytest.fixture
def printed(tmp_path):
    """Opens an exam that a test has built by itself."""
    return lambda name: Printed(tmp_path / name)
