//! Some of a board's units, and the order to count them in. A board can have too many to list.

use crate::plan::Shard;

pub(crate) enum Share {
    /// In order.
    Listed(Vec<usize>),
    Every {
        first: usize,
        step: usize,
        len: usize,
    },
}

impl Share {
    pub fn listed(mut units: Vec<usize>) -> Self {
        units.sort_unstable();
        Self::Listed(units)
    }

    /// The shard's units, where all the `units` are dealt in turn.
    pub fn every(shard: Shard, units: usize) -> Self {
        let (first, step) = (shard.index as usize - 1, shard.count as usize);
        Self::Every { first, step, len: units.saturating_sub(first).div_ceil(step) }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Listed(units) => units.len(),
            Self::Every { len, .. } => *len,
        }
    }

    pub fn contains(&self, unit: usize) -> bool {
        match self {
            Self::Listed(units) => units.binary_search(&unit).is_ok(),
            Self::Every { first, step, .. } => unit % step == *first,
        }
    }

    /// Its units, with any run of them spread evenly over the whole. So the time so far is a fair guide to the time left.
    pub fn scattered(&self) -> impl Iterator<Item = usize> + Send {
        let len = self.len();
        let golden = (len as f64 * 0.618_033_988_749_895) as usize;
        let stride = (golden..).find(|&stride| gcd(stride, len) == 1).expect("some number is coprime");
        (0..len).map(move |turn| {
            let place = (turn as u128 * stride as u128 % len as u128) as usize;
            match self {
                Self::Listed(units) => units[place],
                Self::Every { first, step, .. } => first + place * step,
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
        for (units, count) in (0..60).flat_map(|units| [1, 2, 7, 100].map(|count| (units, count))) {
            let shares: Vec<_> = (1..=count).map(|index| Share::every(Shard { index, count }, units)).collect();
            let mut all: Vec<usize> = shares.iter().flat_map(Share::scattered).collect();
            all.sort_unstable();
            assert_eq!(all, (0..units).collect::<Vec<_>>());
            assert!(shares.iter().all(|share| share.scattered().all(|unit| share.contains(unit))));
        }
    }
}
