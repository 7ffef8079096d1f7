//! Each vector operation, against its definition bit by bit.

use std::io::Write;

use super::stars::Strips;
use super::*;

#[derive(Clone, Copy)]
struct Operations;

impl Vectorized for Operations {
    type Output = ();

    fn run<V: JoinVector + StarsVector>(self) {
        let mut rng = fastrand::Rng::with_seed(1);
        let words = |vector: V| {
            let mut words = vec![0u64; V::WORDS];
            vector.store(&mut words);
            words
        };
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| (0..V::WORDS).map(|_| rng.u64(..) * rng.u64(..2)).collect::<Vec<_>>());
            let (x, y) = (V::load(&a), V::load(&b));
            let each = |f: fn(u64, u64) -> u64| a.iter().zip(&b).map(|(&a, &b)| f(a, b)).collect::<Vec<_>>();
            assert_eq!(words(x.and(y)), each(|a, b| a & b));
            assert_eq!(words(x.or(y)), each(|a, b| a | b));
            assert_eq!(words(x.xor(y)), each(|a, b| a ^ b));
            assert_eq!(words(x.shift_words_left(8)), each(|a, _| a << 8));
            assert_eq!(words(x.shift_words_right(2)), each(|a, _| a >> 2));
            assert_eq!(words(V::splat(7)), each(|_, _| 7));
            assert_eq!(x.nonzero_words(), (0..V::WORDS).map(|i| u32::from(a[i] != 0) << i).sum::<u32>());

            let kept: Vec<u64> = a.iter().copied().filter(|&word| word != 0).collect();
            assert_eq!(words(x.compress_words(x.nonzero_words()))[..kept.len()], kept);

            let sums = words(x.count_lanes().add_lanes(y.count_lanes()));
            for first in (0..V::BITS).step_by(8) {
                let lane = |words: &[u64]| words[first / 64] >> (first % 64) & ((1 << 8) - 1);
                assert_eq!(lane(&sums), u64::from(lane(&a).count_ones() + lane(&b).count_ones()));
            }

            let bytes = |words: &[u64]| bytemuck::cast_slice::<u64, u8>(words).to_vec();
            let from: Vec<u8> = (0..8 * V::WORDS).map(|_| if rng.bool() { rng.u8(..16) } else { 255 }).collect();
            let control: Vec<u64> = from.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
            for (lane, got) in bytes(&words(x.shuffle_lanes(V::load(&control)))).into_iter().enumerate() {
                let source = lane / SEGMENT * SEGMENT + usize::from(from[lane]);
                assert_eq!(got, if from[lane] == 255 { 0 } else { bytes(&a)[source] });
            }

            let from: Vec<u8> =
                (0..8 * V::WORDS).map(|_| if rng.bool() { rng.u8(..V::ROUTED as u8) } else { 255 }).collect();
            let lanes: Vec<u8> =
                (0..8 * V::WORDS).map(|lane| rng.u8(..) * u8::from(lane % V::ZONE < V::ROUTED)).collect();
            for (lane, got) in bytes(&words(V::load(&lanes).route_lanes(V::load(&from)))).into_iter().enumerate() {
                let source = lane / V::ZONE * V::ZONE + usize::from(from[lane]);
                assert_eq!(got, if from[lane] == 255 { 0 } else { lanes[source] });
            }

            let eights: Vec<[u64; 8]> = (0..8 * V::WORDS).map(|_| [(); 8].map(|()| rng.u64(..))).collect();
            let (wanted, mut planes) = (rng.usize(..=64), Vec::new());
            V::slice(|lane| &eights[lane], wanted, &mut Staging::default(), |bit, plane| planes.push((bit, plane)));
            assert!(planes.len() >= wanted && planes.iter().map(|plane| plane.0).eq(0..planes.len()));
            for (bit, plane) in planes {
                let lane = |eight: &[u64; 8]| (0..8).map(|i| ((eight[i] >> bit & 1) as u8) << i).sum::<u8>();
                assert_eq!(bytes(&words(plane)), Vec::from_iter(eights.iter().map(lane)));
            }

            let given: Vec<u32> = (0..V::SLOTS).map(|_| rng.u32(..) * rng.u32(..2)).collect();
            let (z, bits) = (V::load(&given), V::splat_slots(5));
            let slots = |vector: V| {
                let mut slots = vec![0u32; V::SLOTS];
                vector.store(&mut slots);
                slots
            };
            let each = |f: fn(u32) -> u32| given.iter().copied().map(f).collect::<Vec<_>>();
            assert_eq!(slots(z.clear_lowest_bits_of_slots()), each(|slot| slot & slot.wrapping_sub(1)));
            let (table, places) = ([(); 16].map(|()| rng.u32(..)), [(); 16].map(|()| rng.usize(..32)));
            let looked_up = slots(V::load(&places.map(|place| 1u32 << place)).look_up_bits(&table));
            assert_eq!(looked_up, places.map(|place| table[place % 16])[..V::SLOTS]);
            assert_eq!(slots(z.add_slots(z)), each(|slot| slot.wrapping_add(slot)));
            assert_eq!(slots(z.shift_slots_left(bits)), each(|slot| slot << 5));
            assert_eq!(slots(z.shift_slots_right(bits)), each(|slot| slot >> 5));
            assert_eq!(z.nonzero_slots(), (0..V::SLOTS).map(|i| u32::from(given[i] != 0) << i).sum::<u32>());
            let kept: Vec<u32> = given.iter().copied().filter(|&slot| slot != 0).collect();
            assert_eq!(slots(z.compress_slots(z.nonzero_slots()))[..kept.len()], kept);

            let rows = [[(); 8]; 8].map(|row| row.map(|()| rng.u32(..)));
            assert_eq!(V::transpose_cells(rows), std::array::from_fn(|i| rows.map(|row| row[i])));
            let rows = [[(); 8]; 16].map(|row| row.map(|()| rng.u16(..)));
            let turned: [[u16; 16]; 8] = bytemuck::cast(V::transpose_halves(|i| &rows[i]));
            assert_eq!(turned, std::array::from_fn(|i| rows.map(|row| row[i])));
            assert_eq!(V::deposit(0b101, 0b1001_0100), 0b1000_0100);

            let bit = rng.usize(..V::BITS);
            let single: Vec<u64> = (0..V::WORDS).map(|word| u64::from(word == bit / 64) << (bit % 64)).collect();
            assert_eq!(V::load(&single).any_lane_half_full(), (bit + 1).is_multiple_of(8));
        }
    }
}

#[derive(Clone, Copy)]
struct StripOperations;

impl Vectorized for StripOperations {
    type Output = ();

    /// The layout is the vector's own, so the words go all the way to their counts.
    fn run<V: Strips>(self) {
        let (mut rng, mut racks, step) = (fastrand::Rng::with_seed(2), [Rack::NEW; 24], 8 * V::SEGMENTS);
        let counted = V::splat(0x0101_0101_0101_0101 * ((1 << V::COUNTED_BITS) - 1));
        for _ in 0..500 {
            let words = [(); 192].map(|()| rng.u64(..) | rng.u64(..));
            let (end, offset) = (step * rng.usize(1..=128 / step), rng.usize(..=MOST_OFFSET));
            let (len, from) = (rng.usize(..=end), [(); SEGMENT].map(|()| if rng.bool() { rng.u8(..16) } else { 255 }));
            V::transpose(&words, len, end, &mut racks);
            let mut tallies = V::splat(0);
            for racks in racks[..end / 8].chunks(V::SEGMENTS) {
                let strips = V::and_of_strips(racks, offset).shuffle_strips(V::strip_order(&from));
                for shift in (0..8).step_by(V::COUNTED_BITS) {
                    tallies = tallies.add_counts(strips.shift_words_right(shift).and(counted));
                }
            }
            let (before, kept) = ([(); SEGMENT].map(|()| rng.u16(65_400..)), [(); SEGMENT].map(|()| rng.u16(..2)));
            let mut sums = before;
            tallies.add_tallies_to(&kept.map(|kept| kept * KEPT), &mut sums);

            let has = |half: u32, bit: usize| bit >= 32 || half >> bit & 1 == 1;
            let count = |strip: usize| {
                let has_both =
                    |&&word: &&u64| has(word as u32, offset + strip) && has((word >> 32) as u32, offset + 15 - strip);
                if strip == 255 { 0 } else { words[..len].iter().filter(has_both).count() as u16 }
            };
            assert_eq!(sums, std::array::from_fn(|i| before[i].saturating_add(kept[i] * count(from[i].into()))));
        }
    }
}

#[test]
fn strips_count_the_words_that_have_both_bits() {
    run_on_all(StripOperations);
}

#[test]
fn every_operation_matches_its_definition() {
    let tested: Vec<_> = run_on_all(Operations).into_iter().map(|(name, ())| name).collect();
    // Written past the harness, which hides what a passing test prints.
    writeln!(std::io::stderr(), "instruction sets tested: {}", tested.join(", ")).unwrap();
}
