"""The rows for clustering tags, and for correcting barcodes against a whitelist."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ladder import make_reads
from timing import (
    Contestant,
    Row,
    Sample,
    contest,
    row,
    run,
    self_timed,
    whole_process,
    without_answer,
)

BASES = np.frombuffer(b"ACGT", np.uint8)
BARCODE = 16


def clustering(build: Path, table: Path, distance: int) -> Sample:
    """The whole command, with every row printed."""
    job = "ladder", "cluster", table, "--distance", distance, "--threads", 1
    sample, out = run([build / "gladder", *job, "-o", "/dev/null", "--json"])
    return replace(sample, answer=str(json.loads(out)["clusters"]))


def clustering_rows(build: Path, folder: Path, quick: bool) -> Iterator[Row]:
    python = build.parent / "sequence-peers" / "bin" / "python"
    races = [(20_000, 12, "UMI-tools", [1])]
    if not quick:
        races += [(300_000, length, "symscan", [1, 2]) for length in (12, 16)]
    for molecules, length, peer, distances in races:
        reads = make_reads.reads(molecules, length, 1)
        table = folder / "counts.tsv"
        table.write_text("".join(f"{read}\t{count}\n" for read, count in reads))
        for distance in distances:
            work = f"Cluster {len(reads):,} tags of {length} letters, distance {distance}"
            script = Path(__file__).with_name("sequence_peers.py")
            theirs = partial(self_timed, python, script, peer.lower(), table, distance)
            contestants: dict[str, Contestant] = {
                "ours": partial(clustering, build, table, distance),
                # symscan only lists the pairs.
                "theirs": without_answer(theirs) if peer == "symscan" else theirs,
            }
            results = contest(work, contestants, 1 if quick else 5)
            target = "5x, in 33% of the memory" if peer == "symscan" else "-"
            yield row(work, peer, results["ours"], results["theirs"], target)


def write_run(whitelist: Path, fastq: Path, barcodes: int, reads: int) -> None:
    """Each read is any barcode, with one letter in 100 drawn again, and one in 1,000 an N.

    The records are as short as can be, which leaves `gzip` the least to do.
    """
    rng = np.random.default_rng(1)
    numbers = np.sort(rng.choice(4**BARCODE, barcodes, replace=False))
    listed = BASES[(numbers[:, None] >> np.arange(2 * BARCODE - 2, -1, -2)) & 3]
    whitelist.write_bytes(b"\n".join(listed.view(f"S{BARCODE}").ravel()) + b"\n")
    with gzip.open(fastq, "wb", compresslevel=6) as out:
        for start in range(0, reads, batch := 100_000):
            letters = listed[rng.integers(barcodes, size=batch)]
            chance = rng.random(letters.shape)
            letters[chance < 0.01] = rng.choice(BASES, np.count_nonzero(chance < 0.01))
            letters[chance < 0.001] = ord("N")
            records = enumerate(letters.view(f"S{BARCODE}").ravel(), start)
            out.write(b"".join(b"@r%d\n%b\n+\n%b\n" % (*each, b"F" * BARCODE) for each in records))


def correcting_rows(build: Path, folder: Path, quick: bool) -> Iterator[Row]:
    barcodes, reads = (300_000, 10**6) if quick else (3 * 10**6, 10**7)
    whitelist, fastq = folder / "whitelist.txt", folder / "reads.fastq.gz"
    write_run(whitelist, fastq, barcodes, reads)
    for distance in (1, 2):
        work = f"Correct {reads:,} reads against {barcodes:,} barcodes, distance {distance}"
        job = "ladder", "correct", fastq, "--dict", whitelist, "--distance", distance
        commands: dict[str, list[object]] = {
            "ours": [build / "gladder", *job, "--threads", 1, "-o", "/dev/null"],
            "theirs": ["sh", "-c", 'gzip -dc "$0" >/dev/null', fastq],
        }
        contestants = {name: whole_process(*command) for name, command in commands.items()}
        results = contest(work, contestants, 1 if quick else 3)
        yield row(work, "`gzip -dc` alone", results["ours"], results["theirs"], "50%")
