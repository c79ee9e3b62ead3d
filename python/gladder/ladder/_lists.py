"""Where the words of a graph come from."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from gladder import _core
from gladder._arguments import FilePath, file_path, listed, real, text_or_empty, texts, whole
from gladder._waiting import MANY_WORDS, interruptibly

WordList: TypeAlias = FilePath | Iterable[str] | Mapping[str, float]
"""A file's name, any iterable of words, or a mapping from words to their frequencies."""

WordLists: TypeAlias = WordList | Iterable[os.PathLike[str]]
"""The same, or the paths of several files."""


def source_of(name: str, words: WordList | None) -> _core.ListSource:
    if words is None:
        return _core.ListSource.english()
    if isinstance(words, str | os.PathLike):
        return _core.ListSource.file(file_path(name, words))
    given = words.values() if isinstance(words, Mapping) else ()
    weights = [real("a frequency", weight) for weight in given]
    # An open file is an iterable of words too, each with its line end.
    return _core.ListSource.entries([entry.strip() for entry in texts(name, words)], weights)


def sources_of(name: str, lists: WordLists) -> list[_core.ListSource]:
    if isinstance(lists, str | os.PathLike | Mapping):
        return [source_of(name, lists)]
    items: list[Any] = listed(name, lists)
    files = [source_of(name, item) for item in items if isinstance(item, os.PathLike)]
    words = [item for item in items if not isinstance(item, os.PathLike)]
    return [*files, source_of(name, words)] if words else files


def list_options(
    *,
    keep_case: bool = False,
    fold_accents: bool = False,
    drop_names: bool = False,
    language: str | None = None,
    graphemes: bool = False,
    as_listed: bool = False,
    encoding: str | None = None,
    column: str | int | None = None,
) -> _core.ListOptions:
    return _core.ListOptions(
        _core.Spelling(bool(keep_case), bool(fold_accents), bool(drop_names)),
        text_or_empty("language", language),
        bool(graphemes),
        bool(as_listed),
        text_or_empty("encoding", encoding),
        str(whole("column", column, 1))
        if isinstance(column, int)
        else text_or_empty("column", column),
    )


def read(reader: Callable[[], _core.Lexicon], *sources: _core.ListSource) -> _core.Lexicon:
    """Runs `reader` so that Ctrl-C can stop the wait, and warns of what it assumed or lost."""
    is_long = any(source.may_exceed(MANY_WORDS) for source in sources)
    lexicon = interruptibly(reader, is_long=is_long)
    warn_of(lexicon.notes(), stacklevel=4)
    return lexicon


def warn_of(notes: Iterable[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=stacklevel)
