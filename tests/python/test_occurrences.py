"""`find`, `replace` and `components`. The C++ tests compare them with plain searches."""

import pickle

import pytest

import gladder
from gladder import life

GLIDER = life.Pattern("bo$2bo$3o!")
BLOCK = life.Pattern("2o$2o!")


def placed(found):
    return {each for occurrences in found for each in occurrences}


def test_each_option_widens_or_narrows_the_search():
    turned, later = GLIDER.rotated().shifted(2**80, 0), GLIDER.advance().shifted(0, 40)
    scene = GLIDER | turned | later | BLOCK.shifted(4, 0)
    assert placed(scene.find(GLIDER, any_orientation=False)) == {GLIDER}
    assert placed(scene.find("glider")) == {GLIDER, turned}
    assert placed(scene.find(GLIDER, any_phase=True)) == {GLIDER, turned, later}
    assert placed(scene.find(GLIDER, margin=2)) == {turned}
    assert scene.find("pulsar") == []


def test_replacing_keeps_the_rule_the_grid_and_the_generation():
    board = life.Pattern("2o$2o4$5bo!", rule="HighLife:T30,30").advance(3)
    result = board.replace(BLOCK, "o!")
    assert (result.population, result.rule, result.generation) == (1, board.rule, 3)


def test_components_make_up_the_pattern():
    ash = life.soup(40, 40).advance(300)
    found = ash.components(2)
    assert sorted(cell for part in placed(found) for cell in part) == sorted(ash)
    assert sum(each.count for each in found) == len(placed(found))
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_stream_of_gliders_is_counted_at_once():
    stream = life.Pattern("gosper-gun").advance(30 * 2**70)
    assert sum(each.count for each in stream.find(GLIDER, any_phase=True, margin=1)) == 2**70
    assert sum(each.count for each in stream.components() if each.shape.population == 5) == 2**70


def test_the_budget_holds():
    with pytest.raises(gladder.LimitError):
        life.soup(1000, 1000, 0.3).components(memory=2**20)


def test_a_text_is_read_under_the_rule_of_the_pattern():
    brain = life.Pattern("BA!", rule="/2/3")
    assert placed(brain.find("BA!")) == {brain}
