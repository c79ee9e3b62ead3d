"""Moving pictures."""

from __future__ import annotations

import base64
import itertools
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from gladder import _core
from gladder._arguments import FilePath, Progress, callback, choice, file_path, integers, whole
from gladder._errors import InputError
from gladder.life._options import job_context
from gladder.life._pattern import Box, Pattern
from gladder.life._simulation import Simulation

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MOST_FRAMES = 10_000


class Animation:
    """A GIF that loops, and that Jupyter plays. `animate` makes one of a running pattern.

    `frames` are up to 10,000 patterns, or boards such as those of a `trajectory`. Boards take the
    colours of `rule`, and patterns those of the first one's rule. Each frame lasts `delay`
    milliseconds. The other options are those of `Pattern.to_png`, for the cells of all frames.

    >>> glider = Pattern("glider")
    >>> Animation([glider, glider.rotated(2)], delay=500).to_gif()[:6]
    b'GIF89a'
    """

    __module__ = "gladder.life"
    __slots__ = ("_frames", "_gif")

    def __init__(
        self,
        frames: Iterable[Pattern | ArrayLike],
        *,
        rule: FilePath = "B3/S23",
        box: tuple[int, int, int, int] | None = None,
        size: int = 512,
        grid: bool = False,
        theme: Literal["light", "dark"] = "light",
        delay: int = 80,
        memory: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        # The frames may take long to make, so all else is checked first.
        window = None if box is None else Box(*integers("box", box, 4))
        style = whole("size", size, 1, 65535), bool(grid), choice("theme", theme, _core.Theme)
        milliseconds = whole("delay", delay, 20, 600_000)
        context, report = job_context(0, memory), callback(progress)
        documents = [pattern._document for pattern in _patterns_of(frames, rule)]
        first, cells = documents[0], [document.cells for document in documents]
        self._frames = len(documents)
        grids = {document.grid.box() for document in documents}
        shown = window or (first.grid.box() if len(grids) == 1 else None)
        self._gif = _core.render_gif(first, cells, shown, *style, milliseconds, context, report)

    def to_gif(self) -> bytes:
        """The content of the file."""
        return self._gif

    def save(self, path: FilePath) -> None:
        """Writes a `.gif` file, whole or not at all."""
        name = os.fsdecode(file_path("path", path))
        if not name.lower().endswith(".gif"):
            raise InputError(f"{name}: an animation is a GIF; end the name in .gif")
        _core.save_bytes(path, self._gif)

    def __repr__(self) -> str:
        return f"<Animation of {self._frames} frames>"

    def _repr_html_(self) -> str:
        content = base64.b64encode(self._gif).decode()
        return f'<img src="data:image/gif;base64,{content}" alt="{self._frames} frames of cells">'


def animate(
    pattern: Pattern,
    frames: int = 60,
    *,
    every: int = 1,
    box: tuple[int, int, int, int] | None = None,
    size: int = 512,
    grid: bool = False,
    theme: Literal["light", "dark"] = "light",
    delay: int = 80,
    memory: int | None = None,
    progress: Progress | None = None,
) -> Animation:
    """Runs a pattern, with `every` generations between frames. The rest is as for `Animation`.

    >>> animate(Pattern("gosper-gun"), 30)
    <Animation of 30 frames>
    """
    count = whole("frames", frames, 1, MOST_FRAMES)
    generations = whole("every", every, 1, most=None)
    simulation, report = Simulation(pattern, memory=memory), callback(progress)

    def run() -> Iterator[Pattern]:
        yield pattern
        for done in range(count - 1):
            share = _part_of(report, done / count / 2, (done + 1) / count / 2)
            yield simulation.advance(generations, progress=share).pattern

    return Animation(
        run(),
        box=box,
        size=size,
        grid=grid,
        theme=theme,
        delay=delay,
        memory=memory,
        progress=_part_of(report, 0.5, 1),
    )


def _patterns_of(frames: Iterable[Pattern | ArrayLike], rule: FilePath) -> list[Pattern]:
    if isinstance(frames, Pattern):
        raise InputError("frames is one pattern; give a list of them, or run it with animate()")
    if not isinstance(frames, Iterable):
        raise InputError(f"frames is {frames!r}; give a list of patterns or boards")
    patterns = [
        frame if isinstance(frame, Pattern) else Pattern.from_numpy(frame, rule=rule)
        for frame in itertools.islice(frames, MOST_FRAMES + 1)
    ]
    if not 0 < len(patterns) <= MOST_FRAMES:
        raise InputError(f"an animation has from 1 to {MOST_FRAMES:,} frames")
    return patterns


def _part_of(progress: Progress | None, start: float, end: float) -> Progress | None:
    return progress and (lambda done: progress(start + done * (end - start)))
