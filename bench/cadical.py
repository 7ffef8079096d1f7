#!/usr/bin/env python3
"""Solves a board's DIMACS export with CaDiCaL 1.9.5, from PyPI's python-sat, and prints as `queencount solve` does."""

import re
import subprocess
import sys

from pysat.formula import CNF
from pysat.solvers import Cadical195

if __name__ == "__main__":
    dimacs = subprocess.check_output(["queencount", "export", *sys.argv[1:], "--to", "dimacs"], text=True)
    n = int(re.findall(r"\d+", dimacs[:20])[0])
    with Cadical195(bootstrap_with=CNF(from_string=dimacs)) as solver:
        if not solver.solve():
            sys.exit(1)
        print(*((literal - 1) % n + 1 for literal in solver.get_model() if 0 < literal <= n * n))
