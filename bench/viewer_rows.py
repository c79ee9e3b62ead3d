"""The viewer's frames a second, in a headless Chromium that paints without a GPU."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from timing import Row, Series, row

METAPIXELS = Path("/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz")
SCREEN = Series([1 / 60])
TARGET = "98%"

# Counts the frames in which the board was painted, and those in which it had a new picture from the
# server. To pan, it moves the pressed mouse in a circle, by 12 pixels in each frame.
COUNT_FRAMES = """async ([seconds, pans]) => {
  const board = document.getElementById("board");
  const pens = CanvasRenderingContext2D.prototype;
  const { drawImage, putImageData } = pens;
  let [painted, renewed, isPainted, isRenewed] = [0, 0, false, false];
  pens.drawImage = function (...all) { isPainted = true; drawImage.apply(this, all); };
  pens.putImageData = function (...all) { isRenewed = true; putImageData.apply(this, all); };
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 0; now < start + 1000 * seconds; ++frame) {
    const [clientX, clientY] = [Math.cos, Math.sin].map((wave) => 450 + 240 * wave(frame / 20));
    const move = { clientX, clientY, pointerId: 1, buttons: 1 };
    if (pans) board.dispatchEvent(new PointerEvent("pointermove", move));
    now = await new Promise(requestAnimationFrame);
    [painted, renewed] = [painted + isPainted, renewed + isRenewed];
    isPainted = isRenewed = false;
  }
  Object.assign(pens, { drawImage, putImageData });
  return [painted, renewed].map((frames) => (now - start) / 1000 / Math.max(frames, 1));
}"""


def seconds_a_frame(
    browser: Browser, program: Path, pattern: object, keys: str, pans: bool, repeats: int
) -> tuple[Series, Series]:
    """From one painted frame to the next, and from one new picture to the next."""
    with (
        tempfile.TemporaryDirectory() as work,
        subprocess.Popen(
            [program, "serve", str(pattern), "--port", "0", "--work", work],
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            assert server.stdout
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(server.stdout.readline())
            expect(page.locator("#board")).to_have_attribute("aria-busy", "false", timeout=60_000)
            page.locator("#board").press_sequentially(keys)
            if pans:
                page.mouse.move(690, 450)
                page.mouse.down()
            runs = [page.evaluate(COUNT_FRAMES, [3, pans]) for _ in range(repeats)]
            expect(page.get_by_role("alert")).to_be_hidden()
            page.close()
        finally:
            server.terminate()
    return Series([run[0] for run in runs]), Series([run[1] for run in runs])


def measure(build: Path, quick: bool) -> Iterator[Row]:
    jobs = [
        ("Playing a 4096² soup, all in view", "soup:4096x4096", " ", False),
        ("Playing a 4096² soup, a pixel to a cell", "soup:4096x4096", "+++ ", False),
        ("Panning over metapixels, all in view", METAPIXELS, "", True),
        ("Panning over metapixels, 8 cells to a pixel", METAPIXELS, "+++", True),
        ("Panning over metapixels, a pixel to a cell", METAPIXELS, "++++++", True),
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for work, pattern, keys, pans in jobs:
            painted, renewed = seconds_a_frame(
                browser, build / "gladder", pattern, keys, pans, 1 if quick else 3
            )
            # A frame of a run counts only if it shows a new generation.
            measured = row(work, "a 60 Hz screen", painted if pans else renewed, SCREEN, TARGET)
            yield measured | {"renewed": renewed.median}
