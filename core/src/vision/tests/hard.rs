//! Blinded orbs, other grounds, stretched pictures and pointers.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use proptest::prelude::*;

use super::{DEAL, ORBS, PITCH, cropped, painted, picture_of, read};
use crate::games::seeded;
use crate::vision::ground::Ground;
use crate::vision::lattice::Lattice;
use crate::vision::mock::{paint, paint_crossed, paint_on_page, with_pointer};
use crate::vision::outskirts::Outskirts;
use crate::vision::pyramid::Pyramid;
use crate::vision::{Game, Unread, extent};

/// A board of this size, with `?` in each cell whose column and row `is_blinded`.
fn blinded([columns, rows]: [usize; 2], is_blinded: impl Fn(usize, usize) -> bool) -> String {
    let cells = ORBS.chars().cycle().take(columns * rows).enumerate();
    let hide = |(index, orb)| {
        if is_blinded(index % columns, index / columns) {
            '?'
        } else {
            orb
        }
    };
    cells.map(hide).collect()
}

#[track_caller]
fn assert_read(board: &str, skin: u64) {
    let picture = paint(Game::Pad, board, PITCH as f32, skin).unwrap().picture;
    let reading = read(Game::Pad, &picture).map(|reading| reading.board);
    assert_eq!(reading.as_deref(), Ok(board), "skin {skin}");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn many_blinded_orbs_are_read(
        board in "[RBGLDH?]{20}|[RBH?]{30}|[GD?]{30}|[L?]{42}",
        skin: u64,
    ) {
        assert_read(&board, skin);
    }

    #[test]
    fn mortal_poison_is_told_from_poison(board in "[RBGDHPM]{30}", skin: u64) {
        assert_read(&board, skin);
    }

    #[test]
    fn orbs_on_a_light_page_are_read(
        board in "[RBGLDH]{20}|[RBGLDH]{30}|[RBGLDH]{42}",
        skin: u64,
        page in prop_oneof![Just([255; 3]), [215..=255u8, 215..=255u8, 215..=255u8]],
    ) {
        let mock = paint_on_page(&board, PITCH as f32, skin, Rgb(page)).unwrap();
        prop_assert_eq!(read(Game::Pad, &mock.picture).unwrap().board, board);
    }

    #[test]
    fn a_pointer_is_no_marble(
        cell: prop::sample::Index,
        tip in [-0.3..0.1f32, -0.3..0.1f32],
        seed: u64,
    ) {
        let mock = painted(Game::Sigmar);
        let (empty, _) = *cell.get(&Vec::from_iter(DEAL.match_indices('.')));
        let pixel = [0, 1].map(|axis| mock.centres[empty][axis] + tip[axis] * PITCH as f32);
        let picture = with_pointer(mock.picture, pixel, PITCH as f32, seed);
        prop_assert_eq!(read(Game::Sigmar, &picture).unwrap().board, DEAL);
    }
}

#[test]
fn any_row_or_every_orb_may_be_blinded() {
    for size @ [_, rows] in extent::SIZES {
        for line in 0..rows {
            assert_read(&blinded(size, |_, row| row == line), line as u64);
        }
        assert_read(&blinded(size, |_, _| true), 0);
    }
}

#[test]
fn blinded_edges_never_leave_a_smaller_board() {
    for size @ [columns, rows] in [[6, 5], [7, 6]] {
        let corners = [
            [0, 0],
            [columns - 1, 0],
            [0, rows - 1],
            [columns - 1, rows - 1],
        ];
        for ([x, y], skin) in corners.into_iter().zip(0..) {
            assert_read(&blinded(size, |column, row| column == x || row == y), skin);
        }
    }
    assert_read(
        &blinded([7, 6], |column, row| column % 6 == 0 || row % 5 == 0),
        0,
    );
}

#[test]
fn slivers_of_blinded_orbs_show_that_a_board_is_cut_off() {
    let whole = picture_of(
        Game::Pad,
        &blinded([6, 5], |column, row| column == 5 || row == 4),
    );
    let lost = PITCH / 2;
    let clipped = cropped(&whole, 0, 7 * PITCH - lost, 6 * PITCH - lost);
    assert!(matches!(read(Game::Pad, &clipped), Err(Unread::NoBoard(_))));
}

#[test]
fn a_part_of_a_board_is_known_without_the_network() {
    let board = blinded([6, 5], |column, row| column == 0 || row == 0);
    let pyramid = &Pyramid::new(picture_of(Game::Pad, &board));
    let whole = Lattice {
        centre: pyramid.size().map(|pixels| pixels / 2.0),
        pitch: [PITCH as f32; 2],
    };
    let part = whole.centred_on([0.5; 2]);
    let ground = Ground::of(pyramid, part);
    let goes_on = |lattice, size| {
        Outskirts {
            pyramid,
            lattice,
            size,
            ground,
        }
        .have_more_orbs()
    };
    assert!(goes_on(part, [5, 4]));
    assert!(!goes_on(whole, [6, 5]));
}

#[test]
fn a_plain_margin_holds_no_blinded_orbs() {
    let board = blinded([6, 5], |column, _| column == 4);
    let tight = cropped(&picture_of(Game::Pad, &board), PITCH, 6 * PITCH, 5 * PITCH);
    for margin in [[0; 3], [24, 16, 14], [60, 40, 32], [85, 55, 0]] {
        let mut screen = RgbImage::from_pixel(10 * PITCH, 9 * PITCH, Rgb(margin));
        let corner = i64::from(2 * PITCH);
        imageops::replace(&mut screen, &tight, corner, corner);
        assert_eq!(read(Game::Pad, &screen).unwrap().board, board, "{margin:?}");
    }
}

#[test]
fn a_lock_does_not_hide_a_cross() {
    let is_wood = |index: usize| ORBS.as_bytes()[index] == b'G';
    let mut mock = paint_crossed(ORBS, PITCH as f32, 0, 1.0, is_wood).unwrap();
    let lock = RgbImage::from_pixel(15, 17, Rgb([190, 160, 40]));
    for (index, _) in ORBS.match_indices('G') {
        let [x, y] = mock.centres[index].map(|pixels| pixels as i64 - 20);
        imageops::replace(&mut mock.picture, &lock, x, y);
    }
    let reading = read(Game::Pad, &mock.picture).unwrap();
    assert_eq!(reading.board, ORBS);
    assert_eq!(reading.unmatchable.unwrap(), "G");
}

#[test]
fn a_garden_that_is_stretched_by_up_to_a_third_is_read() {
    let whole = painted(Game::Sigmar).picture;
    for percent in [105, 112, 120, 127, 133] {
        for [across, down] in [[percent, 100], [100, percent]] {
            let width = whole.width() * across / 100;
            let height = whole.height() * down / 100;
            let stretched = imageops::resize(&whole, width, height, FilterType::Triangle);
            let board = read(Game::Sigmar, &stretched).map(|reading| reading.board);
            assert_eq!(board.as_deref(), Ok(DEAL), "{across}% by {down}%");
        }
    }
}
