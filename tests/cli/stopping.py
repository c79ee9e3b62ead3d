"""Stops the program by a signal."""

import signal
import subprocess
import time
from pathlib import Path
from typing import IO

from harness import Gladder


def ticks_worked(process: int) -> int:
    return int(Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11])


def stopped(gladder: Gladder, stop: int, *arguments: str, stdin: IO[bytes] | None = None) -> str:
    """Signals a command once it listens and is well into its work. Returns its stderr."""
    command = [gladder.program, *arguments]
    with subprocess.Popen(
        command, cwd=gladder.folder, stdin=stdin, stderr=subprocess.PIPE, text=True
    ) as run:
        caught = 0
        while not caught >> (signal.SIGTERM - 1) & 1 or not caught >> (stop - 1) & 1:
            assert run.poll() is None
            time.sleep(0.02)
            status = Path(f"/proc/{run.pid}/status").read_text()
            caught = int(status.partition("SigCgt:")[2].split()[0], 16)
        listening_since = ticks_worked(run.pid)
        while ticks_worked(run.pid) < listening_since + 10:
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(stop)
        try:
            message = run.communicate(timeout=120)[1]
        finally:
            run.kill()
    assert run.returncode == -stop, message
    return message
