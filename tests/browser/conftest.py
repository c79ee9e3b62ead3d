import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from actions import MARKUP, shows
from viewer import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def program():
    return Path(os.environ["GLADDER"])


@pytest.fixture(scope="session")
def address(program, tmp_path_factory):
    patterns = tmp_path_factory.mktemp("patterns")
    (patterns / f"{MARKUP}.rle").write_text("#C A quokka\nx = 3, y = 1\n3o!")
    with serving(program, "--patterns", patterns) as viewer:
        yield viewer.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A script error or a request elsewhere fails the test."""
    faults = []

    def check(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:")):
            faults.append(request.url)

    def open_page(address, **options):
        usual = {
            "viewport": {"width": 1112, "height": 720},
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        context = contexts.enter_context(browser.new_context(**usual | options))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", check)
        page = context.new_page()
        page.goto(address)
        return page

    with ExitStack() as contexts:
        yield open_page
    assert faults == []


@pytest.fixture
def page(visit, address):
    """The Life view, once loaded."""
    page = visit(address)
    shows(page, population="36")
    return page
