"""What the package raises. The messages are those of the command line."""


class Error(Exception):
    """The base of Gladder's errors."""

    __module__ = "gladder"


class InputError(Error, ValueError):
    """An argument or the content of a file is wrong."""

    __module__ = "gladder"


class FileError(Error, OSError):
    """A file could not be opened, read or written."""

    __module__ = "gladder"


class LimitError(Error, MemoryError):
    """The job is valid, but needs more than the memory budget or a documented limit allows."""

    __module__ = "gladder"
