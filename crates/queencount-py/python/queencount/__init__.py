"""Count, list, solve and check N-queens boards, with given queens and blocked squares, and their relatives.

Wherever a board is wanted, a plain int is an empty board of that size. A list of strings, a matrix of zeros and ones,
or each row's column serves too, and so do NumPy's arrays. Rows and columns count from 0, and a solution is a list of
each row's column, or of squares where a row may have no queen or several.
Long calls release the GIL, and stop on Ctrl-C.

>>> import queencount
>>> queencount.count(8)
92
"""

from ._board import Board, Solution
from ._errors import Error, GaveUpError, InputError, SelfCheckError
from ._native import VERSION as __version__
from ._questions import (
    Device,
    Estimate,
    Verdict,
    another_solution,
    check,
    count,
    devices,
    estimate,
    solutions,
    solve,
    why_no_solution,
)
from ._research import (
    Approximation,
    BySquare,
    Samples,
    approximate,
    count_by_queens,
    count_by_square,
    count_by_symmetry,
    count_each,
    export,
    generate,
    sample,
    write_proof,
)
from ._settings import Progress

__all__ = [
    "Approximation",
    "Board",
    "BySquare",
    "Device",
    "Error",
    "Estimate",
    "GaveUpError",
    "InputError",
    "Progress",
    "Samples",
    "SelfCheckError",
    "Solution",
    "Verdict",
    "__version__",
    "another_solution",
    "approximate",
    "check",
    "count",
    "count_by_queens",
    "count_by_square",
    "count_by_symmetry",
    "count_each",
    "devices",
    "estimate",
    "export",
    "generate",
    "sample",
    "solutions",
    "solve",
    "why_no_solution",
    "write_proof",
]
