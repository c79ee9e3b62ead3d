"""The worksheet of `ladder puzzle`, as it prints."""

import re
import subprocess

import pytest

from actions import MARKUP


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_dozen_puzzles_fill_a_page_and_their_answers_another(visit, program, tmp_path, paper):
    sheet = tmp_path / "sheet.html"
    options = ["--number", "12", "--date", "2027-01-01", "--hints", "--title", MARKUP, "-o", sheet]
    subprocess.run([program, "ladder", "puzzle", *options], check=True)
    page = visit(sheet.as_uri())
    assert page.locator("h1").text_content() == MARKUP

    answers = [text.split(" · ") for text in page.locator("#answers li").all_text_contents()]
    for section, answer in zip(page.locator("section").all(), answers, strict=True):
        assert section.locator(".rung").all_text_contents() == [answer[0], *[""] * 4, answer[-1]]
        shaded = section.locator(".rung span").evaluate_all(
            "all => all.map(box => !!box.className)"
        )
        letters = "".join(answer)
        assert shaded == [
            at >= 4 and letter != letters[at - 4] for at, letter in enumerate(letters)
        ]

    page.locator("h1").evaluate("title => title.textContent = 'Word ladders'")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
