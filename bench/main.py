"""Measures Gladder beside its peers. Run it through scripts/bench, on an idle machine."""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import publish
import python_rows
import report
import start_up
import viewer_rows
from ladder import publishing, sequences
from ladder import rows as ladder_rows
from life import census, circuit, machines, searches, ships, threads
from life.programs import Programs
from life.races import Races
from timing import Row

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"


def machine() -> str:
    cpu = Path("/proc/cpuinfo").read_text()
    facts = [
        re.search(f"^{key}\\s*: (.*)", cpu, re.M) for key in ("model name", "cpu family", "model")
    ]
    name = "{} (family {}, model {})".format(*(fact[1] if fact else "?" for fact in facts))
    glider = subprocess.check_output([BUILD / "gladder", "life", "run", "glider", "--json"])
    compiler = subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    return f"{name}, {os.cpu_count()} cores, {json.loads(glider)['simd']}, g++ {compiler}."


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help="only these sections; all by default")
    parser.add_argument("--quick", action="store_true", help="the small rows, once each")
    parser.add_argument(
        "--machines",
        type=Path,
        metavar="FOLDER",
        help="has the files that bench/life/machines.tsv lists",
    )
    parser.add_argument("--qfind", type=Path, metavar="PROGRAM", help="a qfind to race")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    parser.add_argument("--best-steps", action="store_true", help="find bgolly's best step sizes")
    arguments = parser.parse_args()
    if arguments.quick and arguments.write:
        parser.error("a quick run is too rough to publish")
    if arguments.machines and not arguments.machines.is_dir():
        parser.error(f"{arguments.machines} is not a folder")

    with tempfile.TemporaryDirectory() as folder:
        programs = Programs(BUILD, Path(folder), arguments.quick)
        races = Races(programs)
        if arguments.best_steps:
            for line in races.best_steps():
                print(line, flush=True)
            return
        sections: dict[str, Callable[[], Iterable[Row]]] = {
            "boards": races.boards,
            "chaos": races.chaos,
            "regular": races.regular,
            "machines": lambda: machines.measure(programs, arguments.machines),
            "ships": lambda: ships.measure(programs, arguments.machines),
            "tables": races.tables,
            "rules": lambda: circuit.measure(programs),
            "threads": lambda: threads.measure(programs, arguments.machines),
            "census": lambda: census.measure(programs),
            "searches": lambda: searches.measure(programs, arguments.qfind),
            "viewer": lambda: viewer_rows.measure(BUILD, arguments.quick),
            "start": lambda: start_up.measure(BUILD),
            "ladder": lambda: ladder_rows.measure(BUILD, arguments.quick),
            "publishing": lambda: publishing.measure(BUILD, arguments.quick),
            "cluster": lambda: sequences.clustering_rows(BUILD, Path(folder), arguments.quick),
            "correct": lambda: sequences.correcting_rows(BUILD, Path(folder), arguments.quick),
            "python": lambda: python_rows.measure(arguments.quick),
        }
        if unknown := set(arguments.sections) - sections.keys():
            parser.error(f"no section {unknown.pop()}; choose from {', '.join(sections)}")
        for name in arguments.sections or sections:
            print(f"\n{name}\n\n{report.HEADER}")
            rows: list[Row] = []
            for row in sections[name]():
                rows.append(row)
                print(report.table_line(row), flush=True)
            print(*report.summary(rows), sep="\n")
            if not arguments.quick:
                (BUILD / "bench" / f"{name}.json").write_text(json.dumps(rows))

    if arguments.write:
        # Sections that were not run keep the figures of their last run in this build.
        saved = {name: BUILD / "bench" / f"{name}.json" for name in sections}
        results = {name: json.loads(p.read_text()) for name, p in saved.items() if p.exists()}
        tables = {"rules": publish.cost_table, "viewer": publish.frame_table}
        texts = {name: tables.get(name, publish.table)(rows) for name, rows in results.items()}
        page = ROOT / "docs" / "performance.md"
        publish.write_page(page, texts | {"machine": machine()})
        publish.write_chart(ROOT / "docs" / "images" / "speed.svg", page)


if __name__ == "__main__":
    main()
