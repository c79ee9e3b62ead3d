import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from viewer import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address():
    with serving(Path(os.environ["GLADDER"])) as viewer:
        yield viewer.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    """The Life view, once loaded. A script error or a request to elsewhere fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1112, "height": 720}) as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda sent: address[:-1] in sent.url or faults.append(sent.url))
        page = context.new_page()
        page.goto(address)
        expect(page.locator("#population")).to_have_text("36")
        yield page
    assert faults == []
