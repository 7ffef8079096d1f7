n = int(input())
columns = [False] * n
sums = [False] * (2 * n - 1)
differences = [False] * (2 * n - 1)


def count(r):
    if r == n:
        return 1
    total = 0
    for c in range(n):
        if columns[c] or sums[r + c] or differences[r - c + n - 1]:
            continue
        columns[c] = sums[r + c] = differences[r - c + n - 1] = True
        total += count(r + 1)
        columns[c] = sums[r + c] = differences[r - c + n - 1] = False
    return total


print(count(0))
