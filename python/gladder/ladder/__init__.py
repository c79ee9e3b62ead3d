"""Word ladders: all the shortest ones, how many, and which is best, in any list of words.

>>> from gladder import ladder
>>> ladder.Graph().solve("black", "white").count
26
"""

from gladder.ladder._graph import Graph, Statistics, Verdict
from gladder.ladder._ladders import Ladders
from gladder.ladder._problem import solve_problem
from gladder.ladder._sequences import Corrections, cluster, correct, count_reads
from gladder.ladder._series import Puzzle, Series

__all__ = [
    "Corrections",
    "Graph",
    "Ladders",
    "Puzzle",
    "Series",
    "Statistics",
    "Verdict",
    "cluster",
    "correct",
    "count_reads",
    "solve_problem",
]
