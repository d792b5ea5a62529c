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

    /// The bytes of `table` at `picks`, which are below 16 or [`NOTHING`]. Each half of `picks`
    /// reads its own half of `table`.
    fn shuffle(self, table: [u8; 32], picks: [u8; 32]) -> [u8; 32];

    /// Eight numbers, each plus `offset`. Each has four low digits, lowest first, in `digits[0]`,
    /// and four high ones in `digits[1]`. `base` is at most 15.
    fn read_numbers(self, digits: [[u8; 32]; 2], base: u8, offset: u32) -> [u32; 8];

    /// A hint that `value` will soon be read.
    #[cfg(feature = "tuning")]
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}
}

/// The pick that gives 0 in a [`Simd::shuffle`].
pub const NOTHING: u8 = 0x80;

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        a.iter().zip(b).fold(0, |sum, (&a, &b)| {
            sum.wrapping_add(i32::from(a) * i32::from(b))
        })
    }

    #[inline(always)]
    fn shuffle(self, table: [u8; 32], picks: [u8; 32]) -> [u8; 32] {
        std::array::from_fn(|at| {
            if picks[at] == NOTHING {
                0
            } else {
                table[at & 16 | usize::from(picks[at] & 15)]
            }
        })
    }

    #[inline(always)]
    fn read_numbers(self, digits: [[u8; 32]; 2], base: u8, offset: u32) -> [u32; 8] {
        std::array::from_fn(|lane| {
            let digits = digits.iter().flat_map(|half| &half[4 * lane..][..4]);
            let append = |number, &digit| number * u32::from(base) + u32::from(digit);
            offset + digits.rfold(0, append)
        })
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
            let products =
                self.multiply_wrapping_add_adjacent_i16x16(bytemuck::cast(a), bytemuck::cast(b));
            sums = self.wrapping_add_i32x8(sums, products);
        }
        bytemuck::cast::<_, [i32; 8]>(sums)
            .into_iter()
            .fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn shuffle(self, table: [u8; 32], picks: [u8; 32]) -> [u8; 32] {
        bytemuck::cast(
            self.avx2
                ._mm256_shuffle_epi8(bytemuck::cast(table), bytemuck::cast(picks)),
        )
    }

    #[inline(always)]
    fn read_numbers(self, [low, high]: [[u8; 32]; 2], base: u8, offset: u32) -> [u32; 8] {
        let avx2 = self.avx2;
        let square = i16::from(base).pow(2);
        let by_digit = bytemuck::cast([[1, base]; 16]);
        let by_pair = bytemuck::cast([[1, square]; 8]);
        let by_four = bytemuck::cast([i32::from(square).pow(2); 8]);
        // Digits are joined into pairs, the pairs into fours, and then the two fours.
        let low_pairs = avx2._mm256_maddubs_epi16(bytemuck::cast(low), by_digit);
        let high_pairs = avx2._mm256_maddubs_epi16(bytemuck::cast(high), by_digit);
        let low_four = avx2._mm256_madd_epi16(low_pairs, by_pair);
        let high_four = avx2._mm256_madd_epi16(high_pairs, by_pair);
        let numbers = avx2._mm256_add_epi32(low_four, avx2._mm256_mullo_epi32(high_four, by_four));
        bytemuck::cast(avx2._mm256_add_epi32(numbers, bytemuck::cast([offset; 8])))
    }

    #[cfg(feature = "tuning")]
    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.sse
            ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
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
