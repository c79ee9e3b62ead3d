"""`life.step` and `life.trajectory`, against NumPy's own arithmetic."""

import numpy as np
import pytest

import gladder
from gladder import life


def plain_step(cells, birth=(3,), survival=(2, 3), edges="dead"):
    height, width = cells.shape[-2:]
    sides = [(0, 0)] * (cells.ndim - 2) + [(1, 1)] * 2
    padded = np.pad(cells.astype(int), sides, "wrap" if edges == "torus" else "constant")
    ring = sum(padded[..., y : y + height, x : x + width] for y, x in np.ndindex(3, 3)) - cells
    return np.where(cells, np.isin(ring, survival), np.isin(ring, birth)).astype(cells.dtype)


def soups(*shape, states=2):
    return np.random.default_rng(1).integers(0, states, shape, np.uint8)


@pytest.mark.parametrize("edges", ["dead", "torus"])
@pytest.mark.parametrize("shape", [(1, 1), (5, 70), (600, 6, 7), (2, 3, 33, 17), (300, 200)])
@pytest.mark.parametrize(("birth", "survival"), [("3", "23"), ("36", "125"), ("017", "48")])
def test_every_generation_is_right(shape, edges, birth, survival):
    frames = [soups(*shape)]
    for _ in range(3):
        frames.append(plain_step(frames[-1], [*map(int, birth)], [*map(int, survival)], edges))
    options = {"rule": f"B{birth}/S{survival}", "edges": edges}
    assert np.array_equal(life.trajectory(frames[0], 3, **options), frames)
    assert np.array_equal(life.step(frames[0], 3, **options), frames[3])


@pytest.mark.parametrize("dtype", [bool, "u1", "i1", ">i2", "i8", "f2", "f4", "f8"])
def test_any_dtype_and_strides_are_taken_and_left_alone(dtype):
    whole = soups(4, 12, 9).astype(dtype)
    whole.flags.writeable = False
    for boards in whole, whole[::-1, ::2].transpose(0, 2, 1):
        result = life.step(boards)
        assert result.dtype == boards.dtype
        assert np.array_equal(result, plain_step(boards))


@pytest.mark.parametrize("rule", ["Brian's Brain", "Bugs", "WireWorld", "B3/S23:K12*,10"])
def test_other_rules_and_grids_run_as_a_pattern_does(rule):
    boards = soups(3, 10, 12)
    expected = [life.Pattern.from_numpy(each, rule=rule).advance(4).to_numpy() for each in boards]
    result = life.step(boards.astype(bool), 4, rule=rule)
    assert np.array_equal(result, expected)
    assert result.dtype == (np.uint8 if rule in ("Brian's Brain", "WireWorld") else bool)


def test_no_generations_give_a_copy_and_no_boards_give_none():
    boards = soups(2, 3, 3)
    same = life.step(boards, 0)
    assert np.array_equal(same, boards)
    assert not np.shares_memory(same, boards)
    assert life.step(soups(0, 4, 4)).shape == (0, 4, 4)
    assert life.trajectory(soups(2, 0, 4), 5).shape == (6, 2, 0, 4)


@pytest.mark.parametrize(
    ("dtype", "cell"), [("u1", 2), ("i1", -1), ("i8", 256), ("f4", 0.5), ("f8", np.nan)]
)
def test_a_wrong_state_is_named(dtype, cell):
    boards = soups(2, 3, 4, 5).astype(dtype)
    boards[1, 2, 0, 3] = cell
    before = boards.tobytes()
    with pytest.raises(gladder.InputError, match=rf"boards\[1, 2, 0, 3\]: a cell is {cell};"):
        life.step(boards)
    assert boards.tobytes() == before


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([0, 1], {}, r"shape \(2,\)"),
        ([[0, 1], [0]], {}, "equal lengths"),
        ([["0"]], {}, "dtype"),
        ([[1j]], {}, "dtype"),
        (None, {}, "dtype"),
        ([[0]], {"edges": "plane"}, "dead, torus"),
        ([[0]], {"generations": -1}, "0 or more"),
        ([[0]], {"rule": "B3/S23:T8,8"}, "1 wide and 1 high"),
    ],
)
def test_wrong_arguments_are_explained(boards, options, message):
    with pytest.raises(gladder.InputError, match=message):
        life.step(boards, **options)


def test_the_results_count_against_the_budget():
    boards = soups(10, 32, 32)
    assert len(life.trajectory(boards, 100, memory=2**22)) == 101
    with pytest.raises(gladder.LimitError):
        life.trajectory(boards.astype(float), 100, memory=2**22)
    with pytest.raises(gladder.LimitError):
        life.trajectory(boards, 2**40)
    with pytest.raises(gladder.LimitError):
        life.step(np.broadcast_to(0, (10**12, 32, 32)))


def test_soups_have_their_density():
    thin, dense = life.soup(300, 300, 0.1, seed=4), life.soup(300, 300, 0.7, seed=4)
    assert [thin.population, dense.population] == pytest.approx([9000, 63_000], abs=500)
    assert thin & dense == thin
    assert life.soup(9, 7) == life.Pattern("soup:9x7")
    assert life.soup(9, 7, 0, edges="torus").to_numpy().tolist() == [[0] * 9] * 7
    assert life.soup(9, 7, 1).population == 63


def test_a_pattern_is_not_taken_for_a_board():
    with pytest.raises(gladder.InputError, match="advance"):
        life.step(life.Pattern("blinker"))
    with pytest.raises(gladder.InputError, match="under B2/S"):
        life.step(life.soup(8, 8, rule="B2/S", edges="torus"))
