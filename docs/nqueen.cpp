#include <iostream>

int n;
bool columns[14], sums[27], differences[27];

int count(int r) {
    if (r == n) return 1;
    int total = 0;
    for (int c = 0; c < n; c++) {
        if (columns[c] || sums[r + c] || differences[r - c + n - 1]) continue;
        columns[c] = sums[r + c] = differences[r - c + n - 1] = true;
        total += count(r + 1);
        columns[c] = sums[r + c] = differences[r - c + n - 1] = false;
    }
    return total;
}

int main() {
    std::cin >> n;
    std::cout << count(0) << '\n';
}
