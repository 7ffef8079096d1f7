//! Unit propagation, to check exports and proofs.

use std::collections::BTreeSet;

/// The clauses of a DIMACS file or of a proof, without its deletions.
pub fn read(text: Vec<u8>) -> Vec<Vec<i64>> {
    let text = String::from_utf8(text).unwrap();
    let literals = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).filter(|&k| k != 0).collect();
    text.lines().filter(|line| !line.starts_with(['c', 'p', 'd'])).map(literals).collect()
}

/// All that follows from the `known` literals, unless that is a contradiction.
pub fn propagate(clauses: &[Vec<i64>], mut known: BTreeSet<i64>) -> Option<BTreeSet<i64>> {
    loop {
        let before = known.len();
        for clause in clauses {
            match clause.iter().filter(|&k| !known.contains(&-k)).collect::<Vec<_>>()[..] {
                [] => return None,
                [&unit] => _ = known.insert(unit),
                _ => {}
            }
        }
        if known.len() == before {
            return Some(known);
        }
    }
}
