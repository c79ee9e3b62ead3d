"""A wrong argument is an InputError, whatever is wrong with it, and its message is safe to show."""

import io
import zipfile

import pytest

import gladder
from gladder import ladder, life

GLIDER = life.Pattern("glider")
GRAPH = ladder.Graph(["cat", "cot"])
WRONG_CALLS = [
    lambda: gladder.find_ladders("a", "b", 5),
    lambda: gladder.grid_game([[0]], 1, None),
    lambda: ladder.Graph(5),
    lambda: ladder.Graph({"cat": None}),
    lambda: ladder.Graph("a\0b"),
    lambda: GRAPH.solve("cat", "cot", avoid=None),
    lambda: GRAPH.solve_all(["cat", "cot"]),
    lambda: GRAPH.solve_all([("cat", "cot", "cut")]),
    lambda: GRAPH.longer("cat", "cot", -1),
    lambda: GRAPH.longer("cat", "cot", limit=0),
    lambda: GRAPH.count_longer("cat", None),
    lambda: GRAPH.check(5),
    lambda: GRAPH.prepare(progress=5),
    lambda: life.load(5),
    lambda: life.Census.load(None),
    lambda: life.Pattern("glider", edges=["torus"]),
    lambda: life.Pattern("glider", rules_dir=1.5),
    lambda: life.Pattern.from_cells(5),
    lambda: life.Pattern.from_cells([5]),
    lambda: life.Pattern.from_cells([(0.5, 1)]),
    lambda: GLIDER.advance(progress="bar"),
    lambda: GLIDER.analyse(seconds=None),
    lambda: GLIDER.analyse(period=0),
    lambda: GLIDER.envelope(-1),
    lambda: GLIDER.to_png(envelope=True),
    lambda: GLIDER.to_png(periods=True),
    lambda: GLIDER.shifted(0.5, 0),
    lambda: GLIDER.rotated("left"),
    lambda: GLIDER.cropped((0, 0, 1)),
    lambda: GLIDER.to_numpy(5),
    lambda: GLIDER.save(None),
    lambda: GLIDER[1],
    lambda: GLIDER.find(5),
    lambda: GLIDER.find(life.Pattern()),
    lambda: GLIDER.find(GLIDER, margin=-1),
    lambda: GLIDER.replace(GLIDER, None),
    lambda: GLIDER.components(0),
    lambda: life.soup(8, 8, 30),
    lambda: life.soup(8, 8, float("nan")),
    lambda: life.soup(8.5, 8),
    lambda: life.animate("glider"),
    lambda: life.animate(GLIDER, 0),
    lambda: life.animate(GLIDER, delay=1),
    lambda: life.animate(GLIDER, 1).save("glider.png"),
    lambda: life.Animation(GLIDER),
    lambda: life.Animation(5),
    lambda: life.Animation([]),
    lambda: life.Animation([[0, 1], [1, 0]]),
]


@pytest.mark.parametrize("call", WRONG_CALLS)
def test_a_wrong_type_is_an_input_error(call):
    with pytest.raises(gladder.InputError):
        call()


def test_a_message_has_no_control_codes():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("a\x9b\u202e.rle", "x = 1, y = 1, rule = Nonesuch\no!")
    with pytest.raises(gladder.InputError, match=r"a\?\?\.rle"):
        life.loads(content.getvalue())
