"""`gladder life census`: its outputs, its checkpoints, and a real MPI job on loopback."""

import csv
import hashlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import ROOT

CENSUS = ("life", "census", "--seed", "abc")
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
MPIRUN += ["--mca", "pml", "ob1", "--mca", "btl", "self,tcp"]
MPIRUN += ["--mca", "btl_tcp_if_include", "lo", "--mca", "oob_tcp_if_include", "lo"]
# Open MPI keeps memory to the end, which a sanitizer would call a leak.
MPI_ENVIRONMENT = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
MPI_ENVIRONMENT["TSAN_OPTIONS"] = f"suppressions={ROOT / 'tests' / 'cli' / 'open-mpi.supp'}"


def wait_for_soups(checkpoint, more_than, job):
    """Returns how many the checkpoint holds, or None if the job ended first."""
    while job.poll() is None:
        if (
            checkpoint.exists()
            and (soups := json.loads(checkpoint.read_text())["soups"]) > more_than
        ):
            return soups
        time.sleep(0.002)
    return None


def test_a_soup_is_the_digest_of_its_name(gladder):
    rle = gladder(*CENSUS, "--show", 42).out
    board = gladder("life", "run", "-", "-g", 0, "--format", "json", stdin=rle).json
    digest = f"{int(hashlib.sha256(b'abc42').hexdigest(), 16):0256b}"
    assert "".join(str(cell) for row in board for cell in row) == digest


def test_every_output_has_the_same_counts(gladder):
    result = gladder(*CENSUS, "--soups", 50, "--json", "-o", "all.html").json
    assert (result["soups"], result["names"]["xs4_33"]) == (50, "block")
    gladder.write("all.json", json.dumps(result, indent=2))
    rows = csv.DictReader(gladder("life", "census-merge", "all.json", "--csv").lines)
    assert {r["apgcode"]: int(r["count"]) for r in rows if r["kind"] == "object"} == result[
        "objects"
    ]
    assert f"{result['objects']['xp2_7']}  xp2_7" in gladder("life", "census-merge", "all.json").out
    assert (gladder.folder / "all.html").read_text().count("<svg") == len(result["objects"])


def test_a_seed_stays_text_in_the_page(gladder):
    gladder("life", "census", "--seed", "<script>", "--soups", 1, "-o", "page.html")
    assert "<script>" not in (gladder.folder / "page.html").read_text()


def test_a_stored_census_of_version_1_opens_and_is_reproduced(gladder):
    stored = ROOT / "tests" / "cases" / "census" / "version-1.json"
    assert gladder("life", "census-merge", stored, "--json").json == json.loads(stored.read_text())
    assert gladder(*CENSUS, "--soups", 200, "--json").json == json.loads(stored.read_text())


def test_merging_refuses_an_overlap(gladder):
    gladder(*CENSUS, "--soups", 20, "-o", "a.json")
    gladder(*CENSUS, "--first", 15, "--soups", 10, "-o", "b.json")
    assert "b.json: soups 15 to 19 are in both" in gladder.error(
        "life", "census-merge", "a.json", "b.json"
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"soups":5', '"soups":6'), "checksum"),
        (lambda text: text[:-30], "breaks off"),
        (lambda text: text.replace('"version":1', '"version":2'), "later version"),
        (lambda text: text, "another job"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_alone(gladder, change, cause):
    text = change(gladder(*CENSUS, "--soups", 5, "--json").out)
    path = gladder.write("saved.json", text)
    assert cause in gladder.error(
        "life", "census", "--seed", "other", "--soups", 9, "--checkpoint", path
    )
    assert path.read_text() == text


def test_a_checkpoint_survives_kills(gladder):
    job = [*CENSUS, "--soups", "1500", "--json"]
    checkpoint = gladder.folder / "saved.json"
    saving = [*job, "--checkpoint", checkpoint, "--checkpoint-every", "0"]
    soups = 0
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        with subprocess.Popen([gladder.program, *saving], stdout=subprocess.DEVNULL) as process:
            soups = wait_for_soups(checkpoint, soups, process) or soups
            process.send_signal(stop)
    assert soups > 0
    assert gladder(*saving).json == gladder(*job, "--threads", 1).json


def test_a_stopped_census_is_written_to_its_output(gladder):
    command = [gladder.program, *CENSUS, "--soups", "1e12", "-o", "part.json", "--threads", "1"]
    with subprocess.Popen(
        command, cwd=gladder.folder, stderr=subprocess.PIPE, text=True
    ) as process:
        # It has begun once it has used more time than starting takes.
        while int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) < 50:
            time.sleep(0.02)
        process.terminate()
        assert "which are saved in part.json" in process.stderr.read()
    part = json.loads((gladder.folder / "part.json").read_text())
    assert part == gladder(*CENSUS, "--soups", part["soups"], "--json").json


def test_only_one_form_can_be_printed(gladder):
    assert "both print" in gladder.error(*CENSUS, "--soups", 1, "--json", "--csv")


def test_ranks_give_the_same_census_and_resume_after_one_dies(gladder):
    job = [*CENSUS, "--soups", "6000", "--json"]
    checkpoint = gladder.folder / "saved.json"
    command = [*MPIRUN, "-n", "3", gladder.program, *job, "--checkpoint", checkpoint]
    command += ["--checkpoint-every", "0"]
    quiet = {"env": MPI_ENVIRONMENT, "stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **quiet) as launcher:
        if wait_for_soups(checkpoint, 0, launcher):
            ranks = subprocess.run(["pgrep", "-P", str(launcher.pid)], capture_output=True).stdout
            for rank in ranks.split()[-1:]:
                os.kill(int(rank), signal.SIGKILL)
    resumed = subprocess.check_output(command, timeout=300, **quiet)
    assert json.loads(resumed) == gladder(*job).json


def test_refuses_options_that_cannot_go_together(gladder):
    assert "unbounded plane" in gladder.error(*CENSUS, "--soups", 1, "--rule", "B3/S23:T20,20")
    assert "not a census" in gladder.error(*CENSUS, "--show", 1, "--json")
    both = ("--checkpoint", "a.html", "-o", "./a.html")
    assert "overwrite the checkpoint" in gladder.error(*CENSUS, "--soups", 1, *both)
