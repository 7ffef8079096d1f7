"""The board model."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InputError
from ._settings import natural

Square = tuple[int, int]

Solution = list[Any]
"""Each row's column; or, on a board whose rows may have no queen or several, the queens' squares in reading order."""

_LARGEST_DRAWN = 200


class Board:
    """A size, given queens and blocked squares. It cannot be changed, and it draws itself in Jupyter.

    Squares are (row, column) pairs from 0. A rectangle's size is (rows, columns). The keywords make one of the
    queens' relatives, and are the command's --piece, --torus, --place, --pawn and --fixed-by.

    >>> Board(4, queens=[(1, 3)]) == Board.parse("0 4 0 0")
    True
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        size: int | tuple[int, int],
        queens: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        *,
        piece: str = "queen",
        torus: bool = False,
        place: int | None = None,
        pawns: Iterable[Square] = (),
        fixed_by: str | None = None,
    ) -> None:
        rows, columns = size if isinstance(size, tuple) else (size, size)
        empty = _native.Board(natural("a size", rows), natural("a size", columns))
        self._native = empty.add(_squares(queens), _squares(blocked))
        self._native = self.with_rules(piece=piece, torus=torus, place=place, pawns=pawns, fixed_by=fixed_by)._native

    @classmethod
    def of_regions(cls, rows: Iterable[Iterable[Hashable]]) -> Board:
        """A region puzzle, from N rows of N labels, of which N are different. For text, use `parse`.

        >>> Board.of_regions(["AABB", "AABB", "CCDD", "CCDD"]) == Board.parse("AABB/AABB/CCDD/CCDD")
        True
        """
        numbers: dict[Hashable, int] = {}
        numbered = [[numbers.setdefault(label, len(numbers)) for label in row] for row in rows]
        return cls._wrap(_native.Board.of_regions(numbered))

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
        """The number of rows, which on a square board is that of the columns too."""
        return self._native.size()

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._native.rules()[0]

    @property
    def piece(self) -> str:
        """One of "queen", "superqueen" and "semiqueen"."""
        return self._native.rules()[1]

    @property
    def torus(self) -> bool:
        """Whether moves go round the edges."""
        return self._native.rules()[2]

    @property
    def place(self) -> int:
        """How many queens a solution has."""
        return self._native.rules()[3]

    @property
    def fills_rows(self) -> bool:
        """Whether a solution has one queen in each row. If not, it is a list of squares, not of columns."""
        return self._native.rules()[4]

    @property
    def pawns(self) -> list[Square]:
        """The pawns, in reading order."""
        return self._native.pawns()

    @property
    def fixed_by(self) -> str | None:
        """If only the solutions that a turn fixes count: "half-turn" or "quarter-turn"."""
        return self._native.turn()

    @property
    def theorem(self) -> str | None:
        """A sentence that names a theorem by which the board has no solution, if one applies."""
        return self._native.theorem()

    def region(self, row: int, column: int) -> int | None:
        """The number of a square's region, if this is a region puzzle."""
        return self._native.region(_squares([(row, column)])[0])

    def with_rules(
        self,
        *,
        piece: str | None = None,
        torus: bool = False,
        place: int | None = None,
        pawns: Iterable[Square] = (),
        fixed_by: str | None = None,
    ) -> Board:
        """A board with these rules and pawns too."""
        queens = None if place is None else natural("place", place)
        changed = self._native.change(piece, torus, queens, _squares(pawns))
        return self._wrap(changed if fixed_by is None else changed.fixed_by(fixed_by))

    def with_solution(self, solution: Solution) -> Board:
        """A board with a solution's queens, which draws it."""
        return self.with_queens(enumerate(solution) if self.fills_rows else solution)

    @property
    def queens(self) -> list[Square]:
        """The given queens, in reading order."""
        return self._native.queens()

    def is_blocked(self, row: int, column: int) -> bool:
        """Whether this square is blocked."""
        return self._native.is_blocked(_squares([(row, column)])[0])

    def with_queens(self, squares: Iterable[Square]) -> Board:
        """A board with these given queens too."""
        return self._wrap(self._native.add(_squares(squares), []))

    def with_blocked(self, squares: Iterable[Square]) -> Board:
        """A board with these blocked squares too."""
        return self._wrap(self._native.add([], _squares(squares)))

    def to_text(self, format: str = "grid") -> str:
        """The board in a format that `parse` reads. "json" holds any board."""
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
