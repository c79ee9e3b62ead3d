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
Item = TypeVar("Item")

MOST_THREADS = 4096
MOST_INT64 = 2**63 - 1


def integer(name: str, value: SupportsIndex) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"{name}: {value!r} is not an integer") from None


def integers(name: str, values: Iterable[SupportsIndex], *counts: int) -> list[int]:
    found = [integer(name, value) for value in listed(name, values)]
    if len(found) not in counts:
        raise InputError(f"{name} is {values!r}; give {' or '.join(map(str, counts))} integers")
    return found


def real(name: str, value: float) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name}: {value!r} is not a number") from None


def listed(name: str, values: Iterable[Item]) -> list[Item]:
    try:
        items = iter(values)
    except TypeError:
        raise InputError(f"{name} is {values!r}; give a list") from None
    return list(items)


def file_path(name: str, value: FilePath) -> FilePath:
    try:
        is_name = b"\0" not in os.fsencode(value)
    except (TypeError, UnicodeEncodeError):
        is_name = False
    if not is_name:
        raise InputError(f"{name}: {value!r} is not the name of a file")
    return value


def callback(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InputError(f"progress: {progress!r} is not a function")
    return progress


def whole(name: str, value: SupportsIndex, least: int = 0, most: int | None = MOST_INT64) -> int:
    number = integer(name, value)
    if number < least:
        raise InputError(f"{name} must be {least} or more")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most}")
    return number


def thread_count(threads: int) -> int:
    return whole("threads", threads, 0, MOST_THREADS)


def choice(name: str, value: str, choices: type[Choice]) -> Choice:
    if text(name, value) not in choices.__members__:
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


def text_or_empty(name: str, value: str | None) -> str:
    return "" if value is None else text(name, value)


def texts(name: str, values: Iterable[str]) -> list[str]:
    if isinstance(values, str):
        raise InputError(f"{name} is one string, {values[:40]!r}; give a list of them")
    strings = listed(name, values)
    try:
        "".join(strings).encode()  # Checks them all at C speed.
    except (TypeError, UnicodeEncodeError):
        for value in strings:
            text(name, value)
    return strings


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, most=2**64 - 1)
