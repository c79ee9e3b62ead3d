"""Word Ladder as coding sites pose it."""

from __future__ import annotations

import os

from gladder import _core
from gladder._arguments import FilePath, file_path, text
from gladder._waiting import interruptibly
from gladder.ladder._ladders import Ladders


def solve_problem(problem: FilePath) -> Ladders:
    """Solves a pasted text, or the one in the file that a `Path` names. Words are taken as given.

    >>> list(solve_problem('beginWord = "hit", endWord = "dot", wordList = ["hot","dot"]'))
    [['hit', 'hot', 'dot']]
    """
    if isinstance(problem, os.PathLike):
        path = file_path("problem", problem)
        return Ladders(interruptibly(lambda: _core.solve_problem_file(path)))
    pasted = text("problem", problem)
    return Ladders(interruptibly(lambda: _core.solve_problem_text(pasted)))
