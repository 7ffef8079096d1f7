"""The board model."""

from __future__ import annotations

import numbers
import os
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InputError
from ._forms import Columns, Form, Layout, Lines, Square, Squares, advising, read
from ._settings import natural

Solution = list[Any]
"""Each row's column; or, on a board whose rows may have no queen or several, the queens' squares in reading order."""

_LARGEST_DRAWN = 200

_BOARDS = (
    'a board is a Board, a size such as 8, rows such as [".Q.", "...", "..#"], a matrix with 1 for a queen, or each '
    "row's column, such as [1, None, None]. Board.parse reads text, and Board.read a file"
)
_SQUARES = (
    "squares are (row, column) pairs such as [(0, 1), (2, 3)], or a matrix of the board's shape with 1 or True on each"
)


class Board:
    """A size, given queens and blocked squares. It cannot be changed, and it draws itself in Jupyter.

    Squares are (row, column) pairs from 0, or the ones of a matrix; `queens` may also be each row's column. A
    rectangle's size is (rows, columns). The keywords make one of the queens' relatives, and are the command's
    --piece, --torus, --place, --pawn and --fixed-by.

    >>> Board(4, queens=[(1, 3)]) == Board.parse("0 4 0 0")
    True
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        size: int | tuple[int, int],
        queens: Layout = (),
        blocked: Layout = (),
        *,
        piece: str = "queen",
        torus: bool = False,
        place: int | None = None,
        pawns: Layout = (),
        fixed_by: str | None = None,
    ) -> None:
        rows, columns = size if isinstance(size, tuple) and len(size) == 2 else (size, size)
        self._native = _native.Board(natural("a size", rows), natural("a size", columns))
        board = self.with_queens(queens).with_blocked(blocked)
        self._native = board.with_rules(piece=piece, torus=torus, place=place, pawns=pawns, fixed_by=fixed_by)._native

    @classmethod
    def of_regions(cls, rows: Iterable[Iterable[Hashable]]) -> Board:
        """A region puzzle, from N rows of N labels, of which N are different. For text, use `parse`.

        >>> Board.of_regions(["AABB", "AABB", "CCDD", "CCDD"]) == Board.parse("AABB/AABB/CCDD/CCDD")
        True
        """
        known: dict[Hashable, int] = {}
        with advising('regions are rows of labels, such as ["AABB", "AABB", "CCDD", "CCDD"]'):
            numbered = [[known.setdefault(label, len(known)) for label in row] for row in rows]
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
        return self._native.region(_square(row, column))

    def with_rules(
        self,
        *,
        piece: str | None = None,
        torus: bool = False,
        place: int | None = None,
        pawns: Layout = (),
        fixed_by: str | None = None,
    ) -> Board:
        """A board with these rules and pawns too."""
        queens = None if place is None else natural("place", place)
        with advising(_SQUARES):
            changed = self._native.change(piece, torus, queens, self._squares(self._read(pawns)))
        return self._wrap(changed if fixed_by is None else changed.fixed_by(fixed_by))

    def with_solution(self, solution: Layout) -> Board:
        """A board with a solution's queens, which draws it."""
        return self.with_queens(solution)

    @property
    def queens(self) -> list[Square]:
        """The given queens, in reading order."""
        return self._native.queens()

    def is_blocked(self, row: int, column: int) -> bool:
        """Whether this square is blocked."""
        return self._native.is_blocked(_square(row, column))

    def with_queens(self, squares: Layout) -> Board:
        """A board with these given queens too."""
        with advising(f"{_SQUARES}. Queens may also be each row's column, with None for an open row"):
            form = self._read(squares)
            if isinstance(form, Columns):
                return self._wrap(self._native.with_columns(form.columns))
            return self._wrap(self._native.with_queens(self._squares(form)))

    def with_blocked(self, squares: Layout) -> Board:
        """A board with these blocked squares too."""
        with advising(_SQUARES):
            return self._wrap(self._native.with_blocked(self._squares(self._read(squares))))

    def _read(self, squares: Layout) -> Form:
        return read(squares, shape=(self.size, self.width))

    def _squares(self, form: Form) -> tuple[Any, Any]:
        if not isinstance(form, Squares):
            raise TypeError(f"cannot use a list of {'numbers' if isinstance(form, Columns) else 'strings'} here")
        if form.shape not in (None, (self.size, self.width)):
            raise TypeError(f"a matrix of shape {form.shape} does not fit a board of {self.size} by {self.width}")
        return form.rows, form.columns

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


BoardLike = Board | int | Layout


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    if isinstance(board, int | numbers.Integral):
        # The usual case, which needs none of the constructor's reading.
        size = natural("a size", board)
        return Board._wrap(_native.Board(size, size))
    if isinstance(board, tuple) and len(board) == 2 and isinstance(board[0], numbers.Integral):
        return Board(board)
    with advising(_BOARDS):
        form = read(board, takes_pairs=False)
        if isinstance(form, Lines):
            return Board.parse(form.text)
        if isinstance(form, Columns):
            # The command's lists count from 1. Read from 0, one would be a board with no solution.
            if sum(column == 0 for column in form.columns) > 1:
                raise TypeError("column 0 comes more than once, but it does not mark an open row: None or -1 does")
            return Board(len(form.columns), queens=form.columns)
        if form.is_mask:
            raise InputError("a mask could be of either kind: give Board(n, blocked=mask) or Board(n, queens=mask)")
        return drawn(form)


def drawn(queens: Squares) -> Board:
    """The board that a matrix of queens shows."""
    return Board._wrap(_native.Board(*queens.shape or (0, 0)).with_queens((queens.rows, queens.columns)))


def _square(row: int, column: int) -> Square:
    return natural("a row", row, 32), natural("a column", column, 32)
