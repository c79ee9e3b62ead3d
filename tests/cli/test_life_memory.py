"""--memory bounds the peak of the whole process, and changes no result."""

import json
import subprocess

import pytest

from harness import Gladder, Result

PATTERNS = "/usr/share/golly/Patterns"


def bounded(gladder: Gladder, mebibytes: int, *arguments: str, verb: str = "run") -> Result:
    if gladder.program.parent.name in ("sanitize", "threads"):
        pytest.skip("a sanitizer's own memory passes any small bound")
    command = [gladder.program, "life", verb, *arguments, "--memory", f"{mebibytes}MiB"]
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


@pytest.mark.parametrize(
    ("mebibytes", "job"),
    [
        (50, "run soup:10000x10000 --edges torus -g 2 -o out.rle"),
        (50, "run soup:10000x10000 --edges torus -g 2 --engine hash --json"),
        (40, "run soup:8000x8000 -g 2 --engine sparse --json"),
        (40, "run soup:3000x3000 --rule Bugs -g 2 --json"),
        (30, "run soup:4000x4000 -g 1 --engine reference --json"),
        (30, "run soup:2000x2000 --until-stable --seconds 2 --json"),
        (30, "run soup:6000x6000 -g 0 -o out.zip"),
        (30, "run soup:6000x6000 -g 0 -o out.png"),
        (30, "info soup:4000x4000 --seconds 2"),
        (30, "render soup:3000x3000 --frames 100 -o out.gif"),
        (30, "render glider --scale 1000 -o out.png"),
        (30, "render soup:2000x2000 --scale 1 -o out.svg"),
        (20, "run blinker -g 1e6 --every 1 --series out.svg"),
        (18, "run blinker -g 1e6 --every 1 --series out.csv --checkpoint saved"),
    ],
)
def test_a_job_answers_or_refuses_within_the_bound(gladder, mebibytes, job):
    verb, *arguments = job.split()
    result = bounded(gladder, mebibytes, *arguments, verb=verb)
    assert result.status < 2 or "allow more with --memory" in result.err


def test_saving_and_resuming_need_no_second_copy(gladder):
    job = ("soup:9000x9000", "--edges", "torus", "--checkpoint", "saved")
    gladder("life", "run", *job, "-g", 1, "-o", "free.mc")
    assert bounded(gladder, 34, *job, "-g", "1", "-o", "tight.mc").status == 0
    tight, free = (gladder("life", "run", name, "-g", 0).out for name in ("tight.mc", "free.mc"))
    assert tight == free


@pytest.mark.parametrize("size", ["1M", "5M", "11M", "12M", "14M"])
def test_a_tiny_bound_ends_the_run(gladder, size):
    job = [gladder.program, "life", "run", "gosper-gun", "-g", "2^100", "--json", "--memory", size]
    done = subprocess.run(job, capture_output=True, text=True, timeout=120, check=False)
    assert "211275100038038233582783867604" in done.stdout or "more with --memory" in done.stderr


def test_a_bound_is_kept_without_asking_the_system_at_each_step(gladder):
    def reads(*options):
        # The shell waits for the program, so its own count includes the program's.
        job = [gladder.program, "life", "run", "acorn", "-g", "2000", "--every", "1", *options]
        script = '"$@" --json >/dev/null && grep syscr /proc/$$/io'
        return int(subprocess.check_output(["sh", "-c", script, "-", *job]).split()[1])

    assert reads("--memory", "1G") < reads() + 100
