"""Runs Golly's collection with no flags, and compares the cells with bgolly's."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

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


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/conformance", description=__doc__)
    parser.add_argument("--gladder", type=Path, required=True, help="the program to check")
    parser.add_argument("--quick", action="store_true", help="compare at one early generation")
    parser.add_argument("only", nargs="?", default="", help="just the paths that contain this")
    arguments = parser.parse_args()
    generations = [3] if arguments.quick else [0, 1, 30, 257]

    root = GOLLY / "Patterns"
    found = sorted(path for path in root.rglob("*") if path.name.endswith(EXTENSIONS))
    patterns = [path for path in found if arguments.only in str(path)]
    if not patterns:
        parser.error(f"no patterns in {root}; install the package golly")
    verdicts = []
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        judged = pool.map(partial(judge, arguments.gladder, generations), patterns)
        for pattern, verdict in zip(patterns, judged, strict=True):
            verdicts.append(verdict)
            if verdict != AGREES:
                print(f"{pattern.relative_to(root)}: {verdict.strip()}", flush=True)

    agreed = verdicts.count(AGREES)
    print(f"{agreed} of {len(patterns)} files agree with bgolly at generations {generations}.")
    return 0 if agreed == len(patterns) else 1


if __name__ == "__main__":
    sys.exit(main())
