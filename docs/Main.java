import java.util.Scanner;

public class Main {
    static int n;
    static boolean[] columns = new boolean[14], sums = new boolean[27], differences = new boolean[27];

    static int count(int r) {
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

    public static void main(String[] args) {
        n = new Scanner(System.in).nextInt();
        System.out.println(count(0));
    }
}
