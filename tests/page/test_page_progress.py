"""Saved progress outlives a new version of qbank."""

import json
from pathlib import Path

import pytest
from page_driver import in_both_browsers

from qbank.write.html import builder

pytestmark = in_both_browsers

# What a student left in the browser with the first release's pages, and the marks these showed.
FOLDER = Path(__file__).with_name("release-progress")
SAVED = json.loads((FOLDER / "progress.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("kind", "options"), [("practice", ()), ("exam", ("--exam", FOLDER / "manifest.json"))]
)
def test_progress_from_the_first_release_still_counts(
    kind, options, export_page, visit, monkeypatch
):
    def marks():
        tab.page.reload()
        return {name: str(tab.earned(name)) for name in tab.ids() if tab.is_closed(name)}

    tab = visit(export_page(FOLDER / "bank", *options).as_uri())
    tab.page.evaluate("saved => { Object.assign(localStorage, saved); }", SAVED["storage"])
    assert marks() == SAVED["marks"][kind]

    # Once it has been opened, it no longer depends on the HTML.
    monkeypatch.setattr(builder, "to_mathml", lambda tex, display: "<math></math>")
    export_page(FOLDER / "bank", *options)
    assert marks() == SAVED["marks"][kind]
