"""Running programs side by side, and the rows that come of it."""

import os
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

# A contestant that takes longer than this is run only once.
SLOW_SECONDS = 8
# Short runs are the noisiest, so they are repeated within a turn for this long.
TURN_SECONDS = 0.7


@dataclass
class Sample:
    seconds: float
    answer: str | None = None
    peak_mb: float = 0
    own_seconds: float | None = None
    """What the program reports for the work itself, where `seconds` is the whole process."""
    is_cut_off: bool = False


@dataclass
class Series:
    seconds: list[float] = field(default_factory=list)
    peak_mb: float = 0
    own_seconds: list[float] = field(default_factory=list)
    is_cut_off: bool = False

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def less(self, seconds: float) -> "Series":
        """Without a fixed cost. What is left is never taken to be under 0.1 ms."""
        return replace(self, seconds=[max(each - seconds, 1e-4) for each in self.seconds])

    def work_alone(self) -> "Series":
        """Without starting, reading and writing."""
        return replace(self, seconds=self.own_seconds)


Contestant = Callable[[], Sample]
Row = dict[str, Any]


def run(
    command: Sequence[object], timeout: float | None = None, statuses: Sequence[int] = (0,)
) -> tuple[Sample, str]:
    """The wall time and peak memory of a whole process, and what it printed."""
    timed = ["/usr/bin/time", "-f", "%M", *map(str, command)]
    start = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen(timed, stdout=pipe, stderr=pipe, text=True, process_group=0) as process:
        try:
            out, err = process.communicate(timeout=timeout)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    seconds = time.perf_counter() - start
    if process.returncode not in statuses:
        raise RuntimeError(f"{' '.join(timed[3:])} failed:\n{err}")
    return Sample(seconds, peak_mb=int(err.split()[-1]) * 1024 / 1e6), out


def whole_process(*command: object) -> Contestant:
    return lambda: run(command)[0]


def self_timed(*command: object, timeout: float | None = None) -> Sample:
    """Runs a program that prints its own seconds and then its answer, as its last two lines."""
    sample, out = run(command, timeout)
    seconds, answer = out.splitlines()[-2:]
    return Sample(float(seconds), answer, sample.peak_mb)


def cut_off_at(seconds: float, attempt: Callable[[], Sample]) -> Contestant:
    """An attempt that times out counts as `seconds`."""

    def contestant() -> Sample:
        try:
            return attempt()
        except subprocess.TimeoutExpired:
            return Sample(seconds, is_cut_off=True)

    return contestant


def without_answer(contestant: Contestant) -> Contestant:
    """For a contest between different jobs."""
    return lambda: replace(contestant(), answer=None)


def contest(
    work: str, contestants: Mapping[str, Contestant], repeats: int, expected: str | None = None
) -> dict[str, Series]:
    """Runs the contestants by turns, and insists that all give the same answer."""
    results = {name: Series() for name in contestants}
    for _ in range(repeats):
        for name, contestant in contestants.items():
            series = results[name]
            if series.is_cut_off or (series.seconds and series.median > SLOW_SECONDS):
                continue
            watch = time.perf_counter()
            for _ in range(repeats):
                sample = contestant()
                expected = expected or sample.answer
                if sample.answer not in (None, expected):
                    raise RuntimeError(f"{work}: {name} gives {sample.answer}, not {expected}")
                series.seconds.append(sample.seconds)
                series.own_seconds.append(sample.own_seconds or sample.seconds)
                series.is_cut_off = sample.is_cut_off
                series.peak_mb = max(series.peak_mb, sample.peak_mb)
                if sample.is_cut_off or time.perf_counter() - watch > TURN_SECONDS:
                    break
    return results


def row(work: str, peer: str, ours: Series, theirs: Series, target: str = "-") -> Row:
    """targets.py has the forms of `target`."""
    return {
        "work": work,
        "peer": peer,
        "target": target,
        "ours": ours.seconds,
        "theirs": theirs.seconds,
        "ours_peak_mb": ours.peak_mb,
        "theirs_peak_mb": theirs.peak_mb,
        "ours_cut_off": ours.is_cut_off,
        "theirs_cut_off": theirs.is_cut_off,
    }


def speed_up(measured: Row) -> float:
    return float(statistics.median(measured["theirs"]) / statistics.median(measured["ours"]))
