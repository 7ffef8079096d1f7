//! What the real instruction sets share.

/// Defines inlined functions that may use their set's instructions, and nothing else that is unsafe. A function that
/// reads or writes through a pointer is written out, with its own reason.
macro_rules! instructions {
    ($(fn $name:ident $parameters:tt $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name $parameters $(-> $output)? {
            // SAFETY: a set's code is reached only through `Simd::run`, which has seen that the CPU has its instructions.
            unsafe { $body }
        }
    )+};
}

/// Defines `is_available` and `enabled` from one list, so that no feature is used without its check.
#[cfg(target_arch = "x86_64")]
macro_rules! features {
    ($($feature:tt),+) => {
        pub(super) fn is_available() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }

        $(#[target_feature(enable = $feature)])+
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
    };
}

#[cfg(target_arch = "x86_64")]
pub(super) use features;
pub(super) use instructions;

/// For each set of wanted words or slots: the shuffle that moves them to the front. A shuffle moves the vector's
/// `PIECES` equal pieces. `SETS` is two to the power of its number of words or slots.
pub(super) const fn compress_table<const PIECES: usize, const SETS: usize>() -> [[u8; PIECES]; SETS] {
    let mut table = [[0; PIECES]; SETS];
    let mut wanted = 0;
    while wanted < SETS {
        let (mut from, mut to) = (0, 0);
        while from < PIECES {
            table[wanted][to] = from as u8;
            to += wanted >> (from * SETS.ilog2() as usize / PIECES) & 1;
            from += 1;
        }
        wanted += 1;
    }
    table
}
