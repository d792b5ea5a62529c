//! Sets as words.

/// The numbers of the bits that are set, rising.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// [`bits`] for a wider word.
#[inline(always)]
pub fn wide_bits(set: u128) -> impl Iterator<Item = usize> + Clone {
    bits(set as u64).chain(bits((set >> 64) as u64).map(|bit| bit + 64))
}

/// The set of the numbers below `count` that pass `test`.
pub fn set_where(count: usize, test: impl Fn(usize) -> bool) -> u64 {
    (0..count).fold(0, |set, bit| set | u64::from(test(bit)) << bit)
}

/// A random member of a set that is not empty.
#[inline(always)]
pub fn random_bit(set: u64, random: &mut impl rand::RngExt) -> usize {
    bits(set)
        .nth(random.random_range(0..set.count_ones()) as usize)
        .expect("the set is not empty")
}
