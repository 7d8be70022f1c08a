import shutil

import pytest
from page_driver import Practice
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def chromium():
    """For tests that are marked `needs("chromium")`."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(chromium):
    """Opens an address in a tab of this test's own profile. A script error fails the test."""
    profile = chromium.new_context()
    profile.set_default_timeout(60_000)
    tabs = []

    def open_tab(address):
        tabs.append(Practice(profile.new_page()))
        tabs[-1].page.goto(address)
        return tabs[-1]

    yield open_tab
    profile.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def export_page(qbank, tmp_path):
    def export(root, *options):
        path = tmp_path / "page.html"
        outcome = qbank("export", "html", "--bank", root, "-o", path, *options)
        assert outcome.code == 0, outcome.err
        return path

    return export


@pytest.fixture
def practise(visit, export_page, write_bank):
    """Writes a bank, exports it and opens the page."""
    return lambda *args, **kwargs: visit(export_page(write_bank(*args, **kwargs)).as_uri())
