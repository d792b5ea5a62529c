//! Plain Rust, which every processor runs and the other paths are held to.

use super::{NOTHING, Simd};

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
    fn read_numbers(self, digits: [[u8; 32]; 2], base: u8, offsets: [u32; 8]) -> [u32; 8] {
        std::array::from_fn(|lane| {
            let digits = digits.iter().flat_map(|half| &half[4 * lane..][..4]);
            let append = |number, &digit| number * u32::from(base) + u32::from(digit);
            offsets[lane] + digits.rfold(0, append)
        })
    }
}
