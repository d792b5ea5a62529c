use image::{DynamicImage, ImageFormat, imageops};

use super::{ORBS, assert_refused, assert_too_large, board, encoded, read};

fn claiming(mut file: Vec<u8>, size: [i32; 2]) -> Vec<u8> {
    file[18..26].copy_from_slice(size.map(i32::to_le_bytes).as_flattened());
    file
}

#[test]
fn rows_are_read_in_either_order_and_with_transparency() {
    let size = [board().width() as i32, -(board().height() as i32)];
    let flipped = encoded(imageops::flip_vertical(&board()), ImageFormat::Bmp);
    let transparent = encoded(DynamicImage::from(board()).into_rgba8(), ImageFormat::Bmp);
    for file in [claiming(flipped, size), transparent] {
        assert_eq!(read(&file).unwrap().board, ORBS);
    }
}

#[test]
fn a_size_that_the_file_cannot_fill_is_refused() {
    let file = encoded(board(), ImageFormat::Bmp);
    for size in [[6000, 6000], [100_000, 1], [i32::MAX, i32::MIN]] {
        assert_too_large(&claiming(file.clone(), size));
    }
    assert_refused(&claiming(file, [2000, 2000]), "cut off");
}

#[test]
fn text_that_begins_like_one_is_not_too_large() {
    assert_refused(ORBS.replacen("RH", "BM", 1).as_bytes(), "no known kind");
}
