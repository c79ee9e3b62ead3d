"""`gladder life census`: its outputs, its checkpoints, and a real MPI job on loopback."""

import csv
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import CASES, ROOT, Gladder

CENSUS = ("life", "census", "--seed", "abc")
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
MPIRUN += ["--mca", "pml", "ob1", "--mca", "btl", "self,tcp"]
MPIRUN += ["--mca", "btl_tcp_if_include", "lo"]
# Open MPI keeps memory to the end, which a sanitizer would call a leak.
MPI_ENVIRONMENT = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
MPI_ENVIRONMENT["TSAN_OPTIONS"] = f"suppressions={ROOT / 'tests' / 'cli' / 'open-mpi.supp'}"


ENDLESS = ("--soups", "1e12")


def wait_for_soups(checkpoint, more_than, job):
    """Returns how many the checkpoint holds, once that is more than before."""
    while True:
        assert job.poll() is None, "the job ended before it could be stopped"
        if (
            checkpoint.exists()
            and (soups := json.loads(checkpoint.read_text())["soups"]) > more_than
        ):
            return soups
        time.sleep(0.002)


def mpirun():
    # The launcher's own channel can be held to loopback too, but Open MPI 5 then refuses to start.
    is_version_4 = "(Open MPI) 4." in subprocess.check_output(["mpirun", "--version"], text=True)
    return [*MPIRUN, *(["--mca", "oob_tcp_if_include", "lo"] if is_version_4 else [])]


def seconds_used(process):
    ticks = int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])
    return ticks / os.sysconf("SC_CLK_TCK")


def wait_until_busy(process, seconds):
    while seconds_used(process) < seconds:
        assert process.poll() is None
        time.sleep(0.02)


def finishing_job(checkpoint):
    """A census of all the soups that the checkpoint has, any gaps between them, and a few more."""
    end = json.loads(checkpoint.read_text())["ranges"][-1]["end"]
    return [*CENSUS, "--soups", str(end + 100), "--json"]


def write_rule(gladder, folder, births):
    """A rule file named X, in which cells survive as in Life."""
    lines = [f"0,{','.join('1' * n + '0' * (8 - n))},1" for n in births]
    lines += [f"1,{','.join('1' * n + '0' * (8 - n))},0" for n in (0, 1, 4, 5, 6, 7, 8)]
    head = "@RULE X\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n"
    (gladder.folder / folder).mkdir()
    return gladder.write(f"{folder}/X.rule", head + "\n".join(lines) + "\n")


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


STORED = CASES / "stored"
OLDER_CENSUSES = [
    ("census-1-growing.json", "B3/S23", 93890, 93900),
    ("census-1-over-budget.json", "B36/S23", 85, 90),
]


@pytest.mark.parametrize("name", ["census-1-growing.json", "census-3.json"])
def test_a_stored_census_with_growth_stays_as_it_is(gladder, name):
    assert (
        gladder("life", "census-merge", STORED / name, "--json").out == (STORED / name).read_text()
    )


@pytest.mark.parametrize(("name", "rule", "first", "end"), OLDER_CENSUSES)
def test_a_census_without_codes_resumes_as_if_it_were_new(gladder, name, rule, first, end):
    job = (*CENSUS, "--rule", rule, "--first", first, "--soups", end - first + 3, "--json")
    shutil.copy(STORED / name, gladder.folder / "saved.json")
    resumed = gladder(*job, "--checkpoint", "saved.json").json
    assert (resumed, resumed["version"]) == (gladder(*job).json, 3)


def test_a_census_without_codes_is_recounted_to_join_one_with_them(gladder):
    gladder(*CENSUS, "--rule", "HighLife", "--first", 85, "--soups", 5, "-o", "new.json")
    merge = ("life", "census-merge", "--json", STORED / "census-3.json")
    merged = gladder(*merge, STORED / "census-1-over-budget.json").json
    assert merged == gladder(*merge, "new.json").json
    assert (merged["objects"]["zz_REPLICATOR"], merged["over_budget"]) == (2, [])


def test_a_rule_that_explodes_is_stopped_unless_that_is_allowed(gladder):
    job = (*CENSUS, "--rule", "B1/S1", "--soups", 101, "--json")
    assert "B1/S1 explodes" in (refusal := gladder.error(*job))
    assert "--allow-explosions" in refusal
    allowed = gladder(*job, "--allow-explosions")
    assert ("explodes" in allowed.err, allowed.json["objects"]) == (True, {"zz_EXPLOSIVE": 101})


def test_the_page_puts_rare_objects_first_with_soups_that_make_them(gladder):
    counts = gladder(*CENSUS, "--rule", "12/34/3", "--soups", 30, "--json", "-o", "all.html").json
    page = (gladder.folder / "all.html").read_text()
    cards = re.findall(r"<li.*?<code>(\w+)<.*?<pre>(.*?)</pre>", page, re.S)
    assert [counts["objects"][code] for code, _ in cards] == sorted(counts["objects"].values())
    for code, rle in cards:
        ash = gladder("life", "objects", "-", "--until-stable", "--json", stdin=rle).json
        assert code in ash["objects"]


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
        (lambda text: text.replace('"version":1', '"version":4'), "later version"),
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


def test_two_rule_files_of_one_name_are_told_apart(gladder):
    life, other = write_rule(gladder, "a", [3]), write_rule(gladder, "b", [3, 8])
    stored = CASES / "stored" / "census-2.json"
    saved = gladder.write("saved.json", stored.read_text())
    assert gladder(*CENSUS, "--soups", 3, "--rule", life, "--json").out == stored.read_text()

    resume = (*CENSUS, "--soups", 5, "--checkpoint", saved, "--json")
    assert "different rules that are both named X" in gladder.error(*resume, "--rule", other)
    gladder(*CENSUS, "--first", 3, "--soups", 2, "--rule", other, "-o", "other.json")
    assert "different rules" in gladder.error("life", "census-merge", saved, "other.json")
    whole = gladder(*resume, "--rule", life).json
    assert whole == gladder(*CENSUS, "--soups", 5, "--rule", life, "--json").json

    # Version 1 had no digest, so it is taken on trust, and gains one.
    saved.write_text((CASES / "census" / "version-1-rule-file.json").read_text())
    assert gladder(*resume, "--rule", life).json == whole


def test_a_checkpoint_survives_kills(gladder):
    checkpoint = gladder.folder / "saved.json"
    saving = ["--checkpoint", checkpoint, "--checkpoint-every", "0"]
    soups = 0
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        with subprocess.Popen([gladder.program, *CENSUS, *ENDLESS, *saving]) as process:
            try:
                soups = wait_for_soups(checkpoint, soups, process)
            finally:
                process.send_signal(stop)
        assert process.returncode == -stop
    job = finishing_job(checkpoint)
    resumed = gladder(*job, *saving)
    assert "resuming from" in resumed.err
    assert resumed.json == gladder(*job, "--threads", 1).json


@pytest.mark.parametrize("rule", ["B2-a/S12", "HighLife", "R2,C0,M0,S6..9,B7..8,NM"])
def test_a_census_of_slow_soups_stops_when_asked(gladder, rule):
    command = [gladder.program, *CENSUS, *ENDLESS, "--rule", rule, "-o", "part.json"]
    with subprocess.Popen([*command, "--threads", "3"], cwd=gladder.folder) as process:
        try:
            wait_until_busy(process, 1.5)
            before = seconds_used(process)
            process.send_signal(signal.SIGINT)
            # Processor time, unlike the clock, does not depend on what else the machine is doing.
            while process.poll() is None:
                assert seconds_used(process) - before < 3
                time.sleep(0.02)
        finally:
            process.kill()
    assert process.returncode == -signal.SIGINT
    gladder("life", "census-merge", "part.json")


def test_a_stopped_census_is_written_to_its_output(gladder):
    command = [gladder.program, *CENSUS, "--soups", "1e12", "-o", "part.json", "--threads", "1"]
    with subprocess.Popen(
        command, cwd=gladder.folder, stderr=subprocess.PIPE, text=True
    ) as process:
        wait_until_busy(process, 0.5)
        process.terminate()
        assert "which are saved in part.json" in process.stderr.read()
    part = json.loads((gladder.folder / "part.json").read_text())
    assert part == gladder(*CENSUS, "--soups", part["soups"], "--json").json


def test_only_one_form_can_be_printed(gladder):
    assert "both print" in gladder.error(*CENSUS, "--soups", 1, "--json", "--csv")


def test_ranks_give_the_same_census_and_resume_after_one_dies(gladder):
    checkpoint = gladder.folder / "saved.json"
    ranks = [*mpirun(), "-n", "3", gladder.program]
    saving = ["--checkpoint", checkpoint, "--checkpoint-every", "0"]
    quiet = {"env": MPI_ENVIRONMENT, "stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*ranks, *CENSUS, *ENDLESS, *saving], **quiet) as launcher:
        try:
            wait_for_soups(checkpoint, 0, launcher)
            children = subprocess.check_output(["pgrep", "-P", str(launcher.pid)]).split()
            assert len(children) == 3
            os.kill(int(children[-1]), signal.SIGKILL)
            assert launcher.wait(timeout=120) != 0
        finally:
            launcher.terminate()
    job = finishing_job(checkpoint)
    resumed = subprocess.check_output([*ranks, *job, *saving], timeout=300, **quiet)
    assert json.loads(resumed) == gladder(*job).json


@pytest.fixture
def without_plug_in(gladder):
    (gladder.folder / "bin").mkdir()
    return Gladder(Path(shutil.copy(gladder.program, gladder.folder / "bin")), gladder.folder)


@pytest.mark.parametrize(
    ("launch", "remedy"),
    [
        ({"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"}, "srun --mpi=pmix"),
        ({"PMI_SIZE": "2", "PMI_RANK": "0"}, "srun --mpi=pmix"),
        ({"PMI_RANK": "1"}, "srun --mpi=pmix"),
        ({"PMIX_RANK": "1"}, "libopenmpi-dev"),
        ({"PMIX_RANK": "0", "SLURM_STEP_NUM_TASKS": "2"}, "libopenmpi-dev"),
        ({"OMPI_COMM_WORLD_SIZE": "2"}, "libopenmpi-dev"),
    ],
)
def test_tasks_that_cannot_share_the_soups_are_refused(without_plug_in, launch, remedy):
    result = without_plug_in(*CENSUS, "--soups", 3, env=launch, status=2)
    assert result.out == ""
    assert remedy in result.err


@pytest.mark.parametrize(
    "launch",
    [
        {"PMIX_RANK": "0"},
        {"PMIX_RANK": "0", "SLURM_STEP_NUM_TASKS": "1"},
        {"PMI_SIZE": "1", "PMI_RANK": "0"},
        {"SLURM_NTASKS": "64", "SLURM_PROCID": "0"},  # A batch script, with no srun.
    ],
)
def test_a_lone_task_needs_no_plug_in(without_plug_in, launch):
    assert without_plug_in(*CENSUS, "--soups", 3, "--json", env=launch).json["soups"] == 3


def test_refuses_options_that_cannot_go_together(gladder):
    assert "unbounded plane" in gladder.error(*CENSUS, "--soups", 1, "--rule", "B3/S23:T20,20")
    assert "not a census" in gladder.error(*CENSUS, "--show", 1, "--json")
    both = ("--checkpoint", "a.html", "-o", "./a.html")
    assert "overwrite the checkpoint" in gladder.error(*CENSUS, "--soups", 1, *both)
