"""The list options and series, which must agree with the command."""

import datetime
import json
import pickle
import subprocess
from pathlib import Path

import pytest

import gladder
from gladder.ladder import Graph

CASES = Path(__file__).resolve().parents[1] / "cases" / "words"


def test_files_are_read_by_encoding_column_and_affixes():
    assert "дом" in Graph(CASES / "russian-koi8.txt", encoding="koi8-r")
    with pytest.warns(UserWarning, match="WINDOWS-1252.*encoding="):
        Graph(CASES / "russian-koi8.txt")
    assert "reed" in Graph(CASES / "sample-sheet.csv", column="sample_name")
    assert "s1" in Graph(CASES / "sample-sheet.csv", column=1)
    assert "ręki" in Graph(CASES / "polish.dic", affixes=CASES / "polish.aff")
    with pytest.warns(UserWarning, match="2 of 3"):
        Graph(["it's", "x-ray", "cat"])


def test_lists_are_added_and_excluded():
    graph = Graph(add=[CASES / "more.txt", "warl"], exclude=[CASES / "less.txt", "WORD", "corm"])
    assert list(graph.solve("cold", "warm")) == [["cold", "wold", "wald", "ward", "warm"]]
    assert "cord" not in Graph(exclude=str(CASES / "less.txt"))
    assert Graph(family=True).solve("black", "white").count == 13


def test_a_pickle_keeps_the_language_and_the_spelling():
    graph = Graph(
        ["KIR", "KİR", "का", "dame", "damn"], language="tr", graphemes=True, as_listed=True
    )
    assert list(pickle.loads(pickle.dumps(graph))) == list(graph)
    assert list(graph)[0] == "का"
    family = pickle.loads(pickle.dumps(Graph(["dame", "damn"], family=True)))
    assert (list(family), family.solve("dame", "damn").steps) == (["dame"], 1)


def test_exact_steps_and_near_words():
    graph = Graph()
    assert (
        graph.count_with_steps("cold", "warm", 6) == len(graph.with_steps("cold", "warm", 6)) == 662
    )
    assert graph.with_steps("cold", "warm", 3) == []
    assert graph.within("gnat") == {"gnaw": 1, "goat": 1}


def test_a_series_is_the_commands(tmp_path):
    series = Graph().series(
        30, par=range(4, 7), goal="warm", difficulty="medium", date=datetime.date(2027, 1, 1)
    )
    options = ["--number", "30", "--par", "4..6", "--goal", "warm", "--difficulty", "medium"]
    for name in ("a.csv", "a.json", "a.html"):
        series.save(tmp_path / name)
        command = ["gladder", "ladder", "puzzle", *options, "--date", "2027-01-01"]
        subprocess.run([*command, "-o", tmp_path / f"b{name}"], check=True)
        assert (tmp_path / name).read_bytes() == (tmp_path / f"b{name}").read_bytes()
    last = json.loads((tmp_path / "a.json").read_text())[-1]
    assert (series[-1].start, series[-1].solution) == (last["from"], last["solution"])
    assert (series[-1].date, series[-1].level) == (datetime.date(2027, 1, 30), "medium")
    assert (series.seed, len(series[1:4])) == (20270101, 3)


def test_the_common_list_serves_series_checks_and_hints():
    graph, common = Graph(["hot", "dot", "dog", "lot", "log", "cog"]), ["HOT", "lot", "log", "cog"]
    (puzzle,) = graph.series(1, length=3, par=3, common=common)
    assert sorted(puzzle.solution) == ["cog", "hot", "log", "lot"]
    with pytest.raises(gladder.InputError, match="has 1 such puzzles, not 2"):
        graph.series(2, length=3, par=3, common=Graph(common))
    verdict = graph.check(["hot", "dot", "dog", "cog"], common=common)
    assert (verdict.shortest, verdict.count, verdict.uncommon) == (True, 2, ["dot", "dog"])
    assert graph.hint("hot", "cog", common=common) == "lot"


@pytest.mark.parametrize(
    "options", [{"par": (6, 4)}, {"par": 0}, {"difficulty": "x"}, {"date": "2027"}, {"goal": 4}]
)
def test_wrong_options_of_a_series(options):
    with pytest.raises(gladder.InputError):
        Graph().series(1, **options)
