"""Rectangles of cells, as lists of rows or as arrays. NumPy is loaded only when it is needed."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from gladder import _core
from gladder._errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Board(NamedTuple):
    cells: _core.Cells
    width: int
    height: int

    @property
    def box(self) -> tuple[int, int, int, int]:
        return 0, 0, self.width - 1, self.height - 1

    def to_lists(self) -> list[list[int]]:
        states, width = self.cells.window(self.box), self.width
        return [list(states[y * width : (y + 1) * width]) for y in range(self.height)]

    def to_array(self) -> NDArray[np.uint8]:
        return window_array(self.cells, self.box)


def window_array(cells: _core.Cells, box: tuple[int, int, int, int]) -> NDArray[np.uint8]:
    import numpy as np

    left, top, right, bottom = box
    shape = max(bottom - top + 1, 0), max(right - left + 1, 0)
    return np.frombuffer(cells.window(box), np.uint8).reshape(shape)


def is_array(board: object) -> bool:
    return hasattr(board, "__array__")


def read_board(board: Any, states: int) -> Board:
    """Raises InputError unless the board is a rectangle of whole numbers below `states`."""
    return _read_array(board, states) if is_array(board) else _read_rows(board, states)


def states_of(array: NDArray[Any], states: int) -> NDArray[np.uint8]:
    """One numeric board, or a stack of them, as contiguous bytes: a copy only if it has to be."""
    import numpy as np

    if array.dtype == bool:
        array = array.view(np.uint8)
    with np.errstate(invalid="ignore"):
        packed = np.ascontiguousarray(array, np.uint8)
    # Narrowing wraps and rounds, so the result is compared with what was given.
    if packed.max(initial=0) >= states or (packed is not array and (packed != array).any()):
        first = ((packed >= states) | (packed != array)).argmax()
        place = tuple(map(int, np.unravel_index(first, array.shape)))
        _refuse_cell(place, array[place].item(), states)
    return packed


def _refuse_cell(place: tuple[int, ...], cell: object, states: int) -> NoReturn:
    *stack, y, x = place
    where = f"boards{list(place)}" if stack else f"row {y + 1}, column {x + 1}"
    allowed = "0 or 1" if states == 2 else f"from 0 to {states - 1}"
    raise InputError(f"{where}: a cell is {cell!r}; it must be {allowed}")


def _read_array(board: Any, states: int) -> Board:
    import numpy as np

    array = np.asarray(board)
    if array.ndim != 2:
        raise InputError(f"the array has shape {array.shape}; a board has two dimensions")
    if array.dtype.kind not in "buif":
        return _read_rows(array.tolist(), states)
    packed = states_of(array, states)
    height, width = array.shape
    return Board(_core.Cells.from_window(packed.reshape(-1).data, width), width, height)


def _read_rows(board: Any, states: int) -> Board:
    if not isinstance(board, Iterable):
        raise InputError(f"the board is {board!r}; give a list of rows, or an array")
    rows = [_read_row(y, row, states) for y, row in enumerate(board)]
    width = len(rows[0]) if rows else 0
    for y, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                f"row {y + 1} has {len(row)} cells, but row 1 has {width}; "
                "all rows must be of one length"
            )
    return Board(_core.Cells.from_window(memoryview(b"".join(rows)), width), width, len(rows))


def _read_row(y: int, row: Any, states: int) -> bytes:
    if not isinstance(row, Iterable):
        raise InputError(f"row {y + 1} is {row!r}; a row is a list of cells")
    cells = row.tolist() if hasattr(row, "tolist") else list(row)
    try:
        packed = bytes(cells)
        if not packed.translate(None, bytes(range(states))):
            return packed
    except (TypeError, ValueError):
        pass  # The loop below accepts 1.0, and names the cell that is wrong.
    for x, cell in enumerate(cells):
        if not isinstance(cell, numbers.Real) or cell not in range(states):
            _refuse_cell((y, x), cell, states)
    return bytes(map(int, cells))
