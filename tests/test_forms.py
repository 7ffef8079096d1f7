"""Boards and placements in the forms that Python programs hold them in."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from queencount import Board, InputError, check, count, solutions, solve

COLUMNS = [1, 3, 5, 0, 2, 4]
MATRIX = np.eye(6, dtype=int)[COLUMNS]
ROWS = ["".join(".Q"[cell] for cell in row) for row in MATRIX]
TYPES = ["int8", "uint8", "int16", "int32", "uint32", "int64", "uint64", ">i8", ">i4", "float32", "float64", "object"]


def forms(columns):
    matrix = np.eye(len(columns), dtype=int)[columns]
    rows = ["".join(".Q"[cell] for cell in row) for row in matrix]
    yield from (np.array(columns, dtype) for dtype in TYPES)
    yield from (matrix.astype(dtype) for dtype in TYPES)
    yield from (np.array(columns[::-1])[::-1], memoryview(matrix))
    yield np.array([(0, column) for column in columns], "i1,i8")["f1"]
    yield from (np.asfortranarray(matrix), matrix.tolist(), list(matrix), list(np.array(columns)), tuple(columns))
    yield from (rows, [row + "\r\n" for row in rows], np.array(rows), [list(row) for row in rows])


@pytest.mark.parametrize("columns", [COLUMNS, [1, 3, 5, 0, 4, 2], [5, 3, 1, 0, 2, 4]])
def test_every_form_of_a_placement_is_the_same(columns):
    squares = list(enumerate(columns))
    more = [np.eye(6, dtype=bool)[columns], np.array(squares), np.array(squares, "uint8"), set(squares)]
    for form in [*forms(columns), *more]:
        assert check(form) == check(columns), form
        assert bool(check(form, Board(6, blocked=[(0, 1)]))) == (bool(check(columns)) and columns[0] != 1), form
    for form in forms(columns):
        assert list(solutions(form)) == ([columns] if check(columns) else []), form


def test_open_rows_and_masks_make_the_same_board():
    board = Board((5, 7), queens=[(0, 1), (3, 2)], blocked=[(1, 6), (4, 0), (4, 5)], pawns=[(2, 3)])
    queens, blocked, pawns = np.zeros((3, 5, 7))
    queens[0, 1] = queens[3, 2] = blocked[1, 6] = blocked[4, 0] = blocked[4, 5] = pawns[2, 3] = 1
    for form in (lambda m: m, lambda m: m == 1, lambda m: (m == 1).tolist(), np.argwhere, lambda m: list(m == 1)):
        assert Board((5, 7), form(queens), form(blocked), pawns=form(pawns)) == board
    for row in ([1, None, None, 2, -1], np.array([1, -1, -1, 2, -1]), np.ma.masked_equal([1, 0, 0, 2, 0], 0)):
        assert Board((5, 7), row, blocked, pawns=pawns) == board
    assert count(np.array([-1, -1, -1, 3, 1, -1, -1, -1])) == count(Board(8, [(4, 1), (3, 3)])) == 2
    assert count(np.int8(8)) == count(np.zeros((8, 8))) == 92 and count((2, 3)) == 2
    assert count(["#...", "....", "....", "...."]) == 2 and count(["AABB", "AABB", "CCDD", "CCDD"]) == 2


def test_a_matrix_tells_its_size_and_may_have_several_queens_in_a_row():
    assert not check(MATRIX, 7) and check(MATRIX[:5]) and not check(MATRIX[:5], 6)
    assert "along row 1" in check(MATRIX | np.eye(6, dtype=int)[[5, 3, 5, 0, 2, 4]]).fault
    assert "row 6" in check(MATRIX * (np.arange(6) < 5)[:, None]).fault
    assert check([[1, 0, 0], [0, 0, 1]]) and check([[1, 0, 1]], Board((1, 3), pawns=[(0, 1)], place=2))


def test_two_columns_are_pairs_unless_they_are_booleans():
    table = [[0, 1], [0, 0]]
    assert Board(2, table).queens == [(0, 0), (0, 1)] and Board(2, np.array(table) == 1).queens == [(0, 1)]
    for form in (np.array(table), np.ma.array(table), list(np.array(table))):
        for call in (check, lambda form: Board(2, form)):
            with pytest.raises(InputError, match="pairs or a matrix"):
                call(form)


@pytest.mark.parametrize(
    "value",
    [
        None,
        8.5,
        "2 4 1 3",
        {0: 1, 1: 3},
        {1, 3, 0, 2},
        [1.5, 2],
        [1, "3"],
        [".Q", 3],
        [[0, 1, 0], [1]],
        [[0, 1, 0], 1],
        [10**30],
        2 * MATRIX,
        np.full((3, 3), np.nan),
        np.array([1, np.nan, 0]),
        np.array([True, False, False]),
        [True, False, None, None],
        np.zeros((2, 2, 2)),
        np.array([1j, 2]),
    ],
    ids=repr,
)
def test_anything_else_is_refused_with_a_form_that_would_do(value):
    for call in (count, check, lambda value: Board(6, blocked=value), lambda value: Board(6, queens=value)):
        with pytest.raises(InputError, match="such as"):
            call(value)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: count(MATRIX == 1), "blocked=mask"),
        (lambda: Board(4, blocked=np.nonzero(np.diag([0, 1, 1, 0]))), "argwhere"),
        (lambda: count([0, 0, 0, 4, 2, 0, 0, 0]), "None or -1"),
        (lambda: Board(7, blocked=MATRIX), r"\(6, 6\) does not fit"),
        (lambda: Board(7, queens=(1, 3)), "2 columns are given for 7 rows"),
        (lambda: Board(7, queens=np.array([[-1, 3]])), "negative"),
        (lambda: Board(3, queens=np.array([0, 2**32 + 1, -1])), "too large"),
        (lambda: check([*ROWS, "", *ROWS]), "2 placements"),
    ],
)
def test_what_could_be_misread_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_column_does_not_wrap_round():
    for wrapped in (np.array([1, 3, 0, 2 + 2**32]), np.array([1, 3, 0, 2**64 - 1], "uint64"), [1, 3, 0, 2 - 2**32]):
        assert "off the board" in check(wrapped).fault


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_python_makes_no_copy_of_a_row_of_columns(dtype):
    columns = np.array(solve(100_000), dtype)
    tracemalloc.start()
    try:
        assert check(columns) and tracemalloc.get_traced_memory()[1] < 50_000
    finally:
        tracemalloc.stop()


def test_lists_need_no_numpy():
    script = (
        f"import sys; sys.modules['numpy'] = None; from queencount import *; assert check({MATRIX.tolist()}, {ROWS})"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
