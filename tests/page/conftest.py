import shutil
from contextlib import ExitStack
from threading import Thread

import firefox as bidi
import pytest
from page_driver import Practice
from playwright.sync_api import sync_playwright

from qbank.cli.report import finding_text
from qbank.preview.session import serving


@pytest.fixture(scope="module")
def chromium():
    """For tests that are marked `needs("chromium")`."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    with bidi.launch(tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def browser(request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser):
    """Opens an address in a tab of this test's own profile. A script error fails the test.

    Each `device` has a profile of its own, which the `options` of its first tab set up.
    """
    profiles, tabs = {}, []

    def open_tab(address, device="laptop", **options):
        if device not in profiles:
            profiles[device] = browser.new_context(**options)
            profiles[device].set_default_timeout(60_000)
        tabs.append(Practice(profiles[device].new_page()))
        tabs[-1].page.goto(address)
        return tabs[-1]

    yield open_tab
    for profile in profiles.values():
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


@pytest.fixture
def preview():
    with ExitStack() as running:

        def start(root, secret=False, port=0):
            session = running.enter_context(serving(root, port, secret, finding_text))
            watcher = Thread(target=session.follow)
            watcher.start()
            running.callback(watcher.join)
            running.callback(session.stop.set)
            return session.url

        yield start
