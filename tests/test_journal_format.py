"""docs/journal.md, followed to the letter with none of the library's code, against real journals."""

import zlib
from collections import Counter
from itertools import chain, combinations, product

import pytest
import queencount
from queencount import Board


def unit_values(rows):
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
        if 2 * (m**3 - m) <= n**3 - n and not (2 * k < n and swaps):
            yield from layer_values(n, k, free, group, [g for g in group if g not in swaps or 2 * k == n], cells)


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

    def blocks(classes, limit):
        count = -(-len(classes) // limit)
        cuts = [(i * len(classes) // count, (i + 1) * len(classes) // count) for i in range(count)]
        return [list(chain(*classes[start:end])) for start, end in cuts]

    limits = (4, 8, 32, 32) if is_empty else (24, 128, 1024, 1024)
    lists = [listed(axis, parity) for axis in (0, 1) for parity in (0, 1)]
    bounded = {2 for g in group if g[0]} if n % 2 else {2 * g[0] + g[1] for g in ranking}
    for re in blocks(lists[0], limits[0]):
        reach = max(number(re[-1], 0), number(re[-1], 0, True))
        rest = [[c for c in lists[i] if i not in bounded or number(c[0], i % 2) <= reach] for i in (1, 2, 3)]
        for box in product([re], *map(blocks, rest, limits[1:])):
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
    queencount.count(board, journal=tmp_path / "journal")
    (header, header_sum), *lines = [line.rsplit(" ", 1) for line in (tmp_path / "journal").read_text().splitlines()]
    assert all(
        int(checksum, 16) == zlib.crc32((header + text).encode()) for text, checksum in [("", header_sum), *lines]
    )
    _, _, n, rows, units = header.split(" ")
    records = sorted(tuple(map(int, text.split()[:2])) for text, _ in lines)
    assert records == list(enumerate(unit_values(rows.split("/") if int(n) else [])))
    assert len(records) == int(units)
