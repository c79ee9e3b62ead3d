"""Pickles that the first release wrote still open."""

import pickle
from pathlib import Path

import pytest

from gladder import life

STORED = Path(__file__).resolve().parents[1] / "cases" / "stored"


def test_a_pattern_of_version_1_opens():
    stored = pickle.loads((STORED / "pattern-1.pickle").read_bytes())
    fresh = life.Pattern("soup:12x9", rule="HighLife", edges="torus").advance(7)
    assert (stored, stored.generation, stored.rule) == (fresh, 7, fresh.rule)
    assert stored.advance(20) == fresh.advance(20)


def test_a_census_of_version_1_opens():
    assert pickle.loads((STORED / "census-1.pickle").read_bytes()) == life.census("abc", 3)


def test_a_graph_of_version_2_opens():
    with pytest.warns(UserWarning, match="only English"):
        graph = pickle.loads((STORED / "graph-2.pickle").read_bytes())
    assert list(graph) == ["Kâr", "KIR", "DAME"]
    assert graph.solve("bır", "kar")[0] == ["bır", "KIR", "Kâr"]
    assert graph.solve("dame", "damn")[0] == ["DAME", "damn"]


def test_a_graph_of_version_1_opens():
    graph = pickle.loads((STORED / "graph-1.pickle").read_bytes())
    assert list(graph) == ["at", "Cat", "bat", "cat", "cut", "pat", "pate"]
    assert graph.solve("Cât", "pâté").best() == ["Cat", "pat", "pate"]
    assert graph.solve("but", "cat").best() == ["but", "cut", "cat"]
