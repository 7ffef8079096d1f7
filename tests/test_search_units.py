"""The units of `vector` and `fewest` as docs/units.md defines them, with none of the library's code."""

from itertools import combinations, product

import pytest
import queencount
from queencount import Board


def unit_values(rows, columns, queens, blocked, rule, uses_symmetry):
    squares = [square for square in product(range(rows), range(columns)) if square not in blocked]

    def meet(p, q):
        return p[0] == q[0] or p[1] == q[1] or abs(p[0] - q[0]) == abs(p[1] - q[1])

    def image(square, t, r, c):
        row, column = square[::-1] if t else square
        return (rows - 1 - row if r else row, columns - 1 - column if c else column)

    def spared(line):
        return 16 * sum(not meet(p, q) for p in line for q in squares) // len(line)

    kinds = [0, 1] if rows == columns == queens else [0]
    lines = [[s for s in squares if s[kind] == number] for kind in kinds for number in range(rows)]
    lines.sort(key=lambda line: (spared(line), line))
    moves = product((0, 1), repeat=3) if uses_symmetry else [(0, 0, 0)]
    symmetries = [g for g in moves if sorted(image(s, *g) for s in squares) == squares]

    def open_lines(free):
        return [own for line in lines if (own := [s for s in line if s in free])]

    def after(free, placed):
        return {s for s in free if not any(meet(s, queen) for queen in placed)}

    def children(free, left, weight, group):
        line, found = min(open_lines(free), key=len), []
        if len(group) == 1:
            found = [(after(free, [s]), left - 1, weight, group) for s in line] + [
                (free - set(line), left, weight, group)
            ]
        orbit = sorted({image(line[0], *g) for g in group})
        for mask in range(2 ** len(orbit) * (len(group) > 1)):
            placed = [s for bit, s in enumerate(orbit) if mask >> bit & 1]
            masks = [sum(1 << orbit.index(image(s, *g)) for s in placed) for g in group]
            if mask == min(masks) and len(placed) <= left and not any(meet(*two) for two in combinations(placed, 2)):
                kept = [g for g, other in zip(group, masks, strict=True) if other == mask]
                found.append(
                    (after(free - set(orbit), placed), left - len(placed), weight * len(group) // len(kept), kept)
                )
        return [child for child in found if len(open_lines(child[0])) >= len(kinds) * child[1]]

    def size(free, left, _, group):
        count, result = len(open_lines(free)) / len(kinds), 1 / len(group)
        for k in range(left):
            length = len(free) / count
            share = max(0.1, 1 - 0.8 * k / max(length, count))
            result *= length * (count - k) / (k + 1) * (share * share * share)
        return result

    def solutions(free, left):
        return 1 if left == 0 else sum(solutions({s for s in after(free, [q]) if s > q}, left - 1) for q in free)

    def deal(branch, first, last):
        ticks = last - first + 1
        if first // 256 == last // 256 or ticks <= 32 or branch[1] == 0:
            values[first // 256] += 3 * branch[2] * solutions(*branch[:2])
            return
        found, ends = children(*branch), [0.0]
        for child in found:
            ends.append(ends[-1] + size(*child))
        for child, before, through in zip(found, ends, ends[1:], strict=False):
            start = min(first + int(before / ends[-1] * ticks), last)
            deal(child, start, max(first + int(through / ends[-1] * ticks) - 1, start))

    values = [0] * 2**rule
    deal((set(squares), queens, 1, symmetries), 0, 256 * 2**rule - 1)
    return values


@pytest.mark.parametrize("method", ["vector", "fewest"])
@pytest.mark.parametrize(
    ("rows", "columns", "queens", "blocked"),
    [(8, 8, 8, []), (7, 7, 7, [(0, 1), (1, 0)]), (6, 6, 4, []), (5, 8, 5, [(2, 2)]), (4, 7, 3, [])],
)
def test_the_documented_rule_gives_every_record(rows, columns, queens, blocked, method, tmp_path):
    queencount.count(Board((rows, columns), blocked=blocked, place=queens), method=method, journal=tmp_path / "j")
    header, *lines = [line.split() for line in (tmp_path / "j").read_text().splitlines()]
    rule = int(header[-4].removeprefix(f"{method}:")) % 100
    records = sorted((int(line[0]), int(line[1])) for line in lines)
    assert records == list(enumerate(unit_values(rows, columns, queens, blocked, rule, method == "vector")))
