import doctest
import itertools
import pickle
import signal
import subprocess
import sys
import threading

import pytest
import queencount
from queencount import Board, InputError


def test_docstrings():
    for module in (queencount, queencount._board, queencount._questions):
        failed, tried = doctest.testmod(module, extraglobs={"Board": Board})
        assert tried and not failed


def test_the_questions_agree():
    board = Board(9, queens=[(0, 1)], blocked=[(4, 4), (8, 0)])
    found = list(queencount.solutions(board))
    assert len(found) == queencount.count(board) == queencount.count(board, method="arrays") > 0
    assert queencount.solve(board, seed=1) in found
    assert all(queencount.check(solution, board) for solution in found)
    assert not queencount.check([1, 3, 0, -2]) and not queencount.check([1, 3, 0, None])
    assert queencount.solve(0) == []


def test_solutions_are_lazy():
    assert len(list(itertools.islice(queencount.solutions(24), 3))) == 3


def test_a_board_reads_files_and_survives_pickling(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("*Q\n..\n", encoding="utf-16")
    board = Board.read(path, star="blocked")
    assert (
        board == Board(2, queens=[(0, 1)], blocked=[(0, 0)]) == pickle.loads(pickle.dumps(board)) == eval(repr(board))
    )
    assert board._repr_svg_().startswith("<svg") and board.is_blocked(0, 0) and board.to_text() == "#Q\n..\n"
    with pytest.raises(InputError, match=r"board\.txt: line 1, column 1"):
        Board.read(path)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: queencount.count(-1), ValueError),
        (lambda: queencount.count(33), ValueError),
        (lambda: queencount.count(10**30), ValueError),
        (lambda: queencount.count(8.5), InputError),
        (lambda: queencount.count("8"), InputError),
        (lambda: queencount.count(8, method="guess"), ValueError),
        (lambda: queencount.count(8, threads=-1), ValueError),
        (lambda: queencount.count(28, timeout=0.05), TimeoutError),
        (lambda: queencount.count(8, journal="/no/such/folder/journal"), FileNotFoundError),
        (lambda: queencount.solutions(65), ValueError),
        (lambda: Board(4, queens=[(4, 0)]), ValueError),
    ],
)
def test_errors_are_exceptions(call, error):
    with pytest.raises(error):
        call()


def test_a_count_releases_the_gil():
    started, ran = threading.Event(), []
    threading.Thread(target=lambda: started.wait() and ran.append(True)).start()

    def stop_once_it_ran(_):
        if ran:
            raise StopIteration

    # With no forced switch, the other thread runs only if the count lets go.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        started.set()
        # The count goes on until the other thread has run. The time-out only ends a test that has failed.
        with pytest.raises(StopIteration):
            queencount.count(28, timeout=600, progress=stop_once_it_ran)
    finally:
        sys.setswitchinterval(interval)


def test_a_callback_can_stop_a_count():
    def progress(report):
        assert 0 <= report.fraction < 1
        raise StopIteration

    with pytest.raises(StopIteration):
        queencount.count(28, progress=progress)


@pytest.mark.parametrize("call", ["count(28, progress=say)", "max(solutions(64, progress=say))"])
@pytest.mark.posix
def test_ctrl_c_stops_a_long_call(call):
    # A shell's background jobs inherit an ignored SIGINT.
    handle = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)"
    script = f"{handle}\nfrom queencount import *\nsay = lambda _: print(flush=True)\n{call}"
    child = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.readline()
    child.send_signal(signal.SIGINT)
    assert b"KeyboardInterrupt" in child.communicate(timeout=600)[1]


def test_the_command_and_python_share_a_journal(command, tmp_path):
    command(16, "--shard", "1/2", "--journal", tmp_path / "j")
    assert queencount.count(16, journal=tmp_path / "j") == 14772512
    assert command("journal", "merge", tmp_path / "j") == "14772512\n"


def test_a_batch_that_times_out_keeps_its_counts():
    # A busy machine may need longer for the small boards.
    for doublings in range(12):
        with pytest.raises(TimeoutError) as raised:
            queencount.count_each([4, 5, 30, 6], timeout=0.2 * 2**doublings)
        if len(raised.value.counts) >= 2:
            break
    assert raised.value.counts == [2, 10]


def test_a_proof_replaces_only_a_proof_and_only_when_it_is_whole(tmp_path):
    proof, notes = tmp_path / "proof", tmp_path / "notes"
    notes.write_text("mine")
    assert queencount.write_proof(3, proof) and queencount.write_proof(2, proof)
    before = proof.read_bytes()
    with pytest.raises(TimeoutError):
        queencount.write_proof(Board(30, torus=True), proof, timeout=0.2)
    with pytest.raises(FileExistsError):
        queencount.write_proof(3, notes)
    assert (proof.read_bytes(), notes.read_text(), len(list(tmp_path.iterdir()))) == (before, "mine", 2)


def test_a_printed_solution_is_never_read_as_another_board():
    solution = queencount.solve(8)
    with pytest.raises(queencount.InputError, match="from 0, or from 1"):
        Board.parse(str(solution))
    assert Board.parse(str(solution), base=0) == Board(8, enumerate(solution))
    assert queencount.why_no_solution(Board.parse("6\na6")) == "the given queen at a6 cannot be completed"
