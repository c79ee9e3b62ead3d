"""Links, pictures, and the page that replays a run."""

import io
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from actions import (
    GLIDER,
    MARKUP,
    board_picture,
    choose,
    clipboard,
    dark_cells,
    download,
    drag,
    expect_cells,
    hand_over,
    keys,
    moved,
    picture_of,
    press,
    shows,
)

STORED = Path(__file__).parents[1] / "cases" / "stored"


def trimmed(picture):
    """The size and the bytes of all but its margin."""
    paper = Image.new(picture.mode, picture.size, picture.getpixel((0, 0)))
    part = picture.crop(ImageChops.difference(picture, paper).getbbox())
    return part.size, part.tobytes()


def test_a_link_holds_the_cells_the_rule_and_the_view(page, visit):
    hand_over(page, "drop", "x = 3, y = 3, rule = HighLife\nbo$2bo$3o!")
    shows(page, population="5")
    drag(page, (0, 0), (4, 2))
    press(page, "Copy RLE")
    assert "B36/S23\nbo$2bo$3o!" in clipboard(page, "as RLE")
    press(page, "Copy link")
    link = clipboard(page, "Copied a link")
    other = visit(link)
    expect_cells(other, moved(GLIDER, 3, 1))
    expect(other.locator("#rule")).to_have_value("B36/S23")
    hand_over(other, "paste", link[:-9])
    expect(other.get_by_role("alert")).to_contain_text("damaged or cut short")


def test_the_view_is_saved_as_pictures(page):
    choose(page, "blinker", "3")
    keys(page, "l")
    shown = board_picture(page).convert("L").point(lambda grey: grey < 80)
    png = Image.open(io.BytesIO(download(page, "Save PNG")))
    saved = png.convert("L").point(lambda grey: grey < 80)
    assert trimmed(saved) == trimmed(shown)
    assert saved.getbbox() == pytest.approx(shown.getbbox(), abs=16)
    assert Image.open(io.BytesIO(download(page, "Save GIF"))).n_frames == 2
    assert ElementTree.fromstring(download(page, "Save SVG")).get("width") == str(png.width)


def test_a_saved_page_follows_a_spaceship_and_keeps_text_as_text(page, visit, tmp_path):
    name = "</title></script>" + MARKUP
    hand_over(page, "drop", f"#N {name}\n#C {name}@FILM@\nx = 3, y = 3\nbo$2bo$3o!")
    shows(page, population="5")
    (tmp_path / "page.html").write_bytes(download(page, "Save page"))
    film = visit((tmp_path / "page.html").as_uri(), offline=True)
    expect(film.locator("#generation")).to_have_text(re.compile("[5-9]"))
    expect(film.locator("#heading")).to_contain_text("</title></script><img")
    shows(film, comments=f"{name}@FILM@")
    assert film.locator("img").count() == 0

    canvas = film.locator("canvas")
    keys(film, "r", "-")
    shows(film, generation="0", play="Play")
    first = dark_cells(picture_of(canvas))
    assert len(first) == 5
    keys(film, *"n" * 9, "b")
    shows(film, generation="8")
    assert dark_cells(picture_of(canvas)) == first
    keys(film, "ArrowRight")
    assert dark_cells(picture_of(canvas)) == moved(first, -4, 0)


@pytest.mark.parametrize(
    ("pattern", "rule"), [("soup:70x50", "B3/S23"), ("soup:40x40", "345/2/4"), ("pulsar", "B3/S23")]
)
def test_a_page_shows_the_reference_engine_s_cells(program, visit, tmp_path, pattern, rule):
    def render(name, *options):
        command = [program, "life", "render", pattern, "--rule", rule, "--theme", "light", *options]
        subprocess.run([*command, "-o", tmp_path / name], check=True)
        return tmp_path / name

    film = visit(render("page.html", "--frames", "20").as_uri(), reduced_motion="reduce")
    shows(film, generation="0")
    keys(film, *"++++++----", *"n" * 17)
    shows(film, generation="17")
    wanted = render("cells.png", "-g", "17", "--scale", "4", "--engine", "reference")
    assert trimmed(picture_of(film.locator("canvas"))) == trimmed(Image.open(wanted).convert("RGB"))


def test_links_of_version_1_open(visit, address):
    life, ladder, puzzle = (STORED / "links-1.txt").read_text().split()
    page = visit(address + life)
    expect_cells(page, moved(GLIDER, 3, 1))
    expect(page.locator("#rule")).to_have_value("B36/S23")
    page.goto(address + ladder)
    expect(page.locator("#graph .word")).to_have_text(["cat", "cats", "coats", "goats", "boats"])
    page.goto(address + puzzle)
    shows(page, task="tea → eat, par 1")
