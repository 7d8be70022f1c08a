"""Students and scanners, simulated. It knows only a blank page and where its boxes are, in mm."""

import math
from collections import defaultdict

import numpy as np
import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter

MM = 300 / 25.4
MARKINGS = (
    *("fills", "crosses", "ticks", "faint fills", "faint crosses"),
    *("erased", "fill crossed out", "cross blackened"),
)
HANDLINGS = (
    *("turned 3", "turned 12", "turned 90", "turned 180", "photocopy", "torn corner", "shadow"),
    *("mild perspective", "strong perspective", "phone photo"),
)
CONDITIONS = (*MARKINGS, *HANDLINGS)


def blank_page(pdf, page=1):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page - 1].render(scale=300 / 72, grayscale=True).to_pil().convert("L")


def lines_of(boxes):
    """By row and place."""
    lines = defaultdict(list)
    for box in boxes:
        lines[box["row"], box.get("place", 0)].append(box)
    return lines


def random_answers(boxes, many, rng, number=""):
    """The values to mark on each line. `many` names the rows that take several."""
    answers, orders = {}, {}
    for (row, place), line in lines_of(boxes).items():
        values = [box["value"] for box in line]
        if row.startswith("student-"):
            answers[row, place] = list(number[int(row[8:]) - 1 :][:1])
        elif place:
            answers[row, place] = [orders.setdefault(row, rng.sample(values, len(values))).pop()]
        elif row in many:
            answers[row, place] = [value for value in values if rng.random() < 0.45]
        else:
            answers[row, place] = [rng.choice(values)] if rng.random() > 0.06 else []
    return answers


def as_typed(answers):
    typed = defaultdict(list)
    for (row, _), values in answers.items():
        typed[row] += values
    return {row: ", ".join(values) for row, values in typed.items()}


class Pen:
    """One student's hand: its own width, pressure and neatness."""

    def __init__(self, page, rng, tone=None):
        self.page, self.rng = page, rng
        self.tone = tone or rng.uniform(0.65, 0.95)
        self.width, self.shake = rng.uniform(0.28, 0.6), rng.uniform(0.04, 0.11)

    def strokes(self, box, paths, tone=1.0, width=None, blur=0.6):
        """Points are in box sizes from its centre."""
        size, rng = box["size"] * MM, self.rng
        side = int(4 * size)
        mask = Image.new("L", (side, side))
        dx, dy = (rng.gauss(0, self.shake / 2) for _ in range(2))
        for path in paths:
            points = [(side / 2 + (x + dx) * size, side / 2 + (y + dy) * size) for x, y in path]
            thickness = round((width or self.width) * MM)
            ImageDraw.Draw(mask).line(points, fill=255, width=thickness, joint="curve")
        ink = np.asarray(mask.filter(ImageFilter.GaussianBlur(blur))) * self.tone * tone
        grain = 0.1 if self.tone > 0.6 else 0.3
        ink *= rng.uniform(0.85, 1.1) * _numbers(rng).normal(1, grain, ink.shape)
        left, top = (int(box[axis] * MM + size / 2 - side / 2) for axis in "xy")
        area = (left, top, left + side, top + side)
        light = Image.fromarray((255 - ink.clip(0, 255)).astype("u1"))
        self.page.paste(ImageChops.multiply(self.page.crop(area), light), area)

    def _shaken(self, *points):
        return [[at + self.rng.gauss(0, self.shake) for at in point] for point in points]

    def cross(self, box, reach=None, **how):
        r = reach or self.rng.uniform(0.36, 0.62)
        self.strokes(box, [self._shaken((-r, -r), (r, r)), self._shaken((-r, r), (r, -r))], **how)

    def tick(self, box, **how):
        r = self.rng.uniform(0.35, 0.8)
        self.strokes(box, [self._shaken((-0.35, 0), (-0.08, 0.32), (r, -r))], **how)

    def fill(self, box, **how):
        r = self.rng.uniform(0.36, 0.5)
        turns = [((-1) ** at * r, r * (at / 6 - 1)) for at in range(13)]
        path = [(x + self.rng.gauss(0, self.shake / 2), y) for x, y in turns]
        self.strokes(box, [path], width=0.8, **how)

    def circle(self, box):
        a, b = (self.rng.uniform(0.68, 1.0) for _ in range(2))
        self.strokes(box, [[(a * math.cos(t / 4), b * math.sin(t / 4)) for t in range(26)]])


def _numbers(rng):
    return np.random.default_rng(rng.getrandbits(32))


def marked(blank, boxes, answers, marking, rng):
    """The page, and the rows in which the student took a mark back."""
    is_pencil = marking.startswith("faint") or marking == "erased"
    tone = rng.uniform(0.22, 0.38) if marking.startswith("faint") else rng.uniform(0.45, 0.6)
    pen = Pen(blank.copy(), rng, tone if is_pencil else None)
    draw = pen.tick if marking == "ticks" else pen.fill if "fill" in marking else pen.cross
    if marking == "erased":
        draw = rng.choice([pen.fill, pen.cross])
    if marking == "circled":
        draw = pen.circle
    corrected = set()
    for (row, place), line in lines_of(boxes).items():
        others = [box for box in line if box["value"] not in answers[row, place]]
        for box in line:
            if box not in others:
                draw(box)
        if marking in MARKINGS[5:] and others and rng.random() < 0.2 and "student" not in row:
            corrected.add(row)
            box = rng.choice(others)
            if marking == "erased":
                draw(box, tone=rng.uniform(0.1, 0.4), blur=3)
            elif marking == "fill crossed out":
                pen.fill(box)
                pen.cross(box, reach=rng.uniform(0.7, 0.95))
            else:
                pen.cross(box)
                pen.fill(box)
                pen.fill(box)
    return pen.page, corrected


def warped(page, rng, *, slant=0.0, bow=0.0, border=0.0, desk=255):
    """Seen by a camera: `slant` narrows one edge by that share, and `bow` is in mm."""
    width, height = page.size
    size = (int(width * (1 + 2 * border)), int(height * (1 + 2 * border)))
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    seen = corners + _numbers(rng).uniform(-1, 1, (4, 2)) * border / 2.5
    first, axis, sign = rng.choice([(0, 0, 1), (1, 1, 1), (2, 0, -1), (3, 1, -1)])
    seen[[first, (first + 1) % 4], axis] += (sign * slant / 2, -sign * slant / 2)
    seen = (seen + border) * page.size
    equations = []
    for (x, y), (u, v) in zip(seen, corners, strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    matrix = np.append(np.linalg.solve(equations, corners.ravel()), 1).reshape(3, 3)
    angle, arch = rng.uniform(0, 2 * math.pi), rng.choice([(1, 0), (0, 1), (1, 1)])

    def source(x, y):
        u, v, w = matrix @ (x, y, 1)
        u, v = u / w, v / w
        lift = bow * MM * math.sin(math.pi * u) ** arch[0] * math.sin(math.pi * v) ** arch[1]
        return u * width + lift * math.cos(angle), v * height + lift * math.sin(angle)

    step = 64
    nodes = {
        (x, y): source(x, y)
        for x in range(0, size[0] + step, step)
        for y in range(0, size[1] + step, step)
    }
    mesh = [
        ((x, y, r, b), (*nodes[x, y], *nodes[x, b], *nodes[r, b], *nodes[r, y]))
        for x, y in nodes
        if (r := x + step, b := y + step) in nodes
    ]
    return page.transform(size, Image.Transform.MESH, mesh, Image.BILINEAR, fillcolor=desk)


def shaded(page, rng):
    """Half the light is lost beyond a line, whose edge may be sharp or soft."""
    angle, softness = rng.uniform(0, 2 * math.pi), rng.choice([0.004, 0.03, 0.2])
    y, x = np.mgrid[-0.5:0.5:400j, -0.5:0.5:300j]
    beyond = (x * math.cos(angle) + y * math.sin(angle) + rng.uniform(-0.2, 0.2)) / softness
    light = Image.fromarray((255 * (0.75 - np.tanh(beyond) / 4)).astype("u1"))
    return ImageChops.multiply(page, light.resize(page.size, Image.BILINEAR))


def handled(page, handling, rng):
    """What happens to the paper, and then the scanner's own blur and noise."""
    width, height = page.size
    blur = 0.7
    if handling.startswith("turned"):
        angle = int(handling[7:]) * rng.choice([-1, 1])
        page = page.rotate(angle, Image.BILINEAR, expand=True, fillcolor=255)
    elif handling == "photocopy":
        small = page.resize((int(width * 0.94), int(height * 0.94)), Image.BILINEAR)
        page = Image.new("L", page.size, 255)
        page.paste(small, (rng.randrange(140), rng.randrange(190)))
        page = page.filter(ImageFilter.BoxBlur(1)).point(lambda v: min(255, max(0, 2 * v - 170)))
        draw = ImageDraw.Draw(page)
        for _ in range(3000):
            draw.circle((rng.randrange(width), rng.randrange(height)), rng.uniform(0.5, 3), 30)
    elif handling == "torn corner":
        x, y = rng.choice([0, width]), rng.choice([0, height])
        a, b = (rng.uniform(35, 46) * MM for _ in range(2))
        page = page.copy()
        corner = [(x, y), (abs(x - a), y), (x, abs(y - b))]
        ImageDraw.Draw(page).polygon(corner, rng.choice([30, 255]))
    elif handling == "shadow":
        page = shaded(page, rng)
    elif handling.endswith("perspective"):
        page = warped(page, rng, slant=0.06 if "mild" in handling else 0.22, border=0.04, desk=200)
    elif handling == "phone photo":
        page = shaded(warped(page, rng, slant=0.12, bow=3, border=0.1, desk=45), rng)
        blur = 1.7
    elif handling.startswith("bowed"):
        page = warped(page, rng, bow=int(handling[6:]), border=0.05)
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(blur))) * np.float32(0.92) + 8
    pixels += np.resize(_numbers(rng).normal(0, 3, 100_003).astype("f4"), pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype("u1"))


def scanned(blank, boxes, answers, condition, rng):
    """The scan under one of `CONDITIONS`, and the rows with a correction."""
    is_marking = condition in (*MARKINGS, "circled")
    marking = condition if is_marking else rng.choice(MARKINGS[:3])
    page, corrected = marked(blank, boxes, answers, marking, rng)
    return handled(page, "" if is_marking else condition, rng), corrected
