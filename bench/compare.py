#!/usr/bin/env python3
"""Runs commands in turn on the same inputs, checks every answer, and prints a table of times and ratios.

    bench/compare.py 16 17 18 -c 'queencount {} --threads 1' -c 'other=./other {}'

Each command is NAME=COMMAND or just COMMAND, and runs with no shell. {} stands for the input; a command without it
gets the input on standard input. Ratios are each command's median time over the first command's.
"""

import argparse
import contextlib
import hashlib
import os
import platform
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Command:
    name: str
    words: list[str]
    seconds: dict[str, list[float]] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Command":
        named = re.fullmatch(r"([\w ,.-]+)=(.+)", text) if " --" not in text.partition("=")[0] else None
        name, line = named.groups() if named else (text, text)
        return cls(name, shlex.split(line))

    def run(self, case: str) -> bytes:
        words = [word.replace("{}", case) for word in self.words]
        given = (
            b"" if words != self.words else Path(case).read_bytes() if os.path.isfile(case) else f"{case}\n".encode()
        )
        start = time.perf_counter()
        done = subprocess.run(words, input=given, capture_output=True)
        self.seconds.setdefault(case, []).append(time.perf_counter() - start)
        # Status 1 is the answer "no".
        if done.returncode not in (0, 1):
            sys.exit(
                f"{self.name} ended with status {done.returncode} on {case}: {done.stderr.decode(errors='replace')}"
            )
        return done.stdout

    def median(self, cases: list[str]) -> float:
        return sum(statistics.median(self.seconds[case]) for case in cases)


def cpu_name() -> str:
    with contextlib.suppress(OSError):
        text = Path("/proc/cpuinfo").read_text()
        if name := re.search(r"model name\s*: (.*)", text):
            return f"{name[1]} ({'AVX-512' if 'avx512_bitalg' in text else 'AVX2' if 'avx2' in text else 'no AVX2'})"
    return platform.processor() or platform.machine()


def fault(output: bytes, reference: bytes, check: str | None, case: str) -> str | None:
    if check is None:
        # Other programs print more than the count, so it only has to be among their words.
        wanted = reference.split()[:1]
        return (
            None if wanted and wanted[0] in re.split(rb"[^\w]+", output) else f"expected {wanted}, got {output[:200]!r}"
        )
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(output)
        words = [word.replace("{}", case).replace("{output}", file.name) for word in shlex.split(check)]
        done = subprocess.run(words, capture_output=True, text=True)
    return None if done.returncode == 0 else f"the check failed: {done.stdout}{done.stderr}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", metavar="INPUT", help="sizes or files")
    parser.add_argument("-c", "--command", dest="commands", action="append", type=Command.parse, required=True)
    parser.add_argument("-r", "--runs", type=int, default=3, help="runs of each command on each input (default 3)")
    parser.add_argument("--sum", action="store_true", help="print one row, summed over the inputs")
    parser.add_argument(
        "--check",
        metavar="COMMAND",
        help="must succeed on each output, whose file is {output}. By default each output must hold the first word "
        "of the first command's, which queencount itself compares with the published count",
    )
    args = parser.parse_args()
    commands: list[Command] = args.commands
    print(f"{cpu_name()}, median of {args.runs}\n")
    print("| input | " + " | ".join(command.name for command in commands) + " |\n|" + "---|" * (len(commands) + 1))

    def print_row(label: str, cases: list[str]) -> None:
        first, *others = (command.median(cases) for command in commands)
        cells = [f"{first:.3g} s", *(f"{seconds:.3g} s ({seconds / first:.2f}x)" for seconds in others)]
        print(f"| {label} | {' | '.join(cells)} |", flush=True)

    for case in args.cases:
        reference, passed = None, set[bytes]()
        for command in commands * args.runs:
            output = command.run(case)
            reference = output if reference is None else reference
            if (digest := hashlib.sha256(output).digest()) not in passed:
                if why := fault(output, reference, args.check, case):
                    sys.exit(f"{command.name} is wrong on {case}: {why}")
                passed.add(digest)
        if not args.sum:
            print_row(case, [case])
    if args.sum:
        print_row(f"{len(args.cases)} inputs", args.cases)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"compare: {error}")
