"""Puzzles to publish."""

from __future__ import annotations

import dataclasses
import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import Any, overload

from gladder import _core
from gladder._arguments import FilePath, file_path, text, whole
from gladder._errors import InputError


@dataclasses.dataclass(frozen=True)
class Puzzle:
    """One of a series."""

    start: str
    goal: str
    par: int
    count: int
    """The ladders that make par in the whole list."""
    solution: list[str]
    date: datetime.date | None
    difficulty: int
    """The par, plus 2 a detour, 2 for one route or 1 for two or three, and 1 a rare word."""
    level: str
    """Whether that is "easy", "medium" or "hard"."""
    detours: int
    """The steps that bring the word no nearer to the goal."""
    routes: int
    """The ladders of common words that make par, counted up to 1,000."""
    rare_words: int


class Series(Sequence[Puzzle]):
    """Puzzles of which no two have the same ends. `Graph.series` sets them."""

    __slots__ = ("_series",)

    def __init__(self, series: _core.Series) -> None:
        self._series = series

    @property
    def seed(self) -> int:
        """With the same lists and options, it gives the same series."""
        return int(self._series.puzzle(0)["seed"])

    def save(
        self,
        path: FilePath,
        *,
        hints: bool = False,
        title: str | None = None,
        instructions: str | None = None,
        answers_title: str | None = None,
    ) -> None:
        """Writes the puzzles and their solutions as .csv or .json, or as a worksheet in .html.

        The other arguments are for a worksheet. `hints` shades the letter that each step changes.
        """
        name = Path(file_path("path", path))
        extension = Path(name.name.removesuffix(".gz")).suffix[1:].lower()
        given = {"title": title, "instructions": instructions, "answers_title": answers_title}
        wording = [None if value is None else text(key, value) for key, value in given.items()]
        self._series.save(name, text("path", extension), bool(hints), wording)

    def __len__(self) -> int:
        return self._series.size()

    @overload
    def __getitem__(self, index: int) -> Puzzle: ...
    @overload
    def __getitem__(self, index: slice) -> list[Puzzle]: ...
    def __getitem__(self, index: int | slice) -> Puzzle | list[Puzzle]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        record = self._series.puzzle(range(len(self))[index])
        day = datetime.date.fromisoformat(record["date"]) if "date" in record else None
        record |= {"start": record["from"], "goal": record["to"], "date": day}
        return Puzzle(*(record[field.name] for field in dataclasses.fields(Puzzle)))

    def __repr__(self) -> str:
        return f"<Series of {len(self)} puzzles>"


def range_text(name: str, value: Any, least: int) -> str:
    """A number, a pair of them or a `range`, as the library reads it."""
    if isinstance(value, str):
        return text(name, value)
    if isinstance(value, range) and value and value.step == 1:
        value = value[0], value[-1]
    ends = value if isinstance(value, tuple | list) else (value, value)
    if len(ends) != 2:
        raise InputError(f"{name} is {value!r}; give a number, or the least and the most")
    return "..".join(str(whole(name, end, least)) for end in ends)
