"""The queens' relatives, from Python and the shell. Their counts meet a brute force in the library's own tests."""

import json
import os
import pickle
import subprocess

import pytest
import queencount
from queencount import Board

TWO_SOLUTIONS = "AAAA\nBBBB\nCCCC\nDDDD\n"


def run(*arguments, text="", **environment):
    command = ["queencount", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=os.environ | environment)


def test_a_solution_is_squares_where_a_row_may_have_none_or_several():
    board = Board((3, 4), queens=[(0, 0)], pawns=[(0, 1)], piece="semiqueen")
    solutions = list(queencount.solutions(board))
    assert len(solutions) == queencount.count(board) > 0 and not board.fills_rows
    for solution in [queencount.solve(board), *queencount.sample(board, 3)]:
        assert solution in solutions and queencount.check(solution, board)
        assert board.with_solution(solution).queens == solution
    assert queencount.check(solutions[0][:-1], board).fault == "there are 3 queens, and a solution has 4"
    assert queencount.check([], Board(4, place=0))


def test_a_board_keeps_its_rules():
    board = Board(5, blocked=[(1, 1)], piece="superqueen", torus=True, place=3, pawns=[(0, 4)])
    assert (board.width, board.piece, board.torus, board.place, board.pawns) == (5, "superqueen", True, 3, [(0, 4)])
    for kept in (board, Board.parse(TWO_SOLUTIONS).with_rules(torus=True)):
        assert pickle.loads(pickle.dumps(kept)) == kept == eval(repr(kept)) != Board(kept.size)
    assert "Pólya" in Board(8, torus=True).theorem and "#ff8787" in Board.parse(TWO_SOLUTIONS)._repr_svg_()
    with pytest.raises(queencount.InputError, match="must be square"):
        Board((4, 5), torus=True)


def test_solve_says_when_a_region_puzzle_has_another_solution():
    done = run("solve", "--json", text=TWO_SOLUTIONS)
    assert json.loads(done.stdout)["another"] and "another solution" in done.stderr and done.returncode == 0
    done = run("solve", "--json", text=run("generate", 7, "--regions").stdout)
    assert not json.loads(done.stdout)["another"] and not done.stderr


def test_regions_are_drawn_in_colour_unless_that_is_turned_off():
    forced = {"text": TWO_SOLUTIONS, "CLICOLOR_FORCE": "1"}
    assert "\x1b[38;5;16;48;5;" in run("solve", "--format", "drawn", NO_COLOR="", **forced).stdout
    plain = run("solve", "--format", "drawn", NO_COLOR="1", **forced).stdout
    assert "\x1b" not in plain and plain.count(" B ") == 3


def test_a_theorem_is_named():
    done = run(60, "--torus", "--json")
    assert json.loads(done.stdout)["count"] == "0" and "Pólya" in done.stdout and "Pólya" in done.stderr


def test_a_turn():
    board = Board(13, queens=[(0, 1)], fixed_by="half-turn")
    assert board.queens == [(0, 1), (12, 11)] and pickle.loads(pickle.dumps(board)).fixed_by == "half-turn"
    assert (
        queencount.count(board) == len(list(queencount.solutions(board))) == int(run(text=board.to_text("json")).stdout)
    )
    assert queencount.estimate(board, by="symmetry").core_seconds > 0


def test_every_question_takes_a_range():
    assert run("4..6", "--by", "symmetry").stdout == "4 2 1\n5 2 1\n5 8 1\n6 4 1\n"
    assert run("1..2", "--by", "queens").stdout == "1 0 1\n1 1 1\n2 0 1\n2 1 4\n"
    assert run("5..6", "--approx").stdout == "5 10 ± 0\n6 4 ± 0\n"
    counts = json.loads(run("4..5", "--by", "square", "--json").stdout)
    assert counts["finished"] and [count["by_square"][0][1] for count in counts["counts"]] == ["1", "2"]
    # On any machine, each estimate samples for a tenth of a second or more.
    done = run("estimate", "8..30", "--json", "--timeout", 1)
    assert done.returncode == 3 and not json.loads(done.stdout)["finished"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("8x10 --method stars", "only for N plain queens"),
        ("8 --torus --method join --journal {}/journal", "only for N plain queens"),
        ("explain 6 --place 5", "only for N plain queens"),
        ("8x10 --torus", "must be square"),
        ("8x10 --fixed-by quarter-turn", "does not map"),
        ("8 --piece superqueen --method split", "two colours"),
        ("5x65", "sides over 64"),
        ("100 --by queens", "sides over 64"),
        ("4..99 --torus", "sides over 64"),
        ("8 --by queens --place 3", "no --place"),
        ("generate 17 --regions", "N=16"),
    ],
)
def test_refusals(arguments, cause, tmp_path):
    done = run(*(word.format(tmp_path) for word in arguments.split()))
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr and not any(tmp_path.iterdir())
