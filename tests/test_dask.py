"""A real scheduler and worker processes, on loopback."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import queencount
import queencount.dask
from distributed import Client
from queencount import Board, _journal, _native
from queencount._settings import Settings

# Not empty, so that no published value checks it.
BOARD = Board(18, blocked=[(0, 1)])


@pytest.fixture(scope="module")
def expected():
    return queencount.count(BOARD)


@pytest.fixture
def client():
    with queencount.dask._local_cluster(2) as cluster, Client(cluster) as client:
        yield client


def records(path):
    return path.read_bytes().count(b"\n") - 1 if path.exists() else 0


@pytest.mark.posix
def test_a_worker_dies_and_another_joins(client, expected, monkeypatch):
    monkeypatch.setattr(queencount.dask, "_TICK_SECONDS", 0.01)
    victim, killed, queued = next(iter(client.run(os.getpid).values())), [], []

    def meddle(progress):
        # A tick has then passed, so this is called again after each batch, however fast the machine is.
        time.sleep(0.01)
        queued.append(client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
        if progress.fraction > 0.1 and not killed:
            os.kill(victim, signal.SIGKILL)
            killed.append(victim)
            client.cluster.scale(3)

    assert queencount.dask.count(BOARD, client, progress=meddle) == expected
    assert killed and max(queued) <= 16
    client.wait_for_workers(3, timeout=600)
    assert queencount.dask.count(12, client) == 14200


@pytest.mark.posix
def test_a_killed_driver_is_resumed_by_either_side(client, expected, command, tmp_path):
    board, journal = tmp_path / "board.txt", tmp_path / "journal"
    board.write_text(BOARD.to_text())
    command(board, "--shard", "1/8", "--journal", journal)
    begun, before, status = journal.read_bytes(), records(journal), 0
    arguments = [sys.executable, "-m", "queencount.dask", board, "--scheduler", client.scheduler.address, "--journal"]
    # The count may end before the kill, and then starts again.
    while status == 0:
        journal.write_bytes(begun)
        driver = subprocess.Popen([*arguments, journal])
        while records(journal) < before + 5 and driver.poll() is None:
            time.sleep(0.002)
        driver.kill()
        status = driver.wait()
    assert status == -signal.SIGKILL

    copy = tmp_path / "copy"
    copy.write_bytes(journal.read_bytes())
    assert subprocess.check_output([*arguments, journal], text=True) == f"{expected}\n"
    assert command(board, "--journal", copy) == command("journal", "merge", journal, copy) == f"{expected}\n"


def test_workers_of_another_format_version_are_refused(client):
    other = _native.FORMAT_VERSION + 1
    client.run(exec, f"import queencount; queencount._native.FORMAT_VERSION = {other}", {})
    with pytest.raises(queencount.InputError, match=f"format version {other}"):
        queencount.dask.count(8, client)
    with pytest.raises(queencount.InputError):
        queencount._tasks.count_batch("8", other, None, [0])


def test_with_no_scheduler_it_starts_its_own():
    assert (
        subprocess.check_output([sys.executable, "-m", "queencount.dask", "13", "--workers", "2"], text=True)
        == "73712\n"
    )


def test_stars_keep_their_residues_and_writers(client, command, tmp_path):
    board = Board(15, blocked=[(0, 1)])
    assert queencount.dask.count(board, client, tmp_path / "j", method="stars", double_check=True) == queencount.count(
        board
    )
    assert "double-check)" in command("journal", "status", tmp_path / "j")
    assert " - " not in (tmp_path / "j").read_text()


@pytest.mark.posix
def test_a_frozen_worker_holds_nothing_up(client, expected):
    frozen = next(iter(client.run(os.getpid).values()))
    os.kill(frozen, signal.SIGSTOP)
    try:
        assert queencount.dask.count(BOARD, client) == expected
    finally:
        os.kill(frozen, signal.SIGCONT)


def test_it_says_when_there_are_no_workers_and_when_the_scheduler_dies(tmp_path):
    with queencount.dask._local_cluster(0) as cluster:
        arguments = [sys.executable, "-m", "queencount.dask", "16", "--scheduler", cluster.scheduler_address]
        driver = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        assert "no workers" in driver.stderr.readline()
    told = driver.communicate(timeout=600)[1]
    assert driver.returncode == 4 and "scheduler is gone" in told and "Traceback" not in told, told


@pytest.mark.parametrize("arguments", ["8 --queen z9", "8 --memory lots", "8.5", "missing.txt"])
def test_both_commands_refuse_alike(arguments):
    main, dask = (
        subprocess.run([*command, *arguments.split()], capture_output=True, text=True)
        for command in (["queencount"], [sys.executable, "-m", "queencount.dask"])
    )
    assert main.returncode == dask.returncode == 2 and main.stderr.splitlines()[0] == dask.stderr.splitlines()[0]


def test_workers_follow_the_rule_of_the_journal(client, tmp_path):
    fixture = Path(__file__).parents[1] / "crates/queencount/tests/fixtures/v2-stars-shard.journal"
    (tmp_path / "j").write_bytes(fixture.read_bytes())
    assert queencount.dask.count(16, client, tmp_path / "j") == queencount.count(16)


def test_it_counts_any_board_and_question(client, command, tmp_path):
    board, journal = Board((7, 9), piece="semiqueen", place=6), tmp_path / "j"
    assert queencount.dask.count(board, client, unique=True, double_check=True) == queencount.count(board, unique=True)
    classes = queencount.count_by_symmetry(board)
    assert queencount.dask.count(board, client, journal, by="symmetry") == classes
    assert queencount.count_by_symmetry(board, journal=journal, double_check=True) == classes
    assert command("journal", "audit", journal, "--all").startswith("passed")
    by_queens = queencount.count_by_queens(7, journal=tmp_path / "k")
    assert queencount.dask.count(7, client, by="queens") == by_queens == queencount.count_by_queens(7)
    arguments = ["6", "--torus", "--by", "queens"]
    done = subprocess.run([sys.executable, "-m", "queencount.dask", *arguments], capture_output=True, text=True)
    assert done.stdout == command(*arguments)


def break_the_device(client, workers):
    """The others count on the processor, whatever they are asked."""
    script = """
import dataclasses, distributed, queencount._tasks as tasks
units = tasks._units
class Stand:
    def __init__(self, *arguments): self.units = units(*arguments)
    def count(self, batch, settings):
        if distributed.get_worker().address in workers: raise OSError("the card is lost")
        return self.units.count(batch, dataclasses.replace(settings, device="cpu"))
tasks._units = Stand
"""
    client.run(exec, script, {"workers": workers})


def test_a_lost_device_ends_the_count_only_if_no_worker_is_left(client, expected, caplog):
    workers = list(client.nthreads())
    break_the_device(client, workers[:1])
    assert queencount.dask.count(BOARD, client, device="gpu") == expected
    assert f"without the worker {workers[0]}" in caplog.text
    break_the_device(client, workers)
    with pytest.raises(OSError, match="the card is lost"):
        queencount.dask.count(BOARD, client, device="gpu")


def test_a_double_check_that_fails_on_a_worker_is_kept_in_the_journal(client, tmp_path):
    board, path = Board(12, blocked=[(0, 1)]), tmp_path / "j"
    with _journal.opened(path, board, None, Settings()) as journal:
        journal.record([(0, 3, 1, None, "0.3.0 flaky avx2")])
    with pytest.raises(queencount.SelfCheckError):
        queencount.dask.count(board, client, path, double_check=True)
    with pytest.raises(queencount.SelfCheckError, match="two different values"):
        queencount.count(board, journal=path)
