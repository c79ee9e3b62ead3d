"""`scripts/conformance` with a table of right figures and a folder of patterns."""

import subprocess
import sys
import zipfile

import pytest

from harness import ROOT, Gladder

HEAD = "path\trule\tgenerations\tpopulation\twidth\theight\n"
VANISH = "@RULE Vanish\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n100000\n"


def conformance(gladder: Gladder, table: str, *words: str) -> tuple[int, str]:
    (gladder.folder / "set/Rules").mkdir(parents=True, exist_ok=True)
    gladder.write("set/Rules/Vanish.rule", VANISH)
    gladder.write("set/dot.rle", "x = 1, y = 1, rule = Vanish\no!")
    with zipfile.ZipFile(gladder.folder / "set/a.zip", "w") as archive:
        archive.writestr("a b.rle", "#CXRLE Gen=7\nx = 3, y = 1\n3o!")
    gladder.write("right.tsv", table)
    script = [sys.executable, "-B", ROOT / "tests/cli/conformance.py"]
    done = subprocess.run(
        [*script, "--gladder", gladder.program, "right.tsv", "set", *words],
        cwd=gladder.folder,
        capture_output=True,
        text=True,
        check=False,
    )
    return done.returncode, done.stdout + done.stderr


def test_rows_that_agree(gladder: Gladder) -> None:
    table = HEAD + "dot.rle\tVanish\t1\t0\t0\t0\na.zip/a b.rle\tB3/S23\t1\t3\t1\t3\n"
    assert conformance(gladder, table) == (0, "2 of 2 files agree with right.tsv.\n")
    assert conformance(gladder, table, "zip") == (0, "1 of 1 files agree with right.tsv.\n")
    assert conformance(gladder, "population\tpath\tgenerations\r\n1\tdot.rle\t0\r\n")[0] == 0


def test_rows_that_differ_are_named(gladder: Gladder) -> None:
    rows = "dot.rle\t\t0\t2\t1\t1\na.zip\t\t2\t3\t1\t1\nlost.rle\t\t1\t1\t1\t1\n"
    status, printed = conformance(gladder, HEAD + rows)
    assert status == 1
    assert "dot.rle: population is 1, not 2\na.zip: width is 3, not 1\nlost.rle: " in printed
    assert "0 of 3 files agree" in printed


@pytest.mark.parametrize(
    ("table", "cause"),
    [(HEAD, "lists no"), ("path\tgenerations\ndot.rle\t1\n", "tsv:2: the row has no 'population'")],
)
def test_a_table_that_checks_nothing_is_refused(gladder: Gladder, table: str, cause: str) -> None:
    status, printed = conformance(gladder, table)
    assert status == 2
    assert cause in printed
