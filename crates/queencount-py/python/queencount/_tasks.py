"""What runs on a Dask worker. It has a module of its own so that workers import it by name."""

from functools import lru_cache

from . import _native
from ._board import Board
from ._errors import InputError
from ._settings import Settings


def count_batch(
    board: str, version: int, rule: int, settings: Settings, batch: list[int]
) -> "tuple[str, list[_native._Row]]":
    """Counts units, and returns the writer and its records."""
    if version != _native.FORMAT_VERSION:
        raise InputError(
            f"a worker has format version {_native.FORMAT_VERSION} and the driver has {version}: "
            "install the same queencount on both"
        )
    return _units(board, settings.method, rule).count(batch, settings)


@lru_cache(maxsize=2)
def _units(board: str, method: str, rule: int) -> _native.Units:
    return _native.Units(Board.parse(board)._native, method, rule)
