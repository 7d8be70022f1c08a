"""Moodle's rules for importing and marking, to stand in where no Moodle is installed.

`sit` takes and returns what moodle_driver.php does.
"""

import html
import re
import unicodedata
from xml.etree import ElementTree

LISTED = [0, 5, 10, 11.11111, 12.5, 14.28571, 16.66667, 20, 25, 30, 33.33333, 40, 50, 60]
LISTED += [66.66667, 70, 75, 80, 83.33333, 90, 100]
UNESCAPED = r"(?<!\\)(?<!&)(?<!&amp;)"
GAP = re.compile(rf"\{{([0-9]*):([A-Z_]+):(.+?){UNESCAPED}\}}", re.DOTALL)
ALTERNATIVE = re.compile(rf"(=|%-?[0-9.]+%)(.+?)(?:{UNESCAPED}#(.*))?", re.DOTALL)


def sit(path, attempts):
    category, described = [], []
    for node in ElementTree.parse(path).getroot():
        if node.get("type") == "category":
            levels = re.split("(?<!/)/(?!/)", node.findtext("category/text"))[1:]
            category = [name.replace("//", "/").strip() for name in levels if name != "top"]
            assert all(len(name) <= 255 for name in category)
            continue
        check_files(node)
        name, idnumber = node.findtext("name/text"), node.findtext("idnumber")
        assert "<" not in name and len(name) <= 255 and len(idnumber) <= 100
        mark, grade, texts = load(node)
        described.append(
            {
                "idnumber": idnumber,
                "name": name,
                "category": category,
                "tags": [tag.text for tag in node.iterfind("tags/tag/text")],
                "mark": mark,
                "marks": [mark * grade(values) for values in attempts.get(idnumber, [])],
                "html": "\n".join(texts),
            }
        )
    return described


def check_files(node):
    for element in node.iter():
        used = set(re.findall('src="@@PLUGINFILE@@/([^"]*)', element.findtext("text") or ""))
        assert used == {file.get("name") for file in element.findall("file")}


def load(node):
    """The mark, a function from a response to its share, and every text that Moodle may show."""
    kind, stem = node.get("type"), node.findtext("questiontext/text")
    shown = (e for e in node.iter() if e.get("format") == "html" and e.tag != "questiontext")
    texts = [element.findtext("text") for element in shown]
    entries = node.findall("selectoption/text") + node.findall("subquestion/answer/text")
    assert all(len(entry.text) <= 255 and "<" not in entry.text for entry in entries)
    texts += [entry.text for entry in entries]
    if kind == "cloze":
        return load_cloze(stem, texts)
    if kind == "gapselect":
        texts.append(re.sub(r"\[\[[0-9]+]]", "", stem))
    else:
        texts.append(stem)
    graders = {"gapselect": gapselect, "matching": matching, "ordering": ordering}
    return float(node.findtext("defaultgrade")), graders.get(kind, single_field)(node), texts


def single_field(node):
    kind = node.get("type")
    rows = []
    for answer in node.findall("answer"):
        share = float(answer.get("fraction"))
        assert any(abs(abs(share) - listed) < 0.001 for listed in LISTED)
        rows.append((answer.findtext("text").strip(), answer.findtext("tolerance"), share / 100))
    if kind == "multichoice":
        assert len(rows) >= 2
        kind = "MULTICHOICE" if node.findtext("single") == "true" else "MULTIRESPONSE"
    elif kind == "shortanswer":
        kind = "SHORTANSWER_C" if node.findtext("usecase") == "1" else "SHORTANSWER"
    elif node.findtext("unitgradingtype") == "1":
        units = {
            unit.findtext("unit_name"): unit.findtext("multiplier")
            for unit in node.iterfind("units/unit")
        }
        return lambda values: share_with_unit(units, node.findtext("unitpenalty"), rows, values[0])
    kind = {"truefalse": "MULTICHOICE", "numerical": "NUMERICAL"}.get(kind, kind)
    return lambda values: share_of(kind, rows, values[0])


def share_with_unit(units, penalty, rows, typed):
    multipliers = {name: round(float(f"{float(size):.14g}"), 19) for name, size in units.items()}
    number, unit = re.fullmatch(r"(-?[\d.]+(?:e-?\d+)?)(.*)", typed.replace(" ", "")).groups()
    for *interval, share in rows:
        if unit in multipliers and within(*interval, float(number) * (1 / multipliers[unit])):
            return share
        if within(*interval, number):
            return share * (1 - float(penalty))
    return 0


def share_of(kind, rows, value):
    if kind.startswith("MULTICHOICE"):
        return rows[value][2]
    if kind.startswith("MULTIRESPONSE"):
        return min(1, max(0, sum(rows[position][2] for position in value)))
    if kind == "NUMERICAL":
        return next((share for *interval, share in rows if within(*interval, value)), 0)
    flags = 0 if kind == "SHORTANSWER_C" else re.IGNORECASE
    for pattern, _, share in rows:
        pieces = re.split(r"(?<!\\)\*+", unicodedata.normalize("NFC", pattern))
        wildcard = ".*".join(re.escape(piece.replace("\\*", "*")) for piece in pieces)
        if re.fullmatch(wildcard, unicodedata.normalize("NFC", value.strip()), flags):
            return share
    return 0


def within(centre, tolerance, typed):
    centre, tolerance = (float(f"{float(number):.14g}") for number in (centre, tolerance))
    tolerance += 1e-14 * max(tolerance, abs(centre), 1e-14)
    return centre - tolerance <= float(typed) <= centre + tolerance


def load_cloze(stem, texts):
    def decoded(text):
        once = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
        return once.replace("\\}", "}").replace("\\#", "#")

    gaps = []
    for weight, kind, alternatives in GAP.findall(stem):
        rows = []
        for alternative in re.split(UNESCAPED + "~", alternatives):
            credit, answer, feedback = ALTERNATIVE.fullmatch(alternative).groups("")
            share = 1 if credit == "=" else float(credit.strip("%")) / 100
            interval = answer.split(":") if kind == "NUMERICAL" else (decoded(answer).strip(), None)
            rows.append((*interval, share))
            texts += [decoded(feedback), decoded(answer) if kind.startswith("MULTI") else ""]
        assert 'src="@@PLUGINFILE@@' not in alternatives
        assert kind.startswith("MULTIRESPONSE") or any(row[2] == 1 for row in rows)
        gaps.append((int(weight), kind, rows))
    rest = GAP.sub("", stem)
    assert gaps and "{" not in rest
    total = sum(weight for weight, _, _ in gaps)

    def grade(values):
        pairs = zip(gaps, values, strict=True)
        return sum(gap[0] * share_of(*gap[1:], value) for gap, value in pairs) / total

    return total, grade, [*texts, rest]


def gapselect(node):
    groups = [option.findtext("group") for option in node.findall("selectoption")]
    places = re.findall(r"\[\[([0-9]+)]]", node.findtext("questiontext/text"))
    right = [int(n) - 1 - groups.index(groups[int(n) - 1]) for n in places]
    return lambda values: share_in_place(right, values)


def matching(node):
    rows = node.findall("subquestion")
    right = [row.findtext("answer/text") for row in rows if row.findtext("text")]
    return lambda values: share_in_place(right, values)


def ordering(node):
    assert node.findtext("selecttype") == "ALL" and node.findtext("shownumcorrect")
    rounding = {"ABSOLUTE_POSITION": float, "ALL_OR_NOTHING": int}[node.findtext("gradingtype")]
    return lambda values: rounding(share_in_place(range(len(node.findall("answer"))), values[0]))


def share_in_place(right, given):
    return sum(one == other for one, other in zip(right, given, strict=True)) / len(given)
