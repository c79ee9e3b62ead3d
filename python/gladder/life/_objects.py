"""What `Pattern.objects` finds."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, overload

from gladder import _core
from gladder._errors import harmless

if TYPE_CHECKING:
    from gladder.life._pattern import Pattern


@dataclasses.dataclass(frozen=True, kw_only=True)
class Object:
    """A part of a pattern. One that does not recur on its own has no apgcode, period or motion."""

    apgcode: str | None
    name: str | None
    period: int | None
    dx: int | None
    """How far it moves in a period; also `dy`."""
    dy: int | None
    direction: str | None
    """Of a spaceship, such as "south-east". North is up."""
    left: int
    top: int
    population: int
    pattern: Pattern = dataclasses.field(repr=False)
    """Its cells, where they are in the whole."""


class Objects(Sequence[Object]):
    """The parts of a pattern, in reading order."""

    __slots__ = ("_found", "_pattern_of")

    def __init__(
        self, found: _core.ObjectList, pattern_of: Callable[[_core.Cells], Pattern]
    ) -> None:
        self._found = found
        self._pattern_of = pattern_of

    @property
    def counts(self) -> dict[str, int]:
        """The count for each apgcode, the commonest first."""
        return dict(sorted(self._found.counts().items(), key=lambda item: -item[1]))

    def to_csv(self) -> str:
        """A row for each object."""
        return self._found.csv().decode()

    def to_html(self) -> str:
        """A page that needs no other file, with a moving picture of each kind of object."""
        return self._found.html().decode()

    def __len__(self) -> int:
        return self._found.size()

    @overload
    def __getitem__(self, index: int) -> Object: ...
    @overload
    def __getitem__(self, index: slice) -> list[Object]: ...
    def __getitem__(self, index: int | slice) -> Object | list[Object]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there are {len(self)} objects, so there is no object {index}")
        chosen = index % len(self)
        cells = self._found.cells(chosen)
        return Object(**self._found.fields(chosen), pattern=self._pattern_of(cells))

    def __str__(self) -> str:
        return harmless(self._found.table().decode())

    def __repr__(self) -> str:
        return f"<Objects: {len(self)} of {len(self.counts)} kinds>"
