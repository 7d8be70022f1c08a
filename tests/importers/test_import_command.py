import random
import re
from pathlib import Path

import pytest

import qbank as api
from qbank.read.bank import load_bank

GIFT = "::Tides::The moon pulls. {T}\n\n::Q2::Say {=a}\n\nSay {=b}\n\nSay {=c}\n\nKeyless {~a ~b}\n"
EXISTING = "- {id: TIDES, type: short, text: x, answer: y}"


@pytest.fixture
def gift(tmp_path):
    (tmp_path / "sea.gift").write_text(GIFT)
    return "sea.gift"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_bank_passes_lint(qbank, gift, tmp_path):
    code, out, _ = qbank("import", gift)
    assert code == 0
    assert out.splitlines()[0] == "sea.gift: 5 questions: 4 ready, 1 draft, 0 left out"
    assert qbank("lint", "--bank", "exports/imported").code == 0
    ids = " ".join(load_bank(tmp_path / "exports" / "imported").by_id)
    assert re.fullmatch(r"tides sea-q2 sea-\w{6} sea-\w{6}", ids)


def test_ids_outlast_other_questions(imported):
    ids = set(imported("sea.gift", GIFT).bank.by_id)
    assert ids < set(imported("sea.gift", "Say {=z}\n\n" + GIFT).bank.by_id)


@pytest.mark.parametrize("options", [["-o", "bank/old"], []])
def test_ids_never_collide_with_the_banks(qbank, gift, write_bank, tmp_path, options):
    root = write_bank(EXISTING)
    assert qbank("import", gift, *options).code == 0
    assert "tides-2" in load_bank(root if options else tmp_path / "exports" / "imported").by_id
    assert not (root / "old" / "qbank.yaml").exists()


def test_nothing_is_overwritten_without_force(qbank, gift, write_bank):
    root = write_bank(EXISTING)
    qbank("import", gift, "-o", root)
    first = contents(root)
    (root / "sea.yaml").write_text("# mine\n" + (root / "sea.yaml").read_text("utf-8"), "utf-8")
    edited = contents(root)
    code, _, err = qbank("import", gift, "-o", root)
    assert code == 1 and "--force" in err and contents(root) == edited
    assert qbank("import", gift, "-o", root, "--force").code == 0
    assert contents(root) == first


def test_a_failure_while_writing_leaves_the_old_files(qbank, write_bank, tmp_path, monkeypatch):
    root = write_bank(EXISTING, files={"a.yaml": "[]", "c.yaml": "[]"})
    before = contents(root)
    (tmp_path / "x.gift").write_text("".join(f"$CATEGORY: {c}\n\nSo {{T}}\n\n" for c in "abc"))
    replace = Path.replace

    def failing(path, target):
        if target.name == "c.yaml" and path.name.startswith("new"):
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert qbank("import", "x.gift", "-o", root, "--force").code == 1
    assert contents(root) == before


def test_one_bad_file_stops_all(qbank, gift, tmp_path):
    assert qbank("import", gift, "gone.xml", "-o", "new").code == 1
    assert not (tmp_path / "new").exists()


def test_a_category_cannot_name_the_settings_or_another_folder(imported):
    result = imported("a.gift", "$CATEGORY: qbank\n\nA {T}\n\n$CATEGORY: ../../x\n\nB {T}")
    assert len(result.bank.questions) == 2


def test_wrong_usage(qbank, gift, write_bank, refused):
    assert qbank("import", gift, "--encoding", "klingon").code == 2
    assert "blueprints" in qbank("import", gift, "-o", write_bank("[]") / "exams").err
    assert "save numbered questions as" in refused("notes.txt", "Buy chalk")


GIFT_SIGNS = [
    *"{}{}=~#:%\\\n*$<>`| ",
    "::",
    "->",
    "####",
    "[html]",
    "[markdown]",
    "%50%",
    "..",
    "\n\n",
]
GIFT_SIGNS += ["a", "b", "1", "1e999", "T", "\\(", "\\)", "<b>", "</b>", "&", "//", "{#", "{=a~b}"]
CLOZE_SIGNS = [*"{}=~#:%\\*&<>$ ab1", "{1:MC:", "{:SA:", "{0:NM:", "{2:MR:", "=a~b}", "%50%", "=1}"]
CLOZE_SIGNS += [
    "<table><tr><td>",
    "</table>",
    "<ol>",
    "<li>",
    "<pre>",
    "\\(",
    "\\)",
    "<img>",
    "<a>",
]
TEX_SIGNS = [
    *"{}{}[]$&~%# \na1",
    "\\\\",
    "\\item ",
    "\\part",
    "\\choice ",
    "\\CorrectChoice ",
    "\n\n",
]
TEX_SIGNS += [
    "\\fillin",
    "\\def\\x",
    "\\x ",
    "#1",
    "\\newcommand",
    "\\ifprintanswers ",
    "\\fi ",
    "\\",
]
TEX_SIGNS += [
    "\\textbf",
    "\\'",
    "\\verb",
    "\\uplevel",
    "\\section",
    "\\includegraphics",
    "[2]",
    "\\(",
]
TEX_SIGNS += [
    f"\\{side}{{{name}}}"
    for side in ("begin", "end")
    for name in ("parts", "choices", "solution", "tabular", "enumerate", "align")
]
CELL_SIGNS = [*",,,,;*$\n ab12AB0", '"x"', "<|>", "[[1]]", "true", "h", "1,5", "\\(", "\t"]
CLOZE = '<question type="cloze"><questiontext><text><![CDATA[@]]></text></questiontext></question>'
FUZZED = {
    "a.gift": ("@", "Ask @\n\n", GIFT_SIGNS),
    "a.xml": ("<quiz>@</quiz>", CLOZE, CLOZE_SIGNS),
    "a.tex": ("@", "\\question @\n", TEX_SIGNS),
    "a.csv": ("Question,Answer,A,B,Wrong 1,Type,Points,Tags,Topic,Id\n@", "Ask@\n", CELL_SIGNS),
}


@pytest.mark.parametrize("name", FUZZED)
def test_any_input_gives_a_sound_bank_or_a_message(qbank, tmp_path, name, seeds=range(12)):
    whole, each, signs = FUZZED[name]
    loaded = 0
    for seed in seeds:
        rng = random.Random(seed)
        texts = ("".join(rng.choices(signs, k=rng.randint(1, 16))) for _ in range(25))
        source = whole.replace("@", "".join(each.replace("@", text) for text in texts))
        (tmp_path / name).write_bytes(source.encode())
        code, _, err = qbank("import", name, "-o", f"new-{seed}")
        assert code == 0 or err.startswith("error: "), seed
        assert "can't be kept" not in err, seed
        if code == 0:
            load_bank(tmp_path / f"new-{seed}")
            loaded += 1
    assert loaded > len(seeds) / 2


def test_what_a_bank_cannot_hold_does_not_spoil_it(imported):
    result = imported("a.gift", f"$CATEGORY: {'long ' * 60}\n\n[html]a&#1;&#12;b {{=c}}")
    assert len(result.only.topic) <= 200 and "topic is cut" in result.err
    assert result.only.text.source.split() == ["a", "b"]


def test_different_missing_images_get_different_names(imported):
    rows = "One,a,old/plot.png\nTwo,b,new/plot.png\nThree,c,old/plot.png"
    result = imported("a.csv", f"Question,Answer,Image\n{rows}")
    assert re.findall(r"\]\(figures/(.*)\)", result.yaml) == ["plot.png", "plot-2.png", "plot.png"]


@pytest.mark.parametrize(
    ("name", "unit", "times", "cause"),
    [
        ("a.gift", "a{T}\n\n", 50_001, "50,000 questions"),
        ("a.csv", "a,b\n", 50_001, "50,000 rows"),
        ("a.csv", "a,", 301, "300 columns"),
        ("a.gift", "{~a", 100_001, "a.gift:1: this question has more than 100,000"),
        ("a.xml", "<a/>", 3_000_001, "3,000,000 XML tags"),
        ("a.aiken", "a", 20_000_001, "20 MB"),
    ],
)
def test_limits(refused, name, unit, times, cause):
    assert cause in refused(name, unit * times)


def test_a_topic_too_large_for_a_banks_file_is_refused(refused, monkeypatch):
    monkeypatch.setattr("qbank.importers.run.FILE_BYTES", 100)
    assert "split it into categories" in refused("a.gift", "One {T}\n\nTwo {F}\n\nThree {T}")


def test_drafts_are_grouped_by_cause_with_the_largest_first(imported):
    source = "1. A?\na) x\nb) y\nAnswer: D\n" + "".join(f"{n}. B{n}?\na) x\nb) y\n" for n in (2, 3))
    causes = [line for line in imported("a.txt", source).err.splitlines() if line[0] != " "]
    assert causes == [
        "2 drafts: nothing says which option is right",
        "1 draft: the answer … does not name one option",
    ]


def test_import_from_python(tmp_path):
    (tmp_path / "a.csv").write_text("Quesito,Giusta\nQuanto fa 2+2?,4", "utf-8")
    columns = {"question": "Quesito", "answer": "Giusta"}
    result = api.import_files(tmp_path / "a.csv", tmp_path / "new", columns=columns)
    assert [(q.id, q.outcome, q.line) for q in result.questions] == [("quanto-fa-2-2", "ready", 2)]
    assert api.load_bank(result.folder).questions[0].type == "numeric"
    with pytest.raises(api.QbankError, match="is not a format"):
        api.import_files(tmp_path / "a.csv", tmp_path / "other", source_format="word")


def test_a_pattern_that_the_shell_left_alone(qbank, tmp_path):
    for week in (1, 2):
        (tmp_path / f"week{week}.gift").write_text(f"Say {week} {{=a}}", "utf-8")
    assert qbank("import", "week*.gift", "-o", "new").out.count("1 ready") == 2
