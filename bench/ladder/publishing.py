"""The rows for a year of puzzles, and for expanding a Hunspell dictionary."""

from collections.abc import Iterator
from pathlib import Path

from timing import Row, Series, contest, row, whole_process

LISTS = Path("/usr/share/dict")
POLISH = Path("/usr/share/hunspell/pl_PL")


def measure(build: Path, quick: bool) -> Iterator[Row]:
    ladder = build / "gladder", "ladder"
    repeats = 1 if quick else 3
    large = "--dict", LISTS / "american-english-insane"
    for name, options in {
        "the built-in list": (),
        "wamerican-insane, with wamerican as `--common`": (
            *large,
            *("--common", LISTS / "american-english"),
        ),
        "all of wamerican-insane": large,
    }.items():
        work = f"365 puzzles from {name}"
        year = whole_process(*ladder, "puzzle", "--number", 365, "--date", "2027-01-01", *options)
        results = contest(work, {"ours": year}, repeats)
        yield row(work, "-", results["ours"], Series(), "under 1 s")

    work = "Expand and sort Polish, 3.7 million words"
    dic, aff = POLISH.with_suffix(".dic"), POLISH.with_suffix(".aff")
    # unmunch prints in the dictionary's own encoding, so only its count is read.
    pipeline = f"unmunch {dic} {aff} 2>/dev/null | LC_ALL=C sort -u --parallel=1 | wc -l"
    contestants = {
        "ours": whole_process(*ladder, "neighbours", "kot", "--dict", dic, "--affixes", aff),
        "theirs": whole_process("sh", "-c", pipeline),
    }
    results = contest(work, contestants, repeats)
    target = "under 10 s, under 1000 MB"
    yield row(work, "`unmunch` and `sort`", results["ours"], results["theirs"], target)
