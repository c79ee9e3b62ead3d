"""Rules given by a name or by a path, and `gladder life rules`."""

import pytest

from harness import Gladder
from viewer import serving

# It turns a lone cell into the state that is filled in.
TABLE = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n10000{}\n"
# Every cell keeps its state.
TREE = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"


def next_cell(gladder: Gladder, *arguments: str, env: dict[str, str] | None = None) -> str:
    return gladder("life", "run", *arguments, "--format", "matrix", env=env).out.strip()


def test_the_list_is_short_unless_asked(gladder: Gladder) -> None:
    short = gladder("life", "rules").out
    assert "HighLife" in short
    assert "LeapLife" not in short
    assert "gladder life rules WORD" in short
    everything = gladder("life", "rules", "--json").json_lines
    assert {"name": "LeapLife", "rule": "B2n3/S23-q", "description": ""} in everything
    assert len(gladder("life", "rules", "--all").lines) == len(everything)


@pytest.mark.parametrize("word", ["leapl", "b2n3/s23-q", "LeapLfie"])
def test_the_list_can_be_searched(gladder: Gladder, word: str) -> None:
    assert gladder("life", "rules", word).lines[0].split() == ["LeapLife", "B2n3/S23-q"]


def test_a_search_may_find_nothing(gladder: Gladder) -> None:
    result = gladder("life", "rules", "qwxzzy", status=1)
    assert result.out == ""
    assert "no rule has a name like that" in result.err


def test_an_unknown_name_gets_the_nearest_and_a_remedy(gladder: Gladder) -> None:
    message = gladder.error("life", "run", "glider", "--rule", "LeapLfie")
    assert "did you mean 'LeapLife'?" in message
    assert "--rules-dir" in message
    with serving(gladder.program) as api:
        life = api.open("o!")
        message = api("POST", f"{life}/rule", {"rule": "LeapLfie"}, status=400)["error"]
        assert api("POST", f"{life}/rule", {"rule": "Conway++"})["rule"] == "B3/S234c"
        assert {"name": "Conway++", "rule": "B3/S234c"} in api("GET", "/api/life/catalogue")[
            "rules"
        ]
    assert "did you mean 'LeapLife'?" in message
    assert message.endswith("$GLADDER_RULES and restart the viewer")


def test_a_file_installed_in_golly_beats_only_a_community_name(gladder: Gladder) -> None:
    (gladder.folder / ".golly/Rules").mkdir(parents=True)
    for name in ("LeapLife", "HighLife"):
        gladder.write(f".golly/Rules/{name}.rule", f"@RULE {name}\n@TABLE\n{TABLE.format(2)}")
    home = {"HOME": str(gladder.folder)}
    assert next_cell(gladder, "o!", "-r", "LeapLife", env=home) == "2"
    assert next_cell(gladder, "o!", "-r", "HighLife", env=home) == "0"


@pytest.mark.parametrize("path", ["./X.table", "X.table", "own/Life.table"])
def test_a_path_loads_that_very_table(gladder: Gladder, path: str) -> None:
    (gladder.folder / "own").mkdir()
    gladder.write(path, TABLE.format(2))
    gladder.write(path.replace(".table", ".rule"), "@RULE X\n@TABLE\n" + TABLE.format(0))
    assert next_cell(gladder, "o!", "--rule", path) == "2"
    # The saved pattern carries the table, or the rule file beside it would take over.
    gladder("life", "run", "o!", "--rule", path, "-g", 0, "-o", "saved.rle")
    assert next_cell(gladder, "saved.rle") == "2"


@pytest.mark.parametrize("name", ["B3S23L", "B2oS2m34H", "r2b7t9s6t11", "B36S23Super", "W31"])
def test_a_rule_file_wins_over_a_spelling_that_once_named_it(gladder: Gladder, name: str) -> None:
    gladder.write(f"{name}.rule", f"@RULE {name}\n@TABLE\n" + TABLE.format(2))
    gladder.write("cell.rle", f"x = 1, y = 1, rule = {name}\no!")
    assert next_cell(gladder, "cell.rle") == "2"


def test_a_path_takes_a_grid(gladder: Gladder) -> None:
    gladder.write("X.table", TABLE.format(2))
    assert "rule = X:T4,5\nB!" in gladder("life", "run", "o!", "--rule", "./X.table:T4,5").out


def test_a_path_loads_a_tree(gladder: Gladder) -> None:
    gladder.write("Still.tree", TREE)
    assert next_cell(gladder, "o!", "--rule", "./Still.tree") == "1"


def test_a_wrong_path_is_named(gladder: Gladder) -> None:
    assert "./X.table: there is no such" in gladder.error("life", "run", "o!", "-r", "./X.table")
    gladder.write("X.table", TABLE.format(7))
    assert "X.table:4: " in gladder.error("life", "run", "o!", "-r", "./X.table")
