"""--memory bounds the peak of the whole process, and changes no result."""

import json
import subprocess

import pytest

from harness import Gladder, Result

PATTERNS = "/usr/share/golly/Patterns"


def bounded(gladder: Gladder, mebibytes: int, *arguments: str) -> Result:
    if gladder.program.parent.name in ("sanitize", "threads"):
        pytest.skip("a sanitizer's own memory passes any small bound")
    command = [gladder.program, "life", "run", *arguments, "--memory", f"{mebibytes}MiB", "--json"]
    timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", "peak", *command]
    done = subprocess.run(timed, cwd=gladder.folder, capture_output=True, text=True, check=False)
    assert int((gladder.folder / "peak").read_text()) <= mebibytes * 1024
    return Result(done.returncode, done.stdout, done.stderr)


@pytest.mark.parametrize("threads", ["1", "3"])
@pytest.mark.parametrize(
    ("pattern", "generations"),
    [
        ("HashLife/catacryst.mc", "2^23"),
        ("HashLife/unlimited-novelty.mc", "100001"),
        ("WireWorld/primes.mc", "2^18"),
    ],
)
def test_hashlife_collects_garbage_and_agrees(
    gladder: Gladder, pattern: str, generations: str, threads: str
) -> None:
    job = (f"{PATTERNS}/{pattern}", "-g", generations, "--engine", "hash", "--threads", threads)
    assert bounded(gladder, 24, *job, "-o", "tight.mc").status == 0
    assert gladder("life", "run", *job, "-o", "free.mc").status == 0
    assert (gladder.folder / "tight.mc").read_text() == (gladder.folder / "free.mc").read_text()


@pytest.mark.parametrize("how", ["", "--engine sparse", "--engine sparse --every 3"])
def test_what_outgrows_the_bound_is_saved_whole(gladder: Gladder, how: str) -> None:
    job = ("soup:2900x2900", "--rule", "B1/S")
    result = bounded(gladder, 22, *job, "-g", "1e6", *how.split(), "-o", "last.rle")
    assert result.status == 2
    assert "allow more with --memory" in result.err
    saved = json.loads(gladder("life", "run", "last.rle", "-g", "0", "--json").out)
    expected = gladder("life", "run", *job, "-g", saved["generation"], "--json").json
    assert (saved["population"], saved["bounds"]) == (expected["population"], expected["bounds"])
