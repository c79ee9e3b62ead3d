"""Selecting, the clipboard, undo, and understanding the selection."""

from playwright.sync_api import expect

from actions import (
    GLIDER,
    board_picture,
    choose,
    clipboard,
    drag,
    expect_cells,
    hand_over,
    keys,
    moved,
    paste,
    pixel_of,
    point_at,
    press,
    shows,
)

START = moved(GLIDER, -1, -1)


def test_a_selection_is_turned_moved_and_advanced_and_all_is_undone(page):
    choose(page, "glider", "5")
    press(page, "Select")
    drag(page, (-1, -1), (1, 1))
    shows(page, **{"selection-size": "3 × 3"})
    steps = [START]
    for key, image in [
        (">", lambda x, y: (-y, x)),
        ("x", lambda x, y: (-x, y)),
        ("<", lambda x, y: (y, -x)),
        ("y", lambda x, y: (x, -y)),
    ]:
        keys(page, key)
        steps.append({image(*cell) for cell in steps[-1]})
        expect_cells(page, steps[-1])
    drag(page, (0, 0), (-4, 2))
    steps.append(moved(steps[-1], -4, 2))
    expect_cells(page, steps[-1])
    keys(page, "Control+ArrowUp")
    steps.append(moved(steps[-1], 0, -1))
    keys(page, "Delete")
    steps.append(set())
    for key, order in (("Control+z", steps[::-1]), ("Control+Shift+z", steps)):
        for cells in order[1:]:
            keys(page, key)
            expect_cells(page, cells)

    press(page, "More")
    page.get_by_label("Density").fill("100")
    press(page, "Fill")
    shows(page, population="9")
    keys(page, "Control+Space")
    shows(page, population="8", generation="0", **{"selection-size": "5 × 5"})


def test_the_clipboard_carries_rle_both_ways_in_three_modes(page):
    choose(page, "glider", "5")
    keys(page, "Control+a")
    shows(page, **{"selection-size": "3 × 3"})
    keys(page, "Control+x")
    assert clipboard(page, "Cut as RLE") == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    expect_cells(page, set())
    point_at(page, (4, 4))
    keys(page, "Control+v")
    expect(page.locator("#put-down")).to_be_visible()
    drag(page, (0, 0), (0, 0))
    expect_cells(page, START)

    column = {(0, -1), (0, 0), (0, 1)}
    for mode, text, cells in [
        ("Or", "o$o$o!", START | column),
        ("Xor", "x = 1, y = 3, rule = LifeHistory\nA$C$A!", START ^ column),
        ("Copy", "o2$2bo!", {(-1, -1), (1, 1)}),
    ]:
        paste(page, text)
        page.get_by_label("Paste mode").get_by_text(mode, exact=True).click()
        drag(page, (0, 0), (0, 0))
        expect_cells(page, cells)
        keys(page, "z")
        expect_cells(page, START)


def test_lines_and_states_are_drawn_and_the_place_is_shown(page):
    hand_over(page, "drop", "x = 1, y = 1, rule = 345/2/4\nA!")
    shows(page, population="1")
    press(page, "Line")
    page.get_by_label("State 3").check()
    drag(page, (-3, 2), (3, 5))
    shows(page, population="8")
    board_picture(page)
    point_at(page, (-3, 2))
    shows(page, coordinates="x -3, y 2 · state 3")


def test_the_keyboard_alone_selects_copies_and_moves(page):
    choose(page, "glider", "5")
    keys(page, "q", "ArrowLeft", "ArrowDown", "Enter", "ArrowRight", "ArrowRight", "Enter")
    shows(page, **{"selection-size": "3 × 1"})
    keys(page, "g")
    expect(page.locator("#put-down")).to_be_visible()
    keys(page, "ArrowDown", "ArrowDown", "Shift+Enter", "ArrowDown", "ArrowDown", "Enter")
    expect_cells(page, START | {(x, y) for x in (-1, 0, 1) for y in (3, 5)})


def test_fingers_select_paste_and_zoom_on_a_phone(visit, address):
    page = visit(address, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    screen = page.context.new_cdp_session(page)

    def touch(*moments):
        for at, cells in enumerate([*moments, []]):
            points = [dict(zip("xy", pixel_of(page, cell), strict=True)) for cell in cells]
            kind = "touchStart" if at == 0 else "touchMove" if cells else "touchEnd"
            # A tap just after a fling would only end the fling.
            page.wait_for_timeout(100)
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(name):
        page.get_by_role("button", name=name, exact=True).tap()

    shows(page, population="36")
    choose(page, "glider", "5")
    tap("Select")
    touch([(-1, -1)], [(1, 1)])
    tap("Copy")
    clipboard(page, "Copied")
    tap("Paste")
    expect(page.locator("#put-down")).to_be_visible()
    touch([(0, 0)], [(4, -3)])
    tap("Place")
    expect_cells(page, START | moved(START, 4, -3))
    touch([(-2, 0), (2, 0)], [(-3, 0), (3, 0)], [(-4, 0), (4, 0)])
    shows(page, scale="32 px a cell", population="10")
    assert page.evaluate("document.querySelector('main').scrollWidth") == 360


def test_the_selection_is_identified_and_gets_a_parent(page):
    hand_over(page, "drop", "2o5bo$2o6bo$6b3o!")
    shows(page, population="9")
    facts = page.locator("#facts")
    plain = board_picture(page)
    for button in ("Objects", "Envelope"):
        with page.expect_response(f"**/{button.lower()}"):
            press(page, button)
        if button == "Objects":
            expect(facts.locator("dd")).to_have_text(["2", "block", "glider"])
        assert any(board_picture(page) != plain for _ in range(100))
        press(page, button)

    press(page, "Select")
    drag(page, (1, -2), (5, 2))
    press(page, "Identify")
    expect(facts).to_contain_text("nameglider")
    before = {(-4, -1), (-3, -1), (-4, 0), (-3, 0)} | moved(GLIDER, 2, -1)
    expect_cells(page, before)
    page.get_by_text("Options").first.click()
    page.get_by_label("Parent: fewest cells").check()
    press(page, "Parent")
    expect(facts).to_contain_text("5 cells, the fewest")
    press(page, "Place", "Step")
    shows(page, generation="1")
    expect_cells(page, before)


def test_a_search_for_a_parent_can_be_cancelled(page):
    page.get_by_label("Built-in pattern").select_option("soup")
    expect(page.locator("#population")).not_to_have_text("36")
    keys(page, "]", "]", "]", "n")
    shows(page, generation="8")
    press(page, "Parent")
    expect(page.get_by_label("Progress")).to_be_visible()
    press(page, "Cancel", "Step")
    shows(page, generation="16")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_quick_keys_and_failed_pastes_lose_nothing(page):
    choose(page, "glider", "5")
    page.evaluate(
        """() => {
          const press = (key) => document.body.dispatchEvent(
            new KeyboardEvent("keydown", { key, ctrlKey: true, bubbles: true }));
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", "9o!");
          ["a", "x"].forEach(press);
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    expect(page.locator("#put-down")).to_be_visible()
    shows(page, population="0", **{"selection-size": "3 × 3"})
    keys(page, "Enter")
    expect_cells(page, START)

    keys(page, "g")
    expect(page.locator("#put-down")).to_be_visible()
    hand_over(page, "paste", "no pattern")
    expect(page.get_by_role("alert")).to_be_visible()
    keys(page, *["ArrowRight"] * 4, "Enter")
    expect_cells(page, moved(START, 4, 0))


def test_a_chosen_rule_stays_until_it_is_undone(page):
    page.get_by_label("Built-in pattern").focus()
    keys(page, "ArrowDown", "ArrowDown", "ArrowDown")
    shows(page, population="4")
    keys(page, "ArrowUp", "ArrowUp")
    shows(page, population="0")
    rule = page.get_by_label("Rule", exact=True)
    rule.fill("HighLife")
    keys(page, "Enter")
    expect(rule).to_have_value("B36/S23")
    paste(page, "x = 3, y = 1, rule = B3/S23\n3o!")
    keys(page, "Enter")
    shows(page, population="3")
    expect(rule).to_have_value("B36/S23")
    keys(page, "Control+z", "Control+z")
    expect(rule).to_have_value("B3/S23")
