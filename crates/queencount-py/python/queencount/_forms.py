"""The forms in which people hold queens and squares: lists, and whatever NumPy can view as an array.

NumPy is imported only when it is handed such an array, so the package does not need it.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ._errors import InputError

Square = tuple[int, int]

Layout = Iterable[Any]
"""(row, column) pairs, each row's column, a matrix of zeros and ones, or the rows of a grid as strings."""

Numbers = Any
"""A list of ints and None, or an array of 32-bit or 64-bit ints. The native module reads either where it lies."""


@dataclass
class Columns:
    """Each row's column, with None or -1 for an open row."""

    columns: Numbers


@dataclass
class Squares:
    """Squares, as their rows and their columns. If they were the ones of a matrix, it had this `shape`."""

    rows: Numbers
    columns: Numbers
    shape: tuple[int, int] | None = None
    is_mask: bool = False


@dataclass
class Lines:
    """The rows of a grid, as one text."""

    text: str


Form = Columns | Squares | Lines


@contextmanager
def advising(forms: str) -> Iterator[None]:
    """A value in none of the `forms` is a TypeError, here and in the native module. This makes it an InputError."""
    try:
        yield
    except (TypeError, OverflowError) as why:
        raise InputError(f"{why}; {forms}") from None


def read(value: object, takes_pairs: bool = True, shape: tuple[int, int] | None = None) -> Form:
    """A table of two columns is (row, column) pairs, if the caller takes them, for a board of this `shape`."""
    if _is_array(value) or (isinstance(value, memoryview) and value.ndim != 1):
        return _read_array(value, takes_pairs, shape)
    if isinstance(value, str | bytes | os.PathLike | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"cannot use a value of type {type(value).__name__}")
    items = value if isinstance(value, list) else list(value)
    if not items:
        return Squares([], [])
    if isinstance(value, Set) and not (takes_pairs and isinstance(items[0], tuple)):
        raise TypeError("a set has no order of rows")
    if isinstance(items[0], str):
        return _lines(items)
    if _is_boolean(items[0]):
        raise TypeError("a flat list is each row's column, and this one holds booleans")
    if not isinstance(items[0], Iterable):
        return Columns(items)
    if takes_pairs and isinstance(value, tuple) and len(items) == 2 and all(map(_is_array, items)):
        raise TypeError("two arrays could be two pairs, or rows and columns as from nonzero: use numpy.argwhere")
    rows = [row if type(row) in (tuple, list) else row.tolist() if hasattr(row, "tolist") else [*row] for row in items]
    if len({len(row) for row in rows}) > 1 or not rows[0]:
        raise TypeError("the rows differ in length, or are empty")
    if _is_array(items[0]) and (len(rows), len(rows[0])) == (shape or (2, 2)):
        return _read_array(rows, takes_pairs, shape)
    return _read_rows(rows, takes_pairs)


def _is_array(value: object) -> bool:
    return hasattr(value, "__array__") and not isinstance(value, str)


def _is_boolean(value: object) -> bool:
    # NumPy's booleans are no subclass of Python's.
    return type(value).__name__.startswith("bool")


def _read_rows(rows: list[Any], takes_pairs: bool) -> Form:
    width = len(rows[0])
    if isinstance(rows[0][0], str):
        return _lines([_lines(row, ",").text for row in rows])
    is_mask = all(map(_is_boolean, rows[0]))
    if takes_pairs and width == 2 and not is_mask:
        return Squares([row for row, _ in rows], [column for _, column in rows])
    cells = [(row, column, cell) for row, line in enumerate(rows) for column, cell in enumerate(line) if cell != 0]
    _require_ones(cell for *_, cell in cells)
    return Squares([cell[0] for cell in cells], [cell[1] for cell in cells], (len(rows), width), is_mask)


def _read_array(value: object, takes_pairs: bool, shape: tuple[int, int] | None) -> Form:
    import numpy

    array = numpy.asanyarray(value)
    if array.ndim not in (1, 2):
        raise TypeError(f"cannot use an array of {array.ndim} dimensions")
    # A masked array's list has None for what is masked.
    if array.dtype.kind not in "biuf" or numpy.any(getattr(array, "mask", False)):
        return read(array.tolist(), takes_pairs, shape)
    array = numpy.asarray(array)
    if array.ndim == 1:
        return Columns(_whole(array)) if len(array) else Squares([], [])
    if takes_pairs and array.shape[1] == 2 and array.dtype.kind in "iu":
        if array.shape == (shape or (2, 2)) and array.max(initial=0) <= 1:
            raise TypeError("these two columns could be pairs or a matrix: give a list of pairs, or booleans")
        return Squares(_whole(array[:, 0]), _whole(array[:, 1]))
    # This is many times as fast as `nonzero` in two dimensions.
    rows, columns = numpy.unravel_index(numpy.flatnonzero(array), array.shape)
    _require_ones(numpy.unique(array[rows, columns]).tolist())
    return Squares(rows, columns, (array.shape[0], array.shape[1]), array.dtype.kind == "b")


def _whole(array: Any) -> Numbers:
    if array.dtype in ("int64", "int32") and array.flags.aligned:
        return array
    if array.dtype.kind == "b" or (array.dtype.kind == "f" and not (array == array.round()).all()):
        raise TypeError("a flat array is each row's column, and this one does not hold whole numbers")
    # What is clipped is still off any board.
    return array.astype("float64").clip(-2, 2**32).astype("int64")


def _lines(parts: list[Any], between: str = "\n") -> Lines:
    if not all(isinstance(part, str) for part in parts):
        raise TypeError("some items are strings, and some are not")
    return Lines(between.join(part.rstrip("\r\n") for part in parts))


def _require_ones(cells: Iterable[object]) -> None:
    for cell in cells:
        if cell != 1:
            raise TypeError(f"a matrix holds zeros and ones, and this one has {cell!r}")
