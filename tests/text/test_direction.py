"""Hebrew and Arabic run right to left, and English that quotes them does not."""

import pytest

import qbank
from qbank.model.direction import is_right_to_left
from qbank.read.text.blocks import parse_blocks


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("כמה זה?", True),
        ("كم الناتج؟", True),
        ("RNA נמצא בתא", True),
        ("Python היא שפת תכנות נפוצה", True),
        ("מהו Transmission Control Protocol?", True),
        ("`for each item in list` עושה מה?", True),
        ("What does ספר mean?", False),
        ("Translate: אני קורא ספר", False),
        ("$x$", False),
    ],
)
def test_the_direction_of_a_paragraph(source, expected):
    assert is_right_to_left(parse_blocks(source)) is expected


@pytest.mark.parametrize("target", ["anki", "html", "moodle"])
def test_html_targets_mark_the_direction(write_bank, tmp_path, target):
    bank = qbank.load_bank(write_bank("- {id: a, type: numeric, text: 'כמה זה?', answer: 3}"))
    qbank.export(bank, target, output=tmp_path / "out")
    written = (tmp_path / "out").read_text("utf-8")
    assert "rtl" in written[: written.rindex("<p>כמה זה?")][-60:]
