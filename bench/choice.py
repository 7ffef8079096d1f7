#!/usr/bin/env python3
"""Times `auto` against every method on varied boards, checks that all agree, and prints the worst ratio.

    bench/choice.py --seed 1

The costs were fitted on seeds below 100, so any other gives boards that they have not seen. Times are the CPU time of
the whole command on one thread, and the least of a few runs.
"""

import argparse
import random
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

METHODS = ["join", "stars", "split", "vector", "fewest", "bitmask"]

# A board is drawn again if its count takes longer than this.
LONGEST_SECONDS = 2.0


@dataclass
class Board:
    name: str
    arguments: list[str]


def squares(option: str, pairs: list[tuple[int, int]]) -> list[str]:
    return [word for row, column in pairs for word in (option, f"{row + 1},{column + 1}")]


def peaceful(rng: random.Random, n: int, count: int) -> list[tuple[int, int]]:
    queens: list[tuple[int, int]] = []
    for r, c in rng.sample([(r, c) for r in range(n) for c in range(n)], n * n):
        if len(queens) < count and all(r != a and c != b and abs(r - a) != abs(c - b) for a, b in queens):
            queens.append((r, c))
    return queens


def blocks(rng: random.Random, n: int, share: float) -> list[tuple[int, int]]:
    return [(r, c) for r in range(n) for c in range(n) if rng.random() < share]


def empty(rng: random.Random) -> Board:
    n = rng.randint(9, 19)
    return Board(f"N={n}", [str(n)])


def few_given(rng: random.Random) -> Board:
    given = rng.randint(1, 4)
    n = rng.randint(13, 18) + given
    return Board(f"N={n}, {given} given", [str(n), *squares("--queen", peaceful(rng, n, given))])


def many_given(rng: random.Random) -> Board:
    n = rng.randint(22, 44)
    given = n - rng.randint(15, 17) - n // 8
    return Board(f"N={n}, {given} given", [str(n), *squares("--queen", peaceful(rng, n, given))])


def few_blocked(rng: random.Random) -> Board:
    n, count = rng.randint(12, 18), rng.choice([1, 1, 2, 3, 6])
    pairs = [(rng.randrange(n), rng.randrange(n)) for _ in range(count)]
    return Board(f"N={n}, {count} blocked", [str(n), *squares("--block", pairs)])


def many_blocked(rng: random.Random) -> Board:
    share = rng.uniform(0.1, 0.8)
    n = 14 + int(share**2 * 28) + rng.randint(0, 4)
    return Board(f"N={n}, {share:.0%} blocked", [str(n), *squares("--block", blocks(rng, n, share))])


def symmetric(rng: random.Random) -> Board:
    share, (name, images) = rng.uniform(0.02, 0.5), rng.choice([("a mirror", 2), ("every symmetry", 8)])
    n = 15 + int(share * 12) + rng.randint(0, 3)
    pairs = blocks(rng, n, share / images)
    pairs += [(r, n - 1 - c) for r, c in pairs]
    if images == 8:
        pairs += [(n - 1 - r, c) for r, c in pairs]
        pairs += [(c, r) for r, c in pairs]
    return Board(f"N={n}, {len(set(pairs))} blocked, {name}", [str(n), *squares("--block", sorted(set(pairs)))])


def coloured(rng: random.Random) -> Board:
    """Many rows have squares of one colour only, which leaves the colour splits few cells."""
    n, pairs = rng.randint(17, 24), []
    for index, row in enumerate(rng.sample(range(n), rng.randint(2 * n - 28, n))):
        pairs += [(row, column) for column in range(n) if (row + column + index) % 2]
    return Board(f"N={n}, {len(pairs)} blocked by colour", [str(n), *squares("--block", pairs)])


def relative(rng: random.Random) -> Board:
    n = rng.randint(10, 15)
    words = rng.choice(
        [
            f"{n + 3} --piece superqueen",
            f"{n} --piece semiqueen",
            f"{2 * n - 7} --torus",
            f"{n - 2} --torus --place {n - 5}",
            f"{n - 3}x{n + 2}",
            f"{n} --place {rng.randint(3, 9)}",
            f"{n - 1} --pawn {rng.randint(3, 7)},{rng.randint(3, 7)}",
        ]
    )
    return Board(words, words.split())


def turned(rng: random.Random) -> Board:
    words = rng.choice(
        [f"{rng.randint(14, 29)} --fixed-by half-turn", f"{rng.randint(28, 41)} --fixed-by quarter-turn"]
    )
    return Board(words, words.split())


def narrowed_relative(rng: random.Random) -> Board:
    (words, least), share = (
        rng.choice([("--piece semiqueen", 11), ("--fixed-by half-turn", 21)]),
        rng.uniform(0.05, 0.5),
    )
    n = least + int(share * least) + rng.randint(0, 3)
    pairs = blocks(rng, n, share if least == 11 else share / 2)
    return Board(f"{n} {words}, {share:.0%} blocked", [str(n), *words.split(), *squares("--block", pairs)])


KINDS: list[Callable[[random.Random], Board]] = [
    *[empty, few_given, few_given, many_given, many_given, few_blocked, many_blocked, many_blocked],
    *[symmetric, coloured, relative, relative, turned, narrowed_relative],
]


def run(program: str, board: Board, method: str, limit: float) -> tuple[float, str] | None:
    """The seconds and the count, unless the method refuses the board or takes longer than the limit."""
    words = [program, *board.arguments, "--method", method, "--threads", "1", "--quiet", "--timeout", str(limit)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(words, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 2, 3):
        sys.exit(f"{method} ended with status {done.returncode} on {board.name}: {done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return None if done.returncode else (seconds, done.stdout)


def boards(program: str, rng: random.Random, count: int) -> Iterator[tuple[Board, float]]:
    for index in range(count):
        while not (done := run(program, board := KINDS[index % len(KINDS)](rng), "auto", LONGEST_SECONDS)):
            pass
        yield board, done[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--boards", type=int, default=56)
    parser.add_argument("--program", default="queencount")
    args, ratios = parser.parse_args(), []
    print("| board | auto | the best method | ratio |\n|---|---|---|---|")
    for board, first in boards(args.program, random.Random(args.seed), args.boards):
        times: dict[str, list[float]] = {method: [] for method in ["auto", *METHODS]}
        counts = set()
        for turn in range(3 if first > 0.1 else 7):
            for method in [method for method, seconds in times.items() if seconds or turn == 0]:
                if done := run(args.program, board, method, 10 * first + 1 if method == "auto" else 1.2 * first + 0.01):
                    times[method].append(done[0])
                    counts.add(done[1])
        if len(counts) != 1:
            sys.exit(f"the methods disagree on {board.name}: {counts}")
        auto = min(times.pop("auto"))
        best, name = min(
            ((min(seconds), method) for method, seconds in times.items() if seconds), default=(auto, "none")
        )
        ratios.append((auto / best, board.name))
        print(f"| {board.name} | {auto:.4f} s | {name}, {best:.4f} s | {auto / best:.2f} |", flush=True)
    ratios.sort()
    print(f"\nmedian {ratios[len(ratios) // 2][0]:.2f}; worst {ratios[-1][0]:.2f}, on {ratios[-1][1]}")


if __name__ == "__main__":
    main()
