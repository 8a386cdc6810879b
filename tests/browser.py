"""Chromium, for the tests of pages. Import both fixtures, and ask for `page`."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.conftest import need

_NO_CALLS_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an asyncio loop running in this thread, so it ends with the module."""
    chromium = shutil.which("chromium")
    need(chromium, "chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_NO_CALLS_HOME)


@pytest.fixture
def page(browser):
    """A new tab. The test fails if a script throws, a policy is broken or a dialog opens."""
    problems = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and problems.append(line.text),
        )
        yield page
    assert not problems
