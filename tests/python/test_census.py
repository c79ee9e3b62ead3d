import functools
import json
import operator
import os
import pickle
import signal
import subprocess

import pytest

import gladder
from gladder import life


def test_the_first_soup_of_abc():
    named = {life.common_name(code): n for code, n in life.census("abc", 1).objects.items()}
    assert named == {"beehive": 4, "block": 2, "blinker": 2, "boat": 1}
    assert life.census_soup("abc", 0).advance(10_000).population == 4 * 6 + 2 * 4 + 2 * 3 + 5


def test_counts_are_those_of_the_command():
    command = ["gladder", "life", "census", "--seed", "x", "--soups", "50", "--json"]
    printed = json.loads(subprocess.check_output([*command, "--rule", "HighLife"]))
    assert life.census("x", 50, rule="HighLife").objects == printed["objects"]


def test_parts_add_up_unless_they_overlap():
    whole, start = life.census("abc", 60), life.census("abc", 25, threads=1)
    assert start + life.census("abc", 35, first=25) == whole != start
    with pytest.raises(gladder.InputError):
        _ = start + whole
    assert (start.soups, start.ranges, start.budget) == (25, [range(25)], 2**17)


def test_a_census_is_stored_and_shown(tmp_path):
    taken = life.census("abc", 20, symmetry="D8_1")
    taken.save(tmp_path / "a.json")
    assert pickle.loads(pickle.dumps(taken)) == life.Census.load(tmp_path / "a.json") == taken
    commonest = next(iter(taken.objects))
    assert all(commonest in report for report in (str(taken), taken.to_csv(), taken.to_html()))


def test_a_rule_that_explodes_gets_a_warning():
    with pytest.warns(UserWarning, match="B2/S explodes"):
        assert life.census("abc", 2, rule="B2/S").objects == {"zz_EXPLOSIVE": 2}


def test_objects_make_up_their_pattern():
    ash = life.Pattern("r-pentomino").advance(1103)
    found = ash.objects()
    assert (len(found), found.counts["xs4_33"], next(iter(found.counts))) == (25, 8, "xs4_33")
    assert functools.reduce(operator.or_, (part.pattern for part in found)) == ash
    assert all((part.left, part.top) == part.pattern.bounds[:2] for part in found)
    assert found[-2:] == [found[23], found[24]]
    assert all("xq4_153" in report for report in (str(found), found.to_csv(), found.to_html()))
    with pytest.raises(gladder.InputError, match="longest_period"):
        ash.objects(longest_period=0)


def test_ctrl_c_leaves_the_counts_so_far():
    def press_ctrl_c(done):
        if done > 0:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as stop:
        life.census("abc", 10**9, threads=1, progress=press_ctrl_c)
    so_far = stop.value.census
    assert so_far.soups > 0
    assert so_far == life.census("abc", so_far.soups)


def test_soups_over_the_budget_get_a_warning():
    with pytest.warns(UserWarning, match="did not settle within the budget"):
        assert life.census("abc", 8, budget=10).over_budget == list(range(8))
