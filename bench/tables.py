#!/usr/bin/env python3
"""Measures and prints the processor's tables of docs/performance.md. It takes about half an hour, on a quiet machine.

    bench/tables.py --peer Kluev 16-20 './kluev{} 1' --boards asp/*.param

It times the `queencount` on the path, on one thread, by the wall clock and with start-up. The commands of a row run in
turn, each up to 15 times or for 10 s, and their medians are printed. Each one's first answer is checked, and
a wrong one ends it.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from compare import Command, cpu_name, fault

ROOT = Path(__file__).parent.parent
OURS = "queencount {} --threads 1 --quiet"
MOST_RUNS, ENOUGH_SECONDS = 15, 10.0

# Says what is wrong with a command's output, given the one that is expected.
Check = Callable[[bytes, bytes], str | None]


def same_count(output: bytes, first: bytes) -> str | None:
    return fault(output, first, None, "")


def valid(output: bytes, _: bytes) -> str | None:
    return fault(output, b"", "queencount check {output}", "")


def medians(lines: Sequence[str], case: str = "", check: Check = same_count, expected: bytes = b"") -> list[float]:
    """Times each line, with {} as the case. Unless told, the first line's output is the one that is expected."""
    commands = [Command(line, shlex.split(line)) for line in lines]
    for run in range(MOST_RUNS):
        for command in commands:
            if sum(command.seconds.get(case, [])) < ENOUGH_SECONDS:
                output = command.run(case)
                expected = expected or output
                if run == 0 and (why := check(output, expected)):
                    sys.exit(f"{command.name} is wrong on {case}: {why}")
    return [command.median([case]) for command in commands]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"


def duration(seconds: float) -> str:
    units = [
        (6.3e7, 31_557_600, "years"),
        (172_800, 86_400, "days"),
        (7200, 3600, "h"),
        (600, 60, "min"),
        (0.1, 1, "s"),
    ]
    size, name = next(((size, name) for least, size, name in units if seconds >= least), (1e-3, "ms"))
    return f"{figure(seconds / size)} {name}"


def with_ratios(times: Sequence[float]) -> list[str]:
    return [duration(times[0]), *(f"{duration(time)} ({figure(time / times[0])})" for time in times[1:])]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|" + "---|" * len(headings))


def ours(arguments: str) -> str:
    return OURS.format(arguments)


def empty_boards(args: argparse.Namespace) -> None:
    columns = [("queencount", "0-22", OURS)]
    columns += [("`--simd avx2`", "0-20", ours("{} --simd avx2"))] * ("AVX-512" in cpu_name())
    columns += [("`--method bitmask`", "0-16", ours("{} --method bitmask")), *args.peer]
    table("N", *(name for name, _, _ in columns))
    for n in (12, 14, *range(16, 23)):
        taken = [line for _, sizes, line in columns if int(sizes.split("-")[0]) <= n <= int(sizes.split("-")[-1])]
        cells = dict(zip(taken, with_ratios(medians(taken, str(n))), strict=True))
        row(n, *(cells.get(line, "") for _, _, line in columns))


def estimates(_: argparse.Namespace) -> None:
    table("count", "method", "estimate")
    for board in ("22", "24", "26", "28", "30", "40 --fixed-by half-turn", "43 --fixed-by half-turn"):
        found = json.loads(subprocess.check_output(shlex.split(ours(f"estimate {board} --seed 1 --json"))))
        row(f"`{board}`", found["method"], f"{duration(found['core_seconds'])} ± {found['relative_error']:.0%}")


def relatives(_: argparse.Namespace) -> None:
    table("count", "queencount", "`--method fewest`")
    for board in (
        "16 --block 3,6",
        "18 --queen 2,5 --queen 9,1",
        "17 --piece superqueen",
        "13 --piece semiqueen",
        "17 --torus",
        "11x16",
        "12 --place 8",
        "24 --fixed-by half-turn",
        "25 --fixed-by half-turn",
    ):
        row(f"`{board}`", *with_ratios(medians([ours(board), ours(f"{board} --method fewest")])))


def options(_: argparse.Namespace) -> None:
    def has_the_count(output: bytes, first: bytes) -> str | None:
        # A count is one number, and a heat map's first row adds up to it.
        return None if sum(map(int, output.splitlines()[0].split())) == int(first) else "the totals differ"

    table("count", "alone", "`--journal`", "`--double-check`", "`--by square`", "two threads")
    with tempfile.TemporaryDirectory() as folder:
        for board in ("19", "18 --piece superqueen", "14 --piece semiqueen", "28 --fixed-by half-turn"):
            new_journal = f"sh -c 'rm -f {folder}/journal; exec {ours(board)} --journal {folder}/journal'"
            lines = [ours(board), new_journal, ours(f"{board} --double-check"), ours(f"{board} --by square")]
            times = medians([*lines, f"queencount {board} --threads 2 --quiet"], check=has_the_count)
            row(f"`{board}`", *with_ratios(times))


def questions(args: argparse.Namespace) -> None:
    table("command", "time")
    for words in ("solve 10000000 --seed 1", "solve 100000000", "list 14", "sample 12 --count 100000", "sample 18"):
        row(f"`{words}`", *with_ratios(medians([ours(words)], check=valid)))
    for words in ("1000 --place 4", "30 --place 5", "8x40"):
        checked = subprocess.check_output(shlex.split(ours(f"{words} --double-check")))
        row(f"`{words}`", *with_ratios(medians([ours(words)], expected=checked)))
    if args.boards:
        lines = [ours("solve {}"), shlex.join([sys.executable, str(ROOT / "bench/cadical.py"), "{}"])]
        times = [time_to_refute(lines, board) for board in args.boards]
        table("boards", "`solve`", "CaDiCaL")
        row(len(times), *with_ratios([sum(column) for column in zip(*times, strict=True)]))


def time_to_refute(lines: Sequence[str], board: str) -> list[float]:
    """One run of each on a board that has no solution, since there are many such boards."""
    commands = [Command(line, shlex.split(line)) for line in lines]
    if any(command.run(board) for command in commands):
        sys.exit(f"{board} has a solution")
    return [command.median([board]) for command in commands]


def tutorial(_: argparse.Namespace) -> None:
    table("program", "run by", "N=14")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["g++", "-O2", ROOT / "docs/nqueen.cpp", "-o", f"{folder}/program"], check=True)
        runs = [("nqueen.cpp", "g++"), ("Main.java", "java")]
        runs += [(program, tool) for program in ("nqueen.py", "nqueen_bits.py") for tool in ("python3", "pypy3")]
        for program, tool in runs:
            if shutil.which(tool):
                line = f"{folder}/program" if tool == "g++" else shlex.join([tool, str(ROOT / "docs" / program)])
                row(f"`{program}`", f"`{tool}`", duration(medians([OURS, line], "14")[1]))


TABLES = {
    function.__name__: function for function in (empty_boards, estimates, relatives, options, questions, tutorial)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES, help="the tables to print")
    parser.add_argument(
        "--peer",
        nargs=3,
        action="append",
        default=[],
        metavar=("NAME", "FIRST-LAST", "COMMAND"),
        help="another counter, the sizes to run it on, and its command, with {} for the size",
    )
    parser.add_argument("--boards", nargs="+", metavar="FILE", help="boards with no solution, for `solve` and CaDiCaL")
    args = parser.parse_args()
    print(f"{cpu_name()}, with a load of {os.getloadavg()[0]:.1f} at the start")
    for name in args.only:
        TABLES[name](args)


if __name__ == "__main__":
    main()
