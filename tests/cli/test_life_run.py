"""The contract of `gladder life run`, `grid-game` and `rules`."""

import csv
import gzip
import os
import signal
import subprocess
import time
import zipfile
from typing import Any

import pytest

from harness import CASES, Gladder

BOARD = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]"
SIDES = ("left", "top", "right", "bottom")
COUNTER = "@RULE Counter\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n"
JUDGE_RULES = "9\n" + "dead\n" + "alive\n" + "dead\n" * 7


def figures(gladder: Gladder, *arguments: object) -> Any:
    result = gladder("life", "run", *arguments, "--json").json
    return {key: result[key] for key in ("rule", "generation", "population", "bounds")}


def box(*sides: object) -> dict[str, str]:
    return dict(zip(SIDES, map(str, sides), strict=True))


def saved_cases() -> list[dict[str, str]]:
    lines = (CASES / "life" / "expected.tsv").read_text().splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


@pytest.mark.parametrize("case", saved_cases(), ids=lambda case: case["file"])
def test_files_as_people_save_them(gladder: Gladder, case: dict[str, str]) -> None:
    path = CASES / "life" / case["file"]
    if case["population"] == "refuse":
        assert f"{case['file']}:1: this is a web page" in gladder.error("life", "run", path)
        return
    rule = [] if case["rule"] == "-" else ["--rule", case["rule"]]
    result = figures(gladder, path, "-g", case["generations"], *rule)
    assert result["population"] == case["population"]
    assert result["bounds"] == box(*(case[side] for side in SIDES))


def test_a_matrix_comes_back_in_its_own_form(gladder: Gladder) -> None:
    result = gladder("life", "run", BOARD)
    assert (result.out, result.err) == ("[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n", "")
    for separator in ("", " ", ",", ";", "\t"):
        before = "".join(separator.join(row) + "\n" for row in ("000", "111", "000"))
        assert gladder("life", "run", "-", stdin=before).lines == [separator.join("010")] * 3
    assert gladder("life", "run", "[]").out == "[]\n"


def test_a_matrix_on_the_plane_is_its_bounding_box(gladder: Gladder) -> None:
    result = gladder("life", "run", "[[1,1,1]]", "--edges", "plane")
    assert result.out == "[[1],[1],[1]]\n"
    assert "1,-1" in result.err


def test_json_has_the_fields_of_the_contract(gladder: Gladder) -> None:
    result = gladder("life", "run", "glider", "-g", "2^100", "--json").json
    assert list(result)[:4] == ["rule", "generation", "population", "bounds"]
    assert list(result)[4:] == ["engine", "simd", "threads", "seconds"]
    assert result["generation"] == str(2**100)
    assert result["bounds"] == box(2**98, 2**98, 2**98 + 2, 2**98 + 2)
    assert figures(gladder, "diehard", "-g", 130)["bounds"] is None


@pytest.mark.parametrize("pattern", ["glider", "GLIDER", "bo$2bo$3o!", "xq4_153", BOARD])
def test_every_kind_of_argument(gladder: Gladder, pattern: str) -> None:
    assert figures(gladder, pattern, "-g", 0)["population"] == "5"


def test_every_prints_the_start_the_multiples_and_the_end(gladder: Gladder) -> None:
    results = gladder("life", "run", "acorn", "-g", 10, "--every", 4, "--json").json_lines
    assert [result["generation"] for result in results] == ["0", "4", "8", "10"]
    assert gladder("life", "run", "blinker", "-g", 2, "--every", 1).out.count("!") == 3


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz", "a.lif", "a.mcl", "a.zip", "A.RLE"])
@pytest.mark.parametrize("grid", [[], ["--edges", "torus"], ["--rule", "HighLife:K40*,30"]])
def test_100_then_100_equals_200(gladder: Gladder, name: str, grid: list[str]) -> None:
    assert gladder("life", "run", "soup:30x21:5", *grid, "-g", 100, "-o", name).err == ""
    assert figures(gladder, name, "-g", 100) == figures(gladder, "soup:30x21:5", *grid, "-g", 200)


def test_a_format_says_what_it_loses(gladder: Gladder) -> None:
    message = gladder("life", "run", "glider", "-g", 4, "--rule", "HighLife", "-o", "a.cells").err
    assert all(part in message for part in ("1,1", "generation 4", "B36/S23"))
    assert "states" in gladder.error("life", "run", "glider", "--rule", "/2/3", "-o", "b.cells")
    assert "-o FILE.mc" in gladder.error("life", "run", "gosper-gun", "-g", "1e30")
    assert not (gladder.folder / "b.cells").exists()


def test_b0_is_literal_on_a_board_and_relative_elsewhere(gladder: Gladder) -> None:
    assert gladder("life", "run", "[[0,0],[0,0]]", "--rule", "B0/S").out == "[[1,1],[1,1]]\n"
    assert figures(gladder, "[[0,0],[0,0]]", "--rule", "B0/S:P2,2")["population"] == "0"
    assert "B0" in gladder.error("life", "run", BOARD, "--rule", "B0/S", "-o", "a.rle")
    assert "B0" in gladder.error("life", "run", "glider", "--rule", "B0/S", "-o", "a.json")


def test_rule_files_are_found_in_order(gladder: Gladder) -> None:
    pattern = "x = 1, y = 1, rule = Counter\nA!\n"
    for folder in ("own", "option", "variable"):
        (gladder.folder / folder).mkdir()
    gladder.write("own/a.rle", pattern)
    message = gladder.error("life", "run", "own/a.rle", "--rules-dir", "option")
    assert all(part in message for part in ("a.rle:1:", "Counter.rule", "own, option", "golly"))
    for folder, state in (("variable", "2"), ("option", "0"), ("own", "1")):
        gladder.write(f"{folder}/Counter.rule", COUNTER.replace("100002", f"10000{state}"))
        options = ["--rules-dir", "option", "--format", "matrix"]
        result = gladder("life", "run", "own/a.rle", *options, env={"GLADDER_RULES": "variable"})
        assert result.lines == [state]


def test_a_rule_from_a_zip_travels_with_the_pattern(gladder: Gladder) -> None:
    with zipfile.ZipFile(gladder.folder / "a.zip", "w") as archive:
        archive.writestr("Counter.rule", COUNTER)
        archive.writestr("demo/one.rle", "x = 1, y = 1, rule = Counter\nA!")
        archive.writestr("demo/two.rle.gz", gzip.compress(b"3o!"))
    assert "a.zip/demo/one.rle" in gladder.error("life", "run", "a.zip")
    gladder("life", "run", "a.zip/demo/one.rle", "-g", 0, "-o", "b.rle")
    assert "B!" in gladder("life", "run", "b.rle").lines
    assert figures(gladder, "a.zip/demo/two.rle.gz")["population"] == "3"


def test_verify_checks_against_the_reference_engine(gladder: Gladder) -> None:
    assert "verified" in gladder("life", "run", "soup:70x40", "-g", 50, "--verify").err


def test_ctrl_c_saves_the_generation_reached(gladder: Gladder) -> None:
    command = [str(gladder.program), "life", "run", "acorn", "--engine", "reference", "--json"]
    command += ["-g", "1e12", "--every", "1e11", "-o", "stop.rle"]
    with subprocess.Popen(
        command, cwd=gladder.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout is not None
        process.stdout.readline()  # The run has begun.
        process.send_signal(signal.SIGINT)
        message = process.communicate(timeout=60)[1]
    saved = figures(gladder, "stop.rle", "-g", 0)
    assert f"stopped at generation {saved['generation']}," in message
    assert saved == figures(gladder, "acorn", "-g", saved["generation"])


def test_ctrl_c_gives_up_a_slow_conversion(gladder: Gladder) -> None:
    command = [gladder.program, "life", "run", "soup:2000x2000", "-g", "0", "-o", "pipe.rle"]
    os.mkfifo(gladder.folder / "pipe.rle")
    with (
        subprocess.Popen(command, cwd=gladder.folder, stderr=subprocess.DEVNULL) as process,
        (gladder.folder / "pipe.rle").open("rb") as pipe,
    ):
        pipe.read(1)  # The writing has begun, and now waits for this reader.
        process.send_signal(signal.SIGINT)
        time.sleep(0.6)
        assert b"!" not in pipe.read()
    assert process.returncode == -signal.SIGINT


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["[[0,1],[1]]"], "argument:1: row 2 has 1 cells, but row 1 has 2"),
        (["[[0,1],\n[2,0]]"], "argument:2: a cell is 2"),
        (["missing.rle"], "missing.rle: cannot read"),
        (["glidr"], "built-in patterns: block"),
        (["soup:10"], "soup:WxH"),
        (["glider", "-g", "-1"], "--generations"),
        (["glider", "--every", "0"], "--every"),
        (["glider", "--rule", "B9/S23"], "'9' is not a count"),
        (["glider", "--rule", "Nonesuch"], "unknown rule 'Nonesuch'"),
        (["glider", "--rule", "B3/S23:T2,2"], "give a larger grid"),
        (["glider", "--edges", "klein"], "plane, dead or torus"),
        (["glider", "--engine", "fast"], "reference, dense"),
        (["glider", "--memory", "lots"], "500M"),
        (["glider", "--format", "doc"], "choose from rle"),
        (["glider", "-o", "a.doc"], "extension"),
        (["acorn", "--engine", "reference", "-g", "1e15", "-o", "no/a.rle"], "no/a.rle"),
    ],
)
def test_bad_input_names_place_and_cause(
    gladder: Gladder, arguments: list[str], message: str
) -> None:
    assert message in gladder.error("life", "run", *arguments)


def test_grid_game_writes_to_stdout_or_the_output_path(gladder: Gladder) -> None:
    text = "2\n4\n0 1 0 0\n0 0 0 0\n2\n" + JUDGE_RULES
    expected = "0 0 0 0\n0 0 0 0\n"
    assert gladder("life", "grid-game", stdin=text.encode("utf-16")).out == expected
    one_step = text.replace("\n2\n", "\n1\n").replace("\n", " \r\n")
    assert gladder("life", "grid-game", stdin=one_step, env={"OUTPUT_PATH": "out"}).out == ""
    assert (gladder.folder / "out").read_text() == "1 0 1 0\n1 1 1 0\n"
    assert gladder("life", "grid-game", stdin="0\n0\n5\n" + JUDGE_RULES).out == ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2\n2\n0 1\n0\n1\n" + JUDGE_RULES, "stdin:4: row 2 has 1 cells"),
        ("1\n2\n0 2\n1\n" + JUDGE_RULES, "stdin:3: row 1, column 2 is '2'"),
        ("1\n1\n0\n-1\n" + JUDGE_RULES, "stdin:4: k"),
        ("1\n1\n0\n1\n8\n" + "dead\n" * 8, "stdin:5: there must be 9 rules"),
        ("1\n1\n0\n1\n" + JUDGE_RULES.replace("alive", "live"), "stdin:7: a rule is"),
        ("", "ends before the row count"),
    ],
)
def test_grid_game_refuses_bad_input(gladder: Gladder, text: str, message: str) -> None:
    assert message in gladder.error("life", "grid-game", stdin=text)


def test_rules_lists_the_names(gladder: Gladder) -> None:
    listed = {rule["name"]: rule["rule"] for rule in gladder("life", "rules", "--json").json_lines}
    assert listed["Star Wars"] == figures(gladder, "glider", "--rule", "STAR WARS")["rule"]
    assert "Day & Night" in gladder("life", "rules").out


@pytest.mark.parametrize("ending", ["\n", "\r\n\r\n"])
def test_the_drawn_rectangle_of_a_cells_file_is_its_board(gladder, ending):
    gladder.write("a.cells", "!Name: blinker\n.....\n.....\n.OOO.\n.....\n....." + ending)
    result = gladder("life", "run", "a.cells", "--edges", "dead")
    assert result.lines[1:] == [".....", "..O..", "..O..", "..O..", "....."]
