import datetime
import itertools
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest

import gladder
from gladder.ladder import Graph, solve_problem

CASES = Path(__file__).resolve().parents[1] / "cases" / "ladder"
WORDS = ["hot", "dot", "dog", "lot", "log", "cog"]
BOTH = [["hit", "hot", "dot", "dog", "cog"], ["hit", "hot", "lot", "log", "cog"]]


def test_words_come_from_a_file_or_any_iterable(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("\n".join(WORDS).upper())
    with path.open() as lines:
        for source in path, str(path), lines, set(WORDS), iter(WORDS):
            assert list(Graph(source).solve("Hit", "cog")) == BOTH


def test_frequencies_decide_the_best_ladder_and_the_hint():
    graph = Graph({word: 9 if word.startswith("l") else 1 for word in WORDS})
    assert graph.solve("hit", "cog").best() == BOTH[1]
    assert (graph.hint("hot", "cog"), graph.hint("cog", "cog")) == ("lot", None)


def test_moves_and_constraints():
    assert Graph(["at", "cat"], moves=["change", "insert"]).solve("it", "cat").steps == 2
    assert list(Graph(WORDS).solve("hit", "cog", avoid={"dot"})) == BOTH[1:]
    assert list(Graph(WORDS).solve("hit", "cog", via=["dog"])) == BOTH[:1]


def test_a_huge_answer_is_a_lazy_sequence():
    ladders = Graph(CASES / "exponential.txt").solve("aaaaaa", "zzzzzz")
    assert ladders.count == 2**75
    assert list(itertools.islice(ladders, 3)) == ladders[:3]
    assert ladders.index(ladders[2**70]) == 2**70
    assert ladders[-1] == ladders[2**75 - 1]
    assert ladders.sample(4, seed=1) == ladders.sample(4, seed=1) != ladders.sample(4)
    assert all(ladder in ladders for ladder in ladders.sample(4))
    with pytest.raises(IndexError):
        ladders[2**75]


def test_no_ladder_is_explained():
    ladders = Graph(WORDS).solve("hit", "cot")
    assert (bool(ladders), ladders.steps, len(ladders), list(ladders)) == (False, None, 0, [])
    assert "cot" in ladders.explanation
    assert ladders._repr_svg_() is None


def test_threads_agree_with_networkx():
    graph = Graph(length=3)
    peer, words = graph.to_networkx(), graph.components()[0]
    pairs = list(zip(words[::19], words[::-23], strict=False))
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda pair: list(graph.solve(*pair)), pairs)
    assert list(answers) == [sorted(networkx.all_shortest_paths(peer, *pair)) for pair in pairs]
    found = graph.statistics()
    assert (found.words, found.edges) == (len(graph), peer.number_of_edges())
    assert found.components == networkx.number_connected_components(peer)
    assert found.diameter == graph.solve(*found.diameter_pairs[0]).steps


def test_ladders_as_a_graph_and_a_picture():
    ladders = Graph(WORDS).solve("hit", "cog")
    assert sorted(networkx.all_simple_paths(ladders.to_networkx(), "hit", "cog")) == BOTH
    assert ladders.required_words() == ["hot"]
    assert "lot" in "".join(ElementTree.fromstring(ladders._repr_svg_()).itertext())


def test_the_puzzle_of_a_day_is_the_command_s():
    graph = Graph()
    puzzle = graph.puzzle(seed=datetime.date(2025, 3, 14))
    printed = subprocess.check_output(["gladder", "ladder", "puzzle", "--date", "2025-03-14"])
    assert puzzle[0].encode() in printed
    assert puzzle[-1].encode() in printed
    assert graph.check(puzzle)
    assert graph.check(puzzle).par == 5
    assert graph.check(puzzle[::2]).wrong_step == 1


def test_errors():
    with pytest.raises(gladder.FileError, match=r"such\.txt"):
        Graph("/no/such.txt")
    with pytest.raises(gladder.InputError, match="'swap' is not a move"):
        Graph(moves="swap")
    with pytest.raises(gladder.InputError, match="one string"):
        Graph().solve("cold", "warm", avoid="cord")
    with pytest.raises(gladder.InputError, match="not valid Unicode"):
        Graph().solve("\ud800", "warm")


def test_a_posed_problem_is_solved_as_given(tmp_path):
    text = 'Input: beginWord = "Hit", endWord = "do-", wordList = ["Hot","dot","do-","hot"]'
    (tmp_path / "pasted").write_text(text, encoding="utf-16")
    for problem in (text, tmp_path / "pasted"):
        found = solve_problem(problem)
        assert (list(found), found.length) == ([["Hit", "Hot", "dot", "do-"]], 4)
    with pytest.raises(ValueError, match="a whole problem"):
        Graph([text])


def test_a_batch_gives_each_pair_its_own_answer():
    graph = Graph(length=3)
    pairs = list(itertools.product(list(graph)[::25], repeat=2))
    found = graph.solve_all(iter(pairs), avoid=["cat"], threads=2)
    expected = [graph.solve(*pair, avoid=["cat"]) for pair in pairs]
    assert len(pairs) > 512
    assert list(map(repr, found)) == list(map(repr, expected))
    assert [each[:2] for each in found] == [each[:2] for each in expected]
    assert graph.solve_all([]) == []


def test_longer_ladders_are_the_simple_paths():
    graph = Graph([*WORDS, "hit", "hog", "lit", "dig"])
    paths = networkx.all_simple_paths(graph.to_networkx(), "hit", "cog", cutoff=3 + 2)
    expected = sorted(paths, key=lambda words: (len(words), words))
    assert graph.longer("hit", "cog", 2) == expected
    assert graph.longer("hit", "cog", 2, limit=3) == expected[:3]
    assert graph.count_longer("hit", "cog", 2) == len(expected)
    without = [words for words in expected if "lot" not in words]
    assert graph.longer("hit", "cog", 2, avoid=["lot"]) == without
    assert (graph.longer("hit", "cat"), graph.count_longer("hit", "cat")) == ([], 0)


def test_too_many_longer_ladders_are_refused(monkeypatch):
    monkeypatch.setattr("gladder.ladder._graph.MOST_LISTED", 2)
    assert Graph(WORDS).longer("hit", "cog", 0) == BOTH
    with pytest.raises(gladder.LimitError, match="give a limit"):
        Graph(WORDS).longer("hit", "cog", 1)


def test_a_pickled_graph_needs_no_file_and_keeps_its_options(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("pâté\nPat\npat\nate\n")
    stored = pickle.dumps(Graph(path, moves=["delete"], fold_accents=True, drop_names=True))
    path.unlink()
    graph = pickle.loads(stored)
    assert graph.neighbours("PÂTÉ") == ["ate", "pat"]
    assert list(pickle.loads(pickle.dumps(Graph([])))) == []


def test_a_pickled_graph_keeps_its_frequencies():
    english = Graph(length=4)
    copy = pickle.loads(pickle.dumps(english))
    assert list(copy) == list(english)
    assert copy.solve("cold", "warm").best() == english.solve("cold", "warm").best()
    assert copy.puzzle(seed=1) == english.puzzle(seed=1)
    with pytest.raises(gladder.InputError, match="newer"):
        copy.__setstate__({"version": 3})
