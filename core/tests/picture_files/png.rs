use image::{DynamicImage, ImageFormat, Rgba, RgbaImage, imageops};

use crate::{MIB, ORBS, TURNED, assert_blank, assert_refused, board, encoded, read};

/// The signature and the header chunk.
const START: usize = 33;
/// The closing chunk.
const END: usize = 12;

fn chunk(name: &[u8], data: &[u8]) -> Vec<u8> {
    let body = [name, data].concat();
    let length = (data.len() as u32).to_be_bytes();
    [&length, &body[..], &crc32fast::hash(&body).to_be_bytes()].concat()
}

/// The picture's file, with `chunks` before its pixels.
fn with_chunks(picture: impl Into<DynamicImage>, chunks: &[u8]) -> Vec<u8> {
    let file = encoded(picture, ImageFormat::Png);
    [&file[..START], chunks, &file[START..]].concat()
}

#[test]
fn a_million_text_chunks_are_skipped() {
    let texts: [(&[u8], &[u8]); 3] = [
        (b"tEXt", b"k\0v"),
        (b"zTXt", b"k\0\0"),
        (b"iTXt", b"k\0\0\0\0\0"),
    ];
    for (name, text) in texts {
        let chunks = chunk(name, text).repeat(1_000_000);
        assert_eq!(read(&with_chunks(board(), &chunks)).unwrap().board, ORBS);
    }
    let file = encoded(board(), ImageFormat::Png);
    let (pixels, end) = file.split_at(file.len() - END);
    let after = [pixels, &chunk(b"tEXt", b"k\0v").repeat(1_000_000), end].concat();
    assert_eq!(read(&after).unwrap().board, ORBS);
}

#[test]
fn compressed_metadata_is_not_unpacked() {
    let packed = fdeflate::compress_to_vec(&vec![0; 15 * MIB]);
    let starts: [(&[u8], &[u8]); 3] = [
        (b"iCCP", b"k\0\0"),
        (b"zTXt", b"k\0\0"),
        (b"iTXt", b"k\0\x01\0\0\0"),
    ];
    for (name, start) in starts {
        let chunk = chunk(name, &[start, &packed].concat());
        assert_eq!(read(&with_chunks(board(), &chunk)).unwrap().board, ORBS);
    }
}

#[test]
fn an_exif_chunk_turns_the_picture_unless_it_is_huge() {
    let with_exif = |padding: usize| {
        let exif = chunk(b"eXIf", &[TURNED, &vec![0; padding]].concat());
        with_chunks(imageops::rotate270(&board()), &exif)
    };
    assert_eq!(read(&with_exif(MIB / 4)).unwrap().board, ORBS);
    assert_refused(&with_exif(8 * MIB), "limits");
}

#[test]
fn every_colour_type_gives_the_same_reading() {
    let reading = |picture: DynamicImage| {
        let reading = read(&encoded(picture, ImageFormat::Png));
        reading.map(|reading| serde_json::to_string(&reading).unwrap())
    };
    let colour = DynamicImage::from(board());
    let expected = reading(colour.clone());
    assert!(expected.is_ok());
    assert_eq!(reading(colour.to_rgba8().into()), expected);
    assert_eq!(reading(colour.to_rgb16().into()), expected);
    assert_eq!(reading(colour.to_rgba16().into()), expected);

    let grey = colour.grayscale();
    let expected = reading(grey.to_rgb8().into());
    assert_eq!(reading(grey.to_luma_alpha8().into()), expected);
    assert_eq!(reading(grey.to_luma16().into()), expected);
    assert_eq!(reading(grey), expected);
}

#[test]
fn a_large_turned_picture_stays_within_its_demand() {
    let picture = DynamicImage::from(RgbaImage::from_pixel(3000, 3000, Rgba([0; 4])));
    let exif = chunk(b"eXIf", TURNED);
    assert_blank(&with_chunks(picture.to_rgba16(), &exif));
    assert_blank(&with_chunks(picture, &exif));
}
