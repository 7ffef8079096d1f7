"""Keeps a Dask cluster's threads busy with a journal's units. Dask schedules them, and retries for dead workers."""

import logging
import queue
import time
from collections import Counter
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

from distributed import Client, Future
from distributed.comm.core import CommClosedError

from . import _native, _tasks
from ._errors import SelfCheckError
from ._settings import Callback, Progress, Settings

# Batching short units to this length hides the cost of a task.
_BATCH_SECONDS = 3.0
_TASKS_A_THREAD = 2
# How long to go without workers before saying so, and then before saying so again.
_IDLE_SECONDS = (10.0, 600.0)
# A worker whose device fails this many times in a row is shunned: it gets a task only if no other worker is left.
_MOST_FAILURES = 3

_log = logging.getLogger("queencount.dask")


@dataclass
class _Batch:
    units: list[int]
    sent: float
    is_done: bool = False


class Driver:
    def __init__(self, journal: _native.Journal, client: Client, settings: Settings) -> None:
        self.journal, self.client, self.double_check = journal, client, settings.double_check
        self.arguments = (journal.first_line(), _native.FORMAT_VERSION, settings)
        # Going from the last unit to the first ends on small ones.
        self.end, self.needed = journal.units(self.double_check)
        self.unsent, self.done = self.needed, 0
        self.running: dict[Future[Any], _Batch] = {}
        self.finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self.threads, self.unit_seconds, self.longest = 1, _BATCH_SECONDS, _BATCH_SECONDS
        self.workers: dict[str, int] = {}
        self.failures: Counter[str] = Counter()
        self.start = time.monotonic()
        self.next_warning = self.start + _IDLE_SECONDS[0]

    def run(self, progress: Callback | None, tick_seconds: float) -> None:
        next_tick = self.start
        try:
            while self.done < self.needed:
                if (now := time.monotonic()) >= next_tick:
                    next_tick = now + tick_seconds
                    self._tick(now)
                    if progress is not None:
                        left = (now - self.start) * (self.needed - self.done) / self.done if self.done else None
                        progress(Progress(self.done / self.needed, now - self.start, left))
                self._send()
                try:
                    self._receive(self.finished.get(timeout=tick_seconds))
                except queue.Empty:
                    continue
        except (CancelledError, CommClosedError) as error:
            raise ConnectionError("the scheduler is gone; what is finished is in the journal") from error
        finally:
            if self.running and self.client.status == "running":
                self.client.cancel(list(self.running))

    def _tick(self, now: float) -> None:
        self.journal.sync()
        if self.client.status != "running":
            raise CommClosedError
        threads = self._find_workers()
        if threads:
            self.next_warning = now + _IDLE_SECONDS[0]
        elif now >= self.next_warning:
            self.next_warning = now + _IDLE_SECONDS[1]
            _log.warning("queencount: the cluster has no workers; waiting for one")
        # A frozen worker keeps its tasks for minutes. At the end, others are idle and can take them too.
        if threads and not self.unsent:
            for batch in list(self.running.values()):
                if not batch.is_done and now - batch.sent > 4 * self.longest and self.done:
                    self._submit(batch)

    def _find_workers(self) -> int:
        """Returns the threads of those that are not shunned."""
        try:
            threads: dict[str, int] = self.client.nthreads()
        except OSError as error:
            raise CommClosedError from error
        self.workers = {worker: count for worker, count in threads.items() if self.failures[worker] < _MOST_FAILURES}
        self.threads = max(1, sum(self.workers.values()))
        return sum(self.workers.values())

    def _send(self) -> None:
        while self.unsent and len(self.running) < _TASKS_A_THREAD * self.threads:
            size = max(1, min(int(_BATCH_SECONDS / self.unit_seconds), self.unsent // (8 * self.threads)))
            units = self.journal.needed(self.end, size, self.double_check)
            self.end, self.unsent = units[-1], self.unsent - len(units)
            self._submit(_Batch(units, 0.0))

    def _submit(self, batch: _Batch) -> None:
        batch.sent = time.monotonic()
        shuns = any(count >= _MOST_FAILURES for count in self.failures.values())
        where = {"workers": list(self.workers), "allow_other_workers": True} if shuns and self.workers else {}
        future = self.client.submit(_tasks.count_batch, *self.arguments, batch.units, pure=False, **where)
        future.add_done_callback(self.finished.put)
        self.running[future] = batch

    def _receive(self, future: "Future[Any]") -> None:
        result: _tasks.Result = future.result()
        batch, records = self.running.pop(future), result.records
        if result.device_error is not None:
            return self._retry(batch, result.worker, result.device_error)
        del self.failures[result.worker]
        self.journal.record(records)
        if result.failed_check is not None:
            raise SelfCheckError(f"on the worker {result.worker}, {result.failed_check}")
        self.done += 0 if batch.is_done else len(records)
        batch.is_done = True
        seconds = sum(nanoseconds / 1e9 + 0.001 for _, _, nanoseconds, *_ in records)
        self.longest = max(self.longest, seconds)
        self.unit_seconds = max(seconds / len(records), (self.unit_seconds + seconds / len(records)) / 2)

    def _retry(self, batch: _Batch, worker: str, error: Exception) -> None:
        self.failures[worker] += 1
        if self.failures[worker] >= _MOST_FAILURES and not self._find_workers():
            raise error
        if self.failures[worker] == _MOST_FAILURES:
            _log.warning("queencount: going on without the worker %s: %s", worker, error)
        if not batch.is_done:
            self._submit(batch)
