"""Patterns as values."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from gladder import _core
from gladder._arguments import (
    FilePath,
    Progress,
    callback,
    choice,
    file_path,
    integer,
    integers,
    listed,
    real,
    text,
    whole,
)
from gladder._board import read_board, window_array
from gladder._errors import InputError, harmless
from gladder._waiting import interruptibly
from gladder.life._analysis import Analysis, analysis_from
from gladder.life._objects import Objects
from gladder.life._occurrences import Occurrences, find_options
from gladder.life._options import (
    Edges,
    Engine,
    blank_under,
    engine_named,
    job_context,
    read_options,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

PICKLE_VERSION = 1


class Box(NamedTuple):
    """A rectangle of cells. All four sides are inclusive, and y grows downward."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1


class Pattern:
    """Cells at some generation, with their rule and grid: immutable, hashable and picklable.

    `source` is whatever the command line takes: a built-in name, an apgcode, RLE, a JSON matrix,
    "soup:WxH[:SEED[:P%]]" or a file. `rule` replaces its rule, and may have a grid suffix or name a
    `.rule` file; `edges` replaces its grid.

    Patterns are equal if their cells are, whatever their generations and rules. `|`, `&`, `-` and
    `^` combine cells as they do sets, and keep the rest from the left side.

    >>> glider = Pattern("glider")
    >>> glider.advance(4) == glider.shifted(1, 1)
    True
    """

    __module__ = "gladder.life"  # The name that pickles hold.
    __slots__ = ("_document",)

    def __init__(
        self,
        source: FilePath = "b!",
        *,
        rule: FilePath | None = None,
        edges: Edges | None = None,
        rules_dir: FilePath | None = None,
    ) -> None:
        options = read_options(rule, edges, rules_dir)
        if isinstance(source, os.PathLike):
            self._document = _warn_about(_read_file(source, options))
        else:
            self._document = _warn_about(_core.Document.open(text("source", source), options))

    @staticmethod
    def from_numpy(
        array: ArrayLike, *, rule: FilePath = "B3/S23", edges: Edges | None = None
    ) -> Pattern:
        """Takes `array[y, x]`, of any numeric dtype and strides, or a list of rows.

        The array is a board with dead edges and its top-left cell at (0, 0), unless `edges` says
        otherwise. Under a rule with a grid suffix it is centred on that grid.
        """
        blank = blank_under(rule)
        board = read_board(array, blank.states())
        if edges is None and blank.grid.suffix():
            centred = board.cells.shifted(-(board.width // 2), -(board.height // 2))
            return wrap(blank.holding(centred, blank.grid))
        kind = choice("edges", edges or "dead", _core.Edges)
        if kind is _core.Edges.plane or 0 in (board.width, board.height):
            return wrap(blank.holding(board.cells, _core.Grid()))
        return wrap(blank.holding(board.cells, _core.Grid.board(board.box, kind)))

    @staticmethod
    def from_cells(cells: Iterable[Sequence[int]], *, rule: FilePath = "B3/S23") -> Pattern:
        """Takes (x, y) or (x, y, state) for each cell. Of two in one place, the later wins."""
        blank = blank_under(rule)
        highest, triples = blank.states() - 1, []
        for given in listed("cells", cells):
            cell = integers("a cell", given, 2, 3)
            state = whole("a cell's state", cell[2], most=highest) if len(cell) == 3 else 1
            triples.append((cell[0], cell[1], state))
        return wrap(blank.holding(_core.Cells.from_cells(triples), blank.grid))

    @property
    def rule(self) -> str:
        """The canonical spelling, with the grid's suffix if there is one."""
        return self._document.rule() + self._document.grid.suffix()

    @property
    def generation(self) -> int:
        """How far the pattern has been advanced."""
        return self._cells.generation()

    @property
    def population(self) -> int:
        """The number of cells whose state is not 0."""
        return self._cells.population()

    @property
    def bounds(self) -> Box | None:
        """The smallest box that holds every live cell, or None if there is none."""
        box = self._cells.bounds()
        return None if box is None else Box(*box)

    @property
    def name(self) -> str:
        """The name that its file gives, if any."""
        return self._document.name()

    @property
    def comments(self) -> list[str]:
        """The comments in its file."""
        return self._document.comments()

    def advance(
        self,
        generations: int = 1,
        *,
        engine: Engine = "auto",
        threads: int = 0,
        memory: int | None = None,
        progress: Progress | None = None,
        device: int | None = None,
    ) -> Pattern:
        """Returns the pattern `generations` later.

        0 `threads` means one for each core. `memory` bounds what this call allocates, in bytes; a
        pattern that outgrows it raises LimitError. For many steps, a `Simulation` is faster.
        With `engine="gpu"`, `device` is the number of one of `devices()`; the default is 0.
        """
        count = whole("generations", generations, most=None)
        context, chosen = job_context(threads, memory, device), engine_named(engine, device)
        return wrap(_core.advance(self._document, count, context, chosen, callback(progress)))

    def space_time(
        self, generations: int, *, memory: int | None = None, progress: Progress | None = None
    ) -> Pattern:
        """A row of cells with `generations` more drawn below it, on a board that just holds them.

        It takes a one-dimensional rule, or any rule on a grid of one row.

        >>> Pattern("o!", rule="W90").space_time(2).to_numpy().tolist()
        [[0, 0, 1, 0, 0], [0, 1, 0, 1, 0], [1, 0, 0, 0, 1]]
        """
        count, context = whole("generations", generations), job_context(0, memory)
        return wrap(_core.space_time(self._document, count, context, callback(progress)))

    def analyse(
        self,
        *,
        generations: int = 2**22,
        seconds: float = 10,
        threads: int = 0,
        memory: int | None = None,
        progress: Progress | None = None,
        period: int | None = None,
    ) -> Analysis:
        """Finds out what the pattern is. Past `generations` or `seconds` the kind is "unknown".

        With `period`, it only tests whether the pattern recurs after that or a divisor of it.

        >>> Pattern("glider").analyse().speed
        'c/4 diagonal'
        """
        seconds = real("seconds", seconds)
        if not seconds > 0:
            raise InputError("seconds must be more than 0")
        budget = whole("generations", generations, least=1)
        tested = None if period is None else whole("period", period, least=1)
        context = job_context(threads, memory)
        return analysis_from(
            _core.analyse(self._document, budget, seconds, tested, context, callback(progress))
        )

    def objects(
        self,
        *,
        longest_period: int = 4096,
        memory: int | None = None,
        progress: Progress | None = None,
    ) -> Objects:
        """Splits the pattern, as it stands, into still lifes, oscillators and spaceships.

        >>> Pattern("r-pentomino").advance(1103).objects().counts["xq4_153"]
        6
        """
        longest = whole("longest_period", longest_period, least=1)
        context = job_context(0, memory)
        found = _core.find_objects(self._document, longest, context, callback(progress))
        return Objects(found, self._with)

    def envelope(
        self,
        generations: int | None = None,
        *,
        memory: int | None = None,
        progress: Progress | None = None,
    ) -> Pattern:
        """The cells that are live now or in any of the next `generations`, or else in one period.

        >>> Pattern("3o!").envelope().population
        5
        """
        span = None if generations is None else whole("generations", generations)
        context = job_context(0, memory)
        return self._with(_core.envelope(self._document, span, context, callback(progress)))

    def cell_periods(
        self, *, memory: int | None = None, progress: Progress | None = None
    ) -> dict[int, Pattern]:
        """The envelope of an oscillator, divided by each cell's own period. 1 is the stator.

        >>> {period: cells.population for period, cells in Pattern("3o!").cell_periods().items()}
        {1: 1, 2: 4}
        """
        found = _core.cell_periods(self._document, job_context(0, memory), callback(progress))
        return {period: self._with(cells) for period, cells in found.items()}

    def with_rule(self, rule: FilePath) -> Pattern:
        """The same cells under another rule. The grid stays, unless the rule has a suffix."""
        blank = blank_under(rule)
        if (highest := self._cells.highest_state()) >= blank.states():
            raise InputError(f"a cell is {highest}, but rule {blank.rule()} has no such state")
        grid = blank.grid if blank.grid.suffix() else self._document.grid
        return wrap(self._document.holding(self._cells, grid).under_rule_of(blank))

    def shifted(self, dx: int, dy: int) -> Pattern:
        """(x, y) becomes (x + dx, y + dy). The grid stays where it is."""
        return self._with(self._cells.shifted(integer("dx", dx), integer("dy", dy)))

    def rotated(self, quarter_turns: int = 1) -> Pattern:
        """Turned clockwise about the cell (0, 0): one turn takes (x, y) to (-y, x).

        A board turns with its cells, as it flips with them. The grid of a rule's suffix stays.
        """
        return self._turned(
            lambda cells: cells.rotated(integer("quarter_turns", quarter_turns) % 4)
        )

    def flipped_left_right(self) -> Pattern:
        """(x, y) becomes (-x, y)."""
        return self._turned(_core.Cells.flipped_left_right)

    def flipped_top_bottom(self) -> Pattern:
        """(x, y) becomes (x, -y)."""
        return self._turned(_core.Cells.flipped_top_bottom)

    def transposed(self) -> Pattern:
        """(x, y) becomes (y, x)."""
        return self._turned(_core.Cells.transposed)

    def cropped(self, box: tuple[int, int, int, int]) -> Pattern:
        """The cells within (left, top, right, bottom), inclusive."""
        return self._with(self._cells.cropped(_box(box)))

    def find(
        self,
        sought: Pattern | str,
        *,
        any_orientation: bool = True,
        any_phase: bool = False,
        margin: int = 0,
        memory: int | None = None,
        progress: Progress | None = None,
    ) -> list[Occurrences]:
        """Every place that has the live cells of `sought`, grouped by the form in which it occurs.

        `any_phase` also looks for what `sought` becomes under this pattern's rule. With a `margin`,
        all other cells that near to its own must be dead.

        >>> gliders = Pattern("gosper-gun").advance(3000).find("glider", any_phase=True, margin=1)
        >>> sum(each.count for each in gliders)
        100
        """
        cells, context = self._cells_of("sought", sought), job_context(0, memory)
        options = find_options(any_orientation, any_phase, margin)
        return self._grouped(
            _core.find(self._document, cells, options, context, callback(progress))
        )

    def replace(
        self,
        sought: Pattern | str,
        replacement: Pattern | str,
        *,
        any_orientation: bool = True,
        any_phase: bool = False,
        margin: int = 0,
        memory: int | None = None,
        progress: Progress | None = None,
    ) -> Pattern:
        """Erases all that `find` finds, and then draws `replacement` at each place.

        It is advanced, turned and moved as `sought` was, so the two keep their relative position.

        >>> Pattern("gosper-gun").replace("block", Pattern(), margin=1).population
        28
        """
        cells = self._cells_of("sought", sought), self._cells_of("replacement", replacement)
        options, context = find_options(any_orientation, any_phase, margin), job_context(0, memory)
        return self._with(
            _core.replace(self._document, *cells, options, context, callback(progress))
        )

    def components(
        self, distance: int = 1, *, memory: int | None = None, progress: Progress | None = None
    ) -> list[Occurrences]:
        """The connected groups of cells, by shape, the commonest first.

        Two live cells are connected if they are at most `distance` apart along both axes.

        >>> [(each.shape.population, each.count) for each in Pattern("2o2bo2b2o!").components()]
        [(2, 2), (1, 1)]
        """
        reach, context = whole("distance", distance, 1, 32), job_context(0, memory)
        return self._grouped(_core.components(self._cells, reach, context, callback(progress)))

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """(x, y, state) for each live cell, in reading order, produced as they are asked for."""
        return self._cells.cells()

    def to_numpy(self, box: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states as `array[y, x]`: within `box`, or else the finite grid, or else `bounds`."""
        if box is None:
            box = self._document.grid.box() or self.bounds or (0, 0, -1, -1)
        return window_array(self._cells, _box(box))

    def to_png(
        self,
        box: tuple[int, int, int, int] | None = None,
        *,
        size: int = 800,
        grid: bool = False,
        theme: Literal["light", "dark"] = "light",
        envelope: Pattern | None = None,
        periods: Mapping[int, Pattern] | None = None,
    ) -> bytes:
        """A picture of `box`, or else the finite grid, or else all cells, within `size` pixels.

        It tints the cells of an `envelope()`, and paints `cell_periods()` with a key below.
        """
        tinted = None if envelope is None else self._cells_of("envelope", envelope)
        if not isinstance(periods, Mapping | None):
            raise InputError("periods must be a mapping, such as cell_periods() gives")
        painted = {
            whole("a period", period, least=1): self._cells_of("a period's cells", cells)
            for period, cells in (periods or {}).items()
        }
        window = self._document.grid.box() if box is None else _box(box)
        pixels, colours = whole("size", size, 1, 65535), choice("theme", theme, _core.Theme)
        return _core.render_png(
            self._document, window, pixels, bool(grid), colours, tinted, painted
        )

    def save(self, path: FilePath) -> None:
        """Writes the format of the extension, whole or not at all. Warns of what it leaves out."""
        if lost := self._document.save(file_path("path", path)):
            warnings.warn(harmless(f"{path} does not keep {' or '.join(lost)}"), stacklevel=2)

    def dumps(self, format: str = "rle") -> str:
        """The text of a file in a format such as "rle", "mc", "cells" or "json"."""
        content = self._document.write(text("format", format))
        if content.startswith((b"PK\x03\x04", b"\x89PNG", b"P4")):
            raise InputError(f"the format {format} is not text; use save()")
        return content.decode(errors="replace")

    def __getitem__(self, place: tuple[int, int]) -> int:
        """`pattern[x, y]` is the state of a cell."""
        x, y = integers("a place", place, 2)
        return self._cells.at(x, y)

    def __contains__(self, cell: Sequence[int]) -> bool:
        """Whether (x, y) is live, or (x, y, state) is one of `cells()`."""
        x, y, *wanted = integers("a cell", cell, 2, 3)
        state = self[x, y]
        return state != 0 and wanted in ([], [state])

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return self.cells()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("a pattern cannot be seen as an array without a copy")
        return self.to_numpy().astype("uint8" if dtype is None else dtype, copy=False)

    def __bool__(self) -> bool:
        return not self._cells.empty()

    def __eq__(self, other: object) -> bool:
        return self._cells.equals(other._cells) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._cells.hash()

    def __or__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._with(self._cells.either(other._cells))

    def __and__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._with(self._cells.both(other._cells))

    def __sub__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._with(self._cells.without(other._cells))

    def __xor__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._with(self._cells.just_one(other._cells))

    def __repr__(self) -> str:
        generation, population = _brief(self.generation), _brief(self.population)
        return f"<Pattern {harmless(self.rule)}, generation {generation}, population {population}>"

    def _repr_png_(self) -> bytes:
        return self.to_png(size=512, grid=True)

    def __getstate__(self) -> dict[str, Any]:
        # A zip holds the quadtree and any rule file. The grid goes apart, so that no cell moves.
        grid = self._document.grid
        return {
            "version": PICKLE_VERSION,
            "zip": self._document.holding(self._cells, _core.Grid()).write("zip"),
            "grid": grid.suffix(),
            "board": grid.box() if grid.is_literal() else None,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != PICKLE_VERSION:
            raise InputError("a newer Gladder made this pickle; upgrade to read it")
        document = _core.Document.read(state["zip"], read_options(None, None))
        suffix, grid = state["grid"], _core.Grid()
        if state["board"]:
            grid = _board_like(suffix, state["board"])
        elif suffix:
            grid = _core.Grid.parse(suffix.removeprefix(":"))
        self._document = document.holding(document.cells, grid)

    @property
    def _cells(self) -> _core.Cells:
        return self._document.cells

    def _cells_of(self, name: str, pattern: Pattern | str) -> _core.Cells:
        """Of an argument. A text may use the states of this pattern's rule."""
        if isinstance(pattern, Pattern):
            return pattern._cells
        if not isinstance(pattern, str):
            raise InputError(f"{name}: {pattern!r} is not a Pattern, nor the name or text of one")
        rule = self._document.rule() if self._document.states() > 2 else None
        return Pattern(pattern, rule=rule)._cells

    def _with(self, cells: _core.Cells) -> Pattern:
        return wrap(self._document.holding(cells, self._document.grid))

    def _grouped(self, found: list[tuple[_core.Cells, _core.Cells]]) -> list[Occurrences]:
        """A shape lies on the plane, wherever it was found. Its places stay on the grid."""
        return [
            Occurrences(wrap(self._document.holding(shape, _core.Grid())), self._with(places))
            for shape, places in found
        ]

    def _turned(self, turn: Callable[[_core.Cells], _core.Cells]) -> Pattern:
        grid = self._document.grid
        if grid.is_literal() and (box := grid.box()):
            corners = _core.Cells.from_cells([(*box[:2], 1), (*box[2:], 1)])
            grid = _board_like(grid.suffix(), turn(corners).bounds() or box)
        return wrap(self._document.holding(turn(self._cells), grid))


def load(
    path: FilePath,
    *,
    rule: FilePath | None = None,
    edges: Edges | None = None,
    rules_dir: FilePath | None = None,
) -> Pattern:
    """Reads a file in any format, going by its content. The options are those of `Pattern`.

    One pattern of several is "set.zip/gun.rle", "ships.rle/2" or "ships.rle/Glider".
    """
    return wrap(_warn_about(_read_file(path, read_options(rule, edges, rules_dir))))


def loads(
    content: str | bytes,
    *,
    rule: FilePath | None = None,
    edges: Edges | None = None,
    rules_dir: FilePath | None = None,
) -> Pattern:
    """As `load`, for the content of a file. It never takes its argument for a file's name."""
    data = content if isinstance(content, bytes) else text("content", content).encode()
    return wrap(_warn_about(_core.Document.read(data, read_options(rule, edges, rules_dir))))


def soup(
    width: int,
    height: int,
    density: float = 0.5,
    *,
    seed: int = 0,
    rule: FilePath | None = None,
    edges: Edges | None = None,
) -> Pattern:
    """Cells that are each live with probability `density`; the same on every machine.

    Of one seed, a denser soup holds each thinner one. The options are those of `Pattern`.

    >>> soup(64, 48, 0.3, seed=7) == Pattern("soup:64x48:7:30%")
    True
    """
    sides, share = (whole("width", width), whole("height", height)), real("density", density)
    if not 0 <= share <= 1:
        raise InputError(f"density is {density!r}; give a number from 0 to 1")
    number, options = whole("seed", seed, most=2**64 - 1), read_options(rule, edges)
    source = f"soup:{sides[0]}x{sides[1]}:{number}:{100 * share:.15f}%"
    is_long = sides[0] * sides[1] > 10**8
    return wrap(interruptibly(lambda: _core.Document.open(source, options), is_long=is_long))


def built_in_patterns() -> list[str]:
    """The names that `Pattern` knows, such as "glider" and "gosper-gun"."""
    return _core.built_in_patterns()


def well_known_rules(word: str = "") -> dict[str, str]:
    """The rules that are known by name, or those that a search for `word` finds.

    >>> well_known_rules("leaplife")
    {'LeapLife': 'B2n3/S23-q'}
    """
    return dict(_core.well_known_rules(text("word", word)))


def wrap(document: _core.Document) -> Pattern:
    pattern = Pattern.__new__(Pattern)
    pattern._document = document
    return pattern


def _read_file(path: FilePath, options: _core.ReadOptions) -> _core.Document:
    checked = file_path("path", path)
    return interruptibly(lambda: _core.Document.load(checked, options))


def _box(sides: Iterable[int]) -> Box:
    return Box(*integers("box", sides, 4))


def _board_like(suffix: str, box: tuple[int, int, int, int]) -> _core.Grid:
    return _core.Grid.board(box, _core.Edges.torus if suffix.startswith(":T") else _core.Edges.dead)


def _brief(number: int) -> str:
    return str(number) if number.bit_length() < 200 else f"about 2**{number.bit_length() - 1}"


def _warn_about(document: _core.Document) -> _core.Document:
    for warning in document.warnings():
        warnings.warn(harmless(warning), stacklevel=3)
    return document
