import copy

import numpy as np
import pytest

import gladder

DTYPES = [bool, np.int8, np.uint8, np.int64, ">u2", np.float32, object]
BOARD = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
NEXT = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


def neighbour_counts(board):
    height, width = board.shape
    padded = np.pad(board.astype(int), 1)
    around = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return around - board.astype(int)


def test_a_list_is_changed_in_place_with_its_rows():
    board = copy.deepcopy(BOARD)
    second_row = board[1]
    assert gladder.game_of_life(board) is None
    assert board == NEXT
    assert board[1] is second_row


def test_rows_that_are_one_list_get_their_own_results():
    board = [[0, 1, 0]] * 3
    gladder.game_of_life(board)
    assert board == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_strided_view_is_changed_in_place_and_nothing_else(dtype):
    whole = np.random.default_rng(1).integers(0, 2, (140, 90)).astype(dtype)
    expected = whole.copy()
    old = whole[::-2, 1::3].T.astype(int)
    expected[::-2, 1::3].T[...] = (neighbour_counts(old) | old) == 3
    gladder.game_of_life(whole[::-2, 1::3].T)
    assert (whole == expected).all()


@pytest.mark.parametrize("board", [[], [[]], [[], []]])
def test_empty_boards_stay_as_they_are(board):
    before = copy.deepcopy(board)
    gladder.game_of_life(board)
    assert board == before == gladder.grid_game(board, 3, ["alive"] * 9)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ([[1, 1], [1]], "row 2 has 1 cells, but row 1 has 2"),
        ([[1, 1], [1, 2]], "row 2, column 2: a cell is 2; it must be 0 or 1"),
        ([[1, "1"]], "row 1, column 2: a cell is '1'"),
        ([[1, 2**70]], "row 1, column 2"),
        ([1, 0], "row 1 is 1"),
        ([[1, 1], (1, 0)], "cannot be changed"),
        (np.array([[1, 257]]), "a cell is 257"),
        (np.array([[1, 0.5]]), "a cell is 0.5"),
        (np.array([[1, np.nan]]), "a cell is nan"),
        (np.ones(3), "two dimensions"),
        (np.broadcast_to(1, (2, 2)), "cannot be changed"),
    ],
)
def test_a_bad_board_is_refused_and_left_alone(board, message):
    before = repr(board)
    with pytest.raises(ValueError, match=message):
        gladder.game_of_life(board)
    assert repr(board) == before


@pytest.mark.parametrize("seed", range(12))
def test_grid_game_agrees_with_counting(seed):
    random = np.random.default_rng(seed)
    grid, lives = random.integers(0, 2, (37, 70), np.int16), random.integers(0, 2, 9)
    rules = ["alive" if each else "dead" for each in lives]
    expected = grid
    for _ in range(5):
        expected = lives[neighbour_counts(expected)]
    result = gladder.grid_game(grid, 5, rules)
    assert result.dtype == np.int16
    assert result.tolist() == expected.tolist() == gladder.grid_game(grid.tolist(), 5, rules)


def test_grid_game_refuses_bad_steps_and_rules():
    with pytest.raises(gladder.InputError, match="k must be 0 or more"):
        gladder.grid_game(BOARD, -1, ["dead"] * 9)
    with pytest.raises(gladder.InputError, match="there are 8 rules; give 9"):
        gladder.grid_game(BOARD, 1, ["dead"] * 8)


def test_find_ladders_takes_any_iterable_exactly_as_given():
    assert gladder.find_ladders("a-", "B!", iter({"a!", "B!"})) == [["a-", "a!", "B!"]]
    assert gladder.find_ladders("a-", "b!", ["a!", "B!"]) == []
    with pytest.raises(gladder.InputError, match="one string"):
        gladder.find_ladders("a", "b", "abc")
    with pytest.raises(gladder.InputError, match="3 is not a string"):
        gladder.find_ladders("a", "b", ["b", 3])
