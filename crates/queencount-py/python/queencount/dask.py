"""A count past one machine, on Dask. It needs the extra `queencount[dask]`.

Dask does the scheduling and the retries. This module only keeps a bounded window of batches submitted, and writes
the results to the same journal as the command line.

    python -m queencount.dask BOARD --scheduler ADDRESS --journal FILE
"""

import argparse
import os
import queue
import signal
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

try:
    from distributed import Client, Future, KilledWorker, LocalCluster
except ImportError as error:
    raise ImportError("queencount.dask needs Dask: pip install 'queencount[dask]'") from error

from . import _journal, _native, _tasks
from ._board import Board, as_board
from ._errors import Error, InputError
from ._settings import Callback, Progress, Settings

__all__ = ["count"]

# A unit already holds its strips for many tiles. Batching short ones to this length hides the cost of a task.
_BATCH_SECONDS = 3.0
_TASKS_A_THREAD = 2
_TICK_SECONDS = 1.0


def count(
    board: Board | int,
    client: Client,
    journal: str | os.PathLike[str] | None = None,
    *,
    memory: int | None = None,
    progress: Callback | None = None,
) -> int:
    """Counts a board of up to 32 rows on the client's workers, one task to a thread.

    With a journal, the same call or `queencount count --journal` resumes it. `memory` is the most bytes for one
    task, 1 GiB by default. `progress` is called about once a second.
    """
    board = as_board(board)
    client.run(_tasks.require_version, _native.FORMAT_VERSION)
    with ExitStack() as stack:
        if journal is None:
            journal = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "journal")
        opened = stack.enter_context(_journal.opened(journal, board))
        _fill(opened, board, client, memory, progress)
        # No unit is missing now, so this only adds them up and checks the total.
        return opened.count(Settings(threads=1))


def _fill(
    journal: _native.Journal, board: Board, client: Client, memory: int | None, progress: Callback | None
) -> None:
    units = memoryview(journal.missing()).cast("I")
    arguments = (board.to_text("json"), _native.FORMAT_VERSION, memory)
    running: set[Future[Any]] = set()
    finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
    # Going from the last unit to the first ends on small ones.
    unsent, done, threads, unit_seconds = len(units), 0, 1, _BATCH_SECONDS
    start = next_tick = time.monotonic()
    try:
        while done < len(units):
            if (now := time.monotonic()) >= next_tick:
                next_tick = now + _TICK_SECONDS
                threads = max(1, sum(client.nthreads().values()))
                journal.sync()
                if progress is not None:
                    left = (now - start) * (len(units) - done) / done if done else None
                    progress(Progress(done / len(units), now - start, left))
            while unsent and len(running) < _TASKS_A_THREAD * threads:
                size = max(1, min(int(_BATCH_SECONDS / unit_seconds), unsent // (8 * threads)))
                future = client.submit(
                    _tasks.count_batch, *arguments, units[unsent - size : unsent].tolist(), pure=False
                )
                future.add_done_callback(finished.put)
                running.add(future)
                unsent -= size
            try:
                future = finished.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                continue
            records = future.result()
            running.remove(future)
            journal.record(records)
            done += len(records)
            latest = sum(milliseconds + 1 for _, _, milliseconds in records) / 1000 / len(records)
            unit_seconds = max(latest, (unit_seconds + latest) / 2)
    finally:
        if running and client.status == "running":
            client.cancel(list(running))


def _local_cluster(workers: int | None) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def _read_board(argument: str, star: str | None) -> Board:
    if argument == "-":
        return Board.parse(sys.stdin.buffer.read(), star=star)
    if argument.lstrip("+-").replace(".", "").isdigit():
        return Board.parse(argument)
    return Board.read(argument, star=star)


def _show(progress: Progress) -> None:
    left = "" if progress.remaining is None else f", about {progress.remaining / 60:.0f} min left"
    print(f"\r{progress.fraction:.1%} of the units{left}\x1b[K", end="", file=sys.stderr)


def _main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m queencount.dask", description="Count a board on a Dask cluster.")
    parser.add_argument("board", help="a size, a file, or - for standard input")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: a local cluster on loopback")
    parser.add_argument("--journal", metavar="FILE", help="save finished work here; the same command resumes it")
    parser.add_argument("--workers", type=int, help="the local cluster's size; default: all cores")
    parser.add_argument("--star", choices=["blocked", "free", "queen"], help="what * means in a grid")
    args = parser.parse_args(arguments)
    if args.workers is not None and args.workers < 1:
        parser.error("--workers must be at least 1")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        board = _read_board(args.board, args.star)
        with ExitStack() as stack:
            client = stack.enter_context(Client(args.scheduler or stack.enter_context(_local_cluster(args.workers))))
            total = count(board, client, args.journal, progress=_show if sys.stderr.isatty() else None)
            print("\r\x1b[K" if sys.stderr.isatty() else "", end="", file=sys.stderr, flush=True)
            print(total, flush=True)
    except KeyboardInterrupt:
        return 130
    except (Error, OSError, KilledWorker) as error:
        print(f"queencount: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError | FileNotFoundError) else 4
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1:]))
