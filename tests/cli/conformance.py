"""Runs Golly's collection with no flags, and compares the cells with bgolly's.

Given a TABLE and a FOLDER, compares with the table's figures instead. Its columns are split by
tabs and named in the first line:

  path            of a pattern in FOLDER; it may lead into a zip
  generations     how many to run, from the file's own
  population      after those
  width, height   of the bounding box then; optional

Other columns are passed over. Rule files are looked for in FOLDER/Rules too.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from golly import GOLLY, algorithm_for, result_format, run_bgolly, same_cells

EXTENSIONS = (".rle", ".rle.gz", ".mc", ".mc.gz", ".mcl", ".lif")
AGREES = "agrees"


def judge(program: Path, generations: list[int], pattern: Path) -> str:
    """AGREES, or what went wrong."""

    def gladder(*options: str) -> subprocess.CompletedProcess[str]:
        command = [str(program), "life", "run", str(pattern), *options]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    opened = gladder("-g", "0", "--json")
    if opened.returncode != 0:
        return opened.stderr
    start = json.loads(opened.stdout)
    algorithm = algorithm_for(start["rule"])
    with tempfile.TemporaryDirectory() as folder:
        ours = Path(folder, f"ours.{result_format(algorithm)}")
        theirs = ours.with_stem("theirs")
        for count in generations:
            ran = gladder("-g", str(count), "-o", str(ours))
            if ran.returncode != 0:
                return ran.stderr
            run_bgolly(pattern, algorithm, int(start["generation"]) + count, theirs)
            if not same_cells(ours, theirs):
                return f"differs from {algorithm} after {count} generations"
    return AGREES


def judge_row(program: Path, folder: Path, row: dict[str, str]) -> str:
    """AGREES, or what went wrong."""
    command = [str(program), "life", "run", str(folder / row["path"]), "--json"]
    command += ["-g", row["generations"]]
    if (folder / "Rules").is_dir():
        command += ["--rules-dir", str(folder / "Rules")]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if ran.returncode != 0:
        return ran.stderr or f"ended with status {ran.returncode}"
    result = json.loads(ran.stdout)
    ours = {"population": result["population"], "width": "0", "height": "0"}
    if box := result["bounds"]:
        ours["width"] = str(int(box["right"]) - int(box["left"]) + 1)
        ours["height"] = str(int(box["bottom"]) - int(box["top"]) + 1)
    wrong = [
        f"{name} is {value}, not {row[name]}"
        for name, value in ours.items()
        if row.get(name) and row[name] != value
    ]
    return "; ".join(wrong) or AGREES


def read_table(table: Path) -> list[dict[str, str]]:
    """Raises ValueError for a row that could agree only because it says nothing."""
    with table.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        rows = []
        for row in reader:
            for column in ("path", "generations", "population"):
                if not row.get(column):
                    raise ValueError(f"{table}:{reader.line_num}: the row has no '{column}'")
            rows.append(row)
    return rows


def report(check: Callable[[Any], str], cases: list[tuple[str, Any]], reference: str) -> int:
    """Prints the named cases that disagree, and then a count. Returns the exit status."""
    agreed = 0
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = pool.map(check, [case for _, case in cases])
        for (name, _), verdict in zip(cases, verdicts, strict=True):
            if verdict == AGREES:
                agreed += 1
            else:
                print(f"{name}: {verdict.strip()}", flush=True)
    print(f"{agreed} of {len(cases)} files agree with {reference}.")
    return 0 if agreed == len(cases) else 1


def against_bgolly(program: Path, generations: list[int], only: str = "") -> int:
    root = GOLLY / "Patterns"
    found = sorted(path for path in root.rglob("*") if path.name.endswith(EXTENSIONS))
    cases = [(str(path.relative_to(root)), path) for path in found if only in str(path)]
    if not cases:
        remedy = "give a part of a path, or a table and a folder"
        raise ValueError(
            f"no patterns in {root}; {remedy if found else 'install the package golly'}"
        )
    check = partial(judge, program, generations)
    return report(check, cases, f"bgolly at generations {generations}")


def against_table(program: Path, table: Path, folder: Path, only: str = "") -> int:
    if not folder.is_dir():
        raise ValueError(f"{folder} is no folder; unpack the collection first")
    cases = [(row["path"], row) for row in read_table(table) if only in row["path"]]
    if not cases:
        raise ValueError(f"{table} lists no such patterns")
    return report(partial(judge_row, program, folder), cases, table.name)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/conformance",
        usage="%(prog)s [--quick] [ONLY]\n       %(prog)s TABLE FOLDER [ONLY]",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--gladder", type=Path, required=True, help="the program to check")
    parser.add_argument("--quick", action="store_true", help="compare at one early generation")
    parser.add_argument("words", nargs="*", metavar="ONLY", help="just the paths that contain this")
    arguments = parser.parse_args()
    program, words = arguments.gladder, arguments.words
    if len(words) > 3 or (len(words) > 1 and arguments.quick):
        parser.error("give one of the two forms above")
    try:
        if len(words) > 1:
            return against_table(program, Path(words[0]), Path(words[1]), *words[2:])
        return against_bgolly(program, [3] if arguments.quick else [0, 1, 30, 257], *words)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
