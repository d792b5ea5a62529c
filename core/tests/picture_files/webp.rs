use image::{ImageFormat, RgbaImage, imageops};

use crate::{ORBS, TURNED, assert_blank, assert_refused, board, encoded, read};

const FILE_HEADER: usize = 12;
const ANIMATED: u8 = 0x02;
const HAS_EXIF: u8 = 0x08;
const HAS_ALPHA: u8 = 0x10;
const LONGEST_SIDE: u16 = 16_383;

fn chunk(name: &[u8], data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u32).to_le_bytes();
    [name, &length, data, &vec![0; data.len() % 2]].concat()
}

fn three_bytes(numbers: &[u32]) -> Vec<u8> {
    let bytes = |number: &u32| number.to_le_bytes().into_iter().take(3);
    numbers.iter().flat_map(bytes).collect()
}

fn plain(chunks: &[u8]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WEBP", chunks].concat())
}

fn extended(flags: u8, (width, height): (u32, u32), chunks: &[u8]) -> Vec<u8> {
    let canvas = [vec![flags, 0, 0, 0], three_bytes(&[width - 1, height - 1])].concat();
    plain(&[&chunk(b"VP8X", &canvas), chunks].concat())
}

/// The chunks of an animation of one frame, which lies `margin` from the top and the left.
fn animation(margin: u32, (width, height): (u32, u32), chunks: &[u8]) -> Vec<u8> {
    let header = three_bytes(&[margin / 2, margin / 2, width - 1, height - 1, 0]);
    let frame = [&header[..], &[0], chunks].concat();
    [chunk(b"ANIM", &[0; 6]), chunk(b"ANMF", &frame)].concat()
}

fn lossless(picture: impl Into<image::DynamicImage>) -> Vec<u8> {
    encoded(picture, ImageFormat::WebP).split_off(FILE_HEADER)
}

/// A square key frame, with its first partition and what follows that.
fn lossy(side: u16, partition: &[u8], rest: &[u8]) -> Vec<u8> {
    const SHOWN: u32 = 0x10;
    let tag = three_bytes(&[(partition.len() as u32) << 5 | SHOWN]);
    let side = side.to_le_bytes();
    let frame = [&tag[..], b"\x9d\x01\x2a", &side, &side, partition, rest].concat();
    chunk(b"VP8 ", &frame)
}

fn flat_lossy(side: u16) -> Vec<u8> {
    lossy(side, &vec![0; 400_000], &vec![0; 1_000_000])
}

/// A lossless stream, in which the lowest bit comes first.
#[derive(Default)]
struct Bits(Vec<bool>);

impl Bits {
    fn put(&mut self, value: u32, count: u32) -> &mut Self {
        self.0.extend((0..count).map(|bit| value >> bit & 1 == 1));
        self
    }

    /// A prefix code of one symbol, which then takes no bits.
    fn only(&mut self, symbol: u32) -> &mut Self {
        self.put(0b101, 3).put(symbol, 8)
    }

    /// An image of one colour, without a cache.
    fn flat_image(&mut self, red: u32, green: u32) -> &mut Self {
        self.put(0, 1).only(green).only(red).only(0).only(0).only(0)
    }

    /// A prefix code in which each of the first 2048 symbols has 11 bits.
    fn wide_code(&mut self) -> &mut Self {
        // The 15th of the stored lengths is that of the length 11, and no other length is used.
        self.put(0, 1).put(15 - 4, 4);
        for stored in 1..=15 {
            self.put(u32::from(stored == 15), 3);
        }
        self.put(1, 1).put(5, 3).put(2048 - 2, 12)
    }

    fn bytes(&self) -> Vec<u8> {
        let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        self.0.chunks(8).map(byte).collect()
    }
}

/// What follows the size in a black 8×8 stream that has this many groups of large codes.
fn groups_of_codes(bits: &mut Bits, groups: u32) -> Vec<u8> {
    const PREDICTOR: u32 = 0;
    const CACHE_BITS: u32 = 11;
    bits.put(1, 1).put(PREDICTOR, 2).put(0, 3).flat_image(0, 0);
    bits.put(0, 1).put(1, 1).put(CACHE_BITS, 4);
    let last = groups - 1;
    bits.put(1, 1).put(0, 3).flat_image(last >> 8, last & 0xff);
    for _ in 0..groups {
        bits.wide_code().only(0).only(0).only(0).only(0);
    }
    [bits.bytes(), vec![0; 100]].concat()
}

fn lossless_with_groups(groups: u32) -> Vec<u8> {
    const SIGNATURE: u32 = 0x2f;
    let mut bits = Bits::default();
    bits.put(SIGNATURE, 8).put(7, 14).put(7, 14).put(0, 4);
    chunk(b"VP8L", &groups_of_codes(&mut bits, groups))
}

#[test]
fn a_frame_larger_than_its_canvas_is_refused() {
    const CANVAS: (u32, u32) = (16, 16);
    let alpha = chunk(b"ALPH", &[0; 257]);
    let frames = [
        flat_lossy(LONGEST_SIDE),
        [alpha, flat_lossy(LONGEST_SIDE)].concat(),
        lossless(RgbaImage::new(17, 16)),
    ];
    for frame in frames {
        let still = extended(HAS_ALPHA, CANVAS, &frame);
        assert_refused(&still, "larger than its canvas");
        let animated = extended(ANIMATED, CANVAS, &animation(0, CANVAS, &frame));
        assert_refused(&animated, "larger than its canvas");
    }
    let outside = animation(2, CANVAS, &flat_lossy(16));
    assert_refused(&extended(ANIMATED, CANVAS, &outside), "larger than");
}

#[test]
fn groups_of_codes_are_bounded() {
    assert_blank(&plain(&lossless_with_groups(700)));
    let frame = lossless_with_groups(1 << 16);
    assert_refused(&plain(&frame), "65536 groups");
    let animated = extended(ANIMATED, (8, 8), &animation(0, (8, 8), &frame));
    assert_refused(&animated, "65536 groups");
}

#[test]
fn transparency_is_not_decoded() {
    const COMPRESSED: u32 = 1;
    let stream = groups_of_codes(Bits::default().put(COMPRESSED, 8), 1 << 16);
    let frame = [chunk(b"ALPH", &stream), flat_lossy(8)].concat();
    assert_blank(&extended(HAS_ALPHA, (8, 8), &frame));
}

#[test]
fn lengths_that_are_only_announced_stay_within_the_demand() {
    let picture = board();
    let size = picture.dimensions();
    let exif = [&b"EXIF"[..], &u32::MAX.to_le_bytes()].concat();
    let file = extended(HAS_EXIF, size, &[lossless(picture), exif].concat());
    assert_eq!(read(&file).unwrap().board, ORBS);

    // These bits ask for several partitions, whose lengths follow.
    let partition = [0, 0x18, 0, 0];
    assert_refused(&plain(&lossy(8, &partition, &[0xff; 32])), "damaged");
}

#[test]
fn large_frames_stay_within_the_demand() {
    const SIDE: u32 = 3000;
    let exif = chunk(b"EXIF", TURNED);
    for frame in [
        flat_lossy(SIDE as u16),
        lossless(RgbaImage::new(SIDE, SIDE)),
    ] {
        let chunks = [&frame[..], &exif].concat();
        assert_blank(&extended(HAS_EXIF, (SIDE, SIDE), &chunks));
        let chunks = animation(2, (SIDE, SIDE), &frame);
        assert_blank(&extended(ANIMATED, (SIDE + 2, SIDE + 2), &chunks));
    }
    assert_blank(&plain(&lossy(8, &[0; 100], &vec![0; 17 * crate::MIB])));
}

#[test]
fn an_animations_first_frame_is_read_in_its_place() {
    const MARGIN: u32 = 20;
    let picture = board();
    let (width, height) = picture.dimensions();
    let frame = lossless(picture);
    let alone = read(&plain(&frame)).unwrap().cells[0].centre;
    let chunks = animation(MARGIN, (width, height), &frame);
    let canvas = (width + MARGIN, height + MARGIN);
    let reading = read(&extended(ANIMATED, canvas, &chunks)).unwrap();
    assert_eq!(reading.board, ORBS);
    assert_eq!((reading.width, reading.height), canvas);
    let placed = reading.cells[0].centre;
    assert!(placed.x.abs_diff(alone.x + MARGIN) <= 2 && placed.y.abs_diff(alone.y + MARGIN) <= 2);
}

#[test]
fn an_exif_chunk_turns_the_picture() {
    let turned = imageops::rotate270(&board());
    let size = turned.dimensions();
    let chunks = [lossless(turned), chunk(b"EXIF", TURNED)].concat();
    assert_eq!(
        read(&extended(HAS_EXIF, size, &chunks)).unwrap().board,
        ORBS
    );
}
