//! Some of a board's units, and the order to count them in. A board can have too many to list.

use std::ops::Range;

use super::shard::Shard;

pub(crate) enum Share {
    /// In order.
    Listed(Vec<usize>),
    /// Of every `step` units, so many from the `first`.
    Every { first: usize, width: usize, step: usize, units: usize },
}

impl Share {
    pub fn listed(mut units: Vec<usize>) -> Self {
        units.sort_unstable();
        units.dedup();
        Self::Listed(units)
    }

    /// The shard's units, where all the `units` are dealt in turn.
    pub fn every(shard: Shard, units: usize) -> Self {
        let (first, step) = (shard.index() as usize - 1, shard.count() as usize);
        Self::Every { first, width: *shard.indices().end() as usize - first, step, units }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Listed(units) => units.len(),
            Self::Every { units, .. } => self.within(&(0..*units)).len(),
        }
    }

    pub fn contains(&self, unit: usize) -> bool {
        match self {
            Self::Listed(units) => units.binary_search(&unit).is_ok(),
            Self::Every { first, width, step, .. } => (*first..first + width).contains(&(unit % step)),
        }
    }

    /// The places in it of its units within a range.
    pub fn within(&self, units: &Range<usize>) -> Range<usize> {
        let before = |unit: usize| match self {
            Self::Listed(units) => units.partition_point(|&other| other < unit),
            Self::Every { first, width, step, .. } => {
                unit / step * width + (unit % step).saturating_sub(*first).min(*width)
            }
        };
        before(units.start)..before(units.end)
    }

    /// Those units, with any run of them spread evenly over the whole. So the time so far is a fair guide to the time left.
    pub fn scattered(&self, units: &Range<usize>) -> impl Iterator<Item = usize> + Send + use<'_> {
        let (start, len) = (self.within(units).start, self.within(units).len());
        let golden = (len as f64 * 0.618_033_988_749_895) as usize;
        let stride = (golden..).find(|&stride| gcd(stride, len) == 1).expect("some number is coprime");
        (0..len).map(move |turn| {
            let place = start + (turn as u128 * stride as u128 % len as u128) as usize;
            match self {
                Self::Listed(units) => units[place],
                Self::Every { first, width, step, .. } => first + place / width * step + place % width,
            }
        })
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_of_a_split_scatter_each_unit_once() {
        let splits = [(1, 1), (2, 1), (7, 1), (7, 3), (7, 7), (100, 1), (100, 40)];
        for (units, (count, width)) in (0..60).flat_map(|units| splits.map(|split| (units, split))) {
            let shard = |first: u32| Shard::range(first..=count.min(first + width - 1), count).unwrap();
            let shares: Vec<_> =
                (1..=count).step_by(width as usize).map(|first| Share::every(shard(first), units)).collect();
            let mut all: Vec<usize> = shares
                .iter()
                .flat_map(|share| share.scattered(&(0..units / 3)).chain(share.scattered(&(units / 3..units))))
                .collect();
            all.sort_unstable();
            assert_eq!(all, (0..units).collect::<Vec<_>>());
            assert!(shares.iter().all(|share| share.scattered(&(0..units)).all(|unit| share.contains(unit))));
            assert!((0..units).all(|unit| shares.iter().filter(|share| share.contains(unit)).count() == 1));
        }
    }
}
