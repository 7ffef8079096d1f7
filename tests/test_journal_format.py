"""docs/journal.md and docs/units.md, followed to the letter with none of the library's code, against real journals."""

import zlib
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, groupby, product, starmap

import pytest
import queencount
from queencount import Board


def unit_values(rows, method, rule=1):
    n = len(rows)
    squares = list(product(range(n), repeat=2))
    queens = [(r, c) for r, c in squares if rows[r][c] in "Q!"]

    def meet(p, q):
        return p != q and (p[0] == q[0] or p[1] == q[1] or abs(p[0] - q[0]) == abs(p[1] - q[1]))

    def image(square, t, r, c):
        row, column = square[::-1] if t else square
        return (n - 1 - row if r else row, n - 1 - column if c else column)

    free = {s for s in squares if rows[s[0]][s[1]] not in "#!" and not any(meet(s, q) for q in queens)}
    group = [g for g in product((0, 1), repeat=3) if not any(g) or (n > 1 and {image(s, *g) for s in free} == free)]
    swaps = [g for g in group if n % 2 == 0 and g[1] != g[2]]
    cells = Counter()
    for solution in queencount.solutions(Board(n, blocked=set(squares) - free)):
        black = [(r, c) for r, c in enumerate(solution) if (r + c) % 2 == 0]
        cells[tuple(frozenset(s[axis] for s in black if s[0] % 2 == odd) for axis in (0, 1) for odd in (0, 1))] += 1

    for k in range(n % 2, n + 1, 2):
        m = max(k, n - k)
        if 2 * (m**3 - m) > n**3 - n:
            continue
        if method == "stars":
            yield from star_parts(n, k, free, cells, rule)
        elif not (2 * k < n and swaps):
            yield from layer_values(n, k, free, group, [g for g in group if g not in swaps or 2 * k == n], cells)


def star_parts(n, k, free, cells, rule):
    lines, is_empty = [frozenset(range(parity, n, 2)) for parity in (0, 1)], len(free) == n * n
    if is_empty and n % 2 == 0 and 2 * k < n:
        return

    def mask(own):
        return sum(1 << i // 2 for i in own)

    def moment(own):
        return sum((2 * i - n + 1) ** 2 for i in own)

    @cache
    def name(own, parity):
        ring = len(lines[parity])
        return min((sum(1 << (t + d * (i // 2)) % ring for i in own) for t in range(ring) for d in (1, -1)), default=0)

    def rank(own, parity):
        x, y = name(own, parity), name(lines[parity] - own, parity)
        if rule == 2 and n % 2 == 0:
            return (x != y, max(x, y)) if 2 * k == n else y
        return min(x, y) if 2 * k == n else x

    def reversal(own):
        return frozenset(max(lines[0], default=0) - i for i in own)

    def with_twin(black, white):
        yield black, white
        if rule == 2 and n % 2 == 0 and (images := [reversal(s) for s in black if reversal(s) != s]):
            yield images, [frozenset((n - 2 - i) % n for i in s) for s in white]

    def factor(role, own):
        def f(x, y):
            return (x < y) + (x <= y)

        if is_empty and n % 2 and role in (0, 3):
            return f(mask(own), mask(n - 1 - i for i in own))
        if is_empty and role == 3:
            return f(name(own, 1), name(lines[1] - own, 1)) if 2 * k == n else 2
        return 1

    def listed(role):
        has = [{s[role // 2] for s in free if sum(s) % 2 == colour} for colour in (0, 1)]
        sets = map(frozenset, combinations(lines[role % 2], (k + 1 - role % 2) // 2))
        return [s for s in sets if s <= has[0] and lines[role % 2] - s <= has[1] and factor(role, s)]

    def cover(sets, image=lambda s: s):
        left = sorted({t for s in sets for t in (s, image(s))}, key=lambda s: (-moment(s), mask(s)))
        while left:
            cores = Counter(
                core
                for pair in {frozenset((s, image(s))) for s in left}
                for core in {frozenset(c) for s in pair for c in combinations(sorted(s), max(0, len(s) - 2))}
            )
            core = max(cores, key=lambda c: (Fraction(min(16, cores[c]), 2 * moment(c) + n * n or 1), -mask(c)))
            star = []
            for s in left:
                if core <= s and image(s) not in star and len(star) < 16:
                    star.append(s)
            left = [s for s in left if s not in star and image(s) not in star]
            yield star

    ranked, base = ((), 3) if not is_empty else ((1,), 6) if n % 2 else ((0, 1, 2), 12)
    for _, group in groupby(sorted(listed(3), key=lambda s: name(s, 1)), lambda s: name(s, 1)):
        co = list(group)
        top = rank(co[0], 1)
        re, ro, ce = ([s for s in listed(i) if i not in ranked or rank(s, i % 2) <= top] for i in range(3))
        blacks = cover(re, reversal) if rule == 2 else cover(re)
        jobs, units = list(product(blacks, cover(lines[1] - s for s in ro))), -(-len(re) * len(ro) // 3072)
        for unit in range(units if ce else 0):
            parts = [0] * 16
            for place, (black, white) in enumerate(chain.from_iterable(starmap(with_twin, jobs[unit::units]))):
                for cell, found in cells.items():
                    if cell[3] in co and cell[2] in ce and cell[0] in black and lines[1] - cell[1] in white:
                        ties = sum(rank(cell[i], i % 2) == top for i in ranked)
                        factor_of_re = max(factor(0, s) for s in (cell[0], reversal(cell[0])))
                        parts[place % 16] += found * base * factor_of_re * factor(3, cell[3]) // (1 + ties)
            yield parts


def layer_values(n, k, free, group, ranking, cells):
    lines = [frozenset(range(parity, n, 2)) for parity in (0, 1)]
    sizes = [(k + 1) // 2, k // 2]

    def mirror(lines):
        return frozenset(n - 1 - i for i in lines)

    is_empty = len(free) == n * n

    def class_of(own, parity):
        ring = len(lines[parity])
        moves = product(range(ring), (1, -1)) if is_empty else ()
        return frozenset([own, *(frozenset(2 * ((t + d * (i // 2)) % ring) + parity for i in own) for t, d in moves)])

    def partner(sets, parity):
        return frozenset(mirror(s) if n % 2 else lines[parity] - s if 2 * k == n else s for s in sets)

    def key(sets):
        return -len(sets), max((sum((2 * i - n + 1) ** 2 for i in s), sum(1 << i // 2 for i in s)) for s in sets)

    ordered = [
        sorted(
            {class_of(frozenset(s), p) for s in combinations(lines[p], sizes[p])},
            key=lambda c, p=p: (c != partner(c, p), max(key(c), key(partner(c, p))), key(c)),
        )
        for p in (0, 1)
    ]
    if n % 2 == 0:
        ordered[1] = [frozenset(map(mirror, c)) for c in ordered[0]]

    def number(own, parity, of_partner=False):
        sets = class_of(own, parity)
        return ordered[parity].index(partner(sets, parity) if of_partner else sets)

    def weight(cell):
        def rank(t, r, c):
            if n % 2:
                return number(cell[2 * t], 0, r), number(cell[2 - 2 * t], 0, c)
            return number(cell[2 * t + r], r, r != c)

        ranks = [rank(*g) for g in ranking]
        return 3 * len(group) // ranks.count(ranks[0]) if max(ranks) == ranks[0] else 0

    def listed(axis, parity):
        has = [{s[axis] for s in free if sum(s) % 2 == colour} for colour in (0, 1)]
        drops = [{(0, 1, 0), (0, 1, 1)}, {(0, 0, 1)}][axis] if n % 2 else [{(0, 0, 1)}, set()][axis]
        classes = [list(c) for c in ordered[parity] if all(s <= has[0] and lines[parity] - s <= has[1] for s in c)]
        return [c for c in classes if parity or not drops & set(group) or number(c[0], 0, True) <= number(c[0], 0)]

    def ranges(classes, limit):
        count = -(-len(classes) // limit)
        cuts = [(i * len(classes) // count, (i + 1) * len(classes) // count) for i in range(count)]
        return [list(chain(*classes[start:end])) for start, end in cuts]

    limits = (4, 8, 32, 32) if is_empty else (24, 128, 1024, 1024)
    lists = [listed(axis, parity) for axis in (0, 1) for parity in (0, 1)]
    bounded = {2 for g in group if g[0]} if n % 2 else {2 * g[0] + g[1] for g in ranking}
    for re in ranges(lists[0], limits[0]):
        bound = max(number(re[-1], 0), number(re[-1], 0, True))
        rest = [[c for c in lists[i] if i not in bounded or number(c[0], i % 2) <= bound] for i in (1, 2, 3)]
        for box in product([re], *map(ranges, rest, limits[1:])):
            yield sum(found * weight(cell) for cell, found in cells.items() if all(map(list.__contains__, box, cell)))


@pytest.mark.parametrize(
    "board",
    [
        *map(Board, (0, 1, 8, 11, 12, 13)),
        Board(12, blocked=[(0, 1), (1, 0)]),
        Board(13, queens=[(6, 6)]),
        Board(14, queens=[(2, 5)], blocked=[(0, 0)]),
        Board(14, blocked=[(r, c) for r in range(14) for c in range(14) if min(r, 13 - r) * min(c, 13 - c) % 4 == 3]),
    ],
    ids=lambda board: str(board.size),
)
def test_the_documented_definition_gives_every_record(board, tmp_path):
    queencount.count(board, method="join", journal=tmp_path / "journal")
    (header, header_sum), *lines = [line.rsplit(" ", 1) for line in (tmp_path / "journal").read_text().splitlines()]
    assert all(
        int(checksum, 16) == zlib.crc32((header + text).encode()) for text, checksum in [("", header_sum), *lines]
    )
    _, _, n, rows, units = header.split(" ")
    records = sorted(tuple(map(int, text.split()[:2])) for text, _ in lines)
    assert records == list(enumerate(unit_values(rows.split("/") if int(n) else [], "join")))
    assert len(records) == int(units)


@pytest.mark.parametrize("n", [9, 12])
def test_the_documented_rule_1_gives_the_records_of_a_journal_that_names_it(n, tmp_path):
    expected, rows = list(unit_values(["." * n] * n, "stars")), "/".join(["." * n] * n)
    first = f"queencount-journal 2 {n} {rows} {len(expected)} stars 1"
    (tmp_path / "journal").write_text(f"{first} {zlib.crc32(first.encode()):08x}\n")
    queencount.count(n, journal=tmp_path / "journal")
    records = [line.split(" ") for line in (tmp_path / "journal").read_text().splitlines()[1:]]
    assert {int(unit): int(value) for unit, value, *_ in records} == dict(enumerate(map(sum, expected)))


@pytest.mark.parametrize(
    "board",
    [
        *map(Board, (0, 1, 5, 8, 10, 12, 13)),
        Board(12, blocked=[(0, 1), (1, 0)]),
        # Its classes have several units each.
        Board(16, blocked=[(r, c) for r in range(16) for c in range(16) if (r * r + 3 * c + r * c) % 7 < 3]),
    ],
    ids=lambda board: str(board.size),
)
def test_the_documented_rule_gives_every_record_of_stars(board, tmp_path):
    queencount.count(board, method="stars", journal=tmp_path / "journal")
    (_, _, n, rows, units, *rule, _), *records = [
        line.split(" ") for line in (tmp_path / "journal").read_text().splitlines()
    ]
    number = 1 if "#" in rows else 2
    expected = list(unit_values(rows.split("/") if int(n) else [], "stars", number))
    assert (rule, int(units), len(records)) == (["stars", str(number)], len(expected), len(expected))
    for unit, value, _, writer, residues, *words, _ in records:
        parts = expected[int(unit)]
        assert (int(value), bytes.fromhex(residues)) == (sum(parts), bytes(part % 251 for part in parts))
        assert not words or int(writer, 16) == zlib.crc32(" ".join(words).encode())
