"""What runs on a Dask worker. It has a module of its own so that workers import it by name."""

from functools import lru_cache

from . import _native
from ._board import Board
from ._errors import InputError
from ._settings import Settings


def require_version(version: int) -> None:
    if version != _native.FORMAT_VERSION:
        raise InputError(
            f"a worker has format version {_native.FORMAT_VERSION} and the driver has {version}: "
            "install the same queencount on both"
        )


def count_batch(board: str, version: int, memory: int | None, batch: list[int]) -> list[tuple[int, int, int]]:
    """Counts units on one thread, and returns (unit, value, milliseconds) for each."""
    require_version(version)
    return _units(board).count(batch, Settings(threads=1, memory=memory))


@lru_cache(maxsize=2)
def _units(board: str) -> _native.Units:
    return _native.Units(Board.parse(board)._native)
