"""The answer to one query."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from gladder import _core
from gladder._arguments import seed_or_random, texts, whole
from gladder._errors import InputError, LimitError
from gladder._waiting import MANY_WORDS, interruptibly

if TYPE_CHECKING:
    import networkx

# An interrupted call goes on drawing unseen, so one is kept to about a second.
MOST_DRAWS = 10**6


class Ladders:
    """All shortest ladders between two words, in code-point order, as `Graph.solve` returns them.

    It is a lazy sequence that holds their layered graph and never the ladders, so 2**75 of them
    cost a few kilobytes. As with `range`, `len` overflows past 2**63; `count` is always exact.
    """

    __slots__ = ("_set",)

    def __init__(self, found: _core.LadderSet) -> None:
        self._set = found

    @property
    def start(self) -> str:
        """The first word, as the graph spells it."""
        return self._set.start()

    @property
    def goal(self) -> str:
        """The last word, as the graph spells it."""
        return self._set.goal()

    @property
    def count(self) -> int:
        """The number of ladders."""
        return self._set.count()

    @property
    def steps(self) -> int | None:
        """The number of moves in each ladder, or None if there is no ladder."""
        return self._set.steps()

    @property
    def length(self) -> int:
        """The number of words in each ladder, or 0 if there is none, as Word Ladder asks."""
        return self._set.length()

    @property
    def explanation(self) -> str | None:
        """Why there is no ladder, or None if there is one."""
        return self._set.explanation() or None

    def best(self) -> list[str]:
        """The ladder with the commonest words. Raises InputError if there is none."""
        return self._set.best()

    def sample(self, draws: int, *, seed: int | None = None) -> list[list[str]]:
        """Up to a million independent, uniform draws. A seed gives the same on every machine."""
        count, chosen = whole("draws", draws, most=MOST_DRAWS), seed_or_random(seed)
        words = count * (self.steps or 0)
        return interruptibly(lambda: self._set.sample(count, chosen), is_long=words > MANY_WORDS)

    def required_words(self) -> list[str]:
        """The words, the ends aside, that every ladder passes, in order."""
        return self._set.required_words()

    def index(self, ladder: Iterable[str]) -> int:
        """The place of `ladder` in the order. Raises InputError if it is not one of these."""
        rank = self._set.rank_of(texts("ladder", ladder))
        if rank is None:
            raise InputError(f"that is not a shortest ladder from {self.start} to {self.goal}")
        return rank

    def to_networkx(self) -> networkx.DiGraph:
        """The words and steps that the ladders use, directed from the start to the goal."""
        import networkx

        graph = networkx.DiGraph()
        graph.add_nodes_from([self.start] if self else [])
        graph.add_edges_from(self._set.links())
        return graph

    def to_svg(self) -> str:
        """A picture of the layered graph. Raises LimitError if it has too many words to read."""
        return self._set.svg().decode()

    @overload
    def __getitem__(self, index: SupportsIndex) -> list[str]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[str]]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        ranks = range(self.count)
        if isinstance(index, slice):
            return [self._set.at(rank) for rank in ranks[index]]
        if not -ranks.stop <= operator.index(index) < ranks.stop:
            raise IndexError(f"there is no ladder {index}; there are {ranks.stop}")
        return self._set.at(ranks[index])

    def __iter__(self) -> Iterator[list[str]]:
        return self._set.begin()

    def __contains__(self, ladder: Iterable[str]) -> bool:
        return self._set.rank_of(texts("ladder", ladder)) is not None

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.steps is not None

    def __repr__(self) -> str:
        found = f"{self.count} of {self.steps} steps" if self else f"none, as {self.explanation}"
        return f"<Ladders from {self.start!r} to {self.goal!r}: {found}>"

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the text form when this gives None."""
        try:
            return self.to_svg() if self else None
        except LimitError:
            return None
