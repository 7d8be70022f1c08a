"""Read the same simulated pile with qbank and with Auto Multiple Choice, each on its own sheet.

Needs Linux and Debian's auto-multiple-choice. Arguments, if any, pick among `speed`, `accuracy`
and `memory`.
"""

import compileall
import json
import os
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path

import qbank

sys.path.append(str(Path(__file__).parent.parent / "tests" / "scan"))
import simulator

QBANK = Path(sys.executable).with_name("qbank")
AMC = "auto-multiple-choice"
ROWS, DIGITS, LETTERS = [str(number) for number in range(1, 40)], 8, "ABCDE"
MANY = set(ROWS[3::4])
PAGES_PER_CONDITION, RUNS = 3, 3


def run(folder, *command):
    """CPU seconds with those of its children, and the memory of the largest, in MB."""
    with (folder / "log").open("wb") as log:
        environment = os.environ | {"HOME": str(folder)}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    # Both tools end with an error if they have refused a page.
    if status and not {"scan", "analyse"}.intersection(command):
        sys.exit(f"{command} failed:\n{(folder / 'log').read_text('utf-8', 'replace')[-2000:]}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


class Ours:
    name = "qbank"

    def __init__(self, folder):
        (folder / "bank").mkdir(parents=True)
        (folder / "bank/qbank.yaml").write_text("id: pile")
        options = [{"right": "One"}, *({"wrong": word} for word in ("Two", "Six", "Ten", "Nil"))]
        questions = [
            {"id": f"q{row}", "type": "multi" if row in MANY else "choice", "text": f"Say {row}."}
            | {"options": options}
            for row in ROWS
        ]
        (folder / "bank/questions.yaml").write_text(json.dumps({"questions": questions}))
        build = ("build-exam", "--points", str(len(ROWS)), "--seed", "1", "-o", "exam")
        run(folder, QBANK, *build, "--answer-sheet", "--id-digits", str(DIGITS))
        sheets = json.loads((folder / "exam/sheets.json").read_bytes())
        # The questions are shuffled, so they are renamed to be of the same kinds as the peer's.
        kinds = sheets["layouts"][sheets["sheets"][0]["layout"]]["rows"]
        labels = sorted(ROWS, key=lambda label: kinds[label] == "many")
        self.rows = dict(zip(labels, sorted(ROWS, key=MANY.__contains__), strict=True))
        self.boxes = [
            box | {"row": self.rows.get(box["row"], box["row"])}
            for box in sheets["sheets"][0]["boxes"]
        ]
        self.folder, self.pdf, self.page = folder, folder / "exam/sheet-01.pdf", 1

    def scan(self, work, files):
        return run(work, QBANK, "scan", "exam", *files)

    def readings(self, work):
        """By the scan's name, then by row. None is a row that is flagged."""
        found = {}
        for image in (work / "exam/scanned").glob("*.jpg"):
            page = json.loads(image.with_suffix(".json").read_bytes())
            found[Path(page["source"]).name.removesuffix(".jpg")] = {
                self.rows.get(row, row): None if doubt else response
                for row, (response, doubt) in page["rows"].items()
            }
        return found


class Theirs:
    name = "Auto Multiple Choice"
    THRESHOLD = 0.15
    """Its default."""

    def __init__(self, folder):
        for name in ("data", "cr/zooms", "scans"):
            (folder / name).mkdir(parents=True)
        options = "".join(rf"\{'correct' if x == 'A' else 'wrong'}choice{{{x}}}" for x in LETTERS)
        questions = "\n".join(
            rf"\begin{{{kind}}}{{{row}}}\begin{{choicescustom}}[o]{options}\end{{choicescustom}}"
            rf"\end{{{kind}}}"
            for row in ROWS
            for kind in ["questionmult" if row in MANY else "question"]
        )
        (folder / "exam.tex").write_text(
            r"\documentclass[a4paper]{article}\usepackage{multicol}"
            r"\usepackage[box,separateanswersheet,outsidebox]{automultiplechoice}"
            r"\makeatletter\AMC@inside@digitfalse\makeatother"
            r"\def\AMCformQuestion#1{\makebox[6mm][l]{#1}}"
            rf"\AMCboxStyle{{size=4.5mm}}\begin{{document}}\onecopy{{1}}{{{questions}"
            rf"\AMCcleardoublepage\AMCformBegin\AMCcodeGridInt[h]{{student}}{{{DIGITS}}}"
            r"\begin{multicols}{2}\AMCform\end{multicols}}\end{document}"
        )
        run(
            *(
                folder,
                AMC,
                "prepare",
                "--mode",
                "s",
                "--data",
                "data",
                "--prefix",
                "./",
                "exam.tex",
            ),
            *("--out-sujet", "sheet.pdf", "--out-calage", "sheet.xy", "--with", "pdflatex"),
        )
        run(folder, AMC, "meptex", "--src", "sheet.xy", "--data", "data")
        layout = folder / "data/layout.sqlite"
        ((page,),) = _query(layout, "SELECT DISTINCT page FROM layout_box WHERE role = 1")
        self.folder, self.pdf, self.places = folder, folder / "sheet.pdf", {}
        self.page, self.boxes = page, []
        for question, answer, name, x, y in _query(
            layout,
            "SELECT question, answer, name, xmin, ymin FROM layout_box "
            "JOIN layout_question USING (question) WHERE role = 1 ORDER BY question, answer",
        ):
            if name in ROWS:
                row, value = name, LETTERS[answer - 1]
            else:
                row, value = f"student-{DIGITS + 1 - int(name[8:-1])}", str(answer - 1)
            self.places[question, answer] = row, value
            x, y = x / simulator.MM, y / simulator.MM
            self.boxes.append({"row": row, "value": value, "x": x, "y": y, "size": 4.5})

    def scan(self, work, files):
        (work / "list").write_text("".join(f"{file}\n" for file in files))
        steps = [
            run(work, AMC, "getimages", "--list", "list", "--copy-to", work / "scans"),
            run(
                *(work, AMC, "analyse", "--projet", work, "--data", "data", "--cr", "cr"),
                *("--multiple", "--try-three", "--tol-marque", "0.2,0.2", "--prop", "0.8"),
                *("--bw-threshold", "0.6", "--liste-fichiers", "list"),
            ),
        ]
        return sum(seconds for seconds, _ in steps), max(memory for _, memory in steps)

    def readings(self, work):
        """Several marks where one is asked for count as flagged, since it reports them."""
        marks = defaultdict(lambda: defaultdict(list))
        for source, question, answer, share in _query(
            work / "data/capture.sqlite",
            "SELECT src, id_a, id_b, 1.0 * black / total FROM capture_zone "
            "JOIN capture_page USING (student, page, copy) WHERE type = 4 ORDER BY id_a, id_b",
        ):
            row, value = self.places[question, answer]
            marks[Path(source).stem][row] += [value] if share >= self.THRESHOLD else []
        return {
            name: {
                row: ", ".join(values) if len(values) < 2 or row in MANY else None
                for row, values in rows.items()
            }
            for name, rows in marks.items()
        }


def _query(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(statement).fetchall()


@cache
def blank_pages(pdf, page):
    """As printed, and as scanned. Marking the second saves time in a large pile."""
    blank = simulator.blank_page(pdf, page)
    return blank, simulator.handled(blank, "", random.Random(0))


def simulate(tool, path, condition, seed):
    """Both tools get the same answers, hand and damage. Returns the truth and the corrections."""
    boxes = sorted(tool.boxes, key=lambda box: (box["row"], box["value"]))
    rng = random.Random(f"{condition} {seed}")
    answers = simulator.random_answers(boxes, MANY, rng, str(rng.randrange(10**7, 10**8)))
    blank, noisy = blank_pages(tool.pdf, tool.page)
    if condition:
        image, corrected = simulator.scanned(blank, boxes, answers, condition, rng)
    else:
        image, corrected = simulator.marked(noisy, boxes, answers, "crosses", rng)
    image.save(path, quality=80, dpi=(300, 300))
    return simulator.as_typed(answers), corrected


def bind(path, pages):
    """A PDF as a scanner writes it, with a JPEG to a page."""
    import pypdfium2

    with pypdfium2.PdfDocument.new() as document:
        for jpeg in pages:
            page, image = document.new_page(595.28, 841.89), pypdfium2.PdfImage.new(document)
            image.load_jpeg(jpeg, inline=True)
            image.set_matrix(pypdfium2.PdfMatrix().scale(*page.get_size()))
            page.insert_obj(image)
            page.gen_content()
        document.save(path)


def pile(workers, tool, name, conditions):
    """The truth by file. Other processes do this, since a child starts at its parent's memory."""
    folder = tool.folder.with_name(f"{tool.folder.name}-{name}")
    folder.mkdir()
    jobs = {
        (path := folder / f"{condition.replace(' ', '_')}-{seed}.jpg"): workers.submit(
            simulate, tool, path, condition, seed
        )
        for seed, condition in enumerate(conditions)
    }
    return {path: job.result() for path, job in jobs.items()}


def pdf_pile(workers, tool, conditions):
    pages = list(pile(workers, tool, len(conditions), conditions))
    workers.submit(bind, path := pages[0].with_name("pile.pdf"), pages).result()
    return [path]


def fresh(tool):
    shutil.rmtree(work := tool.folder.with_name("work"), ignore_errors=True)
    return shutil.copytree(tool.folder, work)


def speed(workers, tools):
    piles = [pdf_pile(workers, tool, simulator.MARKINGS[:3] * 10) for tool in tools]

    def timed(tool, files):
        cost = tool.scan(work := fresh(tool), files)
        assert len(tool.readings(work)) == 30, f"{tool.name} did not read every page"
        return cost

    runs = [list(map(timed, tools, piles)) for _ in range(RUNS)]
    seconds = [statistics.median(run[at][0] for run in runs) for at in range(2)]
    for at, tool in enumerate(tools):
        print(f"30 pages, {tool.name}: {seconds[at]:.2f} CPU s, {runs[0][at][1]:.0f} MB")
    print(f"{seconds[1] / seconds[0]:.1f}x as fast; the target is 10x")


def accuracy(workers, tools):
    counts = defaultdict(Counter)
    for tool in tools:
        truths = pile(workers, tool, "damaged", simulator.CONDITIONS * PAGES_PER_CONDITION)
        work = fresh(tool)
        for path in truths:  # The peer drops a whole batch for one page that it can't read.
            tool.scan(work, [path])
        readings = tool.readings(work)
        for path, (truth, corrected) in truths.items():
            count = Counter(pages=path.stem in readings)
            for row, read in readings.get(path.stem, {}).items():
                count["wrong"] += read not in (None, truth[row])
                count["flagged"] += read is None and row not in corrected
                count["uncorrected"] += row not in corrected
            for condition in (path.stem.rpartition("-")[0].replace("_", " "), "all"):
                counts[tool, condition].update(count)
    heads = (f"{tool.name}: pages read | Wrong rows | Flagged, uncorrected" for tool in tools)
    print(f"| Condition | {' | '.join(heads)} |\n|---|{'--:|' * 3 * len(tools)}")
    for condition in (*simulator.CONDITIONS, "all"):
        cells = (
            "{0[pages]} | {0[wrong]} | {0[flagged]} of {0[uncorrected]}".format(
                counts[t, condition]
            )
            for t in tools
        )
        print(f"| {condition.capitalize()} | {' | '.join(cells)} |")


def memory(workers, tools):
    ours = tools[0]
    seconds, megabytes = ours.scan(work := fresh(ours), pdf_pile(workers, ours, [""] * 1000))
    print(f"{len(ours.readings(work)):,} pages read: {seconds:.1f} CPU s, {megabytes:.0f} MB")


def main():
    if not shutil.which(AMC):
        sys.exit("Install the peer first: apt-get install auto-multiple-choice")
    compileall.compile_dir(Path(qbank.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as workers:
        tools = (Ours(Path(scratch, "qbank")), Theirs(Path(scratch, "amc")))
        for part in (speed, accuracy, memory):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(workers, tools)


if __name__ == "__main__":
    main()
