"""A count past one machine, on Dask. It needs the extra `queencount[dask]`.

It writes the same journal as the command line.

    python -m queencount.dask BOARD --scheduler ADDRESS --journal FILE
"""

import json
import logging
import os
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

try:
    from distributed import Client, KilledWorker, LocalCluster
except ImportError as error:
    raise ImportError("queencount.dask needs Dask: pip install 'queencount[dask]'") from error

from . import _journal, _native
from ._board import Board, BoardLike, as_board
from ._driver import Driver
from ._errors import Error, InputError
from ._settings import Callback, Devices, Progress, Settings, device_text

__all__ = ["count"]

_TICK_SECONDS = 1.0


def count(
    board: BoardLike,
    client: Client,
    journal: str | os.PathLike[str] | None = None,
    *,
    unique: bool = False,
    by: str | None = None,
    method: str = "auto",
    simd: str = "auto",
    device: Devices = "cpu",
    memory: int | None = None,
    lock: bool = True,
    double_check: bool = False,
    progress: Callback | None = None,
) -> Any:
    """Counts a board on the client's workers, one task to a thread.

    It gives an int, or with `by` as "symmetry" or "queens", what `count_by_symmetry` or `count_by_queens` gives.
    With a journal, the same call or `queencount count --journal` resumes it. The other keywords are those of
    `queencount.count`, but `memory` is for one task, and `progress` is called about once a second. If the scheduler
    dies, it raises ConnectionError.
    """
    # The devices are the workers'. This machine may have none.
    method = "stars" if method == "auto" and device != "cpu" else method
    settings = Settings(method, simd, 1, memory, unique, lock=lock, double_check=double_check)
    with ExitStack() as stack:
        if journal is None:
            journal = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "journal")
        opened = stack.enter_context(_journal.opened(journal, as_board(board), by, settings))
        Driver(opened, client, replace(settings, device=device_text(device))).run(progress, _TICK_SECONDS)
        # No unit is missing now, so this only adds them up and checks the total.
        return opened.answer(Settings(threads=1, unique=unique))


def _local_cluster(workers: int | None) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def _show(progress: Progress) -> None:
    _native.show_progress(progress.fraction, progress.elapsed, progress.remaining)


def _text(answer: int | list[int] | dict[int, int]) -> str:
    if isinstance(answer, int):
        return str(answer)
    return "\n".join(
        f"{key} {count}" for key, count in (enumerate(answer) if isinstance(answer, list) else answer.items())
    )


def _main(arguments: Sequence[str]) -> int:
    # Dask's client logs a traceback for each try to reach a dead scheduler. One line of ours says it.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        board, journal, others = _native.dask_arguments(["queencount.dask", *arguments])
        args = json.loads(others)
        progress = None if args["quiet"] else _show
        with ExitStack() as stack:
            cluster = args["scheduler"] or stack.enter_context(_local_cluster(args["workers"]))
            client = stack.enter_context(Client(cluster))
            stack.callback(_native.clear_progress)
            answer = count(Board._wrap(board), client, journal, progress=progress, **args["keywords"])
            _native.clear_progress()
            print(_text(answer), flush=True)
    except KeyboardInterrupt:
        return 130
    except (Error, OSError, KilledWorker, ValueError) as error:
        print(f"queencount: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError | FileNotFoundError | ValueError) else 4
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
