"""Opening a journal."""

import os
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager

from . import _native
from ._board import Board
from ._settings import Settings

Path = str | os.PathLike[str]


@contextmanager
def opened(path: Path, board: Board, by: str | None, settings: Settings) -> Iterator[_native.Journal]:
    with closing(_native.Journal(path, board._native, by, settings)) as journal:
        for line in journal.damaged_lines():
            warnings.warn(f"{os.fspath(path)}: line {line} is damaged; any work that it held is redone", stacklevel=4)
        for rejection in journal.rejections():
            warnings.warn(f"{os.fspath(path)}: {rejection}; that work is redone", stacklevel=4)
        yield journal
