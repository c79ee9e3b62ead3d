"""Each job here would run for ever, so a test ends only if the call can be stopped."""

import signal
import threading

import pytest

import gladder
from gladder import life

CHAOS = life.Pattern("soup:512x512", rule="B2/S", edges="torus")
PARITY_OF_THREE = ["dead", "alive", "alive"] + ["dead"] * 6
ENDLESS_JOBS = {
    "advance": lambda progress: CHAOS.advance(10**15, progress=progress),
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


def test_progress_rises_to_one():
    shares = []
    CHAOS.advance(2000, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] == 1
