"""Each job here would run for ever, so a test ends only if the call can be stopped."""

import itertools
import os
import signal
import threading

import numpy as np
import pytest

import gladder
from gladder import ladder, life

CHAOS = life.Pattern("soup:512x512", rule="B2/S", edges="torus")
PARITY_OF_THREE = ["dead", "alive", "alive"] + ["dead"] * 6
ENDLESS_JOBS = {
    "advance": lambda progress: CHAOS.advance(10**15, progress=progress),
    "animate": lambda progress: life.animate(CHAOS, every=10**15, progress=progress),
    "step": lambda progress: life.step(
        CHAOS.to_numpy(), 10**15, rule="B2/S", edges="torus", progress=progress
    ),
    "step on lanes": lambda progress: life.step(
        np.ones((10**4, 64, 64), bool), 10**5, progress=progress
    ),
    "count_longer": lambda progress: ladder.Graph().count_longer(
        "black", "white", 30, progress=progress
    ),
    "census": lambda progress: life.census("abc", 10**15, progress=progress),
    "grid_game": lambda progress: gladder.grid_game(
        CHAOS.to_numpy(), 10**15, PARITY_OF_THREE, progress=progress
    ),
}
each_job = pytest.mark.parametrize("job", ENDLESS_JOBS.values(), ids=ENDLESS_JOBS)


@each_job
def test_what_the_callback_raises_stops_the_call(job):
    with pytest.raises(ZeroDivisionError):
        job(lambda done: done / 0)


@each_job
def test_ctrl_c_stops_the_call_while_another_thread_runs(job):
    started = threading.Event()
    thread = threading.Thread(target=lambda: started.wait() and signal.raise_signal(signal.SIGINT))
    # A shell leaves SIGINT ignored in the jobs that it starts in the background.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        job(lambda done: started.set())
    thread.join()


@pytest.mark.parametrize("read", [ladder.Graph, life.load])
def test_ctrl_c_stops_the_reading_of_an_endless_file(read, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    stopped = threading.Event()

    def hold_open():
        with pipe.open("w"):  # Waits for the reader.
            signal.raise_signal(signal.SIGINT)
            stopped.wait()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=hold_open, daemon=True)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        read(pipe)
    stopped.set()
    thread.join()


def test_ctrl_c_stops_a_listing_of_sixteen_factorial_ladders():
    words = list(map("".join, itertools.product("ab", repeat=16)))
    # The listing holds the GIL, so the signal comes from a timer and not from a thread.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        gladder.find_ladders(words[0], words[-1], words)


def test_large_jobs_give_the_same_answers_on_their_own_thread():
    words = list(map("".join, itertools.product("acgt", repeat=9)))
    ends = "a" * 9, "a" * 6 + "ccc"
    found = ladder.Graph(words).solve(*ends)
    assert list(found) == gladder.find_ladders(*ends, words)
    assert found.count == 6
    assert found.sample(40_000, seed=1)[:5] == found.sample(5, seed=1)


def test_progress_rises_to_one():
    shares = []
    CHAOS.advance(2000, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] == 1
