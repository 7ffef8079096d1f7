//! What a thread needs. The counts are nearly all of it, and fewer Co at a time make them fit.

use super::bins;
use super::seats::Counts;
use super::tuning::MOST_UNSETTLED;
use crate::methods::stars::plan::STAR_SETS;

/// Every class fits whole in this, up to N=32.
pub(crate) const USUAL_BYTES: usize = 500 << 20;

pub(crate) fn least_bytes(n: usize) -> usize {
    beside_counts(n) + bytes_a_co(most_sets(n))
}

/// Shares a thread's bytes between the processor, which first checks a device, and the device's arrays.
pub(super) fn with_device(bytes: usize) -> [usize; 2] {
    let processor = (bytes / 4).min(USUAL_BYTES);
    [processor, bytes - processor]
}

/// The least for which [`with_device`] leaves both enough. On the device, each set of columns may need a page of 4 KiB,
/// and the pages get only a quarter of the memory.
pub(crate) fn least_with_device(n: usize) -> usize {
    let device = (8 << 20) + most_sets(n) * (24 << 10);
    4 * least_bytes(n).max(device.div_ceil(3))
}

/// The bins, the placements of q at each depth of settling, and both colours' fans.
pub(super) fn beside_counts(n: usize) -> usize {
    (1 << 20) + bins::bytes(most_sets(n.min(2 * MOST_UNSETTLED))) + most_sets(n) * (2048 + 1024)
}

pub(super) fn co_at_once(n: usize, ce: usize, budget: usize) -> usize {
    (budget.saturating_sub(beside_counts(n)) / bytes_a_co(ce)).max(1)
}

/// Both colours' counts, if the Co shares its windows with no other.
fn bytes_a_co(ce: usize) -> usize {
    2 * STAR_SETS * ce * size_of::<Counts>()
}

/// The most sets of even columns of one size.
fn most_sets(n: usize) -> usize {
    let columns = n.div_ceil(2);
    (0..columns / 2).fold(1, |sets, i| sets * (columns - i) / (i + 1))
}
