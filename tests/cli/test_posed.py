"""The two classic problems, as people paste them from a coding site."""

import pytest

from harness import Gladder

LADDER = 'beginWord = "hit", endWord = "dot", wordList = ["hot","dot"]'
ANSWER = '[["hit","hot","dot"]]\n'
LADDER_PASTES = [
    f"Example 1:\r\n\r\nInput: {LADDER}\r\nOutput: {ANSWER}"
    'Explanation: The endWord "dot" is in wordList: see above.\r\n',
    f"Go from beginWord to endWord:\nsk == endWord\n**Input:** `{LADDER}`\nbeginWord != endWord\n",
    "\ufeff" + LADDER.replace(" ", "\u00a0"),
    'beginWord =\n"hit"\nendWord =\n"dot"\nwordList =\n[\n  "hot",\n  "dot",\n]\n',
    "word_list = ['hot', 'dot']\nbegin_word = 'hit'\nend_word = 'dot'\n",
    "beginWord = “hit”, endWord = “dot”, wordList = [“hot”,”dot”]",
    '{"beginWord": "hit", "endWord": "dot", "wordList": ["h\\u006ft", "dot"]}',
    '```\n"hit"\n"dot"\n["hot","dot"]\n```\n',
]
BOARD = "board = [[1,1],[1,0]]"
BOARD_PASTES = [
    f"Example 2:\r\n\r\nInput: {BOARD}\r\nOutput: [[1,1],[1,1]]\r\n",
    "289. Game of Life\n1\n" + "Some words.\n" * 20 + f"Input: {BOARD}\nm == board.length\n",
    BOARD.replace(" ", "\u00a0"),
    f"**Input:** `{BOARD}`",
    "x = [[1,1],[1,0]]",
    "board =\n[[1,1],\n [1,0]];",
    "Input: \n[\n  [1,1],\n  [1,0]\n]\nOutput: \n[\n  [1,1],\n  [1,1]\n]",
]


@pytest.mark.parametrize("text", LADDER_PASTES)
def test_a_pasted_ladder_is_solved_or_gives_its_list(gladder: Gladder, text: str) -> None:
    assert gladder("ladder", "solve", "--problem", "-", stdin=text).out == ANSWER
    assert gladder("ladder", "solve", "--problem", text).out == ANSWER
    for listed in (["--dict", gladder.write("pasted", text)], ["--words", text]):
        assert gladder("ladder", "stats", *listed, "--json").json["words"] == 2


@pytest.mark.parametrize(
    "text",
    [
        'start = "hit", end = "cog", dict = ["hot","dot","dog"]',
        'start = "hit"\nend = "cog"\nbank = {"hot", "dot", "dog"}\n',
        'seen = ["cog"], wordList = ["hot","dot","dog"], expected = ["cog"]',
    ],
)
def test_a_list_under_another_name_gives_no_false_answer(gladder: Gladder, text: str) -> None:
    for listed in (["--dict", gladder.write("pasted", text)], ["--words", text]):
        assert gladder("ladder", "solve", "hit", "dog", *listed).out == "hit hot dot dog\n"
        assert gladder("ladder", "solve", "hit", "cog", *listed, status=1).out == ""


def test_an_empty_list_has_no_ladder(gladder: Gladder) -> None:
    text = 'beginWord = "a", endWord = "b", wordList = []'
    assert gladder("ladder", "solve", "--problem", text, status=1).out == "[]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LADDER}\nExample 2:\n{LADDER}", "stdin:3: a second problem"),
        ('"a"\n"b"\n["b"]\n"a"\n"c"\n["c"]', "stdin:4: a second problem"),
        (LADDER.replace('"dot"]', "\n...]"), "stdin:2: expected a word in quotes"),
        (LADDER.replace("hot", "h\not"), "stdin:1: expected a word in quotes"),
        (LADDER[:-1], "expected ',' or ']', not the end"),
        ('wordList = ["hot"]', "there is no beginWord"),
        ("hot\ndot\n", "there is no wordList"),
    ],
)
def test_a_faulty_problem_is_refused(gladder: Gladder, text: str, message: str) -> None:
    assert message in gladder.error("ladder", "solve", "--problem", "-", stdin=text)


def test_a_problem_stands_in_for_the_ends_and_the_list(gladder: Gladder) -> None:
    assert "FROM is required" in gladder.error("ladder", "solve")
    assert "--problem" in gladder.error("ladder", "solve", "a", "b", "--problem", LADDER)
    assert "--words" in gladder.error("ladder", "solve", "--problem", LADDER, "--words", "a")
    unquoted = LADDER.replace('"', "")  # What a shell leaves of it within double quotes.
    assert "--problem" in gladder.error("ladder", "solve", "hit", "dot", "--words", unquoted)


@pytest.mark.parametrize("text", BOARD_PASTES)
def test_a_pasted_board_is_the_bare_matrix(gladder: Gladder, text: str) -> None:
    for source in (text, "-", gladder.write("pasted", text)):
        assert gladder("life", "run", source, stdin=text).out == "[[1,1],[1,1]]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{BOARD}\nExample 2:\n{BOARD}", "stdin:3: a second board"),
        (f"Example 1:\n{BOARD},[0,1]]", "stdin:2: expected nothing after"),
    ],
)
def test_a_faulty_board_is_refused(gladder: Gladder, text: str, message: str) -> None:
    assert message in gladder.error("life", "run", "-", stdin=text)
