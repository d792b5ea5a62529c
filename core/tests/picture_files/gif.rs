use image::codecs::gif::GifEncoder;
use image::{DynamicImage, Frame, ImageFormat, RgbImage};

use super::{MIB, ORBS, assert_blank, assert_refused, assert_too_large, board, encoded, read};

/// A file with a palette of two colours, and a frame that has only one pixel's data.
fn file(canvas: [u16; 2], metadata: &[u8], frame: [u16; 2]) -> Vec<u8> {
    let [canvas, frame] = [canvas, frame].map(|size| size.map(u16::to_le_bytes).concat());
    let palette = b"\x80\0\0\0\0\0\xff\xff\xff";
    let pixel = b"\0\x02\x02\x44\x01\0;";
    [
        b"GIF89a",
        &canvas[..],
        palette,
        metadata,
        b",\0\0\0\0",
        &frame,
        pixel,
    ]
    .concat()
}

#[test]
fn the_first_frame_is_read() {
    let blank = RgbImage::new(board().width(), board().height());
    let frames = [board(), blank].map(|frame| Frame::new(DynamicImage::from(frame).into_rgba8()));
    let mut file = Vec::new();
    let encoded = GifEncoder::new_with_speed(&mut file, 10).encode_frames(frames);
    encoded.unwrap();
    assert_eq!(read(&file).unwrap().board, ORBS);
}

#[test]
fn a_huge_canvas_or_frame_is_refused() {
    assert_blank(&file([1, 1], b"", [1, 1]));
    assert_too_large(&file([u16::MAX; 2], b"", [1, 1]));
    assert_refused(&file([1, 1], b"", [u16::MAX; 2]), "larger than its canvas");
}

#[test]
fn a_frame_that_does_not_fill_its_canvas_stays_within_the_demand() {
    let mut file = encoded(RgbImage::new(16_000, 50), ImageFormat::Gif);
    file[6..8].copy_from_slice(&16_001u16.to_le_bytes());
    assert_blank(&file);
}

#[test]
fn metadata_stays_within_the_demand() {
    let blocks = vec![0xff; 9 * MIB];
    let profile = [b"!\xff\x0bICCRGBG1012", &blocks[..], b"\0"].concat();
    assert_blank(&file([1, 1], &profile, [1, 1]));
}
