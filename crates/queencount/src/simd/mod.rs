//! The vectors that the join and stars are written over, and the one place that picks an instruction set.
//!
//! Each file imports only from those before it: `vector`, then `join` and `stars`, which have the traits; `segments`
//! and `instructions`, which the instruction sets share; `portable`, `neon`, `avx2`, `avx512` and `faulty`; and this one.
//!
//! All of the library's `unsafe` is in this module, but for the calls to OpenCL. Where a block's reason says
//! that the CPU has some instructions, that is because the vector types cannot be named outside this module, and
//! [`Simd::run`] hands one out only after it has checked the CPU.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(test)]
pub(crate) mod faulty;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod instructions;
mod join;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod segments;
mod stars;
mod vector;

pub(crate) use join::{JoinVector, Staging};
pub(crate) use stars::{KEPT, MOST_OFFSET, Rack, StarsVector};
pub(crate) use vector::{MAX_SEGMENTS, MAX_SLOTS, MAX_WORDS, SEGMENT, Vector};

use crate::base::error::{Error, Result};
use crate::base::named::named_enum;

/// Work that can be done with any vector type. An implementation names only the trait that it needs.
pub(crate) trait Vectorized {
    type Output;
    fn run<V: JoinVector + StarsVector>(self) -> Self::Output;
}

/// Asks for `value` to be brought into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Evaluates `$body` with `$value` as the constant `$name`, so that the loops over it are unrolled.
macro_rules! unrolled {
    ($value:expr, [$($each:literal)+], $name:ident => $body:expr) => {
        match $value {
            $($each => {
                const $name: usize = $each;
                $body
            })+
            _ => unreachable!("the kernels take no more"),
        }
    };
}

/// Evaluates `$body` in a function that is compiled for `$V`'s instructions. Only what is inlined into it can use them.
macro_rules! enter {
    ($V:ty, $body:expr) => {
        <$V>::enter(
            #[inline(always)]
            || $body,
        )
    };
}

pub(crate) use {enter, unrolled};

named_enum! {
    /// An instruction set for the join and stars.
    #[derive(Default)]
    pub enum Simd as "instruction set" {
        /// The best one that this CPU has.
        #[default]
        Auto = "auto",
        /// AVX-512 with BITALG, VBMI, VPOPCNTDQ and GFNI: Ice Lake, Zen 4 and later.
        Avx512 = "avx512",
        /// AVX2.
        Avx2 = "avx2",
        /// NEON, on 64-bit Arm.
        Neon = "neon",
        /// Plain integer code, for any CPU.
        Portable = "portable",
    }
}

impl Simd {
    /// Whether this CPU can run it.
    pub fn is_available(self) -> bool {
        match self {
            Self::Auto | Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::is_available(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            _ => false,
        }
    }

    /// The sets that this CPU has, best first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&simd| simd != Self::Auto && simd.is_available())
    }

    /// The set that will really run.
    pub(crate) fn resolve(self) -> Result<Self> {
        Self::available().find(|&simd| self == Self::Auto || self == simd).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            Error::Invalid(format!("this CPU cannot run {self}; it can run {}", names.join(", ")))
        })
    }

    pub(crate) fn run<W: Vectorized>(self, work: W) -> Result<W::Output> {
        Ok(match self.resolve()? {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => work.run::<avx512::Avx512>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => work.run::<avx2::Avx2>(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => work.run::<neon::Neon>(),
            _ => work.run::<portable::Portable<4>>(),
        })
    }
}

/// Runs the work with each instruction set that this CPU has, and with AVX-512's width of vector in plain code, so that
/// any machine tests that width.
#[cfg(test)]
pub(crate) fn run_on_all<W: Vectorized + Clone>(work: W) -> Vec<(&'static str, W::Output)> {
    let real = Simd::available().map(|simd| (simd.name(), simd.run(work.clone()).expect("it is available")));
    real.chain([("wide portable", work.clone().run::<portable::Portable<8>>())]).collect()
}

#[cfg(test)]
mod tests;
