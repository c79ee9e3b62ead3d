"""Gladder and its peers as contestants on the rows of workloads.tsv."""

import csv
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Contestant, Sample, run, self_timed

HERE = Path(__file__).resolve().parent
GOLLY = Path("/usr/share/golly")
# Enough that no program has to collect garbage.
PEER_MEMORY_MB = 8000


@dataclass
class Workload:
    kind: str
    input: str
    rule: str
    generations: str
    bgolly_algorithm: str
    bgolly_step: str
    population: str

    @property
    def title(self) -> str:
        name = self.input.replace("x", "×") if self.is_soup else Path(self.input).name.split(".")[0]
        count = int(self.generations)
        is_power = count > 10_000 and count.bit_count() == 1
        generations = f"2^{count.bit_length() - 1}" if is_power else f"{count:,}"
        rule = "" if self.rule == "-" else " " + re.sub(":T.*", " torus", self.rule)
        return f"{name}{rule}, {generations} generations"

    @property
    def is_soup(self) -> bool:
        return self.input.startswith("soup ")


def workloads() -> list[Workload]:
    with (HERE / "workloads.tsv").open() as file:
        return [Workload(**line) for line in csv.DictReader(file, delimiter="\t")]


class Programs:
    def __init__(self, build: Path, folder: Path) -> None:
        self.build = build
        self.folder = folder

    def convert(self, source: object, name: str, *options: str) -> Path:
        path = self.folder / re.sub(r"[^\w.]", "_", name)
        if not path.exists():
            run([self.build / "gladder", "life", "run", source, "-g", 0, "-o", path, *options])
        return path

    def file_of(self, work: Workload) -> Path:
        """A soup is written out, so that every program reads the same file."""
        if not work.is_soup:
            return GOLLY / "Patterns" / work.input
        soup = work.input.replace(" ", ":")
        return self.convert(soup, f"{soup}{work.rule}.rle", "--rule", work.rule)

    def gladder(self, source: object, generations: object, *options: object) -> Contestant:
        return lambda: self.run_gladder(source, generations, *options)[0]

    def simulation(self, source: object, generations: object, *options: object) -> Contestant:
        """Counts only the time that Gladder reports for the run itself."""

        def contestant() -> Sample:
            sample, seconds = self.run_gladder(source, generations, *options)
            return Sample(seconds, sample.answer, sample.peak_mb)

        return contestant

    def run_gladder(
        self, source: object, generations: object, *options: object
    ) -> tuple[Sample, float]:
        threads = [] if "--threads" in options else ["--threads", 1]
        command = [self.build / "gladder", "life", "run", source, "-g", generations, "--json"]
        sample, out = run([*command, *threads, *options])
        result = json.loads(out)
        sample.answer = result["population"]
        return sample, result["seconds"]

    def bgolly(self, work: Workload, timeout: float | None = None) -> Contestant:
        path = self.file_of(work)
        _, start = run([self.build / "gladder", "life", "run", path, "-g", 0, "--json"])
        # bgolly counts from generation 0, not from the file's.
        last = int(json.loads(start)["generation"]) + int(work.generations)
        command = ["bgolly", "-a", work.bgolly_algorithm, "-s", f"{GOLLY}/Rules/"]
        command += ["-M", str(PEER_MEMORY_MB), "-m", str(last)]
        command += [] if work.bgolly_step == "-" else ["-i", work.bgolly_step]

        def contestant() -> Sample:
            sample, out = run([*command, path], timeout)
            reached, sample.answer = re.findall(r"^(\d+): (\d+)$", out.replace(",", ""), re.M)[-1]
            if int(reached) != last:
                raise RuntimeError(f"{work.title}: bgolly stopped at {reached}, not {last}")
            return sample

        return contestant

    def lifelib(self, work: Workload, timeout: float) -> Contestant:
        """A run that is cut off counts as `timeout` seconds, and is not tried again."""
        path = self.convert(self.file_of(work), work.input + ".mc")
        command = [sys.executable, HERE / "lifelib_peer.py", path]
        # The first use compiles the rule.
        self_timed(*command, 0)
        cut_off = False

        def contestant() -> Sample:
            nonlocal cut_off
            try:
                if not cut_off:
                    return self_timed(*command, work.generations, timeout=timeout + 1)
            except subprocess.TimeoutExpired:
                cut_off = True
            return Sample(timeout)

        return contestant

    def ceiling(self, cells: float, cpu: str = "native") -> Contestant:
        """The time that the bare B3/S23 circuit needs for so many cell updates."""
        program = self.folder / f"ceiling-{cpu}"
        if not program.exists():
            run(["g++", "-O3", f"-march={cpu}", HERE / "ceiling.cpp", "-o", program])
        return lambda: Sample(cells / float(run([program])[1]))
