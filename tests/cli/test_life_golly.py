"""Random rules of every family, on every grid and engine, against bgolly."""

import base64
import random
import shutil
from collections.abc import Callable
from string import ascii_uppercase

import pytest

from golly import GOLLY, algorithm_for, result_format, run_bgolly, same_cells
from harness import Gladder

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs the package golly")

PLAIN_GRIDS = [":P21,18", ":T20,17"]
GRIDS = ["", *PLAIN_GRIDS, ":T20+3,17", ":T19,18-5", ":T0,17", ":P18,0", ":K20*,17", ":K19,18*"]
GRIDS += [":K20*+1,17", ":K17,18*+1", ":C19,18", ":S17"]
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"]
SYMMETRIES = {
    "vonNeumann": (4, "none permute rotate4 rotate4reflect reflect_horizontal"),
    "Moore": (8, "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
    "hexagonal": (6, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": (2, "none permute reflect"),
}


def counts(rng: random.Random, low: int, high: int = 8) -> str:
    return "".join(map(str, sorted(rng.sample(range(low, high + 1), (high - low + 1) // 2))))


def hensel(rng: random.Random, low: int) -> str:
    text = ""
    for count in counts(rng, low):
        letters = LETTERS[min(int(count), 8 - int(count))]
        chosen = "".join(rng.sample(letters, len(letters) // 2))
        text += count + (rng.choice(["", "-"]) + chosen if chosen else "")
    return text


def map_rule(rng: random.Random, size: int) -> str:
    table = bytearray(rng.randbytes(size))
    table[0] &= 0x7F
    return "MAP" + base64.b64encode(table).decode().rstrip("=")


def range_rule(rng: random.Random) -> str:
    r, shape = rng.randint(2, 5), rng.choice("MNC")
    cells = {"M": 4 * r * r + 4 * r, "N": 2 * r * r + 2 * r, "C": 3 * r * r + 2 * r}[shape]
    spans = [f"{rng.randint(2, cells // 3)}..{rng.randint(cells // 3, cells // 2)}" for _ in "SB"]
    return f"R{r},C{rng.choice([0, 3])},M{rng.randint(0, 1)},S{spans[0]},B{spans[1]},N{shape}"


FAMILIES: dict[str, Callable[[random.Random], str]] = {
    "life-like": lambda rng: f"B{counts(rng, 1)}/S{counts(rng, 0)}",
    "b0": lambda rng: f"B0{counts(rng, 1)}/S{counts(rng, 0)}",
    "von-neumann": lambda rng: f"B{counts(rng, 1, 4)}/S{counts(rng, 0, 4)}V",
    "hexagonal": lambda rng: f"B{counts(rng, 1, 6)}/S{counts(rng, 0, 6)}H",
    "isotropic": lambda rng: f"B{hensel(rng, 1)}/S{hensel(rng, 0)}",
    "map": lambda rng: map_rule(rng, rng.choice([4, 16, 64])),
    "wolfram": lambda rng: f"W{2 * rng.randint(1, 127)}",
    "generations": lambda rng: f"{hensel(rng, 0)}/{hensel(rng, 1)}/{rng.choice([3, 5, 40])}",
    "generations-map": lambda rng: map_rule(rng, rng.choice([4, 16, 64])) + "/3",
    "range": range_rule,
    "history": lambda _: "LifeHistory",
    "wireworld": lambda _: "WireWorld",
}


def soup(rng: random.Random, rule: str, symbols: str) -> str:
    rows = ("".join(rng.choices(symbols, k=17)) for _ in range(17))
    return f"x = 17, y = 17, rule = {rule}\n" + "$\n".join(rows) + "!\n"


def assert_agrees(gladder: Gladder, text: str, generations: int, engines: list[str]) -> None:
    pattern = gladder.write("pattern.rle", text)
    rule = text.partition("\n")[0].rpartition(" ")[2]
    algorithm = algorithm_for(rule)
    ours = gladder.folder / f"ours.{result_format(algorithm)}"
    theirs = ours.with_stem("theirs")
    own_rule = (gladder.folder / f"{rule}.rule").exists()
    run_bgolly(
        pattern, algorithm, generations, theirs, gladder.folder if own_rule else GOLLY / "Rules"
    )
    for engine in engines:
        gladder("life", "run", pattern, "-g", generations, "--engine", engine, "-o", ours)
        assert same_cells(ours, theirs), f"{engine} engine, {generations} generations of\n{text}"


def engines_for(family: str, grid: str) -> list[str]:
    if grid:
        return ["reference", "auto"] + ([] if ",0" in grid or ":T0" in grid else ["dense"])
    fast = {"range": ["sparse"], "history": ["hash"], "wireworld": ["hash"]}
    return ["reference", "auto", *fast.get(family, ["sparse", "hash"])]


@pytest.mark.parametrize("family", FAMILIES)
def test_random_rules_on_every_grid(gladder: Gladder, family: str) -> None:
    rng = random.Random(family)
    symbols = {"history": "....AAABCDEF", "wireworld": ".ABCCC"}.get(family, ".A")
    for grid in ["", *PLAIN_GRIDS] * 3 if family == "range" else GRIDS:
        text = soup(rng, FAMILIES[family](rng) + grid, symbols)
        assert_agrees(gladder, text, rng.randint(5, 20), engines_for(family, grid))


@pytest.mark.parametrize("neighbourhood", SYMMETRIES)
def test_random_tables_in_every_symmetry(gladder: Gladder, neighbourhood: str) -> None:
    rng = random.Random(neighbourhood)
    size, symmetries = SYMMETRIES[neighbourhood]
    for symmetry in symmetries.split():
        lines = ["@RULE Random", "@TABLE", "n_states:4", f"neighborhood:{neighbourhood}"]
        lines += [f"symmetries:{symmetry}", "var p={3,1}", "var q={2,p}"]
        lines += [f"var any{i}={{0,1,2,3}}" for i in range(size)]
        for _ in range(12):
            fields = [f"any{i}" for i in range(size)]
            first, second = rng.sample(range(size), 2)
            fields[first], fields[second] = rng.choice("123pq"), rng.choice("0123pq")
            centre = rng.choice("0123q")
            result = rng.choice([*"0123", *(field for field in fields if field in ("p", "q"))])
            lines.append(",".join([centre, *fields, result]))
        gladder.write("Random.rule", "\n".join(lines) + "\n")
        assert_agrees(gladder, soup(rng, "Random", "..ABC"), 6, ["reference", "auto"])


@pytest.mark.parametrize(("rule", "states"), [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)])
def test_von_neumann_rules_on_a_soup_of_all_states(
    gladder: Gladder, rule: str, states: int
) -> None:
    # Large, because some cases need a certain state in each of the five cells.
    rng = random.Random(rule)
    symbols = [".", *ascii_uppercase[:24], *(f"p{letter}" for letter in "ABCDEFG")][:states]
    rows = "$\n".join("".join(rng.choices(symbols, k=200)) for _ in range(200))
    assert_agrees(gladder, f"x = 200, y = 200, rule = {rule}\n{rows}!\n", 2, ["auto"])


def test_golly_reads_a_board_that_is_not_centred(gladder: Gladder) -> None:
    gladder("life", "run", "soup:23x14", "--edges", "torus", "-g", 0, "-o", "board.rle")
    gladder("life", "run", "soup:23x14", "--edges", "torus", "-g", 30, "-o", "ours.mc")
    run_bgolly(gladder.folder / "board.rle", "HashLife", 30, gladder.folder / "theirs.mc")
    assert same_cells(gladder.folder / "ours.mc", gladder.folder / "theirs.mc")


def test_the_comparison_notices_a_moved_pattern(gladder: Gladder) -> None:
    for generations in (4, 8):
        gladder("life", "run", "glider", "-g", generations, "-o", f"{generations}.mc")
    assert not same_cells(gladder.folder / "4.mc", gladder.folder / "8.mc")


def test_a_zip_of_the_collection_brings_its_rule(gladder: Gladder) -> None:
    archive = GOLLY / "Patterns" / "Other-Rules" / "dragon-curve-generator.zip"
    assert gladder("life", "run", archive, "--json").json["rule"] == "DragonCurve"
