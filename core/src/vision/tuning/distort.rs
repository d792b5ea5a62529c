//! What happens to a screenshot on its way: rescaling, padding, a shift in brightness or colour, and JPEG.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use rand::RngExt;

use super::labelled::{Board, Labelled};
use crate::production::Random;
use crate::vision::lattice::Lattice;

/// With cells `pitch` pixels apart, or as if it had a board across half its height.
pub fn distort(original: &Labelled, pitch: f32, random: &mut Random) -> Labelled {
    let Labelled {
        name,
        picture,
        board,
    } = original;
    let scale = pitch
        / board
            .as_ref()
            .map_or(picture.height() as f32 / 16.0, |board| {
                board.lattice.pitch[0]
            });
    let size =
        [picture.width(), picture.height()].map(|pixels| (pixels as f32 * scale).round() as u32);
    let filter = [
        FilterType::Triangle,
        FilterType::CatmullRom,
        FilterType::Nearest,
    ][random.random_range(0..if pitch < 40.0 { 2 } else { 3 })];
    let mut scaled = imageops::resize(picture, size[0], size[1], filter);

    let (gain, offset, gamma) = (
        random.random_range(0.65..1.25),
        random.random_range(-25.0..25.0),
        random.random_range(0.85..1.15),
    );
    let curve: [u8; 256] = std::array::from_fn(|level| {
        ((level as f32 / 255.0).powf(gamma) * 255.0 * gain + offset) as u8
    });
    // A night light takes out blue, and some green.
    let warmth = if random.random_ratio(1, 4) {
        random.random::<f32>()
    } else {
        0.0
    };
    for (channel, loss) in scaled.iter_mut().zip([0.0, 0.08, 0.18].into_iter().cycle()) {
        *channel = (f32::from(curve[usize::from(*channel)]) * (1.0 - warmth * loss)) as u8;
    }

    let most_padding = random.random_range(0..3) * size[0].min(size[1]) / 8;
    let [left, top, right, bottom] = [(); 4].map(|()| random.random_range(0..=most_padding));
    let padding = [
        [0; 3],
        [255; 3],
        [128; 3],
        [(); 3].map(|()| random.random()),
    ][random.random_range(0..4)];
    let mut padded =
        RgbImage::from_pixel(left + size[0] + right, top + size[1] + bottom, Rgb(padding));
    imageops::replace(&mut padded, &scaled, left.into(), top.into());

    let scales = [
        size[0] as f32 / picture.width() as f32,
        size[1] as f32 / picture.height() as f32,
    ];
    let moved = |Lattice { centre, pitch }| Lattice {
        centre: [
            centre[0] * scales[0] + left as f32,
            centre[1] * scales[1] + top as f32,
        ],
        pitch: [pitch[0] * scales[0], pitch[1] * scales[1]],
    };
    Labelled {
        name: name.clone(),
        picture: if random.random_ratio(1, 4) {
            padded
        } else {
            recompressed(&padded, random.random_range(40..95))
        },
        board: board.clone().map(|board| Board {
            lattice: moved(board.lattice),
            ..board
        }),
    }
}

/// Most encoders keep colour at half the size. This one does not, so that is done first.
fn recompressed(picture: &RgbImage, quality: u8) -> RgbImage {
    let luma = |pixel: &Rgb<u8>| crate::vision::pyramid::luma(pixel.0.map(f32::from));
    let subsampled = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let square = [
            (x & !1, y & !1),
            (x | 1, y & !1),
            (x & !1, y | 1),
            (x | 1, y | 1),
        ]
        .map(|(x, y)| picture.get_pixel(x.min(picture.width() - 1), y.min(picture.height() - 1)));
        let chroma = |channel: usize| {
            square
                .iter()
                .map(|pixel| f32::from(pixel[channel]) - luma(pixel))
                .sum::<f32>()
                / 4.0
        };
        Rgb([0, 1, 2]
            .map(|channel| (luma(picture.get_pixel(x, y)) + chroma(channel)).round() as u8))
    });
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality)
        .encode_image(&subsampled)
        .expect("memory takes any picture");
    image::load_from_memory(&file)
        .expect("it was just written")
        .into_rgb8()
}
