//! Hashing, for the searches' own tables and to tell levels apart.

/// Scrambles two words into one, well enough to index and tag a table.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0xA076_1D64_78BD_642F) * u128::from(b ^ 0xE703_7ED1_A0B4_28DB);
    product as u64 ^ (product >> 64) as u64
}

/// The same on every machine and in every release, since jobs store it.
pub fn hash_text(text: &str) -> u64 {
    text.bytes().fold(1, |hash, byte| mix(hash, byte.into()))
}

/// Hashes things on a plane, given as `(y, x, hash)`, so that every mirror image and turn of them
/// gives the same.
pub fn hash_any_way_up(things: &[(usize, usize, u64)]) -> u64 {
    let bounds = |of: fn(&(usize, usize, u64)) -> usize| {
        things
            .iter()
            .map(of)
            .fold((usize::MAX, 0), |(least, most), at| {
                (least.min(at), most.max(at))
            })
    };
    let ((top, bottom), (left, right)) = (bounds(|thing| thing.0), bounds(|thing| thing.1));
    let seen_from = |side: u8| {
        let place = |&(y, x, hash): &(usize, usize, u64)| {
            let y = if side & 1 == 0 { y - top } else { bottom - y };
            let x = if side & 2 == 0 { x - left } else { right - x };
            mix(
                mix(
                    hash,
                    if side & 4 == 0 {
                        y << 16 | x
                    } else {
                        x << 16 | y
                    } as u64,
                ),
                0,
            )
        };
        things.iter().map(place).fold(0, u64::wrapping_add)
    };
    (0..8).map(seen_from).min().unwrap_or(0)
}
