"""Clustering beside UMI-tools, and the counting and correcting of reads."""

import gc
import gzip
import os
import random
import signal
import threading
from collections import Counter

import numpy as np
import pytest
from umi_tools import UMIClusterer

import gladder
from gladder import ladder


def misread_tags(rng, molecules, length, letters):
    counts = Counter()
    for _ in range(molecules):
        tag, count = rng.choices(letters, k=length), int(rng.paretovariate(0.6))
        while count > 0:
            counts["".join(tag).encode()] += count
            tag[rng.randrange(length)] = rng.choice(letters)
            count = rng.randint(0, count // 2 + 1)
    return dict(sorted(counts.items()))


def assert_same_as_umi_tools(counts, threshold, threads):
    shuffled = dict(random.Random(0).sample(list(counts.items()), len(counts)))
    for ours, theirs in [("directional", "directional"), ("components", "cluster")]:
        # Among equal counts UMI-tools follows the order of a set, which only decides the head of a
        # component, and the order within a group.
        expected = [
            sorted(group, key=lambda tag: (-counts[tag], tag))
            for group in UMIClusterer(theirs)(counts, threshold)
        ]
        for count in threads:
            assert ladder.cluster(shuffled, threshold, method=ours, threads=count) == expected


@pytest.mark.parametrize("seed", range(24))
def test_the_same_clusters_as_umi_tools(seed):
    rng = random.Random(seed)
    length, letters = rng.choice([4, 6, 8, 12, 25, 40]), rng.choice(["ACGT", "ACGTN", "ACgt-"])
    counts = misread_tags(rng, rng.choice([3, 40, 400]), length, letters)
    assert_same_as_umi_tools(counts, 1 + seed % 3, [1, 2])


@pytest.mark.parametrize(("length", "threshold"), [(9, 1), (15, 2)])
def test_the_same_on_any_number_of_threads(length, threshold):
    counts = misread_tags(random.Random(length), 5000, length, "ACGT")
    assert len(counts) > 10_000
    assert_same_as_umi_tools(counts, threshold, [1, 2, 3, 16])


def test_cluster_takes_text_or_bytes_as_they_are():
    assert ladder.cluster({"né": np.int64(9), "nè": 1, "NÉ": 0, "": 1}) == [
        ["né", "nè"],
        [""],
        ["NÉ"],
    ]
    assert ladder.cluster({b"\xff\0": 1, b"A\0": 4}, threshold=1) == [[b"A\0", b"\xff\0"]]
    assert ladder.cluster({}) == []
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["AA"],), "mapping"),
        (({"AA": 1.5},), "not an integer"),
        (({"AA": -1},), "0 or more"),
        (({"AA": 2**53},), "at most"),
        (({"AA": 1, b"AC": 1},), "not a string"),
        (({"AA": 1}, 8), "0 to 7"),
    ],
)
def test_cluster_refuses(arguments, message):
    with pytest.raises(gladder.InputError, match=message):
        ladder.cluster(*arguments)


def test_from_fastq_to_corrections(tmp_path):
    reads = tmp_path / "reads.fq.gz"
    sequences = ["CCGGTAA", "AAAAAAT", "AAAAANT", "AAAAANG", "AAAACAT", "TTTTTTT"]
    reads.write_bytes(gzip.compress("".join(f"@r\n{s}\n+\nFFFFFFF\n" for s in sequences).encode()))
    counts = ladder.count_reads(reads, cut=(1, 6))
    assert list(counts.items())[:2] == [("AAAAAN", 2), ("AAAAAA", 1)]
    whitelist = tmp_path / "barcodes.tsv"
    whitelist.write_text("aaaaaa-1\naaaacc-1\nccggtt-1\n")
    found = ladder.correct(reads, whitelist, cut=(1, 6))
    assert (found.exact, found.corrected, found.ambiguous, found.unmatched) == (1, 3, 1, 1)
    assert found.counts == counts
    assert [found.nearest[read] for read in counts] == ["aaaaaa", "aaaaaa", None, "ccggtt", None]
    assert ladder.correct(counts, whitelist) == found
    with pytest.warns(UserWarning, match="end before the cut"):
        ladder.count_reads(reads, cut=(1, 9))
    with pytest.warns(UserWarning, match="skipped 1 of the entries, such as 'AA.A'"):
        assert ladder.correct({"AAAC": 3, "AA.A": 4}, ["AAAA"]).corrected == 3
    with pytest.raises(gladder.InputError, match="first before the last"):
        ladder.count_reads(reads, cut=(4, 2))


def test_statistics_have_the_closest_pairs():
    statistics = ladder.Graph(["aaaa", "aacc", "gggg"]).statistics()
    assert (statistics.least_distance, statistics.closest_pairs) == (2, [("aaaa", "aacc")])


def test_ctrl_c_stops_the_counting_of_a_stalled_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    stopped = threading.Event()

    def hold_open():
        with pipe.open("w"):
            stopped.wait(0.2)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            stopped.wait()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=hold_open, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ladder.count_reads(pipe)
    stopped.set()
