"""The questions beyond one count."""

import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _journal, _native
from ._board import Board, BoardLike, Solution, as_board
from ._settings import Callback, Settings, natural


class BySquare(list[list[int]]):
    """By row and then column, the solutions with a queen there. It draws itself in Jupyter, as a heat map."""

    def to_svg(self) -> str:
        return _native.heat_map(self)

    _repr_svg_ = to_svg


class Samples(list[Solution]):
    """Solutions. Unless `is_exact`, they are by Monte Carlo, and only nearly uniform."""

    is_exact: bool = True


@dataclass(frozen=True)
class Approximation:
    """A count's logarithm to base 10, and one standard error as a share of the count."""

    log10: float
    relative_error: float
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


def count_each(
    boards: Iterable[BoardLike],
    *,
    unique: bool = False,
    method: str = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> list[int]:
    """The count of each board, in order, on all cores.

    If it times out or is interrupted, the exception's `counts` has those that it finished.

    >>> count_each(range(4, 9))
    [2, 10, 4, 40, 92]
    """
    return _native.count_each(
        [as_board(board)._native for board in boards],
        Settings(method, unique=unique, threads=threads, timeout=timeout, progress=progress),
    )


def count_by_square(
    board: BoardLike, *, threads: int | None = None, timeout: float | None = None, progress: Callback | None = None
) -> BySquare:
    """The solutions with a queen on each square, as a list of rows.

    >>> count_by_square(8)[0]
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    return BySquare(
        _native.count_by_square(as_board(board)._native, Settings(threads=threads, timeout=timeout, progress=progress))
    )


def count_by_symmetry(
    board: BoardLike,
    *,
    threads: int | None = None,
    journal: _journal.Path | None = None,
    double_check: bool = False,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> dict[int, int]:
    """By size, smallest first: how many classes the board's rotations and reflections sort its solutions into.

    >>> count_by_symmetry(8)
    {4: 1, 8: 11}
    """
    settings = Settings(threads=threads, timeout=timeout, progress=progress, double_check=double_check)
    if journal is None:
        return dict(_native.count_by_symmetry(as_board(board)._native, settings))
    with _journal.opened(journal, as_board(board), "symmetry", settings) as opened:
        return dict(opened.answer(settings))


def sample(
    board: BoardLike,
    count: int = 1,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Samples:
    """Solutions drawn uniformly, with replacement. The list is empty if the board has none.

    A board that is too narrow to sample and too costly to count raises GaveUpError.

    >>> sample(Board(4, queens=[(0, 1)]), 2)
    [[1, 3, 0, 2], [1, 3, 0, 2]]
    """
    is_exact, drawn = _native.sample(
        as_board(board)._native,
        natural("count", count),
        Settings(seed=_seed(seed), threads=threads, timeout=timeout, progress=progress),
    )
    samples = Samples(drawn)
    samples.is_exact = is_exact
    return samples


def approximate(
    board: BoardLike,
    *,
    error: float = 0.01,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Approximation:
    """The count by Monte Carlo, to this relative error, up to N=10,000. Where a search is short, the error is 0.

    Finding no solution, or too few for a true error, raises GaveUpError.

    >>> round(approximate(30, seed=1).log10, 1)
    20.5
    """
    return Approximation(
        *_native.approximate(
            as_board(board)._native,
            error,
            Settings(seed=_seed(seed), threads=threads, timeout=timeout, progress=progress),
        )
    )


def write_proof(
    board: BoardLike, path: str | os.PathLike[str], *, timeout: float | None = None, progress: Callback | None = None
) -> bool:
    """If the board has no solution, writes a DRAT proof of that for its DIMACS export, and returns True.

    The file appears whole or not at all. One that holds anything but an earlier proof raises FileExistsError.
    """
    native, settings = as_board(board)._native, Settings(timeout=timeout, progress=progress)
    if _native.solve(native, False, settings) is not None:
        return False
    _native.write_proof(native, path, settings)
    return True


def count_by_queens(
    board: BoardLike,
    *,
    unique: bool = False,
    threads: int | None = None,
    journal: _journal.Path | None = None,
    double_check: bool = False,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> list[int]:
    """The count for each number of queens, from 0 to the most that fit.

    >>> count_by_queens(4)
    [1, 16, 44, 24, 2]
    """
    settings = Settings(unique=unique, threads=threads, timeout=timeout, progress=progress, double_check=double_check)
    if journal is None:
        return _native.count_by_queens(as_board(board)._native, settings)
    with _journal.opened(journal, as_board(board), "queens", settings) as opened:
        return list(opened.answer(settings))


def generate(
    size: int,
    *,
    regions: bool = False,
    difficulty: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Board:
    """A puzzle with exactly one solution: given queens, none of them spare, to N=30; or connected regions, to N=16.

    Regions take a difficulty: "easy", "medium" or "hard". Only a hard puzzle needs a guess.

    >>> count_each([generate(8), generate(8, regions=True, difficulty="easy")])
    [1, 1]
    """
    settings = Settings(seed=_seed(seed), timeout=timeout)
    return Board._wrap(_native.generate(natural("a size", size), regions, difficulty, settings))


def export(board: BoardLike, to: str = "dimacs") -> str:
    """The board as a model for another solver: "dimacs" or "minizinc".

    >>> export(4).splitlines()[1]
    'p cnf 16 84'
    """
    return _native.export(as_board(board)._native, to)
