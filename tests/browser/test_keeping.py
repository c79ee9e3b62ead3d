"""Work outlasts its page and its server."""

from urllib.parse import urlsplit

from actions import GLIDER, choose, drag, expect_cells, keys, moved, press, shows
from viewer import serving


def test_work_outlasts_a_reload_and_a_restart(program, visit, tmp_path):
    with serving(program, "pulsar", "--work", tmp_path) as first:
        page = visit(first.url)
        shows(page, population="48")
        choose(page, "glider", "5")
        drag(page, (0, 0), (2, 0))
        press(page, "Draw")
        drag(page, (-3, 0), (-3, 0))
        shows(page, population="6")
        page.reload()
        expect_cells(page, moved(GLIDER, 1, -1) | {(-3, 0)})
        keys(page, "n")
        shows(page, generation="1", population="5")

    # The page that stayed open goes on, with its undo.
    with serving(program, "--work", tmp_path, "--port", urlsplit(first.url).port):
        keys(page, "z")
        shows(page, generation="0", population="6")

    with serving(program, "--work", tmp_path) as third:
        page = page.context.new_page()
        page.goto(third.url)
        shows(page, population="6")
