"""Choosing a pattern in a file, and rules by name and by path."""

import pytest

import gladder
from gladder import life
from gladder.life import Pattern

TWO = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n#N Block\nx = 2, y = 2, rule = B36/S23\n2o$2o!\n"


def test_one_of_several_patterns_is_chosen_by_its_path(tmp_path):
    file = tmp_path / "two.rle"
    file.write_text(TWO)
    for block in life.load(file / "2"), life.load(f"{file}/block"), Pattern(f"{file}/Block"):
        assert (block, block.rule) == (Pattern("block"), "B36/S23")
    with pytest.warns(UserWarning, match="two.rle/2  Block"):
        assert life.load(file) == Pattern("glider")
    with pytest.warns(UserWarning, match="only the first"):
        assert life.loads(TWO) == Pattern("glider")
    with pytest.raises(gladder.InputError, match="no pattern is called '3'"):
        life.load(file / "3")


def test_a_picture_keeps_its_leading_blanks():
    assert Pattern(" *\n  *\n***") == life.loads(" *\n  *\n***") == Pattern("glider")


def test_rules_by_name():
    assert Pattern("o!", rule="Conway++").rule == life.well_known_rules()["Conway++"] == "B3/S234c"
    assert "HighLife" in life.well_known_rules("B36/S23")
    assert life.well_known_rules("qwxzzy") == {}
    with pytest.raises(gladder.InputError, match="did you mean 'LeapLife'"):
        Pattern("o!", rule="LeapLfie")


def test_a_table_by_its_path(tmp_path):
    table = tmp_path / "Spread.table"
    table.write_text("n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n")
    assert Pattern("o!", rule=table).advance(1).population == 5
