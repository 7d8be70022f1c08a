"""A reload keeps the author's place, and does only the work that a save calls for."""

import os
import re
from contextlib import closing
from itertools import count
from random import Random

import pytest
from page_driver import save

from qbank.cli.report import finding_text
from qbank.preview import site
from qbank.read import bank as reading

browser = pytest.mark.needs("chromium")
SHORT = "- {{id: q{0}, type: short, text: Say {0}., answer: x}}\n"
BOX = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"><text>{}</text></svg>'


def shorts(*bounds):
    return "".join(map(SHORT.format, range(*bounds)))


def after_saving(shown, root, questions):
    with shown.page.expect_event("load"):
        save(root, questions)


@browser
def test_a_long_question_stays_in_view_when_its_last_part_is_edited(preview, write_bank, visit):
    part = "  - {{type: short, text: Part {}., answer: x, solution: " + "Words. " * 150 + "}}\n"
    long = "- id: long\n  type: parts\n  parts:\n" + "".join(map(part.format, range(6)))
    root = write_bank(shorts(3) + long + shorts(3, 15))
    shown = visit(preview(root))
    shown.press("Show answer", "long")
    last = shown.card("long").locator(".part").last
    last.evaluate("part => part.scrollIntoView()")
    top = last.bounding_box()["y"]
    after_saving(shown, root, shorts(3) + long.replace("Part 5", "Edited") + shorts(3, 15))
    assert "Edited" in last.inner_text()
    assert last.bounding_box()["y"] == pytest.approx(top, abs=1)


@browser
def test_a_draft_that_is_broken_and_fixed_is_back_in_view(preview, write_bank, visit):
    draft = (
        "- {{id: rough, draft: true, type: short, answer: x, text: '" + "Word " * 900 + "{}'}}\n"
    )
    before, after = shorts(5), shorts(5, 15)
    root = write_bank(before + draft.format("") + after)
    shown = visit(preview(root))
    shown.card("rough").evaluate("card => card.scrollIntoView()")
    top = shown.card("rough").bounding_box()["y"]
    for slip in (r"$\frak$", r"$\frakk$"):
        after_saving(shown, root, before + draft.format(slip) + after)
        assert "rough" not in shown.ids()
    after_saving(shown, root, before + draft.format("Fixed") + after)
    assert shown.card("rough").bounding_box()["y"] == pytest.approx(top, abs=1)


@browser
def test_a_question_that_is_pushed_past_the_twentieth_stays_in_view(preview, write_bank, visit):
    root = write_bank(shorts(30))
    shown = visit(preview(root))
    shown.card("q19").scroll_into_view_if_needed()
    top = shown.card("q19").bounding_box()["y"]
    after_saving(shown, root, shorts(50, 52) + shorts(30).replace("Say 19", "Edited"))
    assert shown.card("q19").bounding_box()["y"] == pytest.approx(top, abs=1)
    shown.press("Previous")
    assert shown.ids()[0] == "q50"


@pytest.fixture
def edit(write_bank):
    """Gives each file a later time, however coarse the file system's clock is."""
    root, seconds = write_bank(""), count(10**9)

    def write(name, content):
        path = root / name
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        if content is not None:
            path.write_text(content, encoding="utf-8")
            os.utime(path, (next(seconds),) * 2)

    return root, write


@pytest.fixture(name="open_site")
def without_lint(monkeypatch):
    monkeypatch.setattr(site.Site, "_lint", lambda *_: None)
    return lambda root: closing(site.Site(root, False, finding_text))


def test_only_what_changed_is_read_and_written_again(edit, open_site, monkeypatch):
    root, write = edit
    write("a.yaml", shorts(2))
    write("b.yaml", "- {id: pic, type: short, text: '![A box](box.svg)', answer: x}")
    write("box.svg", BOX.format(1, ""))
    done, load, card = [], reading.load_file, site._card
    monkeypatch.setattr(reading, "load_file", lambda *a: done.append(a[0].stem) or load(*a))
    monkeypatch.setattr(site, "_card", lambda *a: done.append(a[1].id) or card(*a))
    with open_site(root) as shown:
        shown.refresh()
        for name, content, work in (
            ("a.yaml", shorts(3), "a q0 q1 q2"),
            ("box.svg", BOX.format(2, ""), "b pic"),
            ("qbank.yaml", "id: other", "a b questions q0 q1 q2 pic"),
        ):
            done.clear()
            write(name, content)
            shown.refresh()
            assert done == ["qbank", *work.split()]


EDITS = {
    "qbank.yaml": ["id: a", "id: a\nlanguage: de", "id: a\nmacros: {R: X}"],
    "a.yaml": [shorts(2), shorts(3), "topic: Z\nquestions:\n" + shorts(1, 3), None],
    "b.yaml": [
        "- {id: q2, draft: true, type: short, text: Twin, answer: x}",
        "- {id: b, draft: true, type: short, text: B, answer: x, conflicts: [q0]}",
        r"- {id: b, draft: true, type: short, text: $\R$, answer: x}",
        "- {id: b, secret: true, type: short, text: B, answer: x}",
    ],
    "c.yaml": [
        "- {id: c, draft: true, type: numeric, vars: {n: 'randint(1, 99)'}, answer: <<n>>,"
        " text: '![A box](.art/box.svg)'}",
        "- {id: c, type: short, text: '![A box](.art/box.svg)', answer: x}",
    ],
    ".art/box.svg": [
        BOX.format(1, ""),
        BOX.format(2, ""),
        BOX.format(2, "&lt;&lt;n&gt;&gt;"),
        None,
    ],
}


def test_after_any_edits_the_result_equals_a_fresh_one(edit, open_site):
    def result(one):
        one.refresh()
        errors = [row for row in one.state.findings if row.kind == "error"]
        # The script's hash covers the version. With errors, the last good page stays.
        return errors or re.sub(rb"sha256-\S+|" + one.state.version.encode(), b"", one.state.page)

    (root, write), random, pages = edit, Random(1), set()
    with open_site(root) as kept:
        for name in random.choices(list(EDITS), k=80):
            write(name, random.choice(EDITS[name]))
            with open_site(root) as fresh:
                expected = result(fresh)
            assert result(kept) == expected
            pages.add(str(expected))
    assert len(pages) > 20
