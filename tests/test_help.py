"""`--help` offers only what its command takes."""

import re
import subprocess
import sys

import pytest

BOARDS = {
    "size": "4",
    "grid": "....\n" * 4,
    "columns": "2 0 0 0",
    "csplib": "letting n = 4\nletting blocks = [[1,1]]",
    "csplib-blocked": "letting n = 4\nletting blocks = [[1,1]]",
    "csplib-completion": "letting n = 4\nletting init = [[0,1]]",
    "csplib-diagonals": "n = 4\nnumdiags = 1\ndiags = [[3,1]]",
    "minizinc": "n = 4; m = 1; row = [1]; col = [1];",
    "asp": "board(4). block(1,1).",
    "json": '{"n": 4}',
    "regions": "AABB\nAABB\nCCDD\nCCDD",
    "squares": "1,2 2,4 3,1 4,3",
}
RULES = [
    "--queen 1,2",
    "--block 1,1",
    "--pawn 2,2",
    "--place 3",
    "--piece semiqueen",
    "--torus",
    "--fixed-by half-turn",
]
DASK = [sys.executable, "-m", "queencount.dask"]


def run(*words, text=""):
    return subprocess.run(words, input=text, capture_output=True, text=True)


def offered(help_text, option):
    return re.search(rf"{option} <.*?possible values: (.*?)]", " ".join(help_text.split()))[1].split(", ")


@pytest.mark.parametrize("name", ["count", "list", "solve", "sample", "explain", "export --to dimacs"])
def test_a_command_offers_just_the_boards_that_it_takes(name):
    words = ["queencount", *name.split()]
    help_text = run(*words, "--help").stdout
    taken = [form for form, text in BOARDS.items() if run(*words, "--from", form, text=text).returncode != 2]
    assert offered(help_text, "--from") == taken
    for rule in map(str.split, RULES):
        is_offered = bool(re.search(rf"^ +{rule[0]}\b", help_text, re.M))
        assert is_offered == (run(*words, "5", *rule).returncode != 2), rule


def test_check_offers_the_formats_that_hold_queens():
    formats = offered(run("queencount", "check", "--help").stdout, "--from")
    assert set(BOARDS) - set(formats) == {"size", "csplib-blocked", "csplib-diagonals", "minizinc"}
    assert run("queencount", "check", "--from", "squares", text=BOARDS["squares"]).stdout == "valid\n"


def test_dask_offers_just_the_methods_that_take_a_journal(tmp_path):
    def takes_a_journal(method):
        count = ["queencount", "7", "--method", method, "--journal", tmp_path / method]
        return any(run(*count, *rule).returncode == 0 for rule in ([], ["--fixed-by", "half-turn"]))

    methods = offered(run("queencount", "count", "--help").stdout, "--method")
    assert offered(run(*DASK, "--help").stdout, "--method") == list(filter(takes_a_journal, methods))
