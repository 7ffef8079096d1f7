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

            let before: Cells = std::array::from_fn(|_| [0, 250, 32_760, u16::MAX - 5][rng.usize(..4)]);
            let mut cells = before;
            x.count_lanes().add_lanes(y.count_lanes()).add_to(&mut cells);
            for lane in 0..LANES {
                let bits = lane * V::LANE_BITS..(lane + 1) * V::LANE_BITS;
                let set: u64 = bits.map(|i| (a[i / 64] >> (i % 64) & 1) + (b[i / 64] >> (i % 64) & 1)).sum();
                assert_eq!(cells[lane], before[lane].saturating_add(set as u16));
            }
        }
    }
}

#[test]
fn every_operation_matches_its_definition() {
    Simd::available().for_each(|simd| simd.run(Operations).unwrap());
    run_wide_portable(Operations);
}
