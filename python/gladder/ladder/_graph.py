"""A list of words, joined by moves."""

from __future__ import annotations

import dataclasses
import datetime
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from gladder import _core
from gladder._arguments import (
    FilePath,
    Progress,
    callback,
    file_path,
    listed,
    seed_or_random,
    text,
    text_or_empty,
    texts,
    thread_count,
    whole,
)
from gladder._errors import InputError, LimitError
from gladder._waiting import MANY_WORDS, interruptibly
from gladder.ladder._ladders import Ladders
from gladder.ladder._lists import (
    WordList,
    WordLists,
    list_options,
    read,
    source_of,
    sources_of,
    warn_of,
)
from gladder.ladder._series import Series, range_text

if TYPE_CHECKING:
    import networkx

PICKLE_VERSION = 2  # Version 1 had only the first three options.
# So many lists of words take most of a gigabyte.
MOST_LISTED = 10**6

_Query: TypeAlias = tuple[str, str, int, bool]
"""The ends, a number of steps, and whether those are all of a ladder's or only its extra ones."""


@dataclasses.dataclass(frozen=True)
class Statistics:
    """The shape of a whole graph."""

    words: int
    edges: int
    components: int
    isolated: int
    largest_component: int
    degrees: list[int] = dataclasses.field(repr=False)
    """`degrees[d]` words have d neighbours."""
    best_connected: str
    diameter: int
    """The most steps that any shortest ladder has."""
    diameter_pairs: list[tuple[str, str]] = dataclasses.field(repr=False)
    """Up to 1,000 pairs of words that are so far apart."""
    least_distance: int | None = dataclasses.field(default=None, compare=False, repr=False)
    """The fewest letters in which two words of one length differ, if that is known."""
    least_distance_over: int | None = dataclasses.field(default=None, compare=False, repr=False)
    """If the list is too long for it to be found, the distance that it is known to exceed."""
    closest_pair_count: int = dataclasses.field(default=0, compare=False, repr=False)
    closest_pairs: list[tuple[str, str]] = dataclasses.field(
        default_factory=list, compare=False, repr=False
    )
    """Up to 1,000 pairs of words that are so near."""
    duplicates: int = dataclasses.field(default=0, compare=False, repr=False)
    """The entries that repeat an earlier one. Outside a sample sheet they make no pair."""


@dataclasses.dataclass(frozen=True)
class Verdict:
    """The judgement on someone's ladder. It is true if the ladder is valid."""

    wrong_step: int | None
    """The first wrong step, from 1."""
    problem: str
    par: int | None
    """The steps in a shortest ladder between the same ends, if there is one."""
    shortest: bool = dataclasses.field(default=False, compare=False, repr=False)
    """Whether the ladder is valid, and no other is shorter."""
    count: int = dataclasses.field(default=0, compare=False, repr=False)
    """How many ladders make par."""
    uncommon: list[str] = dataclasses.field(default_factory=list, compare=False, repr=False)
    """Its words between the ends that the common list lacks, if one was given."""

    def __bool__(self) -> bool:
        return self.wrong_step is None


Result = TypeVar("Result", Statistics, Verdict)


def _from_record(kind: type[Result], record: dict[str, Any]) -> Result:
    """Every field that the library gives becomes an attribute, whether or not it is typed above."""
    result = object.__new__(kind)
    vars(result).update(record)
    return result


class Graph:
    """An immutable graph of words, which many threads may search at once. It can be pickled.

    `words` is a file's name, any iterable of words, a mapping from words to their frequencies, or
    None for the built-in English list. Words and queries are put in NFC and lower case, and entries
    that are not words are skipped. `moves` holds any of "change", "insert", "delete" and "anagram".
    `length` keeps only words of so many letters, `fold_accents` reads "pâté" as "pate", and
    `drop_names` skips entries that start with a capital.

    `language` is a tag such as "tr", whose case and alphabet are then followed. `graphemes` makes a
    letter a grapheme cluster, and `as_listed` gives words as the list spells them. `encoding`,
    `column` (a heading, or a number from 1) and `affixes` (a Hunspell .aff) say how to read a file.
    `add` and `exclude` are lists like `words`, or several `Path`s. `family` leaves out English
    slurs and obscenities. Whatever reading has to assume is told in a warning.

    >>> graph = Graph(["hot", "dot", "dog", "lot", "log", "cog"])
    >>> graph.solve("hit", "cog")[-1]
    ['hit', 'hot', 'lot', 'log', 'cog']
    """

    __module__ = "gladder.ladder"  # The name that pickles hold.
    __slots__ = ("_graph", "_indexed_lengths", "_lexicon", "_options", "_whole")

    def __init__(
        self,
        words: FilePath | Iterable[str] | Mapping[str, float] | None = None,
        *,
        moves: str | Iterable[str] = "change",
        length: int | None = None,
        keep_case: bool = False,
        fold_accents: bool = False,
        drop_names: bool = False,
        language: str | None = None,
        graphemes: bool = False,
        as_listed: bool = False,
        encoding: str | None = None,
        column: str | int | None = None,
        affixes: FilePath | None = None,
        add: WordLists = (),
        exclude: WordLists = (),
        family: bool = False,
    ) -> None:
        names = moves if isinstance(moves, str) else ",".join(texts("moves", moves))
        allowed = _core.Moves.parse(text("moves", names))
        letters = None if length is None else whole("length", length, 1)
        options = list_options(
            keep_case=keep_case,
            fold_accents=fold_accents,
            drop_names=drop_names,
            language=language,
            graphemes=graphemes,
            as_listed=as_listed,
            encoding=encoding,
            column=column,
        )
        if affixes is not None:
            options.expand_by(file_path("affixes", affixes))
        source = source_of("words", words)
        more, less = sources_of("add", add), sources_of("exclude", exclude)
        for other in more:
            options.add(other)
        for other in less:
            options.exclude(other)
        lexicon = read(lambda: _core.Lexicon.read(source, options), source, *more, *less)
        # A pickle needs the words that `family` leaves out too, since a ladder may end on one.
        self._whole = lexicon if letters is None else lexicon.of_length(letters)
        self._lexicon = self._whole.family_safe() if family else self._whole
        warn_of(self._lexicon.notes()[len(lexicon.notes()) :])
        self._graph = _core.WordGraph(self._lexicon, allowed)
        self._indexed_lengths: set[int] = set()
        # With the words, these are all that it takes to make the graph again.
        self._options = {
            "moves": names,
            "keep_case": bool(keep_case),
            "fold_accents": bool(fold_accents),
            "language": language,
            "graphemes": bool(graphemes),
            "as_listed": bool(as_listed),
            "family": bool(family),
        }

    def solve(
        self, start: str, goal: str, *, avoid: Iterable[str] = (), via: Iterable[str] = ()
    ) -> Ladders:
        """Finds all shortest ladders that use no word of `avoid` and pass those of `via` in order.

        `start` need not be listed; every word after it must be.
        """
        ends, constraints = (text("start", start), text("goal", goal)), _constraints(avoid, via)
        return Ladders(self._search(start, lambda: self._graph.solve(*ends, constraints)))

    def solve_all(
        self,
        pairs: Iterable[Sequence[str]],
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        threads: int = 0,
        progress: Progress | None = None,
    ) -> list[Ladders]:
        """`solve` for each (start, goal), in order. 0 `threads` means one for each core.

        >>> graph = Graph(["hot", "dot", "dog"])
        >>> [found.steps for found in graph.solve_all([("hit", "dog"), ("hit", "cat")])]
        [3, None]
        """
        ends, constraints = list(map(_pair, listed("pairs", pairs))), _constraints(avoid, via)
        found = self._graph.solve_all(ends, constraints, thread_count(threads), callback(progress))
        return list(map(Ladders, found))

    def longer(
        self,
        start: str,
        goal: str,
        extra_steps: int = 1,
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        limit: int | None = None,
        progress: Progress | None = None,
    ) -> list[list[str]]:
        """The ladders that repeat no word, from the shortest to those of `extra_steps` more steps.

        They come by length, and then in code-point order. `limit` keeps the first so many, up to a
        million. Without it, more than a million raise LimitError.

        >>> Graph(["cot", "cog", "cut"]).longer("cat", "cog")
        [['cat', 'cot', 'cog'], ['cat', 'cut', 'cot', 'cog']]
        """
        query = text("start", start), text("goal", goal), whole("extra_steps", extra_steps), False
        return self._list(query, _constraints(avoid, via), limit, progress)

    def count_longer(
        self,
        start: str,
        goal: str,
        extra_steps: int = 1,
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        progress: Progress | None = None,
    ) -> int:
        """How many ladders `longer` has. Raises LimitError if that takes listing 10 million."""
        query = text("start", start), text("goal", goal), whole("extra_steps", extra_steps), False
        return self._count(query, _constraints(avoid, via), progress)

    def with_steps(
        self,
        start: str,
        goal: str,
        steps: int,
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        limit: int | None = None,
        progress: Progress | None = None,
    ) -> list[list[str]]:
        """As `longer`, for the ladders of exactly `steps` steps.

        >>> Graph(["cot", "cog", "cut"]).with_steps("cat", "cog", 3)
        [['cat', 'cut', 'cot', 'cog']]
        """
        query = text("start", start), text("goal", goal), whole("steps", steps), True
        return self._list(query, _constraints(avoid, via), limit, progress)

    def count_with_steps(
        self,
        start: str,
        goal: str,
        steps: int,
        *,
        avoid: Iterable[str] = (),
        via: Iterable[str] = (),
        progress: Progress | None = None,
    ) -> int:
        """As `count_longer`, for the ladders of exactly `steps` steps."""
        query = text("start", start), text("goal", goal), whole("steps", steps), True
        return self._count(query, _constraints(avoid, via), progress)

    def neighbours(self, word: str) -> list[str]:
        """The listed words one move from `word`, which need not be listed."""
        return self._graph.neighbours(text("word", word))

    def within(self, word: str, steps: int = 1) -> dict[str, int]:
        """The other words at most `steps` moves from `word`, each with its steps, nearest first.

        >>> Graph(["hot", "dot", "dog"]).within("hit", 2)
        {'hot': 1, 'dot': 2}
        """
        return self._graph.within(text("word", word), whole("steps", steps, 1))

    def prepare(self, *, progress: Progress | None = None) -> None:
        """Indexes every word now. Otherwise each length is indexed when a query first needs it."""
        self._graph.prepare(callback(progress))

    def puzzle(
        self,
        *,
        length: int = 4,
        par: int = 5,
        unique: bool = False,
        rare_words: bool = False,
        seed: int | datetime.date | None = None,
        progress: Progress | None = None,
    ) -> list[str] | None:
        """A shortest ladder of `par` steps and polite, common words, whose ends are the puzzle.

        `unique` asks that it be the only one. A date as `seed` gives that day's puzzle. Returns
        None only if the list has no such ladder.
        """
        if isinstance(seed, datetime.date):
            seed = _core.seed_for_date(f"{seed:%Y-%m-%d}")
        sizes = whole("length", length, 1), whole("par", par, 1)
        options = _core.PuzzleOptions(*sizes, bool(unique), bool(rare_words), seed_or_random(seed))
        return self._graph.puzzle(options, callback(progress))

    def series(
        self,
        number: int,
        *,
        length: int | None = None,
        par: int | tuple[int, int] | range = 5,
        goal: str | None = None,
        difficulty: str | int | tuple[int, int] | range | None = None,
        common: WordList | None = None,
        unique: bool = False,
        rare_words: bool = False,
        seed: int | None = None,
        date: datetime.date | None = None,
        progress: Progress | None = None,
    ) -> Series:
        """Sets `number` puzzles with no pair repeated; with a `date`, one a day from then.

        Par is the shortest ladder in the whole graph, and a ladder of `common` words makes it too.
        `length` is by default that of `goal`, or else 4. `difficulty` is "easy", "medium" or
        "hard", or points. If there are too few such puzzles, InputError says how many there are.

        >>> year = Graph().series(365, par=(4, 6), date=datetime.date(2027, 1, 1))
        >>> year[-1].date
        datetime.date(2027, 12, 31)
        """
        if date is not None and not isinstance(date, datetime.date):
            raise InputError(f"date: {date!r} is not a datetime.date")
        day = "" if date is None else date.isoformat()[:10]
        points = f"0..{2**64 - 1}" if difficulty is None else difficulty
        options = _core.SeriesOptions(
            whole("number", number, 1),
            None if length is None else whole("length", length, 1),
            _core.Range.parse(range_text("par", par, 1)),
            _core.Range.parse_difficulty(range_text("difficulty", points, 0)),
            text_or_empty("goal", goal),
            None if common is None else self._common(common),
            bool(unique),
            bool(rare_words),
            _core.seed_for_date(day) if day and seed is None else seed_or_random(seed),
            day,
        )
        series = _core.Series.set(self._graph, options, callback(progress))
        warn_of(series.notes())
        if series.size() == 0:
            raise InputError(
                f"the list has {series.available()} such puzzles, not {number}; "
                "allow more pars, or more words"
            )
        return Series(series)

    def check(self, ladder: Iterable[str], *, common: WordList | None = None) -> Verdict:
        """Judges a ladder, shortest or not. Its first word need not be listed."""
        words = texts("ladder", ladder)
        return _from_record(Verdict, self._graph.check(self._common(common), words))

    def hint(self, start: str, goal: str, *, common: WordList | None = None) -> str | None:
        """A good, polite word to play after `start`; None if there is no ladder or no step left.

        It keeps to the `common` words as far as a shortest ladder can.
        """
        ends = text("start", start), text("goal", goal)
        ladders = self._search(start, lambda: self._graph.solve_politely(*ends))
        return ladders.hint_with(self._common(common))

    def statistics(self, *, threads: int = 0, progress: Progress | None = None) -> Statistics:
        """Counts edges and components, and finds the exact diameter and the least distance.

        Like `components` and `to_networkx`, it needs moves that can be undone: "insert" and
        "delete" both, or neither.
        """
        record = self._graph.statistics(thread_count(threads), callback(progress))
        for pairs in ("diameter_pairs", "closest_pairs"):
            record[pairs] = list(map(tuple, record[pairs]))
        return _from_record(Statistics, record)

    def components(self) -> list[list[str]]:
        """The groups of words that ladders join, the largest first."""
        return interruptibly(self._graph.components)

    def to_networkx(self) -> networkx.Graph:
        """Every word as a node, and every move as an edge."""
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(self)
        graph.add_edges_from(interruptibly(self._graph.edges))
        return graph

    def _common(self, words: WordList | None) -> _core.Lexicon:
        """Without a list of them, all words are common. A `Graph` need not be read again."""
        if words is None or isinstance(words, Graph):
            return (self if words is None else words)._lexicon
        source = source_of("common", words)
        return read(lambda: self._lexicon.read_alike(source), source)

    def _list(
        self,
        query: _Query,
        constraints: _core.Constraints,
        limit: int | None,
        progress: Progress | None,
    ) -> list[list[str]]:
        most = MOST_LISTED if limit is None else whole("limit", limit, 1, MOST_LISTED)
        ladders = self._graph.list_longer(
            *query, constraints, most, limit is None, callback(progress)
        )
        if ladders is None:
            raise LimitError("there are over a million such ladders; give a limit, or fewer steps")
        return ladders

    def _count(
        self, query: _Query, constraints: _core.Constraints, progress: Progress | None
    ) -> int:
        count = self._graph.count_longer(*query, constraints, callback(progress))
        if count is None:
            raise LimitError("there are over 10 million such ladders to list; allow fewer steps")
        return count

    def _search(self, start: str, search: Callable[[], _core.LadderSet]) -> _core.LadderSet:
        """The slow search is the one that has to index a length, and later ones need no thread."""
        if len(start) in self._indexed_lengths:
            return search()
        found = interruptibly(search, is_long=len(self) > MANY_WORDS)
        if found.steps():
            self._indexed_lengths.add(len(start))
        return found

    def __len__(self) -> int:
        return self._lexicon.size()

    def __iter__(self) -> Iterator[str]:
        """The words, by length and then by code point."""
        return map(self._lexicon.word, range(len(self)))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._lexicon.contains(text("word", word))

    def __repr__(self) -> str:
        return f"<Graph of {len(self)} words>"

    def __getstate__(self) -> dict[str, Any]:
        # The words themselves, since their file may be gone and the built-in list may change.
        words, frequencies = interruptibly(self._whole.entries, is_long=len(self) > MANY_WORDS)
        return {
            "version": PICKLE_VERSION,
            "words": "\n".join(words),
            "frequencies": struct.pack(f"<{len(frequencies)}f", *frequencies),
            "options": self._options,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > PICKLE_VERSION:
            raise InputError("a newer Gladder made this pickle; upgrade to read it")
        words = state["words"].splitlines()
        if state["frequencies"]:
            frequencies = struct.unpack(f"<{len(words)}f", state["frequencies"])
            words = dict(zip(words, frequencies, strict=True))
        Graph.__init__(self, words, **state["options"])


def _constraints(avoid: Iterable[str], via: Iterable[str]) -> _core.Constraints:
    return _core.Constraints(texts("avoid", avoid), texts("via", via))


def _pair(given: Sequence[str]) -> tuple[str, str]:
    words = texts("a pair", given)
    if len(words) != 2:
        raise InputError(f"a pair is {given!r}; give a start and a goal")
    return words[0], words[1]
