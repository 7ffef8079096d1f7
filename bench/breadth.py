#!/usr/bin/env python3
"""Puts every question to varied boards, through the command, Rust and Python, and prints the worst against a fair cost.

    cargo build --release --bins --example ask && pip install . && bench/breadth.py --seed 1

A fair cost is a number of counts, where a count takes what the board's best method does in this run; and then some
time for each queen that is printed or read, and for starting up. The tables below state them. All is on one thread, by
the wall clock, so it needs a quiet machine. The interfaces must give the same answers.
"""

import argparse
import itertools
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import queencount
from boards import KINDS, METHODS, Board, peaceful, squares

BUILT = Path(__file__).parent.parent / "target/release"

START_SECONDS = {"command": 0.01, "Rust": 0.005, "Python": 0.005}
SECONDS_A_QUEEN = 1e-6
LISTED, SAMPLED = 1000, 10

# A board is drawn again if its count takes longer than this; a question is given up at so many times its fair cost.
LONGEST_SECONDS = 0.5
PATIENCE = 8


@dataclass
class Question:
    """Its answer is some numbers: those that the command prints, or how many solutions it prints."""

    words: str
    python: Callable[..., Any]
    counts: float
    solutions: int = 0


def listed(board: queencount.Board, **settings: Any) -> int:
    return len(list(itertools.islice(queencount.solutions(board, **settings), LISTED)))


QUESTIONS = {
    "count": Question("count", queencount.count, 1.5),
    "double check": Question("count --double-check", lambda b, **s: queencount.count(b, double_check=True, **s), 3),
    "unique": Question("count --unique", lambda b, **s: queencount.count(b, unique=True, **s), 3),
    "by symmetry": Question("count --by symmetry", queencount.count_by_symmetry, 3),
    "by square": Question("count --by square", queencount.count_by_square, 10),
    "solve": Question("solve", lambda b, **s: int(queencount.solve(b, **s) is not None), 2, 1),
    "list": Question(f"list --limit {LISTED}", listed, 3, LISTED),
    "sample": Question(
        f"sample --count {SAMPLED}", lambda b, **s: len(queencount.sample(b, SAMPLED, **s)), 30, SAMPLED
    ),
}
# The join's count of an empty board has a symmetry and slides that a heat map has not.
COUNTS_FOR_EMPTY_HEAT = 20

Timed = tuple[float, list[int] | None]


def numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def run(words: list[str | Path], text: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    start = time.perf_counter()
    done = subprocess.run(words, input=text, capture_output=True, text=True)
    if done.returncode not in range(4):
        sys.exit(f"{words} ended with status {done.returncode}: {done.stderr}")
    return time.perf_counter() - start, done


def by_command(name: str, text: str, limit: float) -> Timed:
    question = QUESTIONS[name]
    seconds, done = run([BUILT / "queencount", *question.words.split(), "--threads=1", f"--timeout={limit}"], text)
    if done.returncode > 1:
        return seconds, None
    return seconds, [0 if done.returncode else done.stdout.count("\n")] if question.solutions else numbers(done.stdout)


def by_rust(name: str, text: str, limit: float, method: str = "auto") -> Timed:
    seconds, done = run([BUILT / "examples/ask", name, method, str(limit)], text)
    inner, _, answer = done.stdout.partition(" ")
    return (seconds, None) if done.returncode else (float(inner), numbers(answer))


def by_python(name: str, text: str, limit: float) -> Timed:
    board, start = queencount.Board.parse(text), time.perf_counter()
    try:
        answer = QUESTIONS[name].python(board, threads=1, timeout=limit)
    except (TimeoutError, queencount.InputError, queencount.GaveUpError):
        return time.perf_counter() - start, None
    return time.perf_counter() - start, numbers(str(answer))


INTERFACES: dict[str, Callable[[str, str, float], Timed]] = {
    "command": by_command,
    "Rust": by_rust,
    "Python": by_python,
}


def countable(rng: random.Random, count: int) -> Iterator[tuple[Board, float]]:
    """Boards, each with the seconds of its best method."""
    for kind in itertools.islice(itertools.cycle(KINDS), count):
        while (first := by_rust("count", (board := kind(rng)).as_json(), LONGEST_SECONDS))[1] is None:
            pass
        others = [by_rust("count", board.as_json(), first[0], method) for method in METHODS]
        if any(answer not in (None, first[1]) for _, answer in others):
            sys.exit(f"the methods disagree on {board.name}")
        yield board, min(seconds for seconds, answer in [first, *others] if answer is not None)


def tasks(rng: random.Random, count: int) -> Iterator[tuple[Board, str, float]]:
    """Each board and question, with its fair seconds but for starting up."""
    for board, a_count in countable(rng, count):
        queens = queencount.Board.parse(board.as_json()).place
        for name, question in QUESTIONS.items():
            is_empty_heat = name == "by square" and len(board.arguments) == 1 and board.arguments[0].isdigit()
            counts = COUNTS_FOR_EMPTY_HEAT if is_empty_heat else question.counts
            yield board, name, counts * a_count + SECONDS_A_QUEEN * queens * question.solutions
    # Boards that are too large to count.
    for n in (rng.randint(60, 200), rng.randint(10**4, 10**5), rng.randint(10**6, 3 * 10**6)):
        given = squares("--queen", peaceful(rng, min(n, 100), 20))
        for board in (Board(f"N={n}", [str(n)]), Board(f"N={n}, 20 given", [str(n), *given])):
            yield board, "solve", SECONDS_A_QUEEN * n
    for words in (f"{rng.randint(500, 1000)} --place {queens}" for queens in (2, 3, 4)):
        yield Board(words, words.split()), "count", 1.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--boards", type=int, default=2 * len(KINDS))
    parser.add_argument("--rows", type=int, default=20, help="how many of the worst to print")
    args, rows = parser.parse_args(), []
    for board, name, work in tasks(random.Random(args.seed), args.boards):
        text, fair = board.as_json(), {interface: work + start for interface, start in START_SECONDS.items()}
        timed = {interface: ask(name, text, PATIENCE * fair[interface]) for interface, ask in INTERFACES.items()}
        if len({str(answer) for _, answer in timed.values() if answer is not None}) > 1:
            sys.exit(f"the interfaces disagree on {name} of {board.name}: {timed}")
        ratios = {interface: seconds / fair[interface] for interface, (seconds, _) in timed.items()}
        cells = [f"{ratios[i]:.2f}{' (no answer)' * (answer is None)}" for i, (_, answer) in timed.items()]
        worst = max(PATIENCE if answer is None else ratios[i] for i, (_, answer) in timed.items())
        rows.append((worst, f"| {name} | {board.name} | {fair['Rust']:.3f} s | {' | '.join(cells)} |"))
    rows.sort(reverse=True)
    print(f"| question | board | fair | {' | '.join(INTERFACES)} |\n|---|---|---|---|---|---|")
    print(*(row for _, row in rows[: args.rows]), sep="\n")
    within = sum(ratio <= 1 for ratio, _ in rows)
    print(f"\n{within} of {len(rows)} are within their fair cost; the median takes {rows[len(rows) // 2][0]:.2f} of it")


if __name__ == "__main__":
    main()
