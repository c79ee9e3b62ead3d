"""The three classic functions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, overload

from gladder import _core
from gladder._arguments import Progress, callback, text, texts, whole
from gladder._board import Board, is_array, read_board
from gladder._errors import InputError
from gladder._waiting import MANY_WORDS, interruptibly

if TYPE_CHECKING:
    from numpy.typing import NDArray


def game_of_life(board: list[list[int]] | NDArray[Any]) -> None:
    """Advances a board of 0 and 1 by one generation, in place, with dead cells beyond its edge.

    The board is a list of lists, or an array of any numeric dtype and strides. If it is not a
    rectangle of 0 and 1, InputError is raised and the board is left untouched.

    >>> board = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    >>> game_of_life(board)
    >>> board
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    result = _advanced(read_board(board, states=2), "B3/S23", 1, None)
    if isinstance(board, list) and all(isinstance(row, list) or _is_writable(row) for row in board):
        seen = set()
        for y, cells in enumerate(result.to_lists()):
            if id(board[y]) in seen:  # As in [row] * 3, where one list cannot hold three results.
                board[y] = cells
            else:
                board[y][:] = cells
                seen.add(id(board[y]))
    elif not isinstance(board, list) and _is_writable(board):
        board[...] = result.to_array()
    else:
        raise InputError("the board cannot be changed; give a list of lists or a writable array")


@overload
def grid_game(
    grid: Sequence[Sequence[int]], k: int, rules: Iterable[str], *, progress: Progress | None = None
) -> list[list[int]]: ...
@overload
def grid_game(
    grid: NDArray[Any], k: int, rules: Iterable[str], *, progress: Progress | None = None
) -> NDArray[Any]: ...
def grid_game(grid: Any, k: int, rules: Iterable[str], *, progress: Progress | None = None) -> Any:
    """Returns `grid` after `k` steps in which each cell becomes `rules[its live neighbours]`.

    `rules` is nine words, each "alive" or "dead". Cells beyond the edge stay dead. Lists give
    lists, and an array gives an array of the same dtype; `grid` itself is not changed.

    >>> grid_game([[0, 1], [0, 0]], 1, ["dead", "alive"] + ["dead"] * 7)
    [[1, 0], [1, 1]]
    """
    board, words = read_board(grid, states=2), texts("rules", rules)
    _core.grid_game([], 0, words)  # Refuses wrong rules.
    counts = "".join(str(count) for count, word in enumerate(words) if word == "alive")
    result = _advanced(board, f"B{counts}/S{counts}", whole("k", k, most=None), callback(progress))
    if not is_array(grid):
        return result.to_lists()
    return result.to_array().astype(getattr(grid, "dtype", "uint8"), copy=False)


def find_ladders(begin: str, end: str, words: Iterable[str]) -> list[list[str]]:
    """Returns every shortest ladder from `begin` to `end`, in code-point order.

    A step changes one letter, and each word after the first is in `words`, which are taken exactly
    as given. For many queries, or more ladders than fit in memory, use `gladder.ladder.Graph`.

    >>> find_ladders("hit", "cog", ["hot", "dot", "dog", "lot", "log", "cog"])
    [['hit', 'hot', 'dot', 'dog', 'cog'], ['hit', 'hot', 'lot', 'log', 'cog']]
    """
    ends, entries = (text("begin", begin), text("end", end)), texts("words", words)

    def search() -> _core.LadderSet:
        graph = _core.WordGraph(_core.Lexicon.verbatim(entries), _core.Moves.parse("change"))
        return graph.solve(*ends, _core.Constraints([], []))

    return list(interruptibly(search, is_long=len(entries) > MANY_WORDS).begin())


def _is_writable(array: Any) -> bool:
    return is_array(array) and bool(getattr(getattr(array, "flags", None), "writeable", False))


def _advanced(board: Board, rule: str, steps: int, progress: Progress | None) -> Board:
    if board.width == 0 or board.height == 0:
        return board
    blank = _core.Document.read(b"b!", _core.ReadOptions(rule, None, []))
    start = blank.holding(board.cells, _core.Grid.board(board.box, _core.Edges.dead))
    context = _core.Context(0, 0, 0)
    cells = _core.advance(start, steps, context, _core.Engine.dense, progress).cells
    return board._replace(cells=cells)
