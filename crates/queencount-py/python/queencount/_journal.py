"""Opening a journal."""

import os
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager

from . import _native
from ._board import Board


@contextmanager
def opened(path: str | os.PathLike[str], board: Board) -> Iterator[_native.Journal]:
    with closing(_native.Journal(path, board._native)) as journal:
        for line in journal.damaged_lines():
            warnings.warn(f"{os.fspath(path)}: line {line} is damaged; any work that it held is redone", stacklevel=4)
        yield journal
