mod hard;
mod stopping;

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::mock::{Mock, paint, paint_crossed};
use super::pyramid::Pyramid;
use super::{Game, Reading, Screenshot, Unread, counts, sigmar};
use crate::budget::Budget;
use crate::games::sigmar::SolveRequest;
use crate::games::{Cell, seeded};
use crate::production::Random;

const ORBS: &str = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR";
const DEAL: &str =
    "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.";

const FORMATS: &[ImageFormat] = &[
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::WebP,
    ImageFormat::Bmp,
];
/// Of the boards that `painted` gives.
const PITCH: u32 = 48;

fn file(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn read(game: Game, picture: &RgbImage) -> Result<Reading, Unread> {
    Screenshot::open(file(picture, ImageFormat::Png))?.read(game)
}

fn picture_of(game: Game, board: &str) -> RgbImage {
    paint(game, board, PITCH as f32, 0).unwrap().picture
}

fn painted(game: Game) -> Mock {
    let board = if game == Game::Pad { ORBS } else { DEAL };
    paint(game, board, PITCH as f32, 0).unwrap()
}

fn cropped(picture: &RgbImage, margin: u32, width: u32, height: u32) -> RgbImage {
    imageops::crop_imm(picture, margin, margin, width, height).to_image()
}

/// The deal, and the board after each move of its solution.
fn game_in_progress() -> Vec<String> {
    let answer = SolveRequest::new(DEAL)
        .validate()
        .unwrap()
        .solve(&Budget::unlimited());
    let mut letters = DEAL.as_bytes().to_vec();
    let mut boards = vec![DEAL.to_owned()];
    for step in answer.moves {
        for cell in step.cells.iter() {
            let row_start: usize = sigmar::ROW_LENGTHS[..cell.row].iter().sum();
            letters[row_start + cell.column] = b'.';
        }
        boards.push(String::from_utf8(letters.clone()).unwrap());
    }
    boards
}

fn boards() -> impl Strategy<Value = (Game, String)> {
    let orbs = prop_oneof![
        "[RBGLDHRBGLDHJPX]{20}",
        "[RBGLDH]{29}[JPX]",
        "[RBGLDH]{39}JPX"
    ];
    prop_oneof![
        (Just(Game::Pad), orbs),
        (Just(Game::Sigmar), prop::sample::select(game_in_progress()))
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_board_is_read_at_any_place_scale_and_brightness(
        (game, board) in boards(),
        skin: u64,
        pitch in 34.0..70f32,
        [left, top] in [0..400u32, 0..300u32],
        shift in -25..25,
        ground: [u8; 3],
        format in prop::sample::select(FORMATS),
    ) {
        let Mock { picture, centres } = paint(game, &board, pitch, skin).unwrap();
        let (width, height) = picture.dimensions();
        let mut screen = RgbImage::from_pixel(width + 400, height + 300, Rgb(ground));
        let brightened = imageops::brighten(&picture, shift);
        imageops::replace(&mut screen, &brightened, left.into(), top.into());
        let reading = Screenshot::open(file(&screen, format)).unwrap().read(game).unwrap();
        prop_assert_eq!(&reading.board, &board);
        prop_assert_eq!(reading.unmatchable.as_deref(), (game == Game::Pad).then_some(""));
        for (letter, seen) in board.chars().zip(&reading.cells) {
            // A hazard has no hue to go by.
            let least = if "JPX".contains(letter) { 0.5 } else { 0.9 };
            prop_assert!(seen.confidence >= least, "{letter}: {seen:?}");
        }
        for (seen, [x, y]) in reading.cells.iter().zip(centres) {
            let across = seen.centre.x as f32 - left as f32 - x;
            let down = seen.centre.y as f32 - top as f32 - y;
            let error = across.hypot(down);
            prop_assert!(error < 0.12 * pitch, "{error} pixels off");
        }
    }

    #[test]
    fn kinds_that_are_crossed_out_are_read_and_unmatchable(
        board in "[RBGLDH]{20}|[RBGLDH]{30}|[RBGLDH]{42}",
        kinds in prop::sample::subsequence(Vec::from_iter("RBGLDH".chars()), 1..=3),
        skin: u64,
        pitch in 34.0..70f32,
        brightness in 0.5..1f32,
        format in prop::sample::select(FORMATS),
    ) {
        let is_crossed = |index: usize| kinds.contains(&board.as_bytes()[index].into());
        let mock = paint_crossed(&board, pitch, skin, brightness, is_crossed).unwrap();
        let screenshot = Screenshot::open(file(&mock.picture, format)).unwrap();
        let reading = screenshot.read(Game::Pad).unwrap();
        let shown = String::from_iter(kinds.iter().filter(|&&kind| board.contains(kind)));
        prop_assert_eq!(&reading.board, &board);
        prop_assert_eq!(reading.unmatchable, Some(shown));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn each_level_of_the_pyramid_is_the_mean_of_four_pixels(
        width in 16..40u32,
        height in 16..40u32,
        seed: u64,
    ) {
        let mut random = Random::seed_from_u64(seed);
        let noise = |_, _| Rgb([random.random(), random.random(), random.random()]);
        let pyramid = Pyramid::new(RgbImage::from_fn(width, height, noise));
        for (x, y) in (0..width / 2).flat_map(|x| (0..height / 2).map(move |y| (x, y))) {
            let middle = [x, y].map(|step| 2.0 * step as f32 + 1.0);
            let mean = pyramid.level(1.0).colour(middle).map(f32::round);
            prop_assert_eq!(pyramid.level(2.0).colour(middle), mean);
        }
    }

    #[test]
    fn no_picture_or_damage_makes_it_panic(
        width in 1..200u32,
        height in 1..200u32,
        at: prop::sample::Index,
        byte: u8,
        format in prop::sample::select([FORMATS, &[ImageFormat::Gif]].concat()),
    ) {
        let picture = RgbImage::from_fn(width, height, |x, y| Rgb([(x * y) as u8, byte, x as u8]));
        let mut bytes = file(&picture, format);
        for _ in 0..2 {
            for game in [Game::Pad, Game::Sigmar] {
                let reading = Screenshot::open(&bytes).and_then(|screenshot| screenshot.read(game));
                prop_assert!(reading.is_err());
            }
            *at.get_mut(&mut bytes) = byte;
        }
    }
}

#[test]
fn a_tight_crop_and_a_slight_stretch_are_read() {
    let tight = cropped(&painted(Game::Pad).picture, PITCH, 6 * PITCH, 5 * PITCH);
    assert_eq!(read(Game::Pad, &tight).unwrap().board, ORBS);
    let stretched = imageops::resize(&tight, 600, 480, FilterType::Triangle);
    assert_eq!(read(Game::Pad, &stretched).unwrap().board, ORBS);
    let hexagon = cropped(&painted(Game::Sigmar).picture, PITCH, 11 * PITCH, 463);
    assert_eq!(read(Game::Sigmar, &hexagon).unwrap().board, DEAL);
}

#[test]
fn part_of_a_board_or_another_games_is_no_board() {
    for (game, other, name) in [
        (Game::Pad, Game::Sigmar, "pad"),
        (Game::Sigmar, Game::Pad, "sigmar"),
    ] {
        let whole = painted(game).picture;
        let part = cropped(&whole, 0, whole.width(), whole.height() - 2 * PITCH);
        let refusal = read(game, &part).unwrap_err();
        assert!(matches!(refusal, Unread::NoBoard(_)), "{game:?}");
        let Err(Unread::NoBoard(advice)) = read(other, &whole) else {
            panic!("{game:?} was not refused as {other:?}");
        };
        assert!(advice.contains(&format!("puzzled {name} detect")));
        assert!(advice.contains(&format!("/{name}/detect")));
    }
}

#[test]
fn a_board_that_is_clipped_at_a_corner_is_never_taken_for_a_smaller_one() {
    let whole = painted(Game::Pad).picture;
    for lost in (2..=38).step_by(4) {
        let clipped = cropped(&whole, 0, 7 * PITCH - lost, 6 * PITCH - lost);
        match read(Game::Pad, &clipped) {
            Ok(reading) => assert_eq!(reading.board, ORBS, "{lost} pixels"),
            Err(refusal) => assert!(lost > 10, "{lost} pixels: {refusal}"),
        }
    }
}

#[test]
fn a_board_of_dark_hazards_is_found() {
    let board = "JJXJRJJXJJJJXJBJJJXJJJJXJJGJJX";
    let reading = read(Game::Pad, &picture_of(Game::Pad, board)).unwrap();
    assert_eq!(reading.board, board);
}

#[test]
fn a_small_window_on_a_large_desktop_is_found() {
    let mut desktop = RgbImage::from_pixel(2560, 1440, Rgb([30, 60, 90]));
    let window = paint(Game::Pad, ORBS, 36.0, 0).unwrap().picture;
    imageops::replace(&mut desktop, &window, 1900, 700);
    assert_eq!(read(Game::Pad, &desktop).unwrap().board, ORBS);
}

#[test]
fn no_marble_is_lost_in_white_as_a_sure_empty_cell() {
    let washed_out = imageops::brighten(&painted(Game::Sigmar).picture, 85);
    let reading = read(Game::Sigmar, &washed_out).unwrap();
    assert!(reading.uncertain.len() > 30);
    for ((seen, truth), cell) in reading.board.chars().zip(DEAL.chars()).zip(reading.cells) {
        assert!(seen == truth || cell.confidence < 0.9);
    }
}

#[test]
fn a_covered_cell_is_uncertain() {
    for (game, index, cell) in [
        (Game::Pad, 8, Cell::new(1, 2)),
        (Game::Sigmar, 45, Cell::new(5, 5)),
    ] {
        let mut mock = painted(game);
        let [x, y] = mock.centres[index].map(|pixels| pixels as i64 - 20);
        let cover = RgbImage::from_pixel(40, 40, Rgb([235; 3]));
        imageops::replace(&mut mock.picture, &cover, x, y);
        let reading = read(game, &mock.picture).unwrap();
        assert_eq!(reading.uncertain, [cell], "{game:?}");
    }
}

#[test]
fn an_orb_that_its_kind_outvotes_is_uncertain() {
    let last_wood = ORBS.rfind('G').unwrap();
    let first_water = ORBS.find('B').unwrap();
    let is_crossed = |index: usize| {
        (ORBS.as_bytes()[index] == b'G' && index != last_wood) || index == first_water
    };
    let mock = paint_crossed(ORBS, PITCH as f32, 0, 1.0, is_crossed).unwrap();
    let reading = read(Game::Pad, &mock.picture).unwrap();
    assert_eq!(reading.board, ORBS);
    assert_eq!(reading.unmatchable.unwrap(), "G");
    assert_eq!(reading.uncertain, [Cell::new(0, 3), Cell::new(4, 1)]);
}

fn classes(board: &str) -> Vec<usize> {
    let class = |letter| Game::Sigmar.class_of(letter).unwrap();
    board.bytes().map(class).collect()
}

#[test]
fn every_position_of_a_game_can_arise_and_none_with_a_marble_less() {
    let can_arise = |board: &str| counts::can_arise(counts::count(&classes(board)));
    for board in game_in_progress() {
        assert!(can_arise(&board), "{board}");
        for letter in "aefwsvmq12345".chars() {
            if board.contains(letter) {
                assert!(
                    !can_arise(&board.replacen(letter, ".", 1)),
                    "{board} {letter}"
                );
            }
        }
    }
}

#[test]
fn the_counts_settle_a_doubt_but_do_not_hide_a_conflict() {
    let truth = classes(DEAL);
    let vitae = DEAL.find('v').unwrap();
    let settled = |chance_of_mors: f32| {
        let one_hot = |&class: &usize| {
            Vec::from_iter((0..Game::Sigmar.class_count()).map(|other| f32::from(other == class)))
        };
        let mut chances: Vec<Vec<f32>> = truth.iter().map(one_hot).collect();
        chances[vitae][truth[vitae]] = 1.0 - chance_of_mors;
        chances[vitae][truth[vitae] + 1] = chance_of_mors;
        counts::settle(&chances)
    };
    let cell = settled(0.7)[vitae];
    assert_eq!(cell.class, truth[vitae]);
    assert!(cell.confidence > 0.99);
    assert!(!settled(0.999)[vitae].is_sure());
    assert!(settled(1.0).iter().any(|cell| !cell.is_sure()));
}

#[test]
fn a_picture_is_turned_upright_by_its_exif_tag() {
    let upright = painted(Game::Pad).picture;
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 90);
    // Its one tag is the orientation 6: a quarter turn clockwise makes the picture upright.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder
        .encode_image(&imageops::rotate270(&upright))
        .unwrap();
    let reading = Screenshot::open(bytes).unwrap().read(Game::Pad).unwrap();
    assert_eq!(reading.board, ORBS);
    assert_eq!((reading.width, reading.height), upright.dimensions());
}

#[test]
fn a_file_that_is_cut_off_or_went_through_curl_d_is_refused() {
    let causes = [
        "cut off or damaged",
        "lost its line breaks",
        "not a picture",
    ];
    for &format in FORMATS.iter().chain(&[ImageFormat::Gif]) {
        let whole = file(&painted(Game::Pad).picture, format);
        let stripped = whole
            .iter()
            .copied()
            .filter(|byte| !b"\r\n\0".contains(byte))
            .collect();
        let cut =
            [12, 100, whole.len() / 2, whole.len() - 30].map(|length| whole[..length].to_vec());
        for bytes in cut.into_iter().chain([stripped]) {
            let refusal = Screenshot::open(&bytes)
                .and_then(|screenshot| screenshot.read(Game::Pad))
                .err();
            let is_explained = match &refusal {
                Some(Unread::Unreadable(detail)) => {
                    causes.iter().any(|cause| detail.contains(cause))
                }
                _ => false,
            };
            assert!(
                is_explained,
                "{format:?}, {} bytes: {refusal:?}",
                bytes.len()
            );
        }
    }
}

#[test]
fn too_many_pixels_are_refused_by_the_header() {
    let mut bytes = file(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = bytes
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    for ([height, width], is_allowed) in [
        ([5000u16, 5000], true),
        ([5000, 5001], false),
        ([8, 16_385], false),
        ([65_535; 2], false),
    ] {
        bytes[frame + 5..][..4]
            .copy_from_slice([height.to_be_bytes(), width.to_be_bytes()].as_flattened());
        let refusal = Screenshot::open(&bytes).err();
        if is_allowed {
            assert_eq!(refusal, None);
        } else {
            assert!(matches!(refusal, Some(Unread::TooLarge(_))), "{refusal:?}");
        }
    }
}
