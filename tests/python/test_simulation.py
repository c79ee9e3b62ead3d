import copy
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import gladder
from gladder import life

CHAOS = life.Pattern("soup:512x512", rule="B2/S", edges="torus")


def stop(done):
    raise KeyboardInterrupt


def test_steps_add_up_and_keep_the_engine():
    gun = life.Pattern("gosper-gun")
    simulation = life.Simulation(gun)
    simulation.advance(2**60)
    assert simulation.advance(3).pattern == gun.advance(2**60 + 3)
    assert simulation.generation == simulation.pattern.generation == 2**60 + 3
    # A run of three generations alone would not be given to HashLife.
    assert simulation.fields()["engine"] == "hash"
    assert life.Simulation(gun).advance(3).fields()["engine"] != "hash"


def test_a_resumed_run_has_the_whole_series(tmp_path):
    acorn = life.Pattern("acorn")
    options = {"every": 100, "checkpoint": tmp_path / "saved"}
    with life.Simulation(acorn, **options) as first:
        first.advance(250)
    second = life.Simulation(acorn, **options, verify=True)
    assert second.generation == 250
    second.advance_to(500)
    assert second.series == [(at, acorn.advance(at).population) for at in range(0, 501, 100)]
    with pytest.raises(gladder.InputError, match="another job"):
        life.Simulation(life.Pattern("glider"), **options)


def test_the_command_resumes_what_python_stopped(tmp_path):
    simulation = life.Simulation(CHAOS, checkpoint=tmp_path / "saved")
    with pytest.raises(KeyboardInterrupt):
        simulation.advance(10**15, progress=lambda done: done > 0 and stop(done))
    assert simulation.generation > 0
    program = Path(gladder.__file__).parent / "bin" / "gladder"
    job = f"life run soup:512x512 -r B2/S --edges torus -g {simulation.generation + 1}"
    done = subprocess.run(
        [program, *job.split(), "--checkpoint", tmp_path / "saved"], capture_output=True, check=True
    )
    assert f"at generation {simulation.generation}\n".encode() in done.stderr
    assert life.loads(done.stdout) == simulation.advance().pattern


def test_a_running_simulation_cannot_be_entered():
    simulation = life.Simulation(CHAOS)
    with pytest.raises(gladder.InputError, match="is running"):
        simulation.advance(10**15, progress=lambda done: simulation.advance())


def test_a_budget_counts_only_its_own_job():
    held = np.ones(300 * 2**20, np.uint8)
    gun = life.Pattern("gosper-gun").advance(2**100, memory=200 * 2**20)
    assert gun.population == 211275100038038233582783867604
    with pytest.raises(gladder.LimitError, match=r"1 MiB of memory allowed; allow more$"):
        life.Pattern("soup:4000x4000").advance(9, memory=2**20)
    assert held[-1] == 1


def test_a_simulation_has_no_copy_that_would_share_its_run():
    with pytest.raises(TypeError, match="use its pattern"):
        copy.copy(life.Simulation(CHAOS))


def test_ctrl_c_stops_a_save(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.rle")
    rest = []

    def read_and_interrupt():
        with path.open("rb") as pipe:
            pipe.read(1)  # The writing has begun, and now waits for this reader.
            signal.raise_signal(signal.SIGINT)
            threading.Event().wait(0.1)
            rest.append(pipe.read())

    reader = threading.Thread(target=read_and_interrupt)
    reader.start()
    with pytest.raises(KeyboardInterrupt):
        life.Pattern("soup:2000x2000").save(path)
    reader.join()
    assert b"!" not in rest[0]


def exit_unless_right(expected):
    board = life.Pattern("soup:2048x2048", edges="torus")
    sys.exit(board.advance(50, threads=4).population != expected)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_child_of_a_fork_works_while_its_parent_runs_threads():
    board = life.Pattern("soup:2048x2048", edges="torus")
    expected = board.advance(50).population
    started, finished = threading.Event(), threading.Event()

    def report(done):
        started.set()
        if finished.is_set():
            raise KeyboardInterrupt

    def run():
        with pytest.raises(KeyboardInterrupt):
            board.with_rule("B2/S").advance(10**15, threads=4, progress=report)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        started.wait()
        for _ in range(20):
            fork = multiprocessing.get_context("fork")
            child = fork.Process(target=exit_unless_right, args=(expected,))
            child.start()
            child.join(60)
            status = child.exitcode
            child.kill()
            assert status == 0
    finally:
        finished.set()
        thread.join()
