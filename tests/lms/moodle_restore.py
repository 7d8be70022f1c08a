"""Moodle's rules for restoring a quiz, to stand in where no Moodle is installed.

`sit` takes and returns what moodle_driver.php does.
"""

import json
import re
from hashlib import sha1
from io import BytesIO
from itertools import combinations, product
from xml.etree import ElementTree
from zipfile import ZipFile

from moodle_rules import LISTED, load_cloze, share_in_place, share_of, share_with_unit

NULL = "$@NULL@$"
QUESTION = "question_version/question_versions/questions/question"
REQUIRED = ["moodle_backup", "questions", "files", "groups", "roles", "scales", "outcomes"]
REQUIRED += [
    f"activities/quiz_1/{name}" for name in ("quiz", "module", "inforef", "grades", "roles")
]
SHOWN = {"generalfeedback", "feedback", "graderinfo", "answertext", "questiontext"}


class Backup:
    """From a path or from bytes."""

    def __init__(self, file):
        with ZipFile(BytesIO(file) if isinstance(file, bytes) else file) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        assert all(f"{name}.xml" in self.files for name in REQUIRED)
        start = self.files["moodle_backup.xml"][:200]
        assert b'<?xml version="1.0" encoding="UTF-8"?>' in start and b"<information>" in start
        assert not re.search(rb"\$@(?!NULL@\$<)[A-Z]+[*\w]*@\$", self.files["questions.xml"])
        self.categories = {one.get("id"): one for one in self.xml("questions")}
        self.entries = {
            entry.get("id"): entry
            for category in self.categories.values()
            for entry in category.iterfind("question_bank_entries/*")
        }
        self.by_id = {(one := e.find(QUESTION)).get("id"): one for e in self.entries.values()}

    def xml(self, name):
        return ElementTree.fromstring(self.files[f"{name}.xml"])

    def quiz(self, number=1):
        return self.xml(f"activities/quiz_{number}/quiz").find("quiz")

    def questions(self, category=None):
        """With their ID numbers, and without the gaps of a cloze."""
        entries = (
            self.entries.values() if category is None else category.iter("question_bank_entry")
        )
        found = [(entry.findtext("idnumber"), entry.find(QUESTION)) for entry in entries]
        return [(idnumber, one) for idnumber, one in found if one.findtext("parent") == "0"]

    def offers(self, number=1):
        """For each slot, the ID numbers that it may get."""
        offers = []
        for slot in self.quiz(number).iterfind("question_instances/*"):
            if condition := slot.findtext("question_set_reference/filtercondition"):
                (id,) = json.loads(condition)["filter"]["category"]["values"]
                offers.append(tuple(name for name, _ in self.questions(self.categories[str(id)])))
            else:
                entry = self.entries[slot.findtext("question_reference/questionbankentryid")]
                offers.append((entry.findtext("idnumber"),))
        return offers

    def papers(self):
        """All that the slots can draw, as ID numbers by slot. No question comes twice."""
        slots = {}
        for at, offer in enumerate(self.offers()):
            slots.setdefault(offer, []).append(at)
        places = [at for own in slots.values() for at in own]
        for picks in product(*(combinations(offer, len(own)) for offer, own in slots.items())):
            drawn = dict(zip(places, (name for pick in picks for name in pick), strict=True))
            yield [drawn[at] for at in sorted(drawn)]

    def check_files(self):
        rows = self.xml("files")
        for digest in (row.findtext("contenthash") for row in rows):
            assert sha1(self.files[f"files/{digest[:2]}/{digest}"]).hexdigest() == digest
        used = {
            (owner.get("id"), name)
            for category in self.categories.values()
            for owner in category.iter()
            for field in owner
            for name in re.findall('src="@@PLUGINFILE@@/([^"]*)', field.text or "")
        }
        assert used == {(row.findtext("itemid"), row.findtext("filename")) for row in rows}


def sit(path, attempts):
    backup = Backup(path)
    backup.check_files()
    described = []
    for idnumber, node in backup.questions():
        mark, grade = float(node.findtext("defaultmark")), grader(node, backup)
        texts = [
            re.sub(r"\{#\d+}|\[\[\d+]]", "", field.text or "")
            for owner in (one for part in (node, *gaps(node, backup)) for one in part.iter())
            for field in owner
            if field.tag in SHOWN and is_shown(field, owner)
        ]
        described.append(
            {
                "idnumber": idnumber,
                "name": node.findtext("name"),
                "mark": mark,
                "marks": [mark * grade(values) for values in attempts.get(idnumber, [])],
                "html": "\n".join(texts),
            }
        )
    return described


def is_shown(field, owner):
    is_source = field.tag == "questiontext" and owner.findtext("parent", "0") != "0"
    return not is_source and (field.tag, owner.findtext("answerformat")) != ("answertext", "0")


def gaps(node, backup):
    sequence = node.findtext("*/multianswer/sequence")
    return [backup.by_id[id] for id in sequence.split(",")] if sequence else []


def grader(node, backup):
    """A function from a value for each field to the share of the mark."""
    kind = node.findtext("qtype")
    own = node.find(f"plugin_qtype_{kind}_question")
    answers = node.findall("*/answers/answer")
    if kind == "multianswer":
        return cloze(gaps(node, backup), backup)
    if kind == "gapselect":
        groups = [answer.findtext("feedback") for answer in answers]
        places = re.findall(r"\[\[([0-9]+)]]", node.findtext("questiontext"))
        right = [int(n) - 1 - groups.index(groups[int(n) - 1]) for n in places]
        return lambda values: share_in_place(right, values)
    if kind == "match":
        pairs = [pair for pair in own.iter("match") if pair.findtext("questiontext")]
        return lambda values: share_in_place([p.findtext("answertext") for p in pairs], values)
    if kind == "ordering":
        assert own.findtext("ordering/selecttype") == "0"
        right = sorted(range(len(answers)), key=lambda at: float(answers[at].findtext("fraction")))
        rounding = {"0": float, "-1": int}[own.findtext("ordering/gradingtype")]
        return lambda values: rounding(share_in_place(right, values[0]))
    return None if kind in ("essay", "description") else single_field(node, own, answers)


def single_field(node, own, answers):
    tolerances = {
        r.findtext("answer"): r.findtext("tolerance") for r in own.iter("numerical_record")
    }
    rows = [
        (one.findtext("answertext"), tolerances.get(one.get("id")), float(one.findtext("fraction")))
        for one in answers
    ]
    if node.findtext("parent") == "0":
        assert all(min(abs(abs(row[2]) - share / 100) for share in LISTED) < 1e-7 for row in rows)
    if own.findtext("*/*/unitgradingtype") == "1":
        units = {u.findtext("unit"): u.findtext("multiplier") for u in own.iter("numerical_unit")}
        penalty = own.findtext("*/*/unitpenalty")
        return lambda values: share_with_unit(units, penalty, rows, values[0])
    if node.findtext("qtype") == "truefalse":
        ids = [own.findtext(f"truefalse/{word}answer") for word in ("true", "false")]
        assert ids == [answer.get("id") for answer in answers]
    kind = {
        "multichoice": "MULTICHOICE" if own.findtext("*/single") == "1" else "MULTIRESPONSE",
        "truefalse": "MULTICHOICE",
        "shortanswer": "SHORTANSWER_C" if own.findtext("*/usecase") == "1" else "SHORTANSWER",
        "numerical": "NUMERICAL",
    }[node.findtext("qtype")]
    return lambda values: share_of(kind, rows, values[0])


def cloze(children, backup):
    weights = [float(child.findtext("defaultmark")) for child in children]
    graders = [grader(child, backup) for child in children]
    _, resaved, _ = load_cloze("".join(child.findtext("questiontext") for child in children), [])

    def grade(values):
        rows = zip(weights, graders, values, strict=True)
        share = sum(weight * own([value]) for weight, own, value in rows) / sum(weights)
        # Saving the question in the editor makes its gaps anew, from their source.
        assert abs(share - resaved(values)) < 1e-6
        return share

    return grade
