n = int(input())
everything = (1 << n) - 1


def count(columns, sums, differences, allowed=everything):
    if columns == everything:
        return 1
    total = 0
    free = allowed & ~(columns | sums | differences)
    while free:
        bit = free & -free
        free ^= bit
        total += count(columns | bit, (sums | bit) >> 1, (differences | bit) << 1)
    return total


left_half = (1 << (n // 2)) - 1
middle = (n % 2) << (n // 2)
print(2 * count(0, 0, 0, left_half) + count(0, 0, 0, middle))
