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
from collections.abc import Iterator

from boards import KINDS, METHODS, Board

# A board is drawn again if its count takes longer than this.
LONGEST_SECONDS = 2.0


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
    parser.add_argument("--boards", type=int, default=64)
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
