"""The Python package beside what a Python user would write without it."""

import hashlib
import random
import time
import timeit
from collections.abc import Callable, Iterator
from typing import Any

from timing import Contestant, Row, Sample, Series, contest, row

GENERATIONS = 1000


def timed(work: Callable[[], Any], digest: Callable[[Any], bytes], jobs: int = 1) -> Contestant:
    def contestant() -> Sample:
        start = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - start
        return Sample(seconds / jobs, hashlib.sha256(digest(result)).hexdigest())

    return contestant


# The packages are imported late, because the other sections run without them.
def life_row(side: int, repeats: int, target: str) -> Row:
    import numpy as np
    from scipy import ndimage

    from gladder import life

    board = np.random.default_rng(1).integers(0, 2, (side, side), np.uint8)

    def ours() -> Any:
        return life.Pattern.from_numpy(board, edges="torus").advance(GENERATIONS).to_numpy()

    def theirs() -> Any:
        cells, ring = board, np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
        for _ in range(GENERATIONS):
            cells = ((ndimage.convolve(cells, ring, mode="wrap") | cells) == 3).view(np.uint8)
        return cells

    work = f"{GENERATIONS:,} steps of a {side}² NumPy board, conversion included"
    contestants = {"ours": timed(ours, bytes), "theirs": timed(theirs, bytes)}
    results = contest(work, contestants, repeats)
    return row(work, "SciPy convolution", results["ours"], results["theirs"], target)


def boards_row(count: int, generations: int, repeats: int, target: str) -> Row:
    import numpy as np

    from gladder import life

    boards = np.random.default_rng(1).integers(0, 2, (count, 32, 32), np.uint8)

    def ours() -> Any:
        return life.step(boards, generations, edges="torus", threads=1)

    def theirs() -> Any:
        cells = boards
        for _ in range(generations):
            # Summing one axis at a time takes four rolls, and not eight.
            rows = cells + np.roll(cells, 1, -1) + np.roll(cells, -1, -1)
            ring = rows + np.roll(rows, 1, -2) + np.roll(rows, -1, -2) - cells
            cells = ((ring | cells) == 3).view(np.uint8)
        return cells

    work = f"`life.step(boards, {generations})` on {count:,} boards of 32², conversion included"
    contestants = {"ours": timed(ours, bytes), "theirs": timed(theirs, bytes)}
    results = contest(work, contestants, repeats)
    return row(work, "`np.roll`", results["ours"], results["theirs"], target)


def ladder_row(queries: int, repeats: int) -> Row:
    import networkx

    from gladder import ladder

    graph = ladder.Graph(length=5)
    peer, words, draw = graph.to_networkx(), graph.components()[0], random.Random(1)
    pairs = [draw.sample(words, 2) for _ in range(queries)]

    def ours() -> Any:
        return [list(graph.solve(start, goal)) for start, goal in pairs]

    def theirs() -> Any:
        return [list(networkx.all_shortest_paths(peer, start, goal)) for start, goal in pairs]

    def digest(answers: list[list[list[str]]]) -> bytes:
        return repr([sorted(ladders) for ladders in answers]).encode()

    work = "All shortest ladders of one pair as lists, built-in five-letter words"
    contestants = {"ours": timed(ours, digest, queries), "theirs": timed(theirs, digest, queries)}
    results = contest(work, contestants, repeats)
    return row(work, "networkx", results["ours"], results["theirs"], "100x")


def short_call(call: Callable[[], object], count: int) -> Contestant:
    return lambda: Sample(timeit.timeit(call, number=count) / count)


def advance_row(repeats: int) -> Row:
    import lifelib

    from gladder import life

    ours = life.Pattern("glider")
    theirs = lifelib.load_rules("b3s23").lifetree(n_layers=1).pattern("bo$2bo$3o!")
    contestants = {
        "ours": short_call(lambda: ours.advance(4), 10_000),
        "theirs": short_call(lambda: theirs.advance(4), 10_000),
    }
    work = "`glider.advance(4)`"
    results = contest(work, contestants, repeats)
    return row(work, "lifelib", results["ours"], results["theirs"], "under 5 µs")


def analysis_row(repeats: int) -> Row:
    from gladder import life

    glider = life.Pattern("glider")
    three = glider | glider.rotated(1).shifted(20, 0) | glider.rotated(2).shifted(16, 16)
    work = "`analyse()` of three gliders that collide"
    ours = contest(work, {"ours": short_call(three.analyse, 200)}, repeats)["ours"]
    return row(work, "-", ours, Series(), "under 200 µs")


def measure(quick: bool) -> Iterator[Row]:
    yield advance_row(1 if quick else 5)
    yield analysis_row(1 if quick else 5)
    yield life_row(256, 1, "-") if quick else life_row(2048, 5, "200x")
    for generations, target in (1, "5x"), (100, "200x"):
        yield (
            boards_row(100, generations, 1, "-")
            if quick
            else boards_row(10_000, generations, 5, target)
        )
    yield ladder_row(50, 1) if quick else ladder_row(300, 5)
