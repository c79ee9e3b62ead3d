import pickle
import struct
import subprocess

import numpy as np
import pytest

import gladder
from gladder import life
from gladder.life import Pattern

GLIDER = Pattern("glider")
SPREADING_RULE = """@RULE Spread
@TABLE
n_states:2
neighborhood:vonNeumann
symmetries:rotate4
0,1,0,0,0,1
"""


@pytest.mark.parametrize(
    "number", [2**63 - 1, 2**63, -(2**63) - 1, 3**500, -(10**5000)], ids=range(5)
)
def test_integers_of_any_size_come_back_exactly(number):
    assert Pattern("o!").shifted(number, -number).bounds == (number, -number, number, -number)


def test_a_glider_travels_for_a_googol_of_generations():
    later = GLIDER.advance(4 * 10**100)
    assert later.generation == 4 * 10**100
    assert later == GLIDER.shifted(10**100, 10**100)
    assert GLIDER.generation == 0


@pytest.mark.parametrize("engine", ["auto", "dense", "sparse", "hash"])
def test_engines_agree(engine):
    soup = Pattern("soup:40x30:7", edges="torus", rule="HighLife")
    assert soup.advance(np.int32(20), engine=engine) == soup.advance(20, engine="reference")


def test_transforms_and_operators_match_sets():
    a, b = Pattern("soup:20x9:1"), Pattern("soup:9x20:2").shifted(-3, 2)
    in_a, in_b = set(a), set(b.cells())
    assert len(in_a) == a.population
    assert [set(a | b), set(a & b)] == [in_a | in_b, in_a & in_b]
    assert [set(a - b), set(a ^ b)] == [in_a - in_b, in_a ^ in_b]
    assert a.rotated() == Pattern.from_cells((-y, x) for x, y, _ in a) == a.rotated(-3)
    assert a.transposed() == Pattern.from_cells((y, x) for x, y, _ in a)
    assert a.flipped_left_right().flipped_top_bottom() == a.rotated(2)
    assert set(a.cropped((2, 3, 5, 4))) == {c for c in a if 2 <= c[0] <= 5 and 3 <= c[1] <= 4}
    assert len({a, a.rotated(4), b}) == 2
    assert all(cell in a and cell[:2] in a and cell not in b - a for cell in in_a)
    assert not a - a


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, ">i4", np.float16])
def test_arrays_of_any_layout_come_back(dtype):
    array = np.random.default_rng(2).integers(0, 3, (99, 150)).astype(dtype)[::-1, ::2].T
    pattern = Pattern.from_numpy(array, rule="/2/3")
    assert np.array_equal(pattern, array)
    assert pattern[5, 70] == array[70, 5]
    assert pattern.to_numpy((-1, 0, 1, 0)).tolist() == [[0, *array[0, :2]]]


def test_a_board_turns_with_its_cells():
    array = np.array([[0, 1, 0], [0, 1, 1]])
    board = Pattern.from_numpy(array, edges="torus")
    assert np.array_equal(board.rotated(), np.rot90(array, -1))
    assert np.array_equal(board.flipped_left_right(), np.fliplr(array))
    assert board.transposed().advance() == board.advance().transposed()


def test_an_array_is_a_board_unless_told_otherwise():
    row = [[1, 1, 1]]
    assert Pattern.from_numpy(row).advance().to_numpy().tolist() == [[0, 1, 0]]
    assert Pattern.from_numpy(row, edges="plane").advance().bounds == (1, -1, 1, 1)
    assert Pattern.from_numpy(row, rule="B3/S23:T5,1").to_numpy().tolist() == [[0, 1, 1, 1, 0]]
    assert Pattern().to_numpy().shape == (0, 0)


@pytest.mark.parametrize(
    "pattern",
    [
        Pattern(),
        Pattern("gosper-gun").advance(2**70).shifted(-(2**90), 7),
        Pattern("soup:9x7", rule="B013/S2", edges="torus").advance(3),
        Pattern("soup:9x7", rule="B013/S2").advance(3),
        Pattern("soup:9x7", rule="/2/3:K20*,12").advance(3),
        Pattern("soup:9x7", rule="R2,C0,S5-9,B6-8,NM:T20,12"),
    ],
    ids=repr,
)
def test_pickling_keeps_cells_time_rule_and_grid(pattern):
    copy = pickle.loads(pickle.dumps(pattern))
    assert (copy, copy.generation, copy.rule) == (pattern, pattern.generation, pattern.rule)
    assert copy.advance(5) == pattern.advance(5)


def test_a_pickle_outlives_its_rule_file(tmp_path):
    (tmp_path / "Spread.rule").write_text(SPREADING_RULE)
    stored = pickle.dumps(Pattern("o!").with_rule(tmp_path / "Spread.rule"))
    (tmp_path / "Spread.rule").unlink()
    assert pickle.loads(stored).advance().population == 5


def test_files_and_text_come_back(tmp_path):
    pattern = GLIDER.with_rule("HighLife").advance(9)
    pattern.save(tmp_path / "a.mc.gz")
    for copy in life.load(tmp_path / "a.mc.gz"), life.loads(pattern.dumps()):
        assert (copy, copy.generation, copy.rule) == (pattern, 9, "B36/S23")
    with pytest.warns(UserWarning, match="B36/S23"):
        pattern.save(tmp_path / "a.cells")


@pytest.mark.parametrize("pattern", [Pattern(), GLIDER, Pattern("gosper-gun").advance(2**100)])
def test_a_picture_fits_a_notebook_and_shows_the_cells(pattern):
    picture = pattern._repr_png_()
    assert picture.startswith(b"\x89PNG")
    assert max(struct.unpack(">II", picture[16:24])) <= 513
    assert picture != (pattern | GLIDER.rotated().shifted(-(2**90), 2**99))._repr_png_()


def test_analysis():
    found = GLIDER.analyse()
    assert (found.kind, found.period, found.apgcode) == ("spaceship", 4, "xq4_153")
    assert Pattern("r-pentomino").analyse().final_population == 116
    assert (found.mod, found.min_population, found.rotor) == (2, 5, None)
    assert Pattern("gosper-gun").analyse().output == {"xq4_153": 1}
    assert (GLIDER.analyse(period=12).period, GLIDER.analyse(period=6).kind) == (4, "unknown")


def test_envelope_and_cell_periods():
    pulsar = Pattern("pulsar")
    periods = pulsar.cell_periods()
    assert (
        periods[1] | periods[3]
        == pulsar.envelope()
        == pulsar | pulsar.advance() | pulsar.advance(2)
    )
    overlaid = [pulsar.to_png(envelope=pulsar.envelope()), pulsar.to_png(periods=periods)]
    assert len({pulsar.to_png(), *overlaid}) == 3


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: life.load("/no/such.rle"), OSError, "such.rle"),
        (lambda: GLIDER.save("/no/such.rle"), OSError, "such.rle"),
        (lambda: GLIDER.advance(-1), ValueError, "generations must be 0 or more"),
        (lambda: GLIDER.advance(1e6), ValueError, "not an integer"),
        (lambda: GLIDER.advance(engine="warp"), ValueError, "auto, reference, dense"),
        (lambda: GLIDER.dumps("png"), ValueError, "not text"),
        (lambda: GLIDER.to_numpy((0, 0, 10**9, 10**9)), MemoryError, "does not fit in memory"),
        (lambda: GLIDER.shifted(1 << 2**27, 0), MemoryError, "at most"),
        (lambda: life.loads(b"\xff\xfd nonsense"), ValueError, "pattern"),
        (lambda: Pattern.from_cells([(0, 0, 2)]), ValueError, "at most 1"),
    ],
)
def test_errors_are_of_the_standard_kinds(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert isinstance(raised.value, gladder.Error)


def test_messages_are_those_of_the_command():
    command = ["gladder", "life", "run", "glider", "--rule", "B9/S2"]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    with pytest.raises(gladder.InputError) as raised:
        Pattern("glider", rule="B9/S2")
    assert printed == f"gladder: {raised.value}\n"


@pytest.mark.parametrize(
    "rule",
    ["B1/S|B2/S1", "B1/S2L", "M15,8,4,3,2,5,9,7,1,6,10,11,12,13,14,0", "W73:T9,4", "W30:T9,1"],
)
def test_a_pickle_keeps_the_phase_of_its_rule(rule):
    middle = life.Pattern("2obo!", rule=rule).shifted(1, 0).advance(1)
    copy = pickle.loads(pickle.dumps(middle))
    assert list(copy.advance(3).cells()) == list(middle.advance(3).cells())
