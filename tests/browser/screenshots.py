"""Takes the viewer's pictures for the docs. Usage: screenshots.py PROGRAM FOLDER"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from viewer import serving

program, folder = map(Path, sys.argv[1:])
expect.set_options(timeout=60_000)
with serving(program) as viewer, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1180, "height": 740}, color_scheme="dark")
    page.goto(viewer.url)
    page.select_option("#built-in", "acorn")
    expect(page.locator("#population")).to_have_text("7")
    page.click("#identify")
    page.locator("#board").press_sequentially("]]]]--" + "n" * 60)
    expect(page.locator("#generation")).to_have_text("960")
    page.locator("#board").press_sequentially("f++")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    page.mouse.move(0, 0)
    page.locator("#board").blur()
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
    page.screenshot(path=folder / "viewer.png")

    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 860, "height": 740})
    page.click("text=Ladders")
    expect(page.locator("#summary")).to_contain_text("shortest")
    page.screenshot(path=folder / "ladders.png")
