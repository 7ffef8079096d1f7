"""What can be asked of a board."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from . import _journal, _native
from ._board import BoardLike, Solution, as_board, drawn
from ._forms import Columns, Layout, Lines, advising, read
from ._settings import Callback, Devices, Settings, device_text

_PLACEMENTS = (
    "a placement is each row's column, such as [1, 3, 0, 2]; (row, column) pairs; a matrix with 1 for a queen; or rows "
    'such as [".Q..", "...Q", "Q...", "..Q."]'
)


@dataclass(frozen=True)
class Estimate:
    """The seconds that one core would take, one standard error as a share of them, and the memory on all threads."""

    core_seconds: float
    relative_error: float
    memory_bytes: int


@dataclass(frozen=True)
class Verdict:
    """True for a valid placement. Otherwise `fault` says what is wrong, with rows and columns from 1."""

    fault: str | None

    def __bool__(self) -> bool:
        return self.fault is None

    def __str__(self) -> str:
        return self.fault or "valid"


@dataclass(frozen=True)
class Device:
    """An OpenCL device. `count` takes its number as `device`."""

    number: int
    name: str
    is_gpu: bool
    memory_bytes: int


def devices() -> list[Device]:
    """The OpenCL devices of this machine."""
    return [Device(*fields) for fields in _native.devices()]


def count(
    board: BoardLike,
    *,
    unique: bool = False,
    method: str = "auto",
    threads: int | None = None,
    simd: str = "auto",
    device: Devices = "cpu",
    memory: int | None = None,
    journal: str | os.PathLike[str] | None = None,
    lock: bool = True,
    double_check: bool = False,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> int:
    """The number of solutions. The keywords are the options of `queencount count`, with `memory` in bytes.

    `progress` is called about ten times a second. An exception that it raises stops the count.

    >>> count(Board(8, queens=[(4, 1), (3, 3)])), count(8, unique=True)
    (2, 12)
    """
    settings = Settings(
        method,
        simd,
        threads,
        memory,
        unique,
        timeout=timeout,
        progress=progress,
        double_check=double_check,
        lock=lock,
        device=device_text(device),
    )
    if journal is None:
        return _native.count(as_board(board)._native, settings)
    with _journal.opened(journal, as_board(board), None, settings) as opened:
        return int(opened.answer(settings))


def estimate(
    board: BoardLike,
    *,
    unique: bool = False,
    by: str | None = None,
    error: float | None = None,
    method: str = "auto",
    threads: int | None = None,
    simd: str = "auto",
    device: Devices = "cpu",
    memory: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Estimate:
    """What `count` would take here, from timing a sample. It answers within three minutes.

    With `by`, it is for `count_by_square`, `count_by_symmetry` or `count_by_queens`; with `error`, for `approximate`.

    >>> estimate(14).core_seconds > 0
    True
    """
    settings = Settings(
        method, simd, threads, memory, unique, seed=seed, timeout=timeout, progress=progress, device=device_text(device)
    )
    return Estimate(*_native.estimate(as_board(board)._native, by, error, settings))


def solutions(
    board: BoardLike,
    *,
    unique: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Iterator[Solution]:
    """Every solution, lazily, in lexicographic order. The board may have up to 64 open rows.

    >>> list(solutions(4))
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    """
    settings = Settings(threads=threads, unique=unique, timeout=timeout, progress=progress)
    return _native.Solutions(as_board(board)._native, settings)


def solve(
    board: BoardLike,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Solution | None:
    """One solution, or None after a proof that there is none. With a seed, it is a random one.

    Past 512 open rows there is no proof, and a search that fails raises GaveUpError.

    >>> solve(4), solve(3)
    ([1, 3, 0, 2], None)
    """
    return _native.solve(
        as_board(board)._native, False, Settings(threads=threads, seed=seed, timeout=timeout, progress=progress)
    )


def another_solution(
    board: BoardLike,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callback | None = None,
) -> Solution | None:
    """A solution other than the one that `solve` finds with this seed, or None if there are not two.

    >>> another_solution(4), another_solution(1)
    ([2, 0, 3, 1], None)
    """
    settings = Settings(threads=threads, seed=seed, timeout=timeout, progress=progress)
    return _native.solve(as_board(board)._native, True, settings)


def why_no_solution(
    board: BoardLike, *, threads: int | None = None, timeout: float | None = None, progress: Callback | None = None
) -> str | None:
    """Why `solve` returns None, with rows and columns from 1; or None if the board has a solution.

    >>> why_no_solution(Board(6, queens=[(0, 0)]))
    'the given queen at 1,1 cannot be completed'
    """
    return _native.why_no_solution(
        as_board(board)._native, Settings(threads=threads, timeout=timeout, progress=progress)
    )


def check(placement: Layout, board: BoardLike | None = None) -> Verdict:
    """Whether each row's column, or None for an open row, solves the board, or an empty one of its own size.

    A placement may also be the queens' squares, a matrix of zeros and ones, or the rows of a grid as strings.

    >>> bool(check([1, 3, 0, 2])), check([1, 3, 1, 2]).fault
    (True, 'the queens at 1,2 and 3,2 attack each other along column 2')
    """
    native = None if board is None else as_board(board)._native
    with advising(_PLACEMENTS):
        form = read(placement, shape=None if native is None else (native.size(), native.rules()[0]))
        if isinstance(form, Columns):
            written = _native.Placement.of_columns(form.columns)
        elif isinstance(form, Lines):
            written = _native.Placement.parse(form.text.encode(errors="replace"), native)
        elif form.shape is None:
            written = _native.Placement.of_squares((form.rows, form.columns))
        else:
            written = _native.Placement.drawn_on(drawn(form)._native)
    return Verdict(written.fault(native))
