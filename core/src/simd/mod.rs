//! Run-time choice among AVX-512, AVX2, NEON and portable code, which all give the same results.
//!
//! A hot loop is written once, generic over `Simd` and inlined into `Simd::run`, where the
//! compiler may use the wider instructions. Only what it fails to vectorise is written for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

pub use self::choice::{Instructions, UnknownInstructions};
pub(crate) use self::portable::Portable;

/// A set of instructions that this processor is known to have.
pub(crate) trait Simd: Copy {
    /// Calls `work`, compiled for these instructions as far as it is marked `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The wrapping sum of products. `N` is a multiple of 32.
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32;

    /// The bytes of `table` at `picks`, which are below 16 or [`NOTHING`]. Each half of `picks`
    /// reads its own half of `table`.
    fn shuffle(self, table: [u8; 32], picks: [u8; 32]) -> [u8; 32];

    /// Eight numbers, each plus its offset. Each has four low digits, lowest first, in `digits[0]`,
    /// and four high ones in `digits[1]`. `base` is at most 15.
    fn read_numbers(self, digits: [[u8; 32]; 2], base: u8, offsets: [u32; 8]) -> [u32; 8];

    /// A hint that `value` will soon be read.
    #[cfg(feature = "tuning")]
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}
}

/// The pick that gives 0 in a [`Simd::shuffle`].
pub(crate) const NOTHING: u8 = 0x80;

/// Evaluates `$body` with `$simd` bound to the [`Simd`] of some [`Instructions`].
macro_rules! with_simd {
    ($instructions:expr, |$simd:ident| $body:expr) => {
        match $instructions {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Instructions::Avx512($simd) => $crate::simd::run!($simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Instructions::Avx2($simd) => $crate::simd::run!($simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Instructions::Neon($simd) => $crate::simd::run!($simd, $body),
            $crate::simd::Instructions::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
        }
    };
}

macro_rules! run {
    ($simd:ident, $body:expr) => {
        $crate::simd::Simd::run(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

/// [`with_simd`] for the instructions [in use](Instructions::in_use).
macro_rules! with_best_simd {
    (|$simd:ident| $body:expr) => {
        $crate::simd::with_simd!($crate::simd::Instructions::in_use(), |$simd| $body)
    };
}

pub(crate) use {run, with_best_simd, with_simd};
