//! Published counts of empty boards. They check a finished count, and never supply one.

use std::fmt;

use crate::base::counts::ENCYCLOPEDIA;
use crate::base::error::{Error, Result};
use crate::board::Board;

/// Reported in 2026.
const REPORTS: [(usize, u128, &str); 2] = [
    (28, 2564269152506723832, "peterallenwebb/pnqueens and SergeyChere/colorsplit-nqueens"),
    (29, 28898919943828158328, "peterallenwebb/pnqueens"),
];

/// How the count of an empty board compares with the published one. It displays as a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    n: usize,
    published: u128,
    counted: u128,
    reporter: Option<&'static str>,
}

impl Comparison {
    /// Whether the two are equal. Only a report can disagree: to differ from the encyclopedia is an error.
    pub fn agrees(&self) -> bool {
        self.counted == self.published
    }

    /// The number of solutions that was counted, before any reduction by symmetry.
    pub fn counted(&self) -> u128 {
        self.counted
    }

    /// The number that was published.
    pub fn published(&self) -> u128 {
        self.published
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, published, reporter, .. } = self;
        let source = reporter.map_or("published in OEIS A000170".into(), |who| format!("reported by {who}"));
        match self.agrees() {
            true => write!(f, "Q({n}) agrees with the value {source}"),
            false => write!(f, "Q({n}) disagrees with {published}, the value {source}"),
        }
    }
}

pub(crate) fn compare(board: &Board, count: u128) -> Result<Option<Comparison>> {
    let n = board.size();
    let report = REPORTS.iter().find(|report| report.0 == n).map(|&(_, value, who)| (value, Some(who)));
    let applies = board.plain("a published value").is_ok_and(|plain| plain.is_empty());
    let known = ENCYCLOPEDIA.get(n).map(|&value| (value, None)).or(report).filter(|_| applies);
    match known.map(|(published, reporter)| Comparison { n, published, counted: count, reporter }) {
        Some(comparison @ Comparison { reporter: None, .. }) if !comparison.agrees() => {
            Err(Error::SelfCheck(format!("the count came to {count}, but {comparison}")))
        }
        comparison => Ok(comparison),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_encyclopedia_overrules_a_count_and_a_report_does_not() {
        let compare = |n, count| compare(&Board::new(n).unwrap(), count);
        assert!(matches!(compare(8, 91), Err(Error::SelfCheck(_))));
        assert!(compare(30, 5).unwrap().is_none());
        assert!(compare(29, 5).unwrap().unwrap().to_string().contains("disagrees with 28898919943828158328"));
        let report = compare(29, 5).unwrap().unwrap();
        assert_eq!((report.counted(), report.published(), report.agrees()), (5, 28898919943828158328, false));
        let sentence = compare(28, 2564269152506723832).unwrap().unwrap().to_string();
        assert!(sentence.contains(" agrees") && sentence.contains("colorsplit"));
    }
}
