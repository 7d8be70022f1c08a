"""Ways to put an export before Moodle or Anki, and to read what they show."""

import json
import os
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import moodle_restore
import moodle_rules
import pytest

HERE = Path(__file__).parent
COURSE = HERE / "course"


def sit_by_rules(path, attempts):
    return (moodle_restore if path.suffix == ".mbz" else moodle_rules).sit(path, attempts)


def sit_in_moodle(path, attempts, **more):
    done = subprocess.run(
        ["php", "-d", "memory_limit=1G", HERE / "moodle_driver.php"],
        input=json.dumps({"file": str(path), "attempts": attempts, **more}),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[:2000]
    return json.loads(done.stdout)


needs_moodle = pytest.mark.skipif(not os.environ.get("MOODLE_DIR"), reason="MOODLE_DIR is not set")
in_both_moodles = pytest.mark.parametrize(
    "sit",
    [
        pytest.param(sit_by_rules, id="rules"),
        pytest.param(sit_in_moodle, id="installed", marks=needs_moodle),
    ],
)


def import_deck(collection, path):
    """As a user who touches no option."""
    from anki.collection import ImportCsvRequest

    metadata = collection.get_csv_metadata(path=str(path), delimiter=None)
    return collection.import_csv(ImportCsvRequest(path=str(path), metadata=metadata)).log


class Page(HTMLParser):
    """`text` is what a reader sees; `runs` are the stretches in which MathJax looks for math."""

    def __init__(self, html):
        super().__init__()
        self.text, self.runs, self.images, self.in_code = "", [], [], False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.in_code |= tag == "code"
        attributes = dict(attrs)
        if tag == "img":
            self.images.append(attributes)
        if popup := attributes.get("data-bs-content") or attributes.get("data-content"):
            self.text += Page(popup).text

    def handle_endtag(self, tag):
        self.in_code &= tag != "code"

    def handle_data(self, data):
        self.text += data
        if not self.in_code:
            self.runs.append(data)
