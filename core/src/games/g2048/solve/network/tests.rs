//! The indexer against a plain one, and the shipped files.

use std::time::Duration;

use proptest::prelude::*;

use super::layout::{FOUR_BY_FOUR, GROUPS, LANES, THREE_BY_FOUR, THREE_BY_THREE};
use super::shipped::SHIPPED;
use super::*;
use crate::budget::Budget;
use crate::games::seeded;
use crate::simd::{Portable, with_best_simd};

const LAYOUTS: [&Layout; 3] = [&THREE_BY_THREE, &THREE_BY_FOUR, &FOUR_BY_FOUR];

fn plain_slots(layout: &Layout, board: u64) -> Vec<u32> {
    let exponents = Packed::<4, 4>(board).exponents();
    let mut slots = Vec::new();
    for (tuple, start) in layout.tables() {
        for symmetry in 0..layout.symmetries() {
            let mut number = 0;
            for &cell in tuple.cells.iter().rev() {
                let exponent = exponents[usize::from(layout.under_symmetry(cell, symmetry))];
                number = number * u32::from(tuple.base) + u32::from(exponent.min(tuple.base - 1));
            }
            slots.push(start as u32 + number);
        }
    }
    slots
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_indexer_selects_each_tuple_in_each_symmetry(board in any::<u64>()) {
        for layout in LAYOUTS {
            let indexer = Indexer::new(layout, 0);
            let portable = indexer.select(Portable, board, &PLAIN_DIGITS);
            prop_assert_eq!(portable.to_vec(), plain_slots(layout, board));
            let fastest = with_best_simd!(|simd| indexer.select(simd, board, &PLAIN_DIGITS));
            prop_assert_eq!(fastest, portable);
        }
    }
}

#[test]
fn the_shipped_data_keeps_to_its_room() {
    let mut weights = 0;
    for layout in LAYOUTS {
        assert_eq!(layout.tuples.len() * layout.symmetries(), GROUPS * LANES);
        let own: usize = layout.tuples.iter().map(|tuple| tuple.table_len(0)).sum();
        assert!(own <= SLOTS);
        weights += own;
    }
    assert!(weights * size_of::<i16>() < 145_000_000);
    let bytes = |it: &Shipped| it.file.len() + it.book_file.map_or(0, <[u8]>::len);
    assert!(SHIPPED.iter().map(bytes).sum::<usize>() < 12_000_000);
}

#[test]
fn a_network_is_still_unpacked_after_its_first_search_gave_up() {
    static FRESH: Shipped = Shipped::new(&THREE_BY_FOUR, include_bytes!("3x4.bin"), None);
    let spent = Budget::within(Duration::ZERO);
    while FRESH.network(&spent).is_err() {
        std::thread::yield_now();
    }
    assert!(spent.stats().timed_out, "the first search waited");
}

#[test]
fn the_book_has_each_opening_in_every_orientation() {
    let shipped = Shipped::for_size((3, 3)).unwrap();
    let book = &shipped.network(&Budget::unlimited()).unwrap().book;
    let value = |text: &str| book.value(Packed::new(&text.parse().unwrap(), |exponent| exponent));
    let opening = value("4 0 0 / 0 0 0 / 0 0 0").unwrap();
    assert_eq!(value("0 0 0 / 0 0 0 / 0 0 4"), Some(opening));
    assert!((280.0..350.0).contains(&opening), "{opening}");
    assert_eq!(value("2 0 0 / 0 512 0 / 0 0 256"), None);
    assert_eq!(value("2048 0 0 / 0 0 0 / 0 0 0"), None);
}

#[test]
fn downgrading_halves_the_tiles_above_a_gap() {
    let read = |exponents: &[u8]| {
        let digits = downgraded(exponents, 13);
        let digit = |&exponent: &u8| digits[usize::from(exponent)];
        Vec::from_iter(exponents.iter().map(digit))
    };
    assert_eq!(read(&[13, 11, 3]), [13, 11, 3]);
    assert_eq!(read(&[14, 13, 11, 3]), [13, 12, 11, 3]);
    assert_eq!(read(&[20, 20, 16, 12, 11, 0]), [13, 13, 12, 11, 10, 0]);
}
