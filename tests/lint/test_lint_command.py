"""`qbank lint` as a user runs it."""

import json
import unicodedata

import pytest

CLEAN = "- {id: one, type: numeric, text: Add 1 and 1., answer: 2}\n"
WARNED = r"""- id: café
  type: numeric
  text: |
    Résumé: with $\alpha$ small,
    what is \alpha + 1?
  answer: 1
""".replace("café", "cafe")
BROKEN = "- id: two\n  type: numerc\n  text: Add 2 and 2.\n  answer: 4\n"
PARTS = r"""
- id: whole
  type: parts
  {top}
  parts:
    - type: short
      text: Name \alpha.
      answer: alpha
      {first}
    - type: short
      text: Name \beta.
      answer: beta
"""


def places(outcome):
    return [(f["path"], f["line"], f["rule"]) for f in json.loads(outcome.out)]


def test_a_clean_bank(qbank, write_bank):
    write_bank(CLEAN)
    assert qbank("lint", "--strict") == (0, "No findings in 1 question and 0 blueprints.\n", "")


def test_the_example_bank_passes_strictly(qbank, example_root):
    outcome = qbank("lint", "--strict", example_root)
    assert outcome.code == 0, outcome.out


def test_a_warning_points_into_its_text_and_fails_only_when_strict(qbank, write_bank):
    write_bank(WARNED)
    assert qbank("lint", "--strict").code == 1
    outcome = qbank("lint")
    assert outcome.code == 0
    assert outcome.out.splitlines() == [
        r"bank/questions.yaml:5:13: warning[latex-in-prose] cafe: "
        r"\alpha is outside a formula, so it prints as typed (stops builds)",
        r"   5 |     what is \alpha + 1?",
        "     |             ^^^^^^ put the formula between dollar signs: $…$",
        "1 warning in 1 question and 0 blueprints; 1 warning will stop builds and exports.",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        WARNED.replace("\n", "\r\n").encode(),
        WARNED.encode("utf-8-sig"),
        WARNED.encode("utf-16"),
        WARNED.replace("\n", "  \n").encode(),
        WARNED.replace("type: numeric", "Type: Numeric").encode(),
        unicodedata.normalize("NFD", WARNED).encode(),
    ],
)
def test_however_a_file_is_saved(qbank, write_bank, saved):
    write_bank(WARNED)
    clean = qbank("lint", "--format", "json")
    write_bank(saved)
    assert qbank("lint", "--format", "json") == clean


def test_one_run_reports_everything_in_order(qbank, write_bank):
    write_bank(WARNED + BROKEN, files={"a.yaml": BROKEN.replace("two", "three")})
    outcome = qbank("lint", "--format", "json")
    assert outcome.code == 1 and outcome.err.startswith("2 errors and 1 warning; ")
    assert [place[:2] for place in places(outcome)] == [
        ("bank/a.yaml", 2),
        ("bank/questions.yaml", 5),
        ("bank/questions.yaml", 8),
    ]


def test_github_annotations_are_escaped(qbank, write_bank):
    write_bank(
        CLEAN, files={"a,b.yaml": r"- {id: x, type: short, text: 'Is 5\% much?', answer: n}"}
    )
    assert qbank("lint", "--format", "github").out.splitlines()[0] == (
        "::warning file=bank/a%2Cb.yaml,line=1,col=35,title=latex-in-prose::"
        r"x: \%25 is outside a formula, so it prints as typed (stops builds)"
        "%0Awrite %25 instead"
    )


@pytest.mark.parametrize(
    ("top", "first", "lines"),
    [("", "", [7, 11]), ("", "ignore: latex-in-prose", [11]), ("ignore: LaTeX-in-prose", "", [])],
)
def test_ignore_reaches_down_but_not_sideways(qbank, write_bank, top, first, lines):
    write_bank(PARTS.format(top=top, first=first))
    assert [line for _, line, _ in places(qbank("lint", "--format", "json"))] == lines


def test_a_targets_limit_can_be_ignored_on_its_part(qbank, write_bank):
    option = "{wrong: b, credit: 37%}"
    part = f"{{type: choice, text: Pick., options: [right: a, {option}], ignore: NAME}}"
    questions = f"- {{id: x, type: parts, parts: [{part}]}}"
    write_bank(questions.replace("NAME", "print-limit"))
    before = places(qbank("lint", "--format", "json"))
    write_bank(questions.replace("NAME", "moodle-limit"))
    assert [rule for _, _, rule in before] == ["moodle-limit"]
    assert qbank("lint", "--strict").code == 0


def test_an_unknown_name_in_ignore_is_reported_once_with_the_nearest(qbank, write_bank):
    write_bank(
        PARTS.format(top="ignore: latex-in-pros", first=""), "id: x\nlint: {ignore: figure-al}"
    )
    findings = json.loads(qbank("lint", "--format", "json").out)
    assert [(f["line"], f["help"]) for f in findings if f["rule"] == "ignore-unknown"] == [
        (2, "did you mean figure-alt?"),
        (4, "did you mean latex-in-prose?"),
    ]


def test_errors_cannot_be_ignored(qbank, write_bank):
    write_bank(BROKEN, "id: x\nlint: {ignore: unknown-value}")
    assert qbank("lint").code == 1


def test_a_drafts_errors_are_warnings(qbank, write_bank):
    write_bank(CLEAN + BROKEN + "  draft: true\n")
    assert (qbank("lint").code, qbank("lint", "--strict").code) == (0, 1)


def test_a_blueprint_is_tried_only_when_the_bank_has_no_errors(qbank, write_bank):
    blueprint = {"exams/big.yaml": "points: 2\n"}
    write_bank(CLEAN, files=blueprint)
    outcome = qbank("lint", "--format", "json", "bank/questions.yaml")
    assert (outcome.code, [place[0] for place in places(outcome)]) == (1, ["bank/exams/big.yaml"])
    write_bank(CLEAN + BROKEN, files=blueprint)
    assert [place[0] for place in places(qbank("lint", "--format", "json"))] == [
        "bank/questions.yaml"
    ]


def test_several_banks_are_each_checked_once(qbank, write_bank, tmp_path):
    write_bank(BROKEN).rename(tmp_path / "other")
    write_bank(CLEAN, files={"more.yaml": CLEAN})
    (tmp_path / "ci.yaml").write_text("on: push")
    named = ["bank/more.yaml", "other/qbank.yaml", "ci.yaml", "other/questions.yaml", "bank"]
    for paths in (named, ["."]):
        outcome = qbank("lint", "--format", "json", *paths)
        assert [place[0] for place in places(outcome)] == [
            "bank/questions.yaml",
            "other/questions.yaml",
        ]
        assert outcome.err.endswith("2 errors (2 banks).\n")


def test_where_there_is_no_bank(qbank, tmp_path):
    (tmp_path / "ci.yaml").write_text("on: [")
    assert qbank("lint", "--strict", "ci.yaml").code == 0
    assert qbank("lint", "--format", "json", "ci.yaml").out == "[]\n"
    for paths, cause in (([], "no bank"), (["."], "no bank"), (["gone.yaml"], "does not exist")):
        outcome = qbank("lint", *paths)
        assert outcome.code == 1
        assert cause in outcome.err


@pytest.mark.parametrize(
    "name", ["../loose.yaml", ".hidden.yaml", "exports/q.yaml", "q.yaml.txt", "q.json"]
)
def test_a_named_file_is_checked_or_said_to_be_skipped(qbank, write_bank, name):
    write_bank(CLEAN, files={name: BROKEN})
    outcome = qbank("lint", "bank/questions.yaml", "bank/qbank.yaml", "bank", f"bank/{name}")
    assert outcome.code == 0
    assert outcome.err.replace("\\", "/").startswith(f"Skipped bank/{name}. ")
