"""The Life rows of scripts/bench, a function for each section of the report."""

import csv
import dataclasses
import json
import subprocess
import time
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path

from life.programs import HERE, Programs, Workload, workloads
from timing import Contestant, Row, Sample, Series, contest, row, run, self_timed

# Below this, a program's start-up is a large part of its time and is subtracted.
SHORT_SECONDS = 0.2
DENSE_TARGETS = {
    "B3/S23": "80x",
    "B36/S23": "30x",
    "B3-cnqy/S23-a4itz": "10x",
    "345/2/4": "100x",
    "R5,C0,M1,S34..58,B34..45,NM": "8x",
}
WIDE_PATTERNS = ("metapixel", "demonoid", "unlimited-novelty")
QUICK_PATTERNS = ("1024x1024", "lidka", "galaxy", "Turing", "breeder")


def without_answer(contestant: Contestant) -> Sample:
    return Sample(contestant().seconds)


class LifeBench:
    def __init__(self, build: Path, folder: Path, quick: bool) -> None:
        self.build = build
        self.programs = Programs(build, folder)
        self.quick = quick
        self.repeats = 1 if quick else 3

    def selected(self, *kinds: str) -> list[Workload]:
        chosen = [work for work in workloads() if work.kind in kinds]
        if not self.quick:
            return chosen
        chosen = [work for work in chosen if work.bgolly_algorithm != "Generations"]
        return [work for work in chosen if any(name in work.input for name in QUICK_PATTERNS)]

    @cached_property
    def start_up(self) -> dict[str, Series]:
        glider = Workload(
            "", str(self.programs.convert("glider", "glider.rle")), "-", "0", "QuickLife", "-", "5"
        )
        contestants = {
            "auto": self.programs.gladder(glider.input, 0),
            "bgolly": self.programs.bgolly(glider),
        }
        return contest("start-up", contestants, 4)

    def race(self, work: Workload, others: dict[str, Contestant]) -> dict[str, Series]:
        ours = self.programs.gladder(self.programs.file_of(work), work.generations)
        contestants = {"auto": ours, "bgolly": self.programs.bgolly(work), **others}
        expected = None if work.population == "-" else work.population
        results = contest(work.title, contestants, self.repeats, expected)
        if results["bgolly"].median < SHORT_SECONDS:
            for name in results.keys() - {"lifelib"}:
                start_up = self.start_up["bgolly" if name == "bgolly" else "auto"]
                results[name] = results[name].less(start_up.median)
        return results

    def ceiling(self) -> Iterator[Row]:
        """The dense engine against the hardware, and against itself."""
        programs = self.programs
        boards = [(4096, 1000, "0.75x")] + ([] if self.quick else [(32768, 1000, "0.65x")])
        for side, generations, target in boards:
            work = f"soup {side}×{side} B3/S23 torus, {generations:,} generations"
            job = (f"soup:{side}x{side}", generations, "--edges", "torus")
            contestants = {
                "one": programs.simulation(*job),
                "two": programs.simulation(*job, "--threads", 2),
                "ceiling": programs.ceiling(side * side * generations),
            }
            results = contest(work, contestants, self.repeats)
            yield row(work, "bare circuit", results["one"], results["ceiling"], target)
            yield row(work + ", two threads", "one thread", results["two"], results["one"], "1.8x")

        def on_torus(side: int, generations: int, *rules: str) -> list[Series]:
            job = (f"soup:{side}x{side}", generations, "--edges", "torus", "--engine", "dense")
            runs = {rule: programs.simulation(*job, "--rule", rule) for rule in rules}
            timed = {rule: partial(without_answer, each) for rule, each in runs.items()}
            return list(contest(rules[0], timed, self.repeats).values())

        high, life = on_torus(2048, 4000, "B36/S23", "B3/S23")
        yield row("HighLife kernel, 2048×2048", "B3/S23 kernel", high, life, "0.5x")
        far, near = on_torus(
            1024, 200, "R50,C0,M1,S2900..4900,B2900..3800,NM", "R5,C0,M1,S34..58,B34..45,NM"
        )
        yield row("Larger than Life kernel, range 50", "range 5", far, near, "0.34x")

        side = 256 if self.quick else 1024
        program = self.build / "bench" / "grid_game_bench"
        work = f"grid_game, {side}×{side}, k = 1,000"
        contestants = {
            name: partial(self_timed, program, name, side, 1000) for name in ("gladder", "textbook")
        }
        results = contest(work, contestants, self.repeats)
        yield row(work, "textbook C++", results["gladder"], results["textbook"], "200x")

    def dense(self) -> Iterator[Row]:
        for work in self.selected("dense"):
            results = self.race(work, self.by_hand(work, "dense"))
            yield self.against(work, results, "bgolly", DENSE_TARGETS[work.rule.split(":")[0]])

    def sparse(self) -> Iterator[Row]:
        for work in self.selected("sparse"):
            others = self.by_hand(work, "sparse") | {"lifelib": self.programs.lifelib(work, 8)}
            if work.is_soup:
                job = (self.programs.file_of(work), work.generations, "--engine", "sparse")
                others["one"] = self.programs.simulation(*job)
                others["two"] = self.programs.simulation(*job, "--threads", 2)
            else:
                others |= self.by_hand(work, "hash")
            results = self.race(work, others)
            yield self.against(work, results, "bgolly", "2x")
            yield self.against(work, results, "lifelib", "2x")
            if work.is_soup:
                yield row(
                    work.title + ", two threads",
                    "one thread",
                    results["two"],
                    results["one"],
                    "1.8x",
                )

    def hash(self) -> Iterator[Row]:
        for work in self.selected("hash"):
            job = (self.programs.file_of(work), work.generations, "--engine", "hash")
            others = self.by_hand(work, "hash") | {"lifelib": self.programs.lifelib(work, 20)}
            others["two"] = self.programs.gladder(*job, "--threads", 2)
            results = self.race(work, others)
            alone = results["hash"]
            wide = any(name in work.input for name in WIDE_PATTERNS)
            yield self.against(work, results, "bgolly", "1x")
            yield self.against(work, results, "lifelib", "1x")
            yield row(
                work.title + ", two threads",
                "one thread",
                results["two"],
                alone,
                "1.6x" if wide else "0.91x",
            )
            if results["bgolly"].peak_mb > 100:
                bound = {
                    "bound": self.programs.gladder(
                        *job, "--memory", f"{alone.peak_mb / 3 / 1.048576:.0f}M"
                    )
                }
                bounded = contest(work.title, bound, 1, work.population)["bound"]
                yield row(
                    work.title + ", a third of the memory", "all it wants", bounded, alone, "0.34x"
                )

    def others(self) -> Iterator[Row]:
        """Rule tables, patterns that were not used for tuning, reading and starting."""
        for work in self.selected("table"):
            yield self.against(work, self.race(work, self.by_hand(work, "hash")), "bgolly", "1.5x")
        for work in self.selected("unseen"):
            yield self.against(work, self.race(work, {}), "bgolly", "-")

        reading = Workload("", "soup 4736x4736", "B3/S23", "0", "QuickLife", "-", "-")
        size = self.programs.file_of(reading).stat().st_size
        results = self.race(reading, {})
        yield row(
            f"Read {size / 1e6:.0f} MB of RLE", "bgolly", results["auto"], results["bgolly"], "5x"
        )

        def bare(*command: object) -> Sample:
            start = time.perf_counter()
            subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
            return Sample(time.perf_counter() - start)

        contestants = {
            "ours": lambda: bare(self.build / "gladder", "life", "run", "glider"),
            "empty": lambda: bare(self.build / "bench" / "empty_program"),
        }
        results = contest("start-up", contestants, 8)
        yield row(
            "life run glider", "empty program", results["ours"], results["empty"], "within 2 ms"
        )

    def families(self) -> Iterator[Row]:
        """Each family against bgolly on the nearest rule that it has, from the same cells."""
        with (HERE / "families.tsv").open() as file:
            lines = list(csv.DictReader(file, delimiter="\t"))
        for line in lines[:3] if self.quick else lines:
            title, relative = line.pop("title"), line.pop("relative")
            ours = Workload(kind="family", population="-", **line)
            if relative == "-":
                results = self.race(ours, {})
            else:
                theirs = self.programs.bgolly(dataclasses.replace(ours, rule=relative))
                mine = self.programs.gladder(self.programs.file_of(ours), ours.generations)
                contestants: dict[str, Contestant] = {
                    "auto": mine,
                    "bgolly": partial(without_answer, theirs),
                }
                results = contest(title, contestants, self.repeats)
            yield row(title, "bgolly", results["auto"], results["bgolly"], "1x")

    def census(self) -> Iterator[Row]:
        soups = 20_000 if self.quick else 100_000
        command = [self.build / "gladder", "life", "census", "--seed", "abc", "--json", "--soups"]
        launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 2]

        def counted(*words: object) -> Sample:
            sample, out = run(words)
            return dataclasses.replace(sample, answer=json.loads(out)["checksum"])

        # The aim is 85 soups a second for each 10^9 cell updates of the circuit.
        cells = soups * 1e9 / 85
        alone = [*command, soups, "--threads", 1]
        contestants: dict[str, Contestant] = {
            "one": lambda: counted(*alone),
            "two": lambda: counted(*command, soups, "--threads", 2),
            "ranks": lambda: counted(*launcher, *command, soups),
            "launch": lambda: Sample(counted(*launcher, *command, 0).seconds),
            "aim": self.programs.ceiling(cells),
        }
        if "avx512vl" in Path("/proc/cpuinfo").read_text():
            contestants["AVX2"] = lambda: counted("env", "GLADDER_SIMD=AVX2", *alone)
            contestants["AVX2 aim"] = self.programs.ceiling(cells, "haswell")
        work = f"Census of {soups:,} soups"
        results = contest(work, contestants, self.repeats)
        aim = "85 a second for each 10⁹ of the bare circuit"
        yield row(work, aim, results["one"], results["aim"], "1x")
        if "AVX2" in results:
            yield row(work + ", both held to AVX2", aim, results["AVX2"], results["AVX2 aim"], "1x")
        running = results["ranks"].less(results["launch"].median)
        for how, series in (
            ("two threads", results["two"]),
            ("two ranks", results["ranks"]),
            ("two ranks, less the start of MPI", running),
        ):
            yield row(f"{work}, {how}", "one thread", series, results["one"], "1.8x")

    def by_hand(self, work: Workload, engine: str) -> dict[str, Contestant]:
        path = self.programs.file_of(work)
        return {engine: self.programs.gladder(path, work.generations, "--engine", engine)}

    @staticmethod
    def against(work: Workload, results: dict[str, Series], peer: str, target: str) -> Row:
        measured = row(work.title, peer, results["auto"], results[peer], target)
        hand = [results[name].median for name in ("dense", "sparse", "hash") if name in results]
        if hand:
            measured["auto_over_best"] = results["auto"].median / min(hand)
        return measured

    def best_steps(self) -> Iterator[str]:
        """Times bgolly at several steps, for the column of workloads.tsv."""
        for work in self.selected("sparse", "hash", "table", "unseen"):
            total = int(work.generations)
            steps = [str(total // parts) for parts in (1, 4, 16, 256) if total % parts == 0]
            times: dict[str, float] = {}
            for step in [*steps, "-"]:
                limit = min(times.values(), default=60)
                try:
                    trial = dataclasses.replace(work, bgolly_step=step)
                    times[step] = self.programs.bgolly(trial, limit)().seconds
                except subprocess.TimeoutExpired:
                    continue
            best = min(times, key=times.__getitem__)
            yield f"{work.input}\t{best}\t{times[best]:.3f} s"
