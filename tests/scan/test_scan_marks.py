"""Reading the boxes of one page, however they were marked and scanned."""

import random

import pytest
import simulator
from PIL import Image, ImageDraw

from qbank.scan.pages import Refused, sources
from qbank.scan.reading import read_page
from qbank.scan.sheets import read_sheets

MM = simulator.MM


@pytest.fixture
def exam(build):
    return build(36)


def read(exam, image, name="scan.jpg"):
    sheets = {sheet.code: sheet for sheet in read_sheets(exam.folder)}
    (source,) = sources(exam.save(name, image), name)
    return read_page(source.load(), "", name, sheets)[0].rows


def doubts(rows, truth):
    """The rows that are flagged. No other may be wrong."""
    sure = {row: rows[row].response for row in truth if not rows[row].doubt}
    assert sure == {row: truth[row] for row in sure}
    return truth.keys() - sure.keys()


def simulated(exam, condition):
    rng = random.Random(condition)
    answers = exam.answers(rng, "20250917")
    image, corrected = simulator.scanned(exam.blank(), exam.boxes(), answers, condition, rng)
    return image, simulator.as_typed(answers), corrected


def centre(box):
    return [(box[axis] + box["size"] / 2) * MM for axis in "xy"]


def empty_box(exam, truth, kind):
    kinds = exam.layout()["rows"]
    return next(
        box
        for box in exam.boxes()
        if kinds[box["row"]] == kind and box["value"] not in truth[box["row"]]
    )


def test_under_every_condition_no_row_is_wrong_and_few_are_flagged(exam):
    flagged = uncorrected = 0
    for condition in (*simulator.CONDITIONS, "bowed 6"):
        image, truth, corrected = simulated(exam, condition)
        flagged += len(doubts(read(exam, image), truth) - corrected)
        uncorrected += len(truth) - len(corrected)
    assert flagged <= 0.01 * uncorrected


def test_circled_boxes_are_not_taken_for_empty(exam):
    image, truth, _ = simulated(exam, "circled")
    assert doubts(read(exam, image), truth) >= {row for row in truth if truth[row]}


@pytest.mark.parametrize("threshold", [100, 160, 180])
def test_faint_pencil_in_black_and_white_is_flagged(exam, threshold):
    image, truth, _ = simulated(exam, "faint crosses")
    rows = read(exam, image.point(lambda shade: 255 * (shade > threshold)), "scan.png")
    assert any("black and white" in rows[row].doubt for row in doubts(rows, truth))


def test_a_sheet_that_is_left_empty_is_read_as_empty(exam):
    rows = read(exam, simulator.handled(exam.blank(), "turned 3", random.Random(1)))
    assert {(reading.response, reading.doubt) for reading in rows.values()} == {("", "")}


@pytest.mark.parametrize(
    ("stroke", "doubt"),
    [("circle", "circled"), ("blacken", "filled"), ("strike", "line runs"), ("hide", "hidden")],
)
def test_one_odd_box_in_a_row_that_takes_several_is_flagged(exam, stroke, doubt):
    image, truth = exam.filled(1)
    box, pen = empty_box(exam, truth, "many"), simulator.Pen(image, random.Random(1))
    x, y = centre(box)
    if stroke == "circle":
        pen.circle(box)
    elif stroke == "blacken":
        pen.fill(box)
    elif stroke == "strike":
        pen.strokes(box, [[(-1.1, 0), (1.1, 0)]])
    else:
        ImageDraw.Draw(image).circle((x, y), 4 * MM, 255)
    rows = read(exam, image)
    assert doubts(rows, truth) == {box["row"]}
    assert doubt in rows[box["row"]].doubt


def test_a_scanners_streak_is_no_mark(exam):
    image, truth = exam.filled(1)
    x, _ = centre(empty_box(exam, truth, "many"))
    ImageDraw.Draw(image).line([x, 0, x, image.height], 40, 4)
    assert not doubts(read(exam, image), truth)


def test_a_hand_that_both_crosses_and_fills_is_read(exam):
    rng = random.Random(2)
    answers, pen = exam.answers(rng), simulator.Pen(exam.blank(), rng)
    for at, box in enumerate(exam.boxes()):
        if box["value"] in answers[box["row"], 0]:
            (pen.cross, pen.fill)[at % 2](box)
    assert not doubts(read(exam, pen.page), simulator.as_typed(answers))


def test_small_and_mirrored_images_are_read(exam):
    image, truth = exam.filled(1)
    for changed in (image.reduce(3), image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)):
        assert not doubts(read(exam, changed), truth)


def test_a_page_that_slipped_by_one_row_is_not_misread(exam):
    image, truth = exam.filled(1)
    image.paste(image.crop((0, 1150, image.width, 2600)), (0, 1150 + round(8 * MM)))
    try:
        assert doubts(read(exam, image), truth) < truth.keys()
    except Refused as refusal:
        assert "too bent" in str(refusal)


def test_pages_that_cannot_be_trusted_are_refused(exam):
    image, _ = exam.filled(1)
    pair = Image.new("L", (2 * image.width, image.height))
    pair.paste(image), pair.paste(image, (image.width, 0))
    for damaged, reason in (
        (simulator.handled(image, "bowed 40", random.Random(1)), "too bent|corner codes"),
        (image.crop((0, 0, image.width, 3000)), "corner codes"),
        (pair, "several sheets"),
        (image.reduce(8), "too small|too blurred|corner codes"),
    ):
        with pytest.raises(Refused, match=reason):
            read(exam, damaged)


@pytest.mark.parametrize("marking", ["fills", "faint fills", "faint crosses"])
def test_a_page_with_every_box_marked_is_not_taken_for_empty(build, roster, marking):
    exam, rng = build(1, roster=roster), random.Random(1)
    answers = {("1", 0): list("ABCDE")}
    image, _ = simulator.scanned(exam.blank(), exam.boxes(), answers, marking, rng)
    assert read(exam, image)["1"].response == "A, B, C, D, E"
