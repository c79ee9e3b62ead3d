"""Kills `life run --checkpoint` at random moments, and compares each end with an unbroken run."""

import argparse
import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

# Every rule family, engine, kind of grid and meaning of B0, and each kind of output.
JOBS = [
    "soup:700x500:1 --edges torus -g 40000 -o out.json",
    "soup:300x300:2 -g 30000 --every 1000 --series out.csv -o out.rle",
    "soup:90x90:3 --engine hash -g 2^40 -o out.rle.gz --format mc",
    "soup:400x300:4 --rule B0134/S0234 --edges dead -g 30001 -o out.txt",
    "soup:300x300:5 --rule B0134/S0234:K300*,300 -g 20001 -o out.rle",
    "soup:300x300:6 --rule 345/2/4:T320+7,300 -g 20000 --every 500 --series out.svg",
    "soup:200x200:7 --rule R5,C0,M1,S34..58,B34..45,NM:T200,200 -g 8000 -o out.rle",
    "soup:100x100:8 --rule B34/S34History:S100 -g 15000 -o out.rle",
    "soup:60x60:9 --rule B2-a/S12:C60,60 --engine reference -g 1500 --verify -o out.rle",
    "soup:32x32:10 --until-stable --seconds 600 --engine reference --every 50 --series out.csv",
]
STOPS = [signal.SIGKILL] * 4 + [signal.SIGTERM, signal.SIGINT]


def outputs_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("out.*")}


def campaign(program: Path, jobs: list[str], kills: int, seed: int) -> Counter[str]:
    """Goes round the jobs until so many runs were cut short. Counts what happened."""
    chance = random.Random(seed)
    tally: Counter[str] = Counter()
    unbroken: dict[str, tuple[dict[str, bytes], float]] = {}
    while tally["kills"] < kills:
        job = jobs[tally["jobs"] % len(jobs)]
        command = [str(program), "life", "run", *job.split()]
        if job not in unbroken:
            with tempfile.TemporaryDirectory() as name:
                start = time.monotonic()
                subprocess.run(command, cwd=name, check=True, capture_output=True)
                unbroken[job] = outputs_in(Path(name)), time.monotonic() - start
        expected, patience = unbroken[job]
        assert expected, job

        command += ["--checkpoint", "saved", "--checkpoint-every", "0"]
        with tempfile.TemporaryDirectory() as name:
            status = None
            while status != 0:
                with subprocess.Popen(command, cwd=name, stderr=subprocess.PIPE, text=True) as run:
                    try:
                        run.wait(chance.uniform(0, patience / 2))
                    except subprocess.TimeoutExpired:
                        run.send_signal(chance.choice(STOPS))
                    message = run.communicate()[1]
                status = run.returncode
                assert status == 0 or -status in STOPS, (job, status, message)
                assert outputs_in(Path(name)).items() <= expected.items(), job
                tally["kills"] += status != 0
                tally["resumed past the start"] += (
                    "resuming" in message and "saved, at generation 0\n" not in message
                )
                patience *= 1.1  # So that it ends, however busy the machine becomes.
            assert outputs_in(Path(name)) == expected, job
            tally["stray files"] += len(list(Path(name).glob(".*")))
        tally["jobs"] += 1
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gladder", type=Path, required=True)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    found = campaign(options.gladder.resolve(), JOBS, options.kills, options.seed)
    print("All ended as unbroken runs do:", ", ".join(f"{n} {what}" for what, n in found.items()))
