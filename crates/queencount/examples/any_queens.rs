//! Prints the ways to place any number of peaceful queens on N by N, which is OEIS A287227. It is a second opinion on the sum of
//! `queencount N --by queens`, so it uses nothing from the library. N=17 takes minutes and 2.5 GB.
//!
//! Queens of different colours can meet only on a row or a column. So the total is the sum, over black's rows and columns, of black's
//! placements on exactly those lines times white's placements within the other lines.

use std::collections::BTreeMap;

/// Up to here, one colour's diagonals of two or more squares fit in 32 bits.
const LARGEST: usize = 17;

/// The placements on the rows of one parity and the columns of one parity, each as the diagonals that it takes. The key is their
/// rows and their columns, with bit i / 2 for line i.
type Quarter = BTreeMap<(usize, usize), Vec<u32>>;

fn quarter(n: usize, first_row: usize, first_column: usize) -> Quarter {
    // A diagonal of one square, in a corner, needs no bit.
    let bit = |diagonal: usize| if diagonal == 0 || diagonal == 2 * n - 2 { 0 } else { 1u32 << ((diagonal - 1) / 2) };
    let mut placements = vec![(0, 0, 0)];
    for row in (first_row..n).step_by(2) {
        let above = placements.len();
        for column in (first_column..n).step_by(2) {
            let (row_bit, column_bit) = (1 << (row / 2), 1 << (column / 2));
            let taken = bit(row + column) | bit(row + n - 1 - column) << 16;
            for parent in 0..above {
                let (rows, columns, diagonals) = placements[parent];
                if columns & column_bit == 0 && diagonals & taken == 0 {
                    placements.push((rows | row_bit, columns | column_bit, diagonals | taken));
                }
            }
        }
    }
    let mut groups = Quarter::new();
    for (rows, columns, diagonals) in placements {
        groups.entry((rows, columns)).or_default().push(diagonals);
    }
    groups
}

/// For each group of the `other` quarter of a colour: how many of its placements and of these are at peace.
fn pairs(group: &[u32], other: &Quarter, all_of_other: &[u32]) -> Vec<u32> {
    let mut partners = vec![0u32; all_of_other.len()];
    for p in group {
        partners.iter_mut().zip(all_of_other).for_each(|(count, q)| *count += u32::from(p & q == 0));
    }
    let mut partners = partners.into_iter();
    other.values().map(|group| partners.by_ref().take(group.len()).sum()).collect()
}

/// The table has `width` entries for each set. Each becomes the sum of those of the set's subsets.
fn add_subsets(table: &mut [u64], mut width: usize) {
    while width < table.len() {
        for both in table.chunks_exact_mut(2 * width) {
            let (without, with) = both.split_at_mut(width);
            with.iter_mut().zip(without).for_each(|(sum, part)| *sum += *part);
        }
        width *= 2;
    }
}

fn count(n: usize) -> u64 {
    let [even_sets, odd_sets] = [n.div_ceil(2), n / 2].map(|lines| 1 << lines);
    // Black is even rows by even columns and odd rows by odd columns. White is the other two quarters.
    let [[black_even, white_even], [white_odd, black_odd]] =
        [0, 1].map(|row| [0, 1].map(|column| quarter(n, row, column)));
    let [all_black_odd, all_white_odd] =
        [&black_odd, &white_odd].map(|quarter| Vec::from_iter(quarter.values().flatten().copied()));
    let white =
        Vec::from_iter(white_even.iter().map(|(lines, group)| (lines, pairs(group, &white_odd, &all_white_odd))));

    let (mut total, width) = (0, white_odd.len());
    for even_rows in 0..even_sets {
        let groups = black_even.range((even_rows, 0)..(even_rows + 1, 0));
        let black = Vec::from_iter(groups.map(|(lines, group)| (lines.1, pairs(group, &black_odd, &all_black_odd))));

        // White's placements off these rows: by the odd columns that they keep within, and by their group on odd rows.
        let mut off_rows = vec![0; odd_sets * width];
        for ((_, columns), counts) in white.iter().filter(|((rows, _), _)| rows & even_rows == 0) {
            off_rows[columns * width..].iter_mut().zip(counts).for_each(|(sum, &count)| *sum += u64::from(count));
        }
        add_subsets(&mut off_rows, width);

        // Complements come in the reverse order.
        for (odd_columns, off_columns) in off_rows.chunks_exact(width).rev().enumerate() {
            let mut within = vec![0; odd_sets * even_sets];
            white_odd
                .keys()
                .zip(off_columns)
                .for_each(|((rows, columns), &sum)| within[rows * even_sets + columns] = sum);
            add_subsets(&mut within, 1);
            for (place, (odd_rows, _)) in black_odd.keys().enumerate().filter(|(_, lines)| lines.1 == odd_columns) {
                for (even_columns, counts) in &black {
                    total +=
                        u64::from(counts[place]) * within[within.len() - 1 - (odd_rows * even_sets + even_columns)];
                }
            }
        }
    }
    total
}

fn main() -> Result<(), String> {
    let n = std::env::args().nth(1).and_then(|n| n.parse().ok()).filter(|n| (1..=LARGEST).contains(n));
    println!("{}", count(n.ok_or(format!("give N, from 1 to {LARGEST}"))?));
    Ok(())
}

#[test]
fn it_agrees_with_the_library() {
    for n in 1..=11 {
        let with = |queens| queencount::Board::new(n).unwrap().placing(queens).unwrap();
        let counts = (0..=n).map(|queens| queencount::count(&with(queens), &Default::default()).unwrap().solutions);
        assert_eq!(u128::from(count(n)), counts.sum::<u128>());
    }
}
