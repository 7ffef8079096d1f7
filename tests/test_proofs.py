"""Proofs, in an outside checker: the `rate` crate."""

import csv
import os
import random
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import queencount
from queencount import Board

pytestmark = pytest.mark.skipif(not shutil.which("rate") and "CI" not in os.environ, reason="rate is not installed")


@pytest.fixture
def verify(command):
    def verify(board):
        with tempfile.TemporaryDirectory() as folder:
            cnf, proof = Path(folder, "board.cnf"), Path(folder, "proof.drat")
            cnf.write_text(command("export", "--to", "dimacs", text=board.to_text("json")))
            assert queencount.write_proof(board, proof)
            checked = subprocess.run(["rate", cnf, proof], capture_output=True, text=True)
        assert "s VERIFIED" in checked.stdout, checked
        assert re.search(r"RAT introductions:?\s+0$", checked.stdout, re.M), checked

    return verify


def test_small_boards_and_lines_long_enough_for_ladders(verify):
    rng = random.Random(1)
    boards = [Board(2), Board(3), Board(8, queens=[(0, 0), (1, 1)]), Board(4, blocked=[(0, c) for c in range(4)])]
    for n in (12, 20, 36, 36):
        boards.append(Board(n, blocked=[(r, c) for r in range(n - 1) for c in range(n) if rng.random() > 4 / n]))
    unsolvable = [board for board in boards if queencount.solve(board) is None]
    assert len(unsolvable) >= 7
    for board in unsolvable:
        verify(board)


@pytest.mark.skipif("QUEENCOUNT_CASES" not in os.environ, reason="QUEENCOUNT_CASES is not set")
def test_the_competition_boards(verify):
    folder = Path(os.environ["QUEENCOUNT_CASES"]) / "instances/asp-blocked"
    rows = [
        row for row in csv.DictReader((folder / "ANSWERS.csv").read_text().splitlines()) if row["satisfiable"] == "0"
    ]
    assert rows
    # The largest takes as long as all the others, so two at a time is enough.
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(verify, (Board.read(folder / row["file"]) for row in rows)))
