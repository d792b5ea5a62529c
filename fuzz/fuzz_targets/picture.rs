//! Picture files, which must be read or refused within the memory that they declare.

#![no_main]

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use libfuzzer_sys::fuzz_target;
use puzzled_core::vision::{Game, Screenshot};

/// A larger picture would spend the fuzzer's time on its pixels.
const MOST_BYTES: usize = 32 << 20;
/// Too small to search for a board, which is slow and parses nothing.
const SEED_SIDE: u32 = 9;

fuzz_target!(init: puzzled_fuzz::sow("picture", seeds()), |input: &[u8]| {
    let Ok(screenshot) = Screenshot::open(input) else {
        return;
    };
    let declared = screenshot.demand().memory;
    if declared <= MOST_BYTES {
        let taken = allocation_counter::measure(|| drop(screenshot.read(Game::Pad))).bytes_max;
        assert!(taken <= declared as u64, "took {taken} of {declared} bytes");
    }
});

fn seeds() -> [Vec<u8>; 5] {
    let colour = |x, y| Rgb([x, y, x * y].map(|channel| channel as u8));
    let picture = RgbImage::from_fn(SEED_SIDE, SEED_SIDE, colour);
    [
        ImageFormat::Png,
        ImageFormat::Jpeg,
        ImageFormat::WebP,
        ImageFormat::Gif,
        ImageFormat::Bmp,
    ]
    .map(|format| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    })
}
