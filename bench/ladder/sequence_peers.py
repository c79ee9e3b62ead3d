"""Runs one peer on a table of counts, and prints the seconds of its one call and then its answer.

Usage: sequence_peers.py symscan|umi-tools FILE DISTANCE
"""

import os
import sys
import time
from pathlib import Path


def main(peer: str, file: str, distance: str) -> None:
    with Path(file).open() as lines:
        rows = map(str.split, lines)
        if peer == "symscan":
            os.environ["RAYON_NUM_THREADS"] = "1"
            import symscan

            sequences = [sequence for sequence, _ in rows]
            start = time.perf_counter()
            answer = len(symscan.get_neighbors_within(sequences, int(distance), "hamming")[0])
        else:
            from umi_tools import UMIClusterer

            counts = {sequence.encode(): int(count) for sequence, count in sorted(rows)}
            start = time.perf_counter()
            answer = len(UMIClusterer("directional")(counts, int(distance)))
    print(time.perf_counter() - start, answer, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
