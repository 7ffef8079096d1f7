//! Which units an estimate times.

use std::ops::Range;

/// Picks units in proportion to their likely work. Steps of the golden ratio keep every prefix of the sample spread
/// evenly over the layers and lists, so it is stratified wherever it stops.
pub(super) struct Picker {
    strata: Vec<(Range<usize>, f64)>,
    /// The work up to the end of each.
    ends: Vec<f64>,
    offset: f64,
}

impl Picker {
    pub fn new(strata: Vec<(Range<usize>, f64)>, seed: u64) -> Self {
        let ends = strata.iter().scan(0.0, |sum, stratum| Some(*sum + stratum.1).inspect(|&end| *sum = end)).collect();
        Self { strata, ends, offset: fastrand::Rng::with_seed(seed).f64() }
    }

    /// A unit, and one over its chance.
    pub fn pick(&self, index: usize) -> (usize, f64) {
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let last = self.ends.len() - 1;
        let point = (self.offset + index as f64 * GOLDEN).fract() * self.ends[last];
        let place = self.ends.partition_point(|&end| end <= point).min(last);
        let (units, work) = &self.strata[place];
        let from_end = ((self.ends[place] - point) / work * units.len() as f64) as usize;
        (units.end - 1 - from_end.min(units.len() - 1), units.len() as f64 * self.ends[last] / work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::count::estimate::probes::Mean;
    use crate::count::plan::Units;
    use crate::methods::list::Method;
    use crate::methods::plan::Probe;

    /// The units' true times are far from their likely work, which may cost precision but must not bias the mean.
    #[test]
    fn picked_units_give_the_true_total_within_the_stated_error() {
        let seconds = |unit: usize| (1 + unit * unit % 17) as f64;
        let truth: f64 = (0..1000).map(seconds).sum();
        for seed in 0..20 {
            let picker = Picker::new(vec![(0..10, 5.0), (10..700, 30.0), (700..1000, 65.0)], seed);
            let mut mean = Mean::default();
            (0..2000)
                .map(|index| picker.pick(index))
                .for_each(|(unit, stands_for)| mean.add(Probe::alive(seconds(unit) * stands_for)));
            assert!((mean.value() - truth).abs() < 2.0 * mean.error() && mean.error() < 0.04 * truth);
        }
    }

    #[test]
    fn the_work_of_a_stratum_is_that_of_its_units() {
        let board = Board::new(23).unwrap();
        for board in [board.clone(), board.with_blocked([(0, 1)]).unwrap()] {
            for units in [Method::Join, Method::Stars].map(|method| Units::with_method(&board, method).unwrap()) {
                let (plan, strata) = (&units.terms[0].plan, units.terms[0].plan.strata());
                assert!(strata.iter().flat_map(|stratum| stratum.0.clone()).eq(units.all()));
                assert!(strata.into_iter().all(|(range, work)| (range.map(|unit| plan.work(unit)).sum::<f64>() / work - 1.0).abs() < 1e-9));
            }
        }
    }
}
