"""Runs `life watch` on a pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import termios

import pytest


class Screen:
    def __init__(self, gladder):
        self.keys, self.device = pty.openpty()
        self.mode = termios.tcgetattr(self.device)
        self.process = subprocess.Popen(
            [gladder.program, "life", "watch", "glider", "--paused"],
            stdin=subprocess.DEVNULL,
            stdout=self.device,
            env=os.environ | {"NO_COLOR": "1"},
            start_new_session=True,
        )

    def expect(self, text, after=""):
        os.write(self.keys, after.encode())
        shown = b""
        while text.encode() not in shown:
            assert select.select([self.keys], [], [], 60)[0]
            assert len(shown) < 500_000, f"{text!r} never came"
            shown += os.read(self.keys, 1 << 16)


@pytest.fixture
def screen(gladder):
    screen = Screen(gladder)
    try:
        screen.expect("generation 0  population 5")
        yield screen
    finally:
        screen.process.kill()
        screen.process.wait()
        os.close(screen.keys)
        os.close(screen.device)


def test_keys_step_pan_zoom_and_play(screen):
    screen.expect("\x1b[11;1H" + " " * 40 + "▄ ")
    screen.expect("\x1b[11;1H" + " " * 30 + "▄ ", after="\x1b[C")
    screen.expect("generation 5 ", after="n]]n")
    screen.expect("  2:1  ", after="+")
    screen.expect("  1:4  ", after="---")
    screen.expect("generation 17 ", after=" ")


@pytest.mark.parametrize("ending", ["q", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_restored(screen, ending):
    assert termios.tcgetattr(screen.device) != screen.mode
    if ending != "q":
        screen.process.send_signal(ending)
    screen.expect("\x1b[?25h\x1b[?1049l", after="q" if ending == "q" else "")
    assert screen.process.wait() == (0 if ending == "q" else -ending)
    assert termios.tcgetattr(screen.device) == screen.mode


def test_a_pipe_is_refused(gladder):
    assert "needs a terminal" in gladder.error("life", "watch", "glider")
