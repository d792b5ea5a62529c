//! Run-time choice between AVX2 and portable code that gives the same results.
//!
//! A hot loop is written once, generic over [`Simd`] and inlined into [`Simd::run`], where the
//! compiler may use the wider instructions. Only what it fails to vectorise is written twice.

/// A set of instructions that this processor is known to have.
pub trait Simd: Copy {
    /// Calls `work`, compiled for these instructions as far as it is marked `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// The wrapping sum of products. `N` is a multiple of 16.
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }
}

#[cfg(target_arch = "x86_64")]
impl Simd for pulp::x86::V3 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        const { assert!(N.is_multiple_of(16)) };
        let mut sums = self.splat_i32x8(0);
        for (&a, &b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
            let products = self.multiply_wrapping_add_adjacent_i16x16(bytemuck::cast(a), bytemuck::cast(b));
            sums = self.wrapping_add_i32x8(sums, products);
        }
        bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}

/// Evaluates `$body` with `$simd` bound to the best [`Simd`] that the processor has.
macro_rules! with_best_simd {
    (|$simd:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = pulp::x86::V3::try_new() {
                break 'chosen $crate::simd::Simd::run(
                    $simd,
                    #[inline(always)]
                    || $body,
                );
            }
            let $simd = $crate::simd::Portable;
            $body
        }
    };
}

pub(crate) use with_best_simd;
