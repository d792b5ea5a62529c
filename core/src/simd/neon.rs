//! The path for 64-bit ARM processors, whose registers hold 16 bytes.

use std::arch::aarch64::uint32x4_t;

use bytemuck::cast;
use pulp::aarch64::Neon;

use super::Simd;

impl Simd for Neon {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        const { assert!(N.is_multiple_of(8)) };
        let neon = self.neon;
        // Two sums, so that a product does not wait for the one before it.
        let mut low = cast([0i32; 4]);
        let mut high = low;
        for (&a, &b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
            low = neon.vmlal_s16(low, neon.vget_low_s16(cast(a)), neon.vget_low_s16(cast(b)));
            high = neon.vmlal_high_s16(high, cast(a), cast(b));
        }
        neon.vaddvq_s32(neon.vaddq_s32(low, high))
    }

    #[inline(always)]
    fn shuffle(self, table: [u8; 32], picks: [u8; 32]) -> [u8; 32] {
        let tables: [[u8; 16]; 2] = cast(table);
        let picks: [[u8; 16]; 2] = cast(picks);
        cast([0, 1].map(|half| self.neon.vqtbl1q_u8(cast(tables[half]), cast(picks[half]))))
    }

    #[inline(always)]
    fn read_numbers(self, digits: [[u8; 32]; 2], base: u8, offsets: [u32; 8]) -> [u32; 8] {
        let neon = self.neon;
        let [low, high]: [[[u8; 16]; 2]; 2] = cast(digits);
        let offsets: [uint32x4_t; 2] = cast(offsets);
        cast([0, 1].map(|half| {
            let low = neon.vaddq_u32(read_fours(self, low[half], base), offsets[half]);
            let high = read_fours(self, high[half], base);
            neon.vmlaq_n_u32(low, high, u32::from(base).pow(4))
        }))
    }
}

/// Four numbers of four digits each. Read as a wider integer, two neighbours are already joined in
/// base 2⁸ or 2¹⁶, so it only remains to take off what the upper one counts too much.
#[inline(always)]
fn read_fours(Neon { neon }: Neon, digits: [u8; 16], base: u8) -> uint32x4_t {
    let wide = cast(digits);
    let pairs = neon.vmlsq_n_u16(
        wide,
        neon.vshrq_n_u16::<8>(wide),
        (1 << 8) - u16::from(base),
    );
    let wide = cast(pairs);
    let excess = (1 << 16) - u32::from(base).pow(2);
    neon.vmlsq_n_u32(wide, neon.vshrq_n_u32::<16>(wide), excess)
}
