"""Where a shape occurs in a pattern."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gladder import _core
from gladder._arguments import whole

if TYPE_CHECKING:
    from gladder.life._pattern import Pattern


@dataclasses.dataclass(frozen=True)
class Occurrences:
    """One shape, and every place where it is. Iterating gives the shape at each of them."""

    __module__ = "gladder.life"

    shape: Pattern
    """Its bounding box starts at (0, 0). From `find`, its generation is its phase."""
    places: Pattern
    """Has a cell at (x, y) for each `shape.shifted(x, y)`, so that 2**100 places take no room."""

    @property
    def count(self) -> int:
        """The number of places."""
        return self.places.population

    def __iter__(self) -> Iterator[Pattern]:
        return (self.shape.shifted(x, y) for x, y, _ in self.places)

    def __repr__(self) -> str:
        return f"<Occurrences of a shape of {self.shape.population} cells: {self.count}>"


def find_options(any_orientation: bool, any_phase: bool, margin: int) -> _core.FindOptions:
    width = whole("margin", margin, most=1000)
    return _core.FindOptions(bool(any_orientation), bool(any_phase), width)
