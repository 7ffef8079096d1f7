"""The package's own exceptions. A time-out is a TimeoutError, and a file that fails is an OSError."""


class Error(Exception):
    """The base of the other three."""


class InputError(Error, ValueError):
    """Text that cannot be read, an argument that makes no sense, or a request past a limit."""


class GaveUpError(Error, RuntimeError):
    """A search that cannot prove a "no" found no solution."""


class SelfCheckError(Error, RuntimeError):
    """A result failed an internal check, and is withheld."""
