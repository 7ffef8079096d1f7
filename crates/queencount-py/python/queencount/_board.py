"""The board model."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from . import _native
from ._errors import InputError
from ._settings import natural

Square = tuple[int, int]

_LARGEST_DRAWN = 200


class Board:
    """A size, given queens and blocked squares. It cannot be changed, and it draws itself in Jupyter.

    Squares are (row, column) pairs from 0.

    >>> Board(4, queens=[(1, 3)]) == Board.parse("0 4 0 0")
    True
    """

    __slots__ = ("_native",)

    def __init__(self, size: int, queens: Iterable[Square] = (), blocked: Iterable[Square] = ()) -> None:
        self._native = _native.Board(natural("a size", size)).add(_squares(queens), _squares(blocked))

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        format: str | None = None,
        base: int | None = None,
        star: str | None = None,
        diagonals: int | None = None,
    ) -> Board:
        """Reads any format that the command reads. The keywords are its --from, --base, --star and --diagonals."""
        data = text.encode(errors="replace") if isinstance(text, str) else text
        first = None if base is None else str(base)
        taken = None if diagonals is None else natural("diagonals", diagonals)
        return cls._wrap(_native.Board.parse(data, format, first, star, taken))

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        base: int | None = None,
        star: str | None = None,
        diagonals: int | None = None,
    ) -> Board:
        """Like `parse`, from a file."""
        try:
            return cls.parse(Path(path).read_bytes(), format=format, base=base, star=star, diagonals=diagonals)
        except InputError as error:
            raise InputError(f"{os.fspath(path)}: {error}") from None

    @classmethod
    def _wrap(cls, native: _native.Board) -> Board:
        board = cls.__new__(cls)
        board._native = native
        return board

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._native.size()

    @property
    def queens(self) -> list[Square]:
        """The given queens, in reading order."""
        return self._native.queens()

    def is_blocked(self, row: int, column: int) -> bool:
        """Whether no queen may stand on this square."""
        return self._native.is_blocked(_squares([(row, column)])[0])

    def with_queens(self, squares: Iterable[Square]) -> Board:
        """A board with these given queens too. `board.with_queens(enumerate(solution))` draws a solution."""
        return self._wrap(self._native.add(_squares(squares), []))

    def with_blocked(self, squares: Iterable[Square]) -> Board:
        """A board with these blocked squares too."""
        return self._wrap(self._native.add([], _squares(squares)))

    def to_text(self, format: str = "grid") -> str:
        """The board in a format that `parse` reads. "json" and "asp" hold any board."""
        return self._native.to_text(format)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.size, *self.queens))

    def __reduce__(self) -> tuple[Callable[[str], Board], tuple[str]]:
        return Board.parse, (self.to_text("json"),)

    def __repr__(self) -> str:
        if self.size > _LARGEST_DRAWN:
            return f"<queencount.Board of size {self.size}>"
        return f"Board.parse({self.to_text('json').strip()!r})"

    def _repr_svg_(self) -> str | None:
        return self._native.to_svg() if self.size <= _LARGEST_DRAWN else None


def as_board(board: Board | int) -> Board:
    if isinstance(board, Board):
        return board
    if isinstance(board, str | bytes | os.PathLike):
        raise TypeError("a board is a Board or an int; use Board.parse for text and Board.read for a file")
    return Board(board)


def _squares(squares: Iterable[Square]) -> list[Square]:
    return [(natural("a row", row, 32), natural("a column", column, 32)) for row, column in squares]
