//! Each vector operation, against its definition bit by bit.

use super::*;

struct Operations;

impl Vectorized for Operations {
    type Output = ();

    fn run<V: Vector>(self) {
        let mut rng = fastrand::Rng::with_seed(1);
        let words = |vector: V| {
            let mut words = vec![0; V::WORDS];
            vector.store(&mut words);
            words
        };
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| (0..V::WORDS).map(|_| rng.u64(..) * rng.u64(..2)).collect::<Vec<_>>());
            let (x, y) = (V::load(&a), V::load(&b));
            let each = |f: fn(u64, u64) -> u64| a.iter().zip(&b).map(|(&a, &b)| f(a, b)).collect::<Vec<_>>();
            assert_eq!(words(x.and(y)), each(|a, b| a & b));
            assert_eq!(words(x.xor(y)), each(|a, b| a ^ b));
            assert_eq!(words(x.shift_words_left(8)), each(|a, _| a << 8));
            assert_eq!(words(x.shift_words_right(2)), each(|a, _| a >> 2));
            assert_eq!(words(V::splat(7)), each(|_, _| 7));
            assert_eq!(x.nonzero_words(), (0..V::WORDS).map(|i| u32::from(a[i] != 0) << i).sum());

            let kept: Vec<u64> = a.iter().copied().filter(|&word| word != 0).collect();
            assert_eq!(words(x.compress_words(x.nonzero_words()))[..kept.len()], kept);

            let sums = words(x.count_lanes().add_lanes(y.count_lanes()));
            for first in (0..V::BITS).step_by(V::LANE_BITS) {
                let lane = |words: &[u64]| words[first / 64] >> (first % 64) & ((1 << V::LANE_BITS) - 1);
                assert_eq!(lane(&sums), u64::from(lane(&a).count_ones() + lane(&b).count_ones()));
            }

            let bit = rng.usize(..V::BITS);
            let single: Vec<u64> = (0..V::WORDS).map(|word| u64::from(word == bit / 64) << (bit % 64)).collect();
            assert_eq!(V::load(&single).any_lane_half_full(), (bit + 1).is_multiple_of(V::LANE_BITS));
        }
    }
}

#[test]
fn every_operation_matches_its_definition() {
    Simd::available().for_each(|simd| simd.run(Operations).unwrap());
    run_wide_portable(Operations);
}
