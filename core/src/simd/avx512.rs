//! The path for Intel's processors since Ice Lake, and AMD's since Zen 4.
//!
//! The first processors with AVX-512 slow their clocks to run it, and cannot count bits in a
//! vector. Asking for that count leaves them to AVX2.

use super::Simd;
use super::avx2::Avx2;

pulp::simd_type!({
    /// The proof that the processor has these instructions.
    pub struct Avx512 {
        sse: f!("sse"),
        sse2: f!("sse2"),
        fxsr: f!("fxsr"),
        sse3: f!("sse3"),
        ssse3: f!("ssse3"),
        sse4_1: f!("sse4.1"),
        sse4_2: f!("sse4.2"),
        popcnt: f!("popcnt"),
        avx: f!("avx"),
        avx2: f!("avx2"),
        bmi1: f!("bmi1"),
        bmi2: f!("bmi2"),
        fma: f!("fma"),
        lzcnt: f!("lzcnt"),
        avx512f: f!("avx512f"),
        avx512bw: f!("avx512bw"),
        avx512cd: f!("avx512cd"),
        avx512dq: f!("avx512dq"),
        avx512vl: f!("avx512vl"),
        avx512vpopcntdq: f!("avx512vpopcntdq"),
    }
});

impl Avx512 {
    /// For the operations whose data fills only 32 bytes.
    #[inline(always)]
    fn narrower(self) -> Avx2 {
        Avx2 {
            sse: self.sse,
            sse2: self.sse2,
            fxsr: self.fxsr,
            sse3: self.sse3,
            ssse3: self.ssse3,
            sse4_1: self.sse4_1,
            sse4_2: self.sse4_2,
            popcnt: self.popcnt,
            avx: self.avx,
            avx2: self.avx2,
            bmi1: self.bmi1,
            bmi2: self.bmi2,
            fma: self.fma,
            lzcnt: self.lzcnt,
        }
    }
}

impl Simd for Avx512 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        const { assert!(N.is_multiple_of(32)) };
        let mut sums = self.avx512f._mm512_setzero_si512();
        for (&a, &b) in a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0) {
            let products = self
                .avx512bw
                ._mm512_madd_epi16(bytemuck::cast(a), bytemuck::cast(b));
            sums = self.avx512f._mm512_add_epi32(sums, products);
        }
        self.avx512f._mm512_reduce_add_epi32(sums)
    }

    #[inline(always)]
    fn shuffle(self, table: [u8; 32], picks: [u8; 32]) -> [u8; 32] {
        self.narrower().shuffle(table, picks)
    }

    #[inline(always)]
    fn read_numbers(self, digits: [[u8; 32]; 2], base: u8, offsets: [u32; 8]) -> [u32; 8] {
        self.narrower().read_numbers(digits, base, offsets)
    }

    #[cfg(feature = "tuning")]
    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.narrower().prefetch(value);
    }
}
