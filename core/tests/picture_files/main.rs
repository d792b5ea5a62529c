//! Whatever a picture file claims, it is read or refused within the memory that it declares.
//!
//! These tests are a program of their own, since counting allocations replaces the allocator.

mod bmp;
mod gif;
mod jpeg;
mod png;
mod webp;

use std::io::Cursor;

use allocation_counter::measure;
use image::{DynamicImage, ImageFormat, RgbImage};
use puzzled_core::vision::{Game, Reading, Screenshot, Unread, mock};

const ORBS: &str = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR";
const FORMATS: [ImageFormat; 5] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::WebP,
    ImageFormat::Gif,
    ImageFormat::Bmp,
];
const MIB: usize = 1 << 20;
/// For the decoders' own state.
const MOST_BYTES_TO_OPEN: u64 = 256 << 10;
/// Its one tag is the orientation 6: a quarter turn clockwise makes the picture upright.
const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

/// Reads a file, and fails if that takes more memory than it should.
#[track_caller]
fn read_as(game: Game, file: &[u8]) -> Result<Reading, Unread> {
    let taken = measure(|| drop(Screenshot::open(file))).bytes_max;
    assert!(taken <= MOST_BYTES_TO_OPEN, "opening took {taken} bytes");
    let screenshot = Screenshot::open(file)?;
    let declared = screenshot.demand().memory as u64;
    let mut reading = None;
    let taken = measure(|| reading = Some(screenshot.read(game))).bytes_max;
    assert!(taken <= declared, "took {taken} of {declared} bytes");
    reading.unwrap()
}

#[track_caller]
fn read(file: &[u8]) -> Result<Reading, Unread> {
    read_as(Game::Pad, file)
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let refusal = read(file).err();
    let names_it = matches!(&refusal, Some(Unread::Unreadable(detail)) if detail.contains(cause));
    assert!(names_it, "{refusal:?}");
}

/// The file is sound, but its picture shows nothing.
#[track_caller]
fn assert_blank(file: &[u8]) {
    let refusal = read(file).err();
    assert!(matches!(refusal, Some(Unread::NoBoard(_))), "{refusal:?}");
}

#[track_caller]
fn assert_too_large(file: &[u8]) {
    let refusal = read(file).err();
    assert!(matches!(refusal, Some(Unread::TooLarge(_))), "{refusal:?}");
}

fn board() -> RgbImage {
    mock::paint(Game::Pad, ORBS, 48.0, 0).unwrap().picture
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn pictures_of_every_shape_stay_within_their_demand() {
    for format in FORMATS {
        for (width, height) in [(1, 1), (16_383, 1), (16_383, 40), (300, 300), (500, 500)] {
            let file = encoded(RgbImage::new(width, height), format);
            for game in [Game::Pad, Game::Sigmar] {
                assert!(matches!(read_as(game, &file), Err(Unread::NoBoard(_))));
            }
        }
    }
}

#[test]
fn a_long_phones_screenshot_is_quick_and_a_4k_one_is_not() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        for (width, height, is_long) in [(1440, 3200, false), (3840, 2160, true)] {
            let file = encoded(image::GrayImage::new(width, height), format);
            let demand = Screenshot::open(file).unwrap().demand();
            assert_eq!(demand.is_long, is_long, "{format:?}");
        }
    }
}

#[test]
fn the_finest_scans_stay_within_the_demand() {
    let file = encoded(RgbImage::new(1000, 1000), ImageFormat::Bmp);
    for game in [Game::Pad, Game::Sigmar] {
        assert!(matches!(read_as(game, &file), Err(Unread::NoBoard(_))));
    }
}
