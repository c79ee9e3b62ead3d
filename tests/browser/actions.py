"""Uses the page as a person would, and reads the cells back from its pixels."""

import base64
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


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def pixel_of(page, cell):
    box = page.locator("#board").bounding_box()
    return (
        box["x"] + box["width"] // 2 + cell[0] * CELL + 4,
        box["y"] + box["height"] // 2 + cell[1] * CELL + 4,
    )


def point_at(page, cell):
    page.mouse.move(*pixel_of(page, cell))


def drag(page, start, end):
    for cell, button in ((start, page.mouse.down), (end, page.mouse.up)):
        point_at(page, cell)
        button()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def clipboard(page, notice):
    """Its text, once the page has given that notice."""
    expect(page.locator("#notice")).to_contain_text(notice)
    return page.evaluate("navigator.clipboard.readText()")


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    keys(page, "Control+v")
    expect(page.locator("#put-down")).to_be_visible()


def download(page, button):
    with page.expect_download() as saved:
        press(page, button)
    return saved.value.path().read_bytes()


def board_picture(page):
    board = page.locator("#board")
    expect(board).to_have_attribute("aria-busy", "false")
    return picture_of(board)


def picture_of(canvas):
    address = canvas.evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB")


def dark_cells(picture, side=CELL):
    """The dark squares near the middle of a picture, counted from the middle."""
    grey = picture.convert("L")
    left, top = grey.width // 2 + side // 4, grey.height // 2 + side // 4
    places = [(x, y) for x in range(-8, 9) for y in range(-8, 9)]
    return {(x, y) for x, y in places if grey.getpixel((left + x * side, top + y * side)) < 80}


def cells_shown(page):
    return dark_cells(board_picture(page))


def expect_cells(page, cells):
    for _ in range(300):
        if cells_shown(page) == cells:
            return
        page.wait_for_timeout(20)
    assert cells_shown(page) == cells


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
