"""`gladder ladder`, against known figures and networkx."""

import csv
import gzip
import itertools
import json
import os
import random
import re
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest

from harness import CASES, Gladder

LISTS = CASES / "ladder"
CLASSIC = ("hit", "cog", "--words", "hot,dot,dog,lot,log,cog")


def table(name: str) -> list[dict[str, str]]:
    with (LISTS / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def dictionary(name: str) -> list[object]:
    if name == "words.dat":
        if "GRAPHBASE_WORDS" not in os.environ:
            pytest.skip("set GRAPHBASE_WORDS to the Stanford GraphBase's words.dat")
        return ["--dict", os.environ["GRAPHBASE_WORDS"]]
    return [] if name == "built-in" else ["--dict", Path("/usr/share/dict") / name]


@pytest.mark.parametrize("case", table("expected.tsv") + table("dictionaries.tsv"))
def test_known_answers(gladder: Gladder, case: dict[str, str]) -> None:
    words = ["--dict", LISTS / case["file"]] if "file" in case else dictionary(case["dictionary"])
    steps = None if case["steps"] == "-" else int(case["steps"])
    ends = case["from"], case["to"]
    answer = gladder("ladder", "solve", *ends, *words, "--json", status=int(steps is None)).json
    assert (answer["steps"], answer["count"]) == (steps, case["count"])
    assert len(answer["ladders"]) == min(1000, int(case["count"]))


def test_knuths_graph(gladder: Gladder) -> None:
    stats = gladder("ladder", "stats", *dictionary("words.dat"), "--json").json
    assert list(stats.values())[:6] == [5757, 14135, 853, 671, 4493, 29]


def test_the_contract_for_json_and_text(gladder: Gladder) -> None:
    assert gladder("ladder", "solve", *CLASSIC, "--json").out == (
        '{"from":"hit","to":"cog","steps":4,"count":"2","length":5,"ladders":'
        '[["hit","hot","dot","dog","cog"],["hit","hot","lot","log","cog"]]}\n'
    )
    assert gladder("ladder", "solve", *CLASSIC, "--count").out == "2\n"
    assert gladder("ladder", "solve", *CLASSIC, "--required").out == "hot\n"
    assert len(gladder("ladder", "solve", *CLASSIC, "--longer", 1).lines) == 6
    for choice in (["--nth", 2], ["--avoid", "dog"], ["--via", "log", "--limit", 1]):
        assert gladder("ladder", "solve", *CLASSIC, *choice).out == "hit hot lot log cog\n"


def test_longer_counts_at_once_or_refuses(gladder: Gladder) -> None:
    solve = ("ladder", "solve", "aaaaaa", "zzzzzz", "--dict", LISTS / "exponential.txt")
    assert gladder(*solve, "--longer", 0, "--count").out == gladder(*solve, "--count").out
    assert "--limit N" in gladder.error(*solve, "--longer", 1, "--limit", 1, "--json")
    assert len(gladder(*solve, "--longer", 1, "--limit", 1).lines) == 1
    assert gladder("ladder", "solve", *CLASSIC, "--longer", 1, "--count").out == "6\n"


@pytest.mark.parametrize("header", ["from to", "source target", "Source,Destination"])
def test_batch_skips_a_header(gladder: Gladder, header: str) -> None:
    assert len(gladder("ladder", "batch", "-", stdin=f"{header}\ncold warm\n").lines) == 1


def test_reasons_and_skipped_entries_go_to_stderr(gladder: Gladder) -> None:
    packed = gzip.compress("warm\r\nWARM\r\nit's\r\n".encode("utf-16"))
    result = gladder("ladder", "solve", "cold", "wram", "--dict", "-", stdin=packed, status=1)
    assert result.out == ""
    assert "skipped 2" in result.err
    assert "did you mean warm?" in result.err
    assert "stdin:2:" in gladder.error("ladder", "batch", "-", stdin="cold warm\ncold\n")


@pytest.mark.parametrize("seed", range(4))
def test_batch_and_stats_against_networkx(gladder: Gladder, seed: int) -> None:
    draw = random.Random(seed)
    words = sorted({"".join(draw.choices("aéßя", k=5)) for _ in range(150 + 150 * seed)})
    graph = networkx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(
        (a, b) for a in words for b in words if sum(x != y for x, y in zip(a, b, strict=True)) == 1
    )
    listed = ("--dict", gladder.write("words", "\n".join(words)), "--threads", seed + 1, "--json")

    pairs = [draw.sample(words, 2) for _ in range(300)]
    text = "\n".join(map(" ".join, pairs))
    answers = gladder("ladder", "batch", "-", *listed, stdin=text).json_lines
    for pair, answer in zip(pairs, answers, strict=True):
        paths = networkx.all_shortest_paths(graph, *pair) if networkx.has_path(graph, *pair) else []
        assert answer["ladders"] == sorted(paths)

    stats = gladder("ladder", "stats", *listed, "--edges", "edges", "--components", "parts").json
    lengths = dict(networkx.all_pairs_shortest_path_length(graph))
    diameter = max(max(row.values()) for row in lengths.values())
    farthest = [[a, b] for a in words for b in words if a < b and lengths[a].get(b) == diameter]
    assert (stats["diameter"], stats["diameter_pairs"]) == (diameter, farthest)
    assert stats["degrees"] == networkx.degree_histogram(graph)
    assert stats["components"] == networkx.number_connected_components(graph)
    assert networkx.utils.edges_equal(
        networkx.read_edgelist(gladder.folder / "edges").edges, graph.edges
    )
    part = dict(line.split() for line in (gladder.folder / "parts").read_text().splitlines())
    assert all((part[a] == part[b]) == (b in lengths[a]) for a, b in pairs)


def test_graphs_keep_words_as_text(gladder: Gladder) -> None:
    for name in ("graph.svg", "graph.dot", "graph.json"):
        gladder("ladder", "solve", "h<t", *CLASSIC[1:], "-o", name)
    picture = ElementTree.parse(gladder.folder / "graph.svg")
    labels = ["".join(text.itertext()) for text in picture.findall(".//{*}g/{*}text")]
    assert labels == ["h<t", "hot", "dot", "lot", "dog", "log", "cog"]
    assert [mark.text for mark in picture.findall(".//{*}tspan")] == list("odlggc")
    dot = (gladder.folder / "graph.dot").read_text()
    assert dot.count("->") == 7
    assert "h<t" not in dot
    edges = json.loads((gladder.folder / "graph.json").read_text())["edges"]
    assert edges[0] == {"step": 1, "from": "h<t", "to": "hot", "position": 1, "letters": "o"}


def test_a_puzzle_can_be_checked_and_played(gladder: Gladder) -> None:
    options = ("--date", "2025-03-14", "--length", 5, "--par", 4, "--unique")
    solution = gladder("ladder", "puzzle", *options, "--solution", "--json").json["solution"]
    assert "on par" in gladder("ladder", "check", *solution).out
    assert "step 2" in gladder("ladder", "check", *solution[:2], solution[-1], status=1).out
    assert gladder("ladder", "hint", solution[0], solution[-1]).lines == [solution[1]]

    moves = ["zzzzz", "?", solution[1], "<", *solution[1:]]
    game = gladder("ladder", "play", *options, stdin="\n".join(moves)).out
    assert re.search(f"No: .*Try {solution[1]}.*4 steps, on par, with 1 hint", game, re.DOTALL)
    assert " ".join(solution) in gladder("ladder", "play", *options, stdin="!\n", status=1).out


@pytest.mark.parametrize(
    "job",
    [
        "solve aaaaaa zzzzzz --dict MANY",
        "solve aaaaaa zzzzzz --dict MANY --longer 1",
        "batch pairs --dict MANY --limit 1e18",
        "puzzle --dict dna --length 9 --par 5 --unique",
        "stats --dict dna",
    ],
)
def test_ctrl_c_stops_every_job_even_if_nobody_reads(gladder: Gladder, job: str) -> None:
    gladder.write("pairs", "aaaaaa zzzzzz\n")
    gladder.write("dna", "\n".join(map("".join, itertools.product("acgt", repeat=9))))
    arguments = [LISTS / "exponential.txt" if word == "MANY" else word for word in job.split()]
    command = [gladder.program, "ladder", *arguments]
    with subprocess.Popen(command, cwd=gladder.folder, stdout=subprocess.PIPE) as process:
        try:
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=5) == -signal.SIGINT
        finally:
            process.kill()


def test_neighbours_and_steps_against_networkx(gladder: Gladder) -> None:
    words = ["".join(letters) for letters in itertools.product("abc", repeat=3)][:20]
    pairs = itertools.combinations(words, 2)
    graph = networkx.Graph((a, b) for a, b in pairs if sum(map(str.__ne__, a, b)) == 1)
    listed = ("--words", ",".join(words), "--json")
    for within in (1, 2, 9):
        near = networkx.single_source_shortest_path_length(graph, "cab", within)
        del near["cab"]
        answer = gladder("ladder", "neighbours", "CAB", "--within", within, *listed).json
        assert answer == {"word": "cab", "neighbours": near}
    paths = sorted(networkx.all_simple_paths(graph, "cab", "bcc", 5))
    for steps in (2, 3, 5, 99):
        exact = [path for path in paths if len(path) == steps + 1]
        solve = ("ladder", "solve", "cab", "bcc", "--steps", steps, *listed)
        answer = gladder(*solve, status=int(not exact)).json
        assert (answer["ladders"], answer["count"]) == (exact, str(len(exact)))
        assert answer["steps"] == (steps if exact else None)


def test_notes_name_the_option_that_settles_them(gladder: Gladder) -> None:
    stats = ("ladder", "stats", "--dict")
    note = gladder(*stats, LISTS / "latin1.txt").err
    assert re.search("latin1.txt: .*WINDOWS-1252.*--encoding", note)
    assert "--affixes" in gladder(*stats, CASES / "words" / "polish.dic").err
    assert "--column" in gladder.error(*stats, "-", stdin="cat,chat\ndog,chien\nox,bœuf\n")
    assert "--add" in gladder(*stats, "missing", "--dict", LISTS / "crlf.txt").err
    assert "no words" in gladder(*stats, "-", status=1).err
    pairs = "дом тон".encode("koi8-r")
    batch = ("ladder", "batch", "-", "--words", "том,тон")
    assert "--encoding" in gladder(*batch, stdin=pairs).err
    assert "дом том тон" in gladder(*batch, "--encoding", "koi8-r", stdin=pairs).out
