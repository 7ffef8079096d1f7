"""Random boards of each kind that people bring, for the benchmarks beside this file."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

METHODS = ["join", "stars", "levels", "clashes", "split", "vector", "fewest", "bitmask"]


@dataclass
class Board:
    name: str
    arguments: list[str]

    def as_json(self) -> str:
        rows, _, columns = self.arguments[0].partition("x")
        board: dict[str, Any] = {"n": int(rows), "width": int(columns or rows), "base": 1}
        words = iter(self.arguments[1:])
        for option in words:
            key = option.removeprefix("--").replace("-", "_")
            if key in ("queen", "block", "pawn"):
                board.setdefault(key + "s", []).append([int(number) for number in next(words).split(",")])
            else:
                board[key] = True if key == "torus" else int(next(words)) if key == "place" else next(words)
        return json.dumps(board)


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


def wide(rng: random.Random) -> Board:
    """Few queens, which hardly meet."""
    queens = rng.randint(2, 6)
    side = rng.randint(14, {5: 36, 6: 22}.get(queens, 64))
    words = rng.choice([f"{side} --place {queens}", f"{queens + 1}x{min(64, side + 10)}"]).split()
    words += rng.choice([[], [], ["--piece", "superqueen"], ["--block", "2,5"], ["--queen", "3,4"]])
    return Board(" ".join(words), words)


def holed(rng: random.Random) -> Board:
    """A blocked square of the board leaves its rows about as many columns as they need, or too few."""
    n = rng.randint(16, 22)
    side = n // 2 + rng.randint(-1, 1)
    pairs = [(row, column) for row in range(side) for column in range(side)]
    return Board(f"N={n}, a corner of {side} blocked", [str(n), *squares("--block", pairs)])


KINDS: list[Callable[[random.Random], Board]] = [
    *[empty, few_given, few_given, many_given, many_given, few_blocked, many_blocked, many_blocked],
    *[symmetric, coloured, relative, relative, turned, narrowed_relative, wide, holed],
]
