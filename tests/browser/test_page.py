"""Playing a pattern, and opening one."""

import re

import pytest
from playwright.sync_api import expect

from actions import (
    GLIDER,
    MARKUP,
    board_picture,
    cells_shown,
    choose,
    download,
    drag,
    expect_cells,
    go_to,
    hand_over,
    keys,
    moved,
    press,
    shows,
)


def test_stepping_panning_and_a_second_tab(page, address):
    choose(page, "glider", "5")
    assert cells_shown(page) == moved(GLIDER, -1, -1)
    press(page, "Faster", "Faster", "Step", "Step", "Step", "Back")
    other = page.context.new_page()
    other.goto(address)
    shows(other, population="36", generation="0")
    other.close()
    shows(page, generation="8")
    drag(page, (0, 0), (-5, 2))
    assert cells_shown(page) == moved(GLIDER, -4, 3)
    assert len(page.locator("#plot-line").get_attribute("points").split()) == 3

    go_to(page, "2^100")
    shows(page, generation="1.267e30")
    press(page, "Fit", "Identify")
    assert cells_shown(page) == moved(GLIDER, -1, -1)
    expect(page.locator("#facts")).to_contain_text("c/4 diagonal")


def test_space_plays_after_a_click_but_presses_a_button_reached_by_keyboard(page):
    page.locator("#step").focus()
    page.keyboard.press("Space")
    shows(page, generation="1")
    press(page, "Step")
    shows(page, generation="2")
    page.keyboard.press("Space")
    shows(page, play="Pause")


def test_drawing_changing_the_rule_and_saving(page):
    choose(page, "empty", "0")
    press(page, "Draw")
    drag(page, (0, 0), (3, 0))
    shows(page, population="4")
    press(page, "Erase")
    drag(page, (3, 0), (3, 0))
    shows(page, population="3")
    press(page, "Step")
    shows(page, generation="1")
    assert {x for x, _ in cells_shown(page)} == {1}

    page.get_by_label("Rule", exact=True).fill("HighLife")
    page.get_by_label("Edges").select_option("torus")
    expect(page.locator("#rule")).to_have_value("B36/S23")
    assert b"B36/S23:T128,128" in download(page, "Save RLE")
    choose(page, "glider", "5")
    assert b"B36/S23:T128,128" in download(page, "Save RLE")
    keys(page, "z", "z")
    expect(page.locator("#rule")).to_have_value("B3/S23")
    shows(page, population="3", generation="1")


def test_the_keyboard_is_enough(page):
    choose(page, "empty", "0")
    keys(page, "d", *["ArrowRight", "Enter"] * 3, "Space")
    expect(page.locator("#generation")).not_to_have_text("0")
    page.keyboard.press("Space")
    shows(page, population="3", play="Play")


def test_pasted_and_dropped_text_stays_text(page):
    hand_over(page, "paste", f"#N {MARKUP}\n#C {MARKUP}\nx = 3, y = 1\n3o!")
    press(page, "Open instead")
    shows(page, population="3", comments=f"{MARKUP} {MARKUP}")
    hand_over(page, "drop", f"x = 1, y = 1, rule = {MARKUP}\no!")
    expect(page.get_by_role("alert")).to_contain_text("<img")
    shows(page, population="3")
    assert page.locator("img").count() == 1
    hand_over(page, "drop", "2o$2o!")
    shows(page, population="4")


def test_a_long_step_can_be_cancelled(page):
    hand_over(page, "drop", "x = 3, y = 1, rule = B2/S\n2o$b2o2$ob2o!")
    shows(page, population="7")
    go_to(page, "1e30")
    press(page, "Zoom out", "Cancel")
    expect(page.locator("#working")).to_be_hidden()
    # How far it came depends on the machine, but it must go on from there.
    generation = page.locator("#generation")
    reached = int(generation.get_attribute("title"))
    assert reached < 10**30
    go_to(page, str(reached + 1))
    expect(generation).to_have_attribute("title", str(reached + 1))
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_run_shows_the_engine_s_cells_and_is_undone_whole(page):
    choose(page, "glider", "5")
    keys(page, "]", "]", *"----", "Space")
    expect(page.locator("#generation")).not_to_have_text("0")
    ink = board_picture(page).convert("L").point(lambda grey: grey < 80)
    assert ink.crop(ink.getbbox()).tobytes() == bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])
    expect(page.locator("#generation")).to_have_text(re.compile(r"\d{3}"))
    with page.expect_response("**/pause") as paused:
        keys(page, "Space")
    shown = paused.value.request.post_data_json["at"]
    assert paused.value.json()["generation"] == shown
    expect(page.locator("#generation")).to_have_attribute("title", shown)
    keys(page, "f")
    expect_cells(page, moved(GLIDER, -1, -1))
    keys(page, "z")
    shows(page, generation="0")


def test_the_browser_finds_opens_and_pastes_patterns(page):
    keys(page, "/")
    page.get_by_label("Search the patterns").fill("quokka")
    shows(page, found="1 pattern")
    expect(page.locator("#cards img")).to_have_count(1)
    expect(page.locator("#cards img")).not_to_have_js_property("naturalWidth", 0)
    press(page, f"Open {MARKUP}.rle")
    shows(page, population="3", comments=f"{MARKUP}.rle A quokka")
    keys(page, "/")
    page.get_by_label("Search the patterns").fill("built glider")
    press(page, "Paste glider")
    drag(page, (5, 5), (5, 5))
    shows(page, population="8")


def test_hexagons_lie_in_shifted_rows_and_states_keep_their_colours(page):
    hand_over(page, "drop", "x = 1, y = 5, rule = B2/S34H\no4$o!")
    shows(page, population="2")
    dark = board_picture(page).convert("L").point(lambda grey: grey < 80)
    left, top, right, bottom = dark.getbbox()
    # Four rows down is two cells to the left.
    assert (right - left, bottom - top) == pytest.approx((3 * 16, 4 * 13.86 + 18.5), abs=3)

    rows = "$".join(["64A64B64C"] * 64)
    hand_over(page, "drop", f"x = 192, y = 64, rule = 345/2/4\n{rows}!")
    shows(page, population="12,288")
    keys(page, "l", "d")
    expect(page.locator("#palette label")).to_have_text(["0", "1", "2", "3"])
    near = {colour for _, colour in board_picture(page).getcolors()}
    keys(page, *"-----")
    shows(page, scale="8 cells a px")
    assert len(near) == 4
    assert {colour for _, colour in board_picture(page).getcolors()} == near
