"""How long `life info` takes to name the great spaceships."""

import json
from collections.abc import Iterator
from pathlib import Path

from life.programs import Programs
from timing import Row, Series, row, run

# The file, its period, and whether `--period` gives that away.
SHIPS = [
    ("centipede", 240, False),
    ("shieldbug", 240, False),
    ("waterbear", 158, False),
    ("caterpillar", 270, False),
    ("caterloopillar-c17", 1700, False),
    ("half-baked-knightship", 2_621_440, True),
    ("0hd-demonoid-p438852", 438_852, True),
    ("10hd-demonoid-c12700", 1_651_000, True),
]


def measure(programs: Programs, folder: Path | None) -> Iterator[Row]:
    if folder is None:
        return
    for name, period, is_given in SHIPS[: 1 if programs.quick else None]:
        path = folder.resolve() / f"{name}.mc.gz"
        if not path.exists():
            continue
        command = [programs.build / "gladder", "life", "info", path, "--seconds", 60, "--json"]
        sample, out = run([*command, "--threads", 1, *(["--period", period] if is_given else [])])
        if json.loads(out).get("period") != period:
            raise RuntimeError(f"{name} was not found to have period {period}")
        title = f"`life info` of {name}{', with `--period`' if is_given else ''}"
        yield row(title, "-", Series([sample.seconds], sample.peak_mb), Series())
