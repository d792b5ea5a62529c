//! The path for x86 processors since about 2013.

pub use pulp::x86::V3 as Avx2;

use super::Simd;

impl Simd for Avx2 {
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
    fn read_numbers(self, [low, high]: [[u8; 32]; 2], base: u8, offsets: [u32; 8]) -> [u32; 8] {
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
        bytemuck::cast(avx2._mm256_add_epi32(numbers, bytemuck::cast(offsets)))
    }

    #[cfg(feature = "tuning")]
    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.sse
            ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
}
