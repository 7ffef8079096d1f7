"""Exported models, solved by real solvers."""

import json
import os
import shutil
import subprocess

import pytest
import queencount
from pysat.formula import CNF
from pysat.solvers import Cadical153
from queencount import Board

BOARDS = [
    Board(1),
    Board(3),
    Board(7),
    Board(8, queens=[(2, 4)], blocked=[(0, 0), (5, 5)]),
    Board(6, queens=[(0, 0)]),
    Board(8, queens=[(0, 0), (7, 7)]),
    Board(4, blocked=[(1, column) for column in range(4)]),
    Board(60, queens=list(enumerate(queencount.solve(60)))[14:]),
]


def models(command, board):
    n = board.size
    cnf = CNF(from_string=command("export", "--to", "dimacs", text=board.to_text("json")))
    with Cadical153(bootstrap_with=cnf) as solver:
        for model in solver.enum_models():
            yield [(literal - 1) % n for literal in model if 0 < literal <= n * n]


@pytest.mark.parametrize("board", BOARDS, ids=range(len(BOARDS)))
def test_dimacs_has_exactly_the_solutions(command, board):
    assert sorted(models(command, board)) == list(queencount.solutions(board))


def test_dimacs_with_long_lines(command):
    board = Board(40, blocked=[(3, 3)])
    assert queencount.check(next(models(command, board)), board)


@pytest.mark.skipif(not shutil.which("minizinc") and "CI" not in os.environ, reason="MiniZinc is not installed")
@pytest.mark.parametrize("board", BOARDS, ids=range(len(BOARDS)))
def test_minizinc_has_exactly_the_solutions(command, board, tmp_path):
    model = tmp_path / "model.mzn"
    model.write_text(command("export", "--to", "minizinc", text=board.to_text("json")))
    lines = subprocess.check_output(["minizinc", "--solver", "gecode", "-a", model], text=True).splitlines()
    found = sorted([column - 1 for column in json.loads(line)] for line in lines if line.startswith("["))
    assert found == list(queencount.solutions(board))
    assert lines[-1] == ("==========" if found else "=====UNSATISFIABLE=====")


RELATIVES = [
    Board((4, 6), blocked=[(0, 0)], piece="semiqueen"),
    Board(6, queens=[(0, 0)], pawns=[(2, 2)], place=5),
    Board(5, torus=True, place=3, fixed_by="half-turn"),
    Board(4, place=5),
    Board.parse("AAAA/BBBB/CCCC/DDDD"),
]


@pytest.mark.skipif(not shutil.which("minizinc") and "CI" not in os.environ, reason="MiniZinc is not installed")
@pytest.mark.parametrize("board", RELATIVES, ids=range(len(RELATIVES)))
def test_solvers_find_exactly_the_solutions_of_a_relative(command, board, tmp_path):
    (tmp_path / "model.mzn").write_text(queencount.export(board, "minizinc"))
    lines = subprocess.check_output(["minizinc", "--solver", "gecode", "-a", tmp_path / "model.mzn"], text=True)
    listed = command("list", "--format", "squares", text=board.to_text("json")).splitlines()
    assert sorted(line for line in lines.splitlines() if "," in line) == sorted(listed)
    assert sum(1 for _ in models(command, board)) == len(listed)
