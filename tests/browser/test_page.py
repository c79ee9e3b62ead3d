"""Uses the page as a person would, and reads the cells back from its pixels."""

import io

from PIL import Image
from playwright.sync_api import expect

CELL = 16
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
MARKUP = "<img src=x onerror=alert(1)>"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def shows(page, **texts):
    for name, text in texts.items():
        expect(page.locator(f"#{name}")).to_have_text(text)


def choose(page, pattern, population):
    page.get_by_label("Built-in pattern").select_option(pattern)
    shows(page, population=population)


def cells_shown(page):
    """The dark squares near the middle of the board, counted from the middle."""
    board = page.locator("#board")
    expect(board).to_have_attribute("aria-busy", "false")
    picture = Image.open(io.BytesIO(board.screenshot())).convert("L")
    left, top = picture.width // 2 + CELL // 4, picture.height // 2 + CELL // 4
    places = [(x, y) for x in range(-12, 12) for y in range(-12, 12)]
    return {(x, y) for x, y in places if picture.getpixel((left + x * CELL, top + y * CELL)) < 80}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def drag(page, start, end):
    box = page.locator("#board").bounding_box()
    for (x, y), button in ((start, page.mouse.down), (end, page.mouse.up)):
        page.mouse.move(
            box["x"] + box["width"] // 2 + x * CELL + 4,
            box["y"] + box["height"] // 2 + y * CELL + 4,
        )
        button()


def hand_over(page, kind, text):
    """Pastes `text`, or drops it as a file."""
    page.evaluate(
        """([kind, text]) => {
          const data = new DataTransfer();
          if (kind === "paste") data.setData("text", text);
          else data.items.add(new File([text], "dropped.rle"));
          const options = { bubbles: true, clipboardData: data, dataTransfer: data };
          const Kind = kind === "paste" ? ClipboardEvent : DragEvent;
          document.body.dispatchEvent(new Kind(kind, options));
        }""",
        [kind, text],
    )


def go_to(page, generation):
    page.get_by_label("Go to generation").fill(generation)
    press(page, "Go")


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
    press(page, "Apply")
    expect(page.locator("#rule")).to_have_value("B36/S23")
    with page.expect_download() as download:
        press(page, "Save RLE")
    assert "B36/S23:T128,128" in download.value.path().read_text()


def test_the_keyboard_is_enough(page):
    choose(page, "empty", "0")
    for key in ["d", *["ArrowRight", "Enter"] * 3, "Space"]:
        page.keyboard.press(key)
    expect(page.locator("#generation")).not_to_have_text("0")
    page.keyboard.press("Space")
    shows(page, population="3", play="Play")


def test_pasted_and_dropped_text_stays_text(page):
    hand_over(page, "paste", f"#C {MARKUP}\nx = 3, y = 1\n3o!")
    shows(page, population="3", comments=MARKUP)
    hand_over(page, "drop", f"x = 1, y = 1, rule = {MARKUP}\no!")
    expect(page.get_by_role("alert")).to_contain_text("<img")
    shows(page, population="3")
    assert page.locator("img").count() == 1
    hand_over(page, "drop", "2o$2o!")
    shows(page, population="4")


def test_a_long_step_can_be_cancelled(page):
    hand_over(page, "paste", "x = 3, y = 1, rule = B2/S\n2o$b2o2$ob2o!")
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


def test_ladders_at_phone_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.querySelector('main').scrollWidth") == 360
    page.get_by_role("link", name="Ladders").click()
    expect(page.locator("#summary")).to_contain_text("of 5 steps")
    with page.expect_file_chooser() as chooser:
        press(page, "Load a word list…")
    words = b"hot\ndot\ndog\nlot\nlog\ncog\n"
    chooser.value.set_files({"name": "few.txt", "mimeType": "text/plain", "buffer": words})
    shows(page, **{"list-name": "few.txt: 6 words"})
    page.locator("#from").fill("hit")
    page.locator("#to").fill("cog")
    press(page, "Find ladders")
    shows(page, summary="2 shortest ladders of 4 steps")
    press(page, "Avoid dot")
    expect(page.locator("#graph .word")).to_have_text(["hit", "hot", "lot", "log", "cog"])
    press(page, "Avoid log")
    expect(page.locator("#summary")).to_contain_text("No ladder")
    press(page, "Allow dot")
    expect(page.locator("#graph .word")).to_have_text(["hit", "hot", "dot", "dog", "cog"])


def test_posed_problems_go_to_their_views(page):
    problem = 'Input: beginWord = "Hit", endWord = "<b>", wordList = ["<it","<bt","<b>"]\nOutput: 4'
    hand_over(page, "paste", problem)
    expect(page.locator("#graph .word")).to_have_text(["Hit", "<it", "<bt", "<b>"])
    hand_over(page, "drop", '"at"\n"on"\n["an","on"]')
    expect(page.locator("#graph .word")).to_have_text(["at", "an", "on"])
    hand_over(page, "paste", "Example 1:\nInput: board = [[1,1],[1,0]]\nOutput: [[1,1],[1,1]]")
    shows(page, population="3")
    expect(page.locator("#life-view")).to_be_visible()


def test_a_puzzle_is_solved_by_its_hints(page):
    page.get_by_role("link", name="Puzzle").click()
    expect(page.locator("#task")).to_contain_text("par 4")
    verdict = page.locator("#verdict")
    page.get_by_label("Next word").fill("qqqq")
    press(page, "Climb")
    expect(verdict).to_contain_text("No:")
    for rung in range(2, 6):
        press(page, "Hint")
        expect(verdict).to_contain_text("Try")
        page.get_by_label("Next word").fill(verdict.inner_text().split("“")[1][:4])
        press(page, "Climb")
        expect(page.locator("#rungs li")).to_have_count(rung)
    shows(page, verdict="Solved in 4 steps, on par, with 4 hints.")
