"""Takes the viewer's pictures for the docs. Usage: screenshots.py PROGRAM FOLDER"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from actions import board_picture, drag, keys, point_at, press, shows
from viewer import serving

program, folder = map(Path, sys.argv[1:])
expect.set_options(timeout=60_000)
with serving(program) as viewer, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1180, "height": 760}, color_scheme="dark")
    page.goto(viewer.url)
    shows(page, population="36")
    drag(page, (0, 0), (-3, -10))
    keys(page, "]", *"n" * 45, "u", "o")
    expect(page.locator("#facts")).to_contain_text("objects")
    keys(page, "/")
    page.get_by_label("Search the patterns").fill("eater")
    press(page, "Paste eater")
    expect(page.locator("#put-down")).to_be_visible()
    point_at(page, (23, 15))
    board_picture(page)
    page.locator("#board").blur()
    page.screenshot(path=folder / "viewer.png")

    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 860, "height": 940})
    page.click("text=Ladders")
    expect(page.locator("#summary")).to_contain_text("shortest")
    page.screenshot(path=folder / "ladders.png")
