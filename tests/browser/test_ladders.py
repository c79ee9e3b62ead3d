"""The Ladders and Puzzle views."""

from playwright.sync_api import expect

from actions import clipboard, hand_over, press, shows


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


def test_ladders_have_the_command_s_options_and_a_link(page):
    page.get_by_role("link", name="Ladders").click()
    page.locator("#from").fill("cat")
    page.locator("#to").fill("boats")
    page.get_by_label("Insert").check()
    expect(page.locator("#summary")).to_contain_text("of 3 steps")
    page.get_by_label("Via").fill("goat")
    press(page, "Find ladders")
    expect(page.locator("#summary")).to_contain_text("of 4 steps")
    page.get_by_label("Best only").check()
    words = page.locator("#graph .word")
    expect(words).to_have_count(5)
    best = words.all_inner_texts()
    assert "goat" in best
    shows(page, best="Best: " + " → ".join(best))

    press(page, "Copy link")
    other = page.context.new_page()
    other.goto(clipboard(page, "Copied a link"))
    expect(other.locator("#graph .word")).to_have_text(best)


def test_a_link_sets_the_same_puzzle(page):
    page.get_by_role("link", name="Puzzle").click()
    task = page.locator("#task")
    expect(task).to_contain_text("par 4")
    press(page, "Copy a link to this puzzle")
    other = page.context.new_page()
    other.goto(clipboard(page, "Copied a link"))
    shows(other, task=task.inner_text())
