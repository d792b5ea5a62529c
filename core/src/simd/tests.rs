//! Holds every path that this processor has to the portable one.

use proptest::array::uniform;
use proptest::prelude::*;

use super::{Instructions, NOTHING, Portable, Simd, with_simd};
use crate::games::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_path_computes_what_the_portable_one_does(
        [a, b] in uniform(uniform::<_, 64>(any::<i16>())),
        table: [u8; 32],
        picks in uniform(prop_oneof![3 => 0..16u8, 1 => Just(NOTHING)]),
        digits in uniform(uniform(0..15u8)),
        base in 2..=15u8,
        offsets in uniform(0..1u32 << 30),
    ) {
        let digits = digits.map(|half: [u8; 32]| half.map(|digit| digit % base));
        for instructions in Instructions::available() {
            let (dot, shuffled, numbers) = with_simd!(instructions, |simd| (
                simd.dot(&a, &b),
                simd.shuffle(table, picks),
                simd.read_numbers(digits, base, offsets),
            ));
            prop_assert_eq!(dot, Portable.dot(&a, &b));
            prop_assert_eq!(shuffled, Portable.shuffle(table, picks));
            prop_assert_eq!(numbers, Portable.read_numbers(digits, base, offsets));
        }
    }
}

#[test]
fn instructions_are_chosen_by_name_or_else_the_best() {
    let available = Instructions::available();
    assert_eq!(Instructions::named("").unwrap().name(), available[0].name());
    for it in available {
        let named = Instructions::named(&it.name().to_uppercase()).unwrap();
        assert_eq!(named.name(), it.name());
    }
    let message = Instructions::named("mmx").unwrap_err().to_string();
    assert!(message.starts_with("PUZZLED_SIMD is \"mmx\"") && message.ends_with("portable"));
}
