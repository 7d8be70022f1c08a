"""What a Canvas zip holds besides its marks."""

import re
from datetime import UTC, datetime

import pytest
from canvas_rules import from_zip, in_both_readings, migrated, needs_tool, parse, quiz_of
from lxml import html
from trials import unzipped

import qbank

SUM = (
    "{id: sum, type: numeric, points: 0.75, vars: {n: 'randint(1, 99)'}, "
    "text: '<<n>>+1?', answer: <<n+1>>}"
)


def exported(bank, **options):
    return unzipped(qbank.export(bank, "canvas", **options).content)


def idents(files):
    return quiz_of(files).xpath("//item/@ident")


def exam_of(make_bank, tmp_path, plan):
    questions = f"- {SUM}\n- {{id: essay, type: open, text: Why?, points: 2, grading: Be kind.}}"
    bank = make_bank(questions, files={"exams/final.yaml": plan})
    exam = qbank.build_exam(bank, "final", seed=1, variants=2, pdf=False, output=tmp_path / "exam")
    return bank, exam.folder


def test_random_numbers_are_a_group_unless_the_question_is_split(every_type_root):
    made = qbank.export(qbank.load_bank(every_type_root), "canvas", topic="Random", unfit="nearest")
    root = quiz_of(unzipped(made.content))
    (group,) = root.xpath("//section/section")
    assert [group.findtext(f".//{tag}") for tag in ("selection_number", "points_per_item")] == [
        "1",
        "2",
    ]
    assert len(set(group.xpath("item/presentation/material/mattext/text()"))) == 10
    assert root.xpath("*/section/item/@title") == ["line v01 a", "line v01 b"]
    assert any("one set of numbers" in note and "line" in note for note in made.notes)


def test_idents_outlast_edits_and_never_clash(make_bank):
    def bank(text, ids, settings="id: test"):
        rows = (f"- {{id: {id}, type: short, text: {text} {id}, answer: x}}\n" for id in ids)
        return make_bank("".join(rows), settings)

    ids = ["a-b", "a_b", "1st", "x" * 40 + "1", "x" * 40 + "2"]
    before = idents(exported(bank("Old", ids)))
    assert len(set(before)) == 5 and all(re.fullmatch(r"[a-z]\w*", one) for one in before)
    assert idents(exported(bank("New", ids[::-1]), seed=2)) == before[::-1]
    assert idents(exported(bank("New", ids), id="1st")) == before[2:3]
    assert not {*idents(exported(bank("Old", ids, "id: other")))} & {*before}


def test_an_exam_has_its_settings_and_replaces_no_other_variant(make_bank, tmp_path):
    plan = """
        instructions: Use a pen.
        appendix: Formulas.
        quiz: {minutes: 90, attempts: 0, opens: '2027-06-02 09:00+02:00', closes: 2027-06-02 12:00}
        sections: [{title: Sums, include: [sum, essay]}]
    """
    bank, exam = exam_of(make_bank, tmp_path, plan)
    first, second = (exported(bank, exam=exam, variant=number) for number in (1, 2))
    assert not {*idents(first)} & {*idents(second), *idents(exported(bank))}
    assert first == exported(bank, exam=exam)
    settings = {node.tag: node.text for node in quiz_of(first, ".*/assessment_meta.xml")}
    closes = datetime(2027, 6, 2, 12).astimezone(UTC).isoformat()[:19]
    assert settings.items() >= {
        ("time_limit", "90"),
        ("allowed_attempts", "-1"),
        ("unlock_at", "2027-06-02T07:00:00"),
        ("lock_at", closes),
        ("points_possible", "2.75"),
        ("hide_results", "always"),
        ("available", "false"),
    }
    assert "Use a pen." in settings["description"]
    kinds = [one.kind for one in from_zip(first, tmp_path)]
    assert kinds == ["text_only", "numerical", "essay", "text_only"]
    assert not any(b"Be kind" in content for content in first.values())


def test_a_bonus_is_refused(make_bank, tmp_path):
    plan = "sections: [{include: [sum]}, {include: [essay], bonus: true}]"
    bank, exam = exam_of(make_bank, tmp_path, plan)
    with pytest.raises(qbank.QbankError, match="as a bonus"):
        exported(bank, exam=exam)
    assert "1 question" in qbank.export(bank, "canvas", exam=exam, unfit="skip").summary


@in_both_readings
def test_text_stays_text(read, make_bank, tmp_path):
    bank = make_bank(r"""
        - id: a
          type: cloze
          text: |
            [qb1] <b> &amp; \`x\` \$\$ [[one]] [[two]] $$a<b$$

            ```
              if a < b:  # [qbx1]
            ```
          blanks:
            one: {type: choice, shuffle: false, options: [{right: a < b & c}, {wrong: <i>}]}
            two: {type: choice, shuffle: false, options: [{right: '$\binom{a}{b}$'}, {wrong: c}]}
    """)
    (question,) = read(exported(bank), tmp_path)
    assert [[*row.values()] for row in question.rows.values()] == [["a < b & c", "<i>"], ["A", "B"]]
    assert all(question.text.count(f"[{name[9:]}]") == 1 for name in question.rows)
    page = html.fromstring(question.text)
    assert "[qb1] <b> &amp; `x` $$" in page.text_content()
    assert page.findtext(".//pre/code") == "  if a < b:  # [qbx1]"
    runs = list(page.itertext())
    assert [run.split("$$")[1:] for run in runs if "$$" in run] == [[" a<b ", ""]]
    assert not any(run.count("`") > 1 for run in runs)


@needs_tool
def test_the_tool_keeps_groups_figures_and_feedback(every_type_root, tmp_path):
    files = exported(qbank.load_bank(every_type_root), unfit="nearest")
    result = migrated(files, tmp_path)
    test = parse(next((result / "assessmentTests").iterdir()).read_bytes())
    assert test.xpath("//selection/@select") == ["1"]
    assert test.xpath("//points_per_item/text()") == ["2"]
    items = "".join(path.read_text("utf-8") for path in (result / "assessmentItems").iterdir())
    assert items.count("<modalFeedback") == len(quiz_of(files).xpath("//itemfeedback"))
    figures = re.findall(r"FILEBASE%24/([\w./-]+)", items)
    assert figures and all((result / path).is_file() for path in figures)


def test_import_reads_it_back(qbank, every_type_root, tmp_path):
    options = ("--unfit", "nearest", "--instances", 2, "--bank", every_type_root)
    assert qbank("export", "canvas", *options, "-o", "first.zip").code == 0
    assert qbank("import", "first.zip", "-o", "again").code == 0
    assert (
        qbank("export", "canvas", "--unfit", "nearest", "--bank", "again", "-o", "second.zip").code
        == 0
    )

    def answers(name):
        questions = from_zip(unzipped((tmp_path / name).read_bytes()), tmp_path)
        return [
            (
                one.points,
                len(one.scored),
                [tuple(map(float, ends)) for ends in one.ranges],
                right_texts(one),
            )
            for one in questions
        ]

    assert answers("second.zip") == answers("first.zip")


def right_texts(question):
    texts = (
        question.rows[row][value] if question.rows else value for row, value in question.scored
    )
    return sorted(html.fromstring(f"<div>{text}</div>").text_content() for text in texts)
