"""Ctrl-C for native calls that have no place to stop."""

import threading
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# Work on fewer words than this is over before anyone could press a key.
MANY_WORDS = 100_000


def interruptibly(work: Callable[[], Result], *, is_long: bool = True) -> Result:
    """Runs `work` on another thread, so that this one can take a signal while it waits.

    Abandoned work runs to its end, so it must change nothing that the caller can see.
    """
    if not is_long or threading.current_thread() is not threading.main_thread():
        return work()
    results: list[Result] = []
    failures: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)

    worker = threading.Thread(target=run, daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(0.05)  # A signal that the system hands to another thread does not end a wait.
    if failures:
        raise failures.pop()
    return results.pop()
