//! Hashing, for the searches' own tables and to tell levels apart.

/// Scrambles two words into one, well enough to index and tag a table.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0xA076_1D64_78BD_642F) * u128::from(b ^ 0xE703_7ED1_A0B4_28DB);
    product as u64 ^ (product >> 64) as u64
}

/// An odd number with its bits well spread: 2⁶⁴ over the golden ratio.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Takes one more word into a hash. Unlike [`mix`], it has a form in SIMD instructions, and words
/// that are all 0 hash to 0.
#[inline(always)]
pub fn absorb(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(GOLDEN);
    product ^ product >> u32::BITS
}

/// A key's slot in a table of two to the power of `bits`.
#[inline(always)]
pub fn scatter(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(GOLDEN) >> (u64::BITS - bits)) as usize
}

/// It is the same on every machine and in every release, since jobs store it.
pub fn hash_text(text: &str) -> u64 {
    text.bytes().fold(1, |hash, byte| mix(hash, byte.into()))
}

/// A square has four turns, each of which may be mirrored.
const SYMMETRIES: u8 = 8;
// The bits of a symmetry's number.
const FLIP_Y: u8 = 1;
const FLIP_X: u8 = 2;
const TRANSPOSE: u8 = 4;

/// Hashes things on a plane, given as `(y, x, hash)`, so that every mirror image and turn of them
/// gives the same: the least of the hashes under all symmetries.
pub fn canonical_hash(things: &[(usize, usize, u64)]) -> u64 {
    let ys = things.iter().map(|&(y, _, _)| y);
    let xs = things.iter().map(|&(_, x, _)| x);
    let top = ys.clone().min().unwrap_or(0);
    let bottom = ys.max().unwrap_or(0);
    let left = xs.clone().min().unwrap_or(0);
    let right = xs.max().unwrap_or(0);

    let hash_under = |symmetry: u8| {
        let has = |bit: u8| symmetry & bit != 0;
        let hash_thing = |&(y, x, hash): &(usize, usize, u64)| {
            let y = if has(FLIP_Y) { bottom - y } else { y - top };
            let x = if has(FLIP_X) { right - x } else { x - left };
            let place = if has(TRANSPOSE) {
                x << 16 | y
            } else {
                y << 16 | x
            };
            mix(mix(hash, place as u64), 0)
        };
        // A sum does not depend on the order of the things.
        things.iter().map(hash_thing).fold(0, u64::wrapping_add)
    };
    (0..SYMMETRIES).map(hash_under).min().unwrap_or(0)
}
