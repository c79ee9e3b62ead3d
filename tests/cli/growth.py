"""Measures each reader and main job at a usual size and at ten times that. See scripts/growth."""

import gzip
import math
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import ROOT, Gladder

# Sorting adds a logarithm, and the larger job no longer fits the caches. A square would give 100.
MOST_GROWTH = 25
Job = Callable[[Gladder, int], str]


def soup(cells: int) -> str:
    side = math.isqrt(cells)
    return f"soup:{side}x{side}"


def reading(extension: str, cells: int) -> Job:
    def prepare(gladder: Gladder, scale: int) -> str:
        gladder("life", "run", soup(cells * scale), "-g", 0, "-o", f"f.{extension}")
        return f"life run f.{extension} -g 0 --json"

    return prepare


def on_file(command: str, make: Callable[[int], str | bytes]) -> Job:
    def prepare(gladder: Gladder, scale: int) -> str:
        gladder.write("f", make(scale))
        return command

    return prepare


def words(count: int, length: int = 8, letters: str = "abcdefghijklmnop") -> list[str]:
    rng = random.Random(count)
    return ["".join(rng.choices(letters, k=length)) for _ in range(count)]


def affixes(gladder: Gladder, scale: int) -> str:
    gladder.write("f.aff", "SFX S Y 9\n" + "".join(f"SFX S 0 {end}\n" for end in words(9, 3)))
    gladder.write("f", "9\n" + "".join(f"{word}/S\n" for word in words(20_000 * scale)))
    return "ladder stats --no-diameter --length 1 --dict f --affixes f.aff"


def word_list(line: str, start: str = "", end: str = "") -> Job:
    def make(scale: int) -> str:
        lines = (line.format(word, rank) for rank, word in enumerate(words(50_000 * scale)))
        return start + "".join(lines) + end

    return on_file("ladder stats --no-diameter --length 1 --dict f", make)


def rule_table(scale: int) -> str:
    rng = random.Random(0)
    lines = (",".join(str(rng.randrange(1, 16)) for _ in range(10)) for _ in range(1000 * scale))
    head = (
        "x = 1, y = 1\nA!\n@RULE T\n@TABLE\nn_states:16\nneighborhood:Moore\nsymmetries:rotate4\n"
    )
    return head + "\n".join(lines)


def pairs(scale: int) -> str:
    listed = ["cold", "warm", "head", "tail", "word", "game", "life", "dead", "ship", "dock"]
    rng = random.Random(0)
    return "".join(" ".join(rng.sample(listed, 2)) + "\n" for _ in range(2000 * scale))


def scattered_cells(scale: int) -> str:
    rng = random.Random(0)
    cells = (f"{rng.getrandbits(40)} {rng.getrandbits(40)}\n" for _ in range(10_000 * scale))
    return "#Life 1.06\n" + "".join(cells)


def reads(scale: int) -> bytes:
    tags = words(100_000 * scale, 16, "ACGT")
    misread = [tag[:9] + "A" + tag[10:] for tag in tags]
    text = "".join(f"@r\n{tag}\n+\n{'F' * 16}\n" for tag in [*tags, *tags, *misread])
    return gzip.compress(text.encode(), 1)


def correcting(gladder: Gladder, scale: int) -> str:
    gladder.write("f", reads(scale))
    gladder.write("whitelist", "\n".join(words(100_000 * scale, 16, "ACGT")))
    return "ladder correct f --dict whitelist --distance 2 --threads 1"


READ = "life run f -g 0 --json"
JOBS: dict[str, Job] = {
    **{
        f"Read `.{extension}`": reading(extension, cells)
        for extensions, cells in [
            ("rle mc mcl cells json csv pbm png", 4 * 10**6),
            ("rle.gz zip lif", 10**6),
            ("life106", 200_000),
        ]
        for extension in extensions.split()
    },
    "Read scattered cells": on_file(READ, scattered_cells),
    "Read one long row": on_file(READ, lambda scale: "3o40b" * 50_000 * scale + "!"),
    "Read comments in UTF-16": on_file(
        READ, lambda scale: ("#C a remark\r" * 200_000 * scale + "o!").encode("utf-16")
    ),
    "Read many gzip members": on_file(READ, lambda scale: gzip.compress(b"2o$") * 100_000 * scale),
    "Compile a rule table": on_file(READ, rule_table),
    "Read a word list": word_list("{}\n"),
    "Read words and counts": word_list("{},{}\n", "word,count\n"),
    "Read JSON words": word_list('{{"word":"{}","count":{}}},', "[", '"end"]'),
    "Read Hunspell": word_list("{}/AB\n", "9\n"),
    "Read FASTA": word_list(">{1}\n{0}\n"),
    "Read definitions": word_list("{} the word of rank {}, no less\n"),
    "Expand affixes": affixes,
    "Set a series": lambda _, scale: f"ladder puzzle --number {3000 * scale} --seed 1 -o f.csv",
    "Index words": on_file(
        "ladder stats --no-diameter --dict f", lambda scale: "\n".join(words(100_000 * scale, 7))
    ),
    **{
        f"Cluster FASTQ, distance {distance}": on_file(
            f"ladder cluster f --distance {distance} --threads 1", reads
        )
        for distance in (1, 2)
    },
    "Correct FASTQ, distance 2": correcting,
    "Solve a batch": on_file("ladder batch f --count --threads 1", pairs),
    **{
        f"Write `.{extension}`": lambda _, scale, extension=extension: (
            f"life run {soup(2 * 10**6 * scale)} -g 0 -o out.{extension}"
        )
        for extension in ("rle", "mc", "png")
    },
    **{
        f"Run a soup, `{engine}`": lambda _, scale, engine=engine, size=size, steps=steps: (
            f"life run {soup(size * scale)} -g {steps} --engine {engine} --threads 1 --json"
            + (" --edges torus" if engine == "dense" else "")
        )
        for engine, size, steps in [
            ("dense", 4 * 10**6, 500),
            ("sparse", 10**6, 300),
            ("hash", 10**5, 200),
        ]
    },
    "Objects": lambda _, scale: f"life objects soup:{100 * scale}x1000 -g 5000 --threads 1 --csv",
    "Census": lambda _, scale: f"life census --seed s --soups {500 * scale} --threads 1 --json",
}


def measure(gladder: Gladder, command: str) -> tuple[float, float]:
    """The least processor time of two runs, in seconds, and the peak memory in MiB."""
    times = []
    for _ in range(2):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        # A child of this process would count the memory that it had before the program started.
        done = subprocess.run(
            ["/usr/bin/time", "--format=%M", gladder.program, *command.split()],
            cwd=gladder.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            sys.exit(f"{command}: {done.stderr}")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), int(done.stderr.split()[-1]) / 1024


def main() -> int:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        gladder = Gladder(ROOT / "build" / "release" / "gladder", Path(folder))
        # What starting costs would hide the growth of a short job.
        idle = measure(gladder, "life run block -g 0 --json")
        print("| Job | Seconds | Tenfold | MiB | Tenfold |\n| --- | ---: | ---: | ---: | ---: |")
        for name, prepare in JOBS.items():
            if not all(word in name for word in sys.argv[1:]):
                continue
            usual, large = (measure(gladder, prepare(gladder, scale)) for scale in (1, 10))
            time, memory = (
                max(large[i] - idle[i], floor) / max(usual[i] - idle[i], floor)
                for i, floor in enumerate([0.005, 1])
            )
            failed |= max(time, memory) > MOST_GROWTH
            row = f"| {name} | {usual[0]:.2f} | ×{time:.1f} | {usual[1]:.0f} | ×{memory:.1f} |"
            print(row, flush=True)
    if failed:
        print(f"Some job grew more than {MOST_GROWTH} times.", file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
