"""Sequences that were read with errors: counting, clustering and correcting them."""

from __future__ import annotations

import dataclasses
import operator
from collections.abc import Iterable, Mapping
from typing import Any, AnyStr

from gladder import _core
from gladder._arguments import Progress, callback, integers, text, texts, thread_count, whole
from gladder._errors import InputError
from gladder.ladder._lists import WordList, list_options, read, source_of, warn_of

# Counts from here up are refused, and a float holds all below it.
TOO_MANY_READS = 2**53
LAST_LETTER = 2**64 - 1


@dataclasses.dataclass(frozen=True)
class Corrections:
    """What became of some reads. The four numbers count reads, and not distinct sequences."""

    exact: int
    corrected: int
    ambiguous: int
    """Several listed sequences are equally near."""
    unmatched: int
    counts: dict[str, int] = dataclasses.field(repr=False)
    """The reads of each distinct sequence, the commonest first."""
    nearest: dict[str, str | None] = dataclasses.field(repr=False)
    """For each of those, the one nearest listed sequence, or None."""


def cluster(
    counts: Mapping[AnyStr, int],
    threshold: int = 1,
    *,
    method: str = "directional",
    threads: int = 0,
    progress: Progress | None = None,
) -> list[list[AnyStr]]:
    """Groups the sequences that are misreadings of each other, as UMI-tools' `UMIClusterer` does.

    `threshold` is the Hamming distance, up to 7. `method` is "directional", or "components" for
    what UMI-tools calls "cluster". Sequences are `str` or `bytes`, and are taken exactly as given.
    The groups, and each one's members, go by falling count and then in code-point order.

    >>> cluster({"AAAA": 20, "AAAC": 6, "GGGG": 1})
    [['AAAA', 'AAAC'], ['GGGG']]
    """
    if not hasattr(counts, "keys"):
        raise InputError("counts: give a mapping from sequences to counts, such as a Counter")
    keys: list[Any] = list(counts.keys())
    binary = [key.decode("latin-1") for key in keys if isinstance(key, bytes)]
    is_binary = len(binary) == len(keys)
    return _core.cluster(
        binary if is_binary else texts("a sequence", keys),
        _read_counts(count for _, count in counts.items()),
        is_binary,
        whole("threshold", threshold),
        text("method", method),
        thread_count(threads),
        callback(progress),
    )


def count_reads(
    reads: WordList,
    *,
    cut: tuple[int, int] | None = None,
    keep_case: bool = False,
    column: str | int | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> dict[str, int]:
    """The count of each distinct sequence, the commonest first.

    `reads` is the name of a list, a table with counts, FASTA or FASTQ; or an iterable or a mapping.
    `cut` is the first and the last letter to take from each, from 1. The rest are as for `Graph`.
    """
    options = list_options(keep_case=keep_case, column=column, encoding=encoding)
    lexicon = _core.Lexicon.count(
        source_of("reads", reads), options, _counting(cut), callback(progress)
    )
    warn_of(_notes_on(lexicon))
    return _core.counts_of(lexicon)


def correct(
    reads: WordList,
    whitelist: WordList,
    threshold: int = 1,
    *,
    cut: tuple[int, int] | None = None,
    keep_case: bool = False,
    column: str | int | None = None,
    encoding: str | None = None,
    threads: int = 0,
    progress: Progress | None = None,
) -> Corrections:
    """Matches each sequence with the one nearest in `whitelist`, within a Hamming distance.

    The other arguments are as for `count_reads`. `progress` follows the reading of `reads`.

    >>> correct(["AAAC", "AAAC", "GGGG"], ["AAAA", "CCCC"]).nearest
    {'AAAC': 'AAAA', 'GGGG': None}
    """
    distance, counting = whole("threshold", threshold), _counting(cut)
    threads, progress = thread_count(threads), callback(progress)
    options = list_options(keep_case=keep_case, as_listed=True, column=column, encoding=encoding)
    options.expect_other_lists()
    source, listed = source_of("reads", reads), source_of("whitelist", whitelist)
    lexicon = read(lambda: _core.Lexicon.read(listed, options), listed)
    counted = lexicon.count_alike(source, counting, progress)
    warn_of(_notes_on(counted))
    counts, nearest, totals = _core.correct(counted, lexicon, distance, threads)
    return Corrections(**totals, counts=counts, nearest=nearest)


def _notes_on(reads: _core.Lexicon) -> list[str]:
    """A list of words may lose a few entries in silence, but every read should be accounted for."""
    count, example = reads.lost()
    lost = (
        f"skipped {count} of the entries, such as {example!r}: they are not all letters and digits"
    )
    return [*reads.notes(), lost] if count else reads.notes()


def _read_counts(values: Iterable[int]) -> list[int]:
    counts = list(values)
    try:
        numbers = list(map(operator.index, counts))
        if not numbers or (min(numbers) >= 0 and max(numbers) < TOO_MANY_READS):
            return numbers
    except TypeError:
        pass
    # The slow way says which count is wrong, and why.
    return [whole(f"the count {count!r}", count, most=TOO_MANY_READS - 1) for count in counts]


def _counting(cut: tuple[int, int] | None) -> _core.Counting:
    if cut is None:
        return _core.Counting(1, LAST_LETTER)
    return _core.Counting(*(whole("cut", end, 1) for end in integers("cut", cut, 2)))
