"""Many boards of one size, as an array."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal

from gladder import _core
from gladder._arguments import FilePath, Progress, callback, whole
from gladder._board import states_of
from gladder._errors import InputError
from gladder.life._options import blank_under, job_context
from gladder.life._pattern import Pattern

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def step(
    boards: ArrayLike,
    generations: int = 1,
    *,
    rule: FilePath = "B3/S23",
    edges: Literal["dead", "torus"] | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: Progress | None = None,
) -> NDArray[Any]:
    """Returns each board of an array of shape (..., height, width) as it is `generations` later.

    The array may have any numeric dtype and strides, and is not changed. The result has the same
    dtype, or uint8 if that cannot hold the rule's states. Edges are dead, unless `edges` or a grid
    suffix of the rule says otherwise. The other options are those of `Pattern.advance`.

    >>> step([[0, 0, 0], [1, 1, 1], [0, 0, 0]]).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    count = whole("generations", generations, most=None)
    context = job_context(threads, memory)
    return _run(boards, count, rule, edges, context, progress, keeps_all=False)


def trajectory(
    boards: ArrayLike,
    generations: int,
    *,
    rule: FilePath = "B3/S23",
    edges: Literal["dead", "torus"] | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: Progress | None = None,
) -> NDArray[Any]:
    """As `step`, with a new first axis for the generations from 0 to `generations`.

    >>> trajectory([[0, 0, 1, 0, 0]], 2, rule="W90")[:, 0].tolist()
    [[0, 0, 1, 0, 0], [0, 1, 0, 1, 0], [1, 0, 0, 0, 1]]
    """
    count, context = whole("generations", generations, most=2**40), job_context(threads, memory)
    return _run(boards, count, rule, edges, context, progress, keeps_all=True)


def _run(
    boards: ArrayLike,
    generations: int,
    rule: FilePath,
    edges: str | None,
    context: _core.Context,
    progress: Progress | None,
    *,
    keeps_all: bool,
) -> NDArray[Any]:
    import numpy as np

    blank, report = blank_under(rule), callback(progress)
    if isinstance(boards, Pattern):
        _require_board(boards._document, blank)
    array = _as_array(boards)
    if edges is not None and not (isinstance(edges, str) and edges in ("dead", "torus")):
        raise InputError(f"edges: {edges!r} is not one of dead, torus")
    shape = (generations + 1, *array.shape) if keeps_all else array.shape
    highest = np.uint8(blank.states() - 1)
    dtype = array.dtype if highest.astype(array.dtype) == highest else np.dtype(np.uint8)
    if array.size == 0:
        return np.empty(shape, dtype)

    blank = blank.holding(blank.cells, _grid_of(array, blank, edges))
    # The library takes and gives bytes. Narrowing needs a copy, and a mask to check it.
    narrowing = 0 if array.itemsize == 1 and array.flags.c_contiguous else 2 * array.size
    widening = 0 if dtype.itemsize == 1 else dtype.itemsize
    _held = _core.Reservation.for_arrays(context, narrowing + math.prod(shape) * (1.0 + widening))
    # The library checks bytes as it reads them, which saves a pass.
    is_ready = array.dtype == np.uint8 and array.flags.c_contiguous
    cells = (array if is_ready else states_of(array, blank.states())).reshape(-1)
    results = np.empty(shape, np.uint8)
    room = results.reshape(-1)
    try:
        _core.run_boards(blank, cells.data, generations, keeps_all, room.data, context, report)
    except InputError:
        states_of(array, blank.states())  # This names a bad cell by its index.
        raise
    return results.astype(dtype) if widening else results.view(dtype)


def _require_board(pattern: _core.Document, blank: _core.Document) -> None:
    """As an array, a pattern would silently lose its rule and the space around it."""
    if pattern.grid.box() is None:
        raise InputError("boards is an unbounded Pattern; use its advance(), or its to_numpy()")
    if pattern.rule() not in ("B3/S23", blank.rule()):
        raise InputError(f"boards is a Pattern under {pattern.rule()}; give that as rule too")


def _as_array(boards: ArrayLike) -> NDArray[Any]:
    import numpy as np

    try:
        array = np.asarray(boards)
    except (TypeError, ValueError) as error:
        raise InputError(f"boards: give an array, or lists of equal lengths ({error})") from None
    if array.dtype.kind not in "buif":
        raise InputError(f"boards has dtype {array.dtype}; give booleans, integers or floats")
    if array.ndim < 2:
        raise InputError(f"boards has shape {array.shape}; give (..., height, width)")
    return array


def _grid_of(array: NDArray[Any], blank: _core.Document, edges: str | None) -> _core.Grid:
    height, width = array.shape[-2:]
    if edges is not None or not blank.grid.suffix():
        return _core.Grid.board((0, 0, width - 1, height - 1), _core.Edges[edges or "dead"])
    left, top, right, bottom = blank.grid.box() or (0, 0, -1, -1)
    if (right - left + 1, bottom - top + 1) != (width, height):
        raise InputError(
            f"the boards are {width} wide and {height} high, but the rule's grid is "
            f"{blank.grid.suffix()}; make them agree, or give edges"
        )
    return blank.grid
