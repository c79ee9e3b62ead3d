"""The census, against the bare circuit and in other rules, and a list of a million objects."""

import dataclasses
import json
from collections.abc import Iterator
from functools import partial

from life.programs import Programs, has_avx512
from timing import Contestant, Row, Sample, Series, contest, row, run, whole_process, without_answer

OTHER_RULES = ("B36/S23", "B2-a/S12", "12/34/3", "B01245/S0125")


def counted(*command: object) -> Sample:
    sample, out = run(command)
    return dataclasses.replace(sample, answer=json.loads(out)["checksum"])


def objects_row(programs: Programs) -> Row:
    side = 2_000 if programs.quick else 12_500
    gladder = programs.build / "gladder"
    ash = programs.folder / f"ash-{side}.mc"
    run(
        [gladder, "life", "run", f"soup:{side}x{side}", "--edges", "torus", "-g", 20_000, "-o", ash]
    )
    listed = programs.folder / "objects.json"
    command = [gladder, "life", "objects", ash, "-o", listed]
    ours = contest("objects", {"ours": whole_process(*command)}, programs.repeats)["ours"]
    count = listed.read_text().count('"apgcode"')
    work = f"List the {count:,} objects of a soup's ash, as JSON"
    return row(work, "-", ours, Series(), "under 5 s")


def measure(programs: Programs) -> Iterator[Row]:
    soups = 5_000 if programs.quick else 100_000
    command = [programs.build / "gladder", "life", "census", "--seed", "abc", "--json", "--soups"]
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 2]

    # The aim is 85 soups a second for each 10^9 cell updates of the circuit.
    cells = soups * 1e9 / 85
    alone = [*command, soups, "--threads", 1]
    contestants: dict[str, Contestant] = {
        "one": lambda: counted(*alone),
        "two": lambda: counted(*command, soups, "--threads", 2),
        "ranks": lambda: counted(*launcher, *command, soups),
        "launch": lambda: Sample(counted(*launcher, *command, 0).seconds),
        "aim": programs.ceiling(cells),
    }
    if has_avx512():
        contestants["AVX2"] = lambda: counted("env", "GLADDER_SIMD=AVX2", *alone)
        contestants["AVX2 aim"] = programs.ceiling(cells, "haswell")
    work = f"Census of {soups:,} soups"
    results = contest(work, contestants, programs.repeats)
    aim = "bare circuit, 11.8 million cells a soup"
    yield row(work, aim, results["one"], results["aim"], "1x")
    if "AVX2" in results:
        yield row(work + ", both held to AVX2", aim, results["AVX2"], results["AVX2 aim"], "1x")
    running = results["ranks"].less(results["launch"].median)
    for how, series in (("two threads", results["two"]), ("two ranks, once started", running)):
        yield row(f"{work}, {how}", "one thread", series, results["one"], "1.8x")

    for rule in OTHER_RULES:
        work = f"Census of {soups:,} soups in {rule}"
        rules: dict[str, Contestant] = {
            "other": partial(counted, *alone, "--rule", rule),
            "Life": without_answer(partial(counted, *alone)),
        }
        results = contest(work, rules, programs.repeats)
        yield row(work, "the same in Life", results["other"], results["Life"], "0.08x")
    yield objects_row(programs)
