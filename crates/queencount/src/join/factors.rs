//! The weights of a part's cells, tabulated by the places of their sets in the part's lists.

use super::layer::Set;
use super::part::Part;
use super::weights::{Source, Ties, Weights};

pub(super) struct Factors<'a> {
    pub weights: &'a Weights,
    /// For Ro, Ce and Co: by the place of Re and then its own, the ties that a set adds.
    ties: [Vec<Vec<Option<u8>>>; 3],
}

impl<'a> Factors<'a> {
    pub fn new(part: &Part, weights: &'a Weights) -> Self {
        let table = |source: Source| {
            let ties = |re: Set, set: Set| -> Ties {
                match source {
                    Source::Ce => weights.even_ties(part.black, re, set),
                    _ => weights.ties(part.black, source, re, set),
                }
            };
            let row = |class: &[Set]| {
                let row = part.list(source).iter().map(|&set| ties(class[0], set).map(|ties| ties as u8)).collect();
                vec![row; class.len()]
            };
            part.classes(Source::Re).flat_map(row).collect()
        };
        Self { weights, ties: [Source::Ro, Source::Ce, Source::Co].map(table) }
    }

    /// For each set of a list other than Re's: the ties that it adds beside this Re, or `None` if it has no weight.
    #[inline]
    pub fn ties(&self, re: usize, source: Source) -> &[Option<u8>] {
        &self.ties[source as usize - 1][re]
    }

    /// Whether a quarter's group can have weight. Only one on Re can tell.
    #[inline]
    pub fn wants(&self, [rows, columns]: [Source; 2], places: [usize; 2]) -> bool {
        rows != Source::Re || self.ties(places[0], columns)[places[1]].is_some()
    }

    /// For each set of a list other than Re's: the first Re beside which it has weight, or the number of those.
    pub fn first_re(&self, source: Source) -> Vec<usize> {
        let table = &self.ties[source as usize - 1];
        (0..table[0].len()).map(|place| table.iter().take_while(|row| row[place].is_none()).count()).collect()
    }
}
