"""Checks that turn a wrong argument into a clear error before it reaches the native module."""

import enum
import operator
import os
from collections.abc import Callable, Iterable
from typing import SupportsIndex, TypeAlias, TypeVar

from gladder._errors import InputError

Progress: TypeAlias = Callable[[float], object]
"""Gets the share of a long call that is done, from 0 to 1. It may raise, to stop the call."""

FilePath: TypeAlias = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=enum.Enum)

MOST_THREADS = 4096
MOST_INT64 = 2**63 - 1


def whole(name: str, value: SupportsIndex, least: int = 0, most: int | None = MOST_INT64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name}: {value!r} is not an integer") from None
    if number < least:
        raise InputError(f"{name} must be {least} or more")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most}")
    return number


def thread_count(threads: int) -> int:
    return whole("threads", threads, 0, MOST_THREADS)


def choice(name: str, value: str, choices: type[Choice]) -> Choice:
    if value not in choices.__members__:
        raise InputError(f"{name}: {value!r} is not one of {', '.join(choices.__members__)}")
    return choices[value]


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name}: {value!r} is not a string")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InputError(f"{name}: {value!r} is not valid Unicode") from None
    return value


def texts(name: str, values: Iterable[str]) -> list[str]:
    if isinstance(values, str):
        raise InputError(f"{name} is one string, {values[:40]!r}; give a list of them")
    listed = list(values)
    try:
        "".join(listed).encode()  # Checks them all at C speed.
    except (TypeError, UnicodeEncodeError):
        for value in listed:
            text(name, value)
    return listed


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, most=2**64 - 1)
