use image::ImageFormat;

use crate::{MIB, ORBS, assert_blank, assert_refused, board, encoded, read};

const START: &[u8] = &[0xff, 0xd8];
const END: &[u8] = &[0xff, 0xd9];
const BASELINE: u8 = 0xc0;
const PROGRESSIVE: u8 = 0xc2;
const HUFFMAN_TABLE: u8 = 0xc4;
const SCAN: u8 = 0xda;
const QUANTISATION_TABLE: u8 = 0xdb;
const PROFILE: u8 = 0xe2;

fn segment(marker: u8, data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u16 + 2).to_be_bytes();
    [&[0xff, marker], &length, data].concat()
}

fn profile(bytes: usize) -> Vec<u8> {
    let data = [&b"ICC_PROFILE\0\x01\x01"[..], &vec![0; bytes]].concat();
    segment(PROFILE, &data)
}

/// The header of a frame whose components have these sampling factors.
fn sampled_frame(marker: u8, [width, height]: [u16; 2], samplings: &[u8]) -> Vec<u8> {
    let mut data = [&[8][..], &height.to_be_bytes(), &width.to_be_bytes()].concat();
    data.push(samplings.len() as u8);
    data.extend(
        (1..)
            .zip(samplings)
            .flat_map(|(id, &sampling)| [id, sampling, 0]),
    );
    segment(marker, &data)
}

/// The header of a square frame whose components all have the full size.
fn frame(marker: u8, side: u16, components: usize) -> Vec<u8> {
    sampled_frame(marker, [side; 2], &vec![0x11; components])
}

/// Tables in which a zero bit stands for no change, and for the end of a block.
fn tables() -> Vec<u8> {
    let huffman = |class: u8| segment(HUFFMAN_TABLE, &[&[class, 1][..], &[0; 16]].concat());
    let quantisation = segment(QUANTISATION_TABLE, &[&[0][..], &[1; 64]].concat());
    [quantisation, huffman(0), huffman(0x10)].concat()
}

/// A flat picture of one component, up to the coefficient `last`.
fn scan(side: u16, component: u8, last: u8) -> Vec<u8> {
    let blocks = usize::from(side.div_ceil(8)).pow(2);
    let header = segment(SCAN, &[1, component, 0, 0, last, 0]);
    let bits_per_block = if last == 0 { 1 } else { 2 };
    [header, vec![0; (blocks * bits_per_block).div_ceil(8)]].concat()
}

#[test]
fn scans_that_keep_every_coefficient_stay_within_the_demand() {
    const SIDE: u16 = 3000;
    for (marker, last) in [(PROGRESSIVE, 0), (BASELINE, 63)] {
        let scans = Vec::from_iter((1..=4).flat_map(|component| scan(SIDE, component, last)));
        assert_blank(&[START, &tables(), &frame(marker, SIDE, 4), &scans, END].concat());
    }
}

#[test]
fn thin_pictures_of_large_blocks_stay_within_the_demand() {
    const LONG: u16 = 16_384;
    for (marker, last) in [(PROGRESSIVE, 0), (BASELINE, 63)] {
        let scans = Vec::from_iter((1..=4).flat_map(|component| scan(1000, component, last)));
        for samplings in [
            [0x44; 4],
            [0x44, 0x11, 0x11, 0x11],
            [0x14, 0x41, 0x22, 0x11],
        ] {
            for size in [[LONG, 1], [1, LONG]] {
                let frame = sampled_frame(marker, size, &samplings);
                // The decoder refuses some of these, but only once it has made room for them.
                assert!(read(&[START, &tables(), &frame, &scans, END].concat()).is_err());
            }
        }
    }
}

#[test]
fn endless_scans_are_refused() {
    let scans = scan(8, 1, 0).repeat(1000);
    let file = [START, &tables(), &frame(PROGRESSIVE, 8, 1), &scans, END].concat();
    assert_refused(&file, "scans");
}

#[test]
fn large_metadata_stays_within_the_demand() {
    let file = encoded(board(), ImageFormat::Jpeg);
    let profiles = profile(MIB / 32).repeat(600);
    let file = [START, &profiles, &file[START.len()..]].concat();
    assert_eq!(read(&file).unwrap().board, ORBS);
}

#[test]
fn a_million_segments_stay_within_the_demand_wherever_they_stand() {
    // Just past a power of two, where a growing list has the most room to spare.
    let profiles = profile(1).repeat(MIB + 1);
    let head = [START, &tables(), &frame(PROGRESSIVE, 8, 1)].concat();
    let scan = scan(8, 1, 0);
    assert_refused(
        &[START, &profiles, &head[2..], &scan, END].concat(),
        "parts",
    );
    assert_refused(&[&head[..], &profiles, &scan, END].concat(), "parts");
    assert_blank(&[&head[..], &scan, &profiles, &scan, END].concat());
}

#[test]
fn a_size_that_only_the_decoder_sees_is_refused() {
    // The decoder takes the zero for padding, and so looks inside what seems to be a segment.
    let decoy = [0xff, 0, PROFILE, 0, 2];
    let large = frame(PROGRESSIVE, 9000, 1);
    let mut hidden = [&decoy[..], &tables(), &large, &scan(8, 1, 0)].concat();
    hidden.resize(2 + usize::from(u16::from_be_bytes([PROFILE, 0])), 0);
    let shown = [frame(PROGRESSIVE, 8, 1), scan(8, 1, 0)].concat();
    assert_refused(&[START, &hidden, &shown, END].concat(), "stray marker");
}
