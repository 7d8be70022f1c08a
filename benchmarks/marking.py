"""Time `qbank mark` on simulated classes of the example bank's mock exam, beside `qbank lint`."""

import csv
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from openpyxl import Workbook

import qbank
from qbank.model import questions as q
from qbank.model.fields import Field, Order, Pick, Ticks
from qbank.model.numbers import decimal

BANK = Path(__file__).parent.parent / "bank"
RUNS = 3


def response(field: Field, knows: bool, random: Random) -> str:
    match key := field.key:
        case Pick():
            return (key.offers[key.right] if knows else random.choice(key.offers)).label
        case Ticks():
            ticked = (o for o in key.offers if (o.credit > 0 if knows else random.random() < 0.5))
            return "".join(offer.label for offer in ticked)
        case Order():
            order = key.right if knows else random.sample(key.right, len(key.right))
            return "".join(key.offers[at].label for at in order)
        case q.Numeric():
            return decimal(key.answers[0].value, 8) if knows else f"{random.uniform(0, 99):.2f}"
        case q.Short():
            return key.answers[0].text if knows else f"word {random.randrange(100)}"
    return decimal(field.points * (4 if knows else random.randrange(4)) / 4)


def write_class(exam: qbank.Exam, size: int, stem: Path) -> None:
    random = Random(size)
    own = {p.name: [field for item in p.items for field in qbank.fields(item)] for p in exam.papers}
    labels = list(dict.fromkeys(field.label for fields in own.values() for field in fields))
    rows = [["student", "variant", *labels]]
    for number in range(size):
        variant = random.choice(list(own))
        chance = 1 / (1 + math.exp(-random.gauss(0.4, 1.3)))
        typed = {f.label: response(f, random.random() < chance, random) for f in own[variant]}
        rows.append([f"{number:06}", variant, *(typed.get(label, "") for label in labels)])
    with stem.with_suffix(".csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([cell or None for cell in row])
    book.save(stem.with_suffix(".xlsx"))


def seconds(*arguments: object) -> float:
    """Of processor time, as a whole process with an empty cache."""
    command = [sys.executable, "-m", "qbank", *map(str, arguments), "--bank", str(BANK)]
    times = []
    for _ in range(RUNS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"QBANK_CACHE": cache}
            subprocess.run(command, check=True, capture_output=True, env=environment)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return statistics.median(times)


def main() -> None:
    lint = seconds("lint")
    print(f"| Job | s | Times `lint` |\n|---|--:|--:|\n| `lint` | {lint:.2f} | 1 |")
    with tempfile.TemporaryDirectory() as scratch:
        bank, folder = qbank.load_bank(BANK), Path(scratch, "exam")
        exam = qbank.build_exam(bank, "mock-exam", variants=4, seed=1, pdf=False, output=folder)
        for size in (1000, 10000):
            write_class(exam, size, Path(scratch, "class"))
            for kind in ("csv", "xlsx"):
                took = seconds("mark", folder, Path(scratch, f"class.{kind}"))
                print(f"| `mark`, {size:,} students, {kind} | {took:.2f} | {took / lint:.1f} |")


if __name__ == "__main__":
    main()
