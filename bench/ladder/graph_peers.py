"""Word ladders as a Python user would solve them: buckets for the edges, a library for the rest.

Run on a list, it times reading and indexing with igraph, and prints what ladder_bench would.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

import igraph
import networkx

Pair = tuple[str, str]
Timing = tuple[float, list[str]]


def bucket_edges(words: Sequence[str]) -> list[tuple[int, int]]:
    """Words that are equal with one letter left out are neighbours."""
    edges: list[tuple[int, int]] = []
    for gap in range(max(map(len, words))):
        buckets = defaultdict(list)
        for number, word in enumerate(words):
            if gap < len(word):
                buckets[word[:gap] + word[gap + 1 :]].append(number)
        for bucket in buckets.values():
            if len(bucket) > 1:
                edges.extend(combinations(bucket, 2))
    return edges


def summary(ladders: Sequence[Sequence[str]]) -> str:
    """Steps, count and a sum over all letters, as ladder_bench prints them."""
    digest = sum(
        step * sum(word.encode()) for ladder in ladders for step, word in enumerate(ladder)
    )
    return f"{len(ladders[0]) - 1} {len(ladders)} {digest}"


class PeerGraph:
    """One list, indexed for the peers."""

    def __init__(self, words: Sequence[str], edges: Sequence[tuple[int, int]]) -> None:
        self.words = words
        self.numbers = {word: number for number, word in enumerate(words)}
        self.graph = igraph.Graph(n=len(words), edges=edges)

    def components(self) -> list[list[str]]:
        return [[self.words[n] for n in members] for members in self.graph.connected_components()]

    def time_igraph(self, pairs: Sequence[Pair]) -> Timing:
        return self._time(pairs, self.graph.get_all_shortest_paths)

    def time_networkx(self, pairs: Sequence[Pair]) -> Timing:
        graph = networkx.Graph(self.graph.get_edgelist())
        return self._time(pairs, lambda a, b: networkx.all_shortest_paths(graph, a, b))

    def time_diameter(self) -> Timing:
        start = time.perf_counter()
        steps = self.graph.diameter(directed=False)
        return time.perf_counter() - start, [str(steps)]

    def _time(
        self, pairs: Sequence[Pair], paths: Callable[[int, int], Iterable[list[int]]]
    ) -> Timing:
        start = time.perf_counter()
        found = [list(paths(self.numbers[a], self.numbers[b])) for a, b in pairs]
        seconds = (time.perf_counter() - start) / len(pairs)
        return seconds, [summary([[self.words[n] for n in p] for p in ps]) for ps in found]


def time_index(path: Path) -> None:
    start = time.perf_counter()
    words = path.read_text().split()
    graph = igraph.Graph(n=len(words), edges=bucket_edges(words))
    print(time.perf_counter() - start)
    print(graph.vcount(), graph.ecount())


if __name__ == "__main__":
    time_index(Path(sys.argv[1]))
