"""`ladder puzzle --number`, against networkx, and the commands that share its lists."""

import csv
import datetime
import itertools
import json
import random
import re

import networkx
import pytest

YEAR = ("ladder", "puzzle", "--number", 365, "--date", "2027-03-01")


def graph_of(words, resizes=False):
    def are_neighbours(a, b):
        if len(a) == len(b):
            return sum(x != y for x, y in zip(a, b, strict=True)) == 1
        short, long = sorted((a, b), key=len)
        return resizes and any(long[:at] + long[at + 1 :] == short for at in range(len(long)))

    graph = networkx.Graph(
        pair for pair in itertools.combinations(words, 2) if are_neighbours(*pair)
    )
    graph.add_nodes_from(words)
    return graph


@pytest.mark.parametrize("seed", range(6))
def test_a_series_is_every_fair_puzzle_once(gladder, seed):
    draw = random.Random(seed)
    resizes, unique, has_goal = seed == 5, seed in (1, 4), seed in (2, 4)
    sizes = [3, 4] if resizes else [4]
    words = sorted({"".join(draw.choices("αβγδ", k=draw.choice(sizes))) for _ in range(90)})
    frequencies = dict(zip(words, draw.sample(range(1, 1000), len(words)), strict=True))
    common = draw.sample(words, 3 * len(words) // 4)
    whole, part = graph_of(words, resizes), graph_of(common, resizes)
    goal = max(common, key=part.degree)
    options = ["--par", "2..5", "--seed", seed, "--solution", "--json"]
    options += ["--dict", gladder.write("all", json.dumps(frequencies))]
    options += ["--common", gladder.write("common", "\n".join(common))]
    options += ["--unique"] * unique + ["--goal", goal] * has_goal
    options += ["--moves", "change,insert,delete"] * resizes

    fair = {}
    for pair in itertools.combinations(common, 2):
        if 4 not in map(len, pair) or (has_goal and goal not in pair):
            continue
        if networkx.has_path(part, *pair):
            ladders = list(networkx.all_shortest_paths(whole, *pair))
            routes = [ladder for ladder in ladders if set(ladder) <= set(common)]
            if routes and 2 <= len(ladders[0]) - 1 <= 5 and (len(ladders) == 1 or not unique):
                fair[frozenset(pair)] = ladders, routes

    def series(number, *more, status=0):
        return gladder("ladder", "puzzle", "--number", number, *options, *more, status=status)

    puzzles = series(len(fair)).json_lines
    assert {frozenset((puzzle["from"], puzzle["to"])) for puzzle in puzzles} == set(fair)
    assert series(5).json_lines == puzzles[:5]
    too_many = series(len(fair) + 1, status=1)
    assert (too_many.out, f"has {len(fair)} such" in too_many.err) == ("", True)

    ranked = sorted((frequencies[word] for word in words if len(word) == 4), reverse=True)
    rare = {word for word in words if frequencies[word] < ranked[(len(ranked) - 1) // 10]}
    for puzzle in puzzles:
        ladders, routes = fair[frozenset((puzzle["from"], puzzle["to"]))]
        solution, par = puzzle["solution"], len(ladders[0]) - 1
        assert solution in routes or solution[::-1] in routes
        assert (solution[0], solution[-1]) == (puzzle["from"], goal if has_goal else puzzle["to"])
        assert (puzzle["par"], puzzle["count"]) == (par, str(len(ladders)))
        fewest = min(len(rare.intersection(route[1:-1])) for route in routes)
        assert (puzzle["routes"], puzzle["rare_words"]) == (len(routes), fewest)
        assert len(rare.intersection(solution[1:-1])) == fewest
        if not resizes:
            detours = par - sum(a != b for a, b in zip(solution[0], solution[-1], strict=True))
            narrowness = {1: 2, 2: 1, 3: 1}.get(len(routes), 0)
            assert puzzle["difficulty"] == par + 2 * detours + narrowness + fewest

    medium = sum(9 <= puzzle["difficulty"] <= 12 for puzzle in puzzles)
    assert f"has {medium} such" in series(10**6, "--difficulty", "medium", status=1).err


def test_a_year_as_text_json_and_csv(gladder):
    year = gladder(*YEAR, "--par", "4..6", "--json", "--solution", "-o", "a.csv").json_lines
    assert len({frozenset((puzzle["from"], puzzle["to"])) for puzzle in year}) == 365
    assert len({puzzle["from"] for puzzle in year}) == 365
    assert min(sum(puzzle["par"] == par for puzzle in year) for par in (4, 5, 6)) > 90
    first = datetime.date(2027, 3, 1)
    assert [p["date"] for p in year] == [str(first + datetime.timedelta(n)) for n in range(365)]

    gladder(*YEAR, "--par", "4..6", "-o", "a.json")
    assert json.loads((gladder.folder / "a.json").read_text()) == year
    with (gladder.folder / "a.csv").open() as file:
        assert list(csv.DictReader(file)) == [
            {name: str(value) for name, value in p.items()} | {"solution": " ".join(p["solution"])}
            for p in year
        ]


def test_a_longer_series_goes_on_with_rarer_words_but_no_repeat(gladder):
    options = ("ladder", "puzzle", "--goal", "warm", "--par", 2, "--seed", 1, "--number")
    available = int(re.search(r"has (\d+)", gladder(*options, 999, status=1).err)[1])
    everything = gladder(*options, available).lines
    assert len({line.split()[0] for line in everything}) == available
    for number in range(1, available, 9):
        assert gladder(*options, number).lines == everything[:number]


def test_the_block_list_spares_harmless_words_and_other_languages(gladder):
    assert "on par" in gladder("ladder", "check", "darken darker marker", "--family").out
    swedish = ("ladder", "puzzle", "--number", 1, "--par", 2, "--words", "slug,slut,stut")
    assert "slut" in gladder(*swedish, "--language", "sv", "--solution").out
    gladder(*swedish, status=1)


def test_a_series_has_no_abbreviations_or_offensive_words(gladder):
    for length, unwanted in ((3, {"rte", "tsp", "xii", "ass"}), (4, {"bldg", "dept", "milf"})):
        options = ("ladder", "puzzle", "--length", length, "--par", 1, "--rare-words", "--seed", 1)
        refusal = gladder(*options, "--number", 10**6, status=1).err
        everything = gladder(*options, "--number", re.search(r"has (\d+)", refusal)[1]).out
        assert not unwanted & set(everything.split())
        assert {"ate", "cold"} & set(everything.split())
    dna = ("--words", "acct,acca,aaca,gaca", "--par", 3)
    assert "acct" in gladder("ladder", "puzzle", "--number", 1, *dna).out


@pytest.mark.parametrize(
    ("options", "solution"),
    [
        ("--date 2027-12-06", "chew crew drew draw drag drug"),
        ("--seed 2 --rare-words", "leer lees legs logs cogs cobs"),
        ("--seed 232 --length 5 --par 6 --rare-words", "moron boron bogon logon logos loges lobes"),
        ("--seed 1 --rare-words", "mast last lost lose lore lyre"),
    ],
)
def test_a_single_puzzle_changes_only_to_drop_an_obscenity(gladder, options, solution):
    assert gladder("ladder", "puzzle", *options.split(), "--solution").lines[-1] == solution


def test_family_holds_for_every_command(gladder):
    listed = ("--words", "dame,damn,darn,dawn,dare", "--family")
    assert gladder("ladder", "solve", "dame", "darn", *listed).out == "dame dare darn\n"
    assert gladder("ladder", "solve", "dame", "dawn", "--longer", 3, *listed).lines == [
        "dame dare darn dawn"
    ]
    assert gladder("ladder", "solve", "dare", "damn", "--steps", 3, *listed).lines == [
        "dare darn dawn damn"
    ]
    assert gladder("ladder", "batch", "-", *listed, stdin="damn dare").out.split()[2:4] == [
        "2",
        "2",
    ]
    assert gladder("ladder", "neighbours", "dame", *listed).out == "dare\t1\n"
    assert gladder("ladder", "stats", *listed, "--keep-case", "--json").json["words"] == 4
    assert "left out" in gladder("ladder", "check", "dame damn darn", *listed, status=1).out
    assert "on par" in gladder("ladder", "check", "dame damn", *listed).out
    assert (
        "No: " in gladder("ladder", "play", "dame", "darn", *listed, stdin="damn\n", status=1).out
    )
    problem = 'beginWord = "dame", endWord = "darn", wordList = ["damn","darn"]'
    assert gladder("ladder", "solve", "--problem", problem, "--family", status=1).out == "[]\n"


def test_check_play_and_hint_use_both_lists(gladder):
    lists = ("--words", "hot,dot,dog,lot,log,cog", "--common", gladder.write("c", "HOT\nlot\nlog"))
    assert gladder("ladder", "check", "hit hot dot dog cog", *lists).lines == [
        "valid: 4 steps, on par (par 4)",
        "That is a shortest ladder, one of 2.",
        "Accepted, but not common: dot, dog.",
    ]
    longer = ("ladder", "check", "hit hot dot lot log cog", *lists)
    assert "shortest" not in gladder(*longer).out
    assert gladder(*longer, "--json").json["shortest"] is False
    assert gladder("ladder", "hint", "hot", "cog", *lists).out == "lot\n"
    game = gladder("ladder", "play", "hot", "log", *lists, stdin="?\nlot\nlog\n").out
    assert re.search("Try lot.*the shortest ladder", game, re.DOTALL)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--par 6..4", "'6..4'"),
        ("--par 4-6", "4..6"),
        ("--par 0..4", "par of 1 or more"),
        ("--difficulty fiendish", "easy, medium or hard"),
        ("--goal wram", "did you mean warm"),
        ("--number 2 --date 9999-12-31", "past the year 9999"),
        ("--hints -o a.csv", "-o FILE.html"),
        ("-o a.pdf", "csv, json or html"),
        ("--affixes en.aff", "its .dic"),
        ("--dict - --add -", "only one list"),
    ],
)
def test_wrong_options_are_refused(gladder, options, message):
    assert message in gladder.error("ladder", "puzzle", *options.split())
    assert list(gladder.folder.iterdir()) == []
