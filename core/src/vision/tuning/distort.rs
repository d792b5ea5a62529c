//! What happens to a screenshot on its way: rescaling, a shift in brightness or colour, padding,
//! and JPEG.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use rand::RngExt;

use super::labelled::{Board, Labelled};
use crate::production::Random;
use crate::vision::lattice::Lattice;
use crate::vision::pyramid::luma;

/// A picture with no board is scaled as if this many cells made its height.
const PITCHES_PER_HEIGHT: f32 = 16.0;
/// Smaller cells are always scaled smoothly.
const LEAST_UNSMOOTHED_PITCH: f32 = 40.0;
/// The share of each channel that the strongest night light takes out.
const NIGHT_LIGHT_LOSS: [f32; 3] = [0.0, 0.08, 0.18];

/// A copy whose cells are `pitch` pixels apart.
pub fn distort(original: &Labelled, pitch: f32, random: &mut Random) -> Labelled {
    let picture = &original.picture;
    let old_pitch = match &original.board {
        Some(board) => board.lattice.pitch[0],
        None => picture.height() as f32 / PITCHES_PER_HEIGHT,
    };
    let scale = pitch / old_pitch;
    let size =
        [picture.width(), picture.height()].map(|pixels| (pixels as f32 * scale).round() as u32);
    let mut scaled = imageops::resize(picture, size[0], size[1], random_filter(pitch, random));
    shift_colours(&mut scaled, random);
    let (padded, [left, top]) = padded(&scaled, random);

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
        name: original.name.clone(),
        picture: if random.random_ratio(1, 4) {
            padded
        } else {
            recompressed(&padded, random.random_range(40..95))
        },
        board: original.board.clone().map(|board| Board {
            lattice: moved(board.lattice),
            ..board
        }),
    }
}

fn random_filter(pitch: f32, random: &mut Random) -> FilterType {
    let filters = [
        FilterType::Triangle,
        FilterType::CatmullRom,
        FilterType::Nearest,
    ];
    let choices = if pitch < LEAST_UNSMOOTHED_PITCH { 2 } else { 3 };
    filters[random.random_range(0..choices)]
}

fn shift_colours(picture: &mut RgbImage, random: &mut Random) {
    let gain = random.random_range(0.65..1.25);
    let offset = random.random_range(-25.0..25.0);
    let gamma = random.random_range(0.85..1.15);
    let curve: [u8; 256] = std::array::from_fn(|level| {
        ((level as f32 / 255.0).powf(gamma) * 255.0 * gain + offset) as u8
    });
    let has_night_light = random.random_ratio(1, 4);
    let warmth: f32 = if has_night_light {
        random.random()
    } else {
        0.0
    };
    for (channel, loss) in picture.iter_mut().zip(NIGHT_LIGHT_LOSS.into_iter().cycle()) {
        *channel = (f32::from(curve[usize::from(*channel)]) * (1.0 - warmth * loss)) as u8;
    }
}

/// The picture in a plain border, and where its top left corner now is.
fn padded(picture: &RgbImage, random: &mut Random) -> (RgbImage, [u32; 2]) {
    let (width, height) = picture.dimensions();
    let widest = random.random_range(0..3) * width.min(height) / 8;
    let [left, top, right, bottom] = [(); 4].map(|()| random.random_range(0..=widest));
    let any_colour = [(); 3].map(|()| random.random());
    let colours = [[0; 3], [255; 3], [128; 3], any_colour];
    let colour = Rgb(colours[random.random_range(0..colours.len())]);
    let mut padded = RgbImage::from_pixel(left + width + right, top + height + bottom, colour);
    imageops::replace(&mut padded, picture, left.into(), top.into());
    (padded, [left, top])
}

/// Each pixel with its own luma, and the mean chroma of its square of four.
fn chroma_subsampled(picture: &RgbImage) -> RgbImage {
    let (width, height) = picture.dimensions();
    let colour_at = |x: u32, y: u32| {
        let pixel = picture.get_pixel(x.min(width - 1), y.min(height - 1));
        pixel.0.map(f32::from)
    };
    RgbImage::from_fn(width, height, |x, y| {
        let left = x & !1;
        let top = y & !1;
        let square = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[across, down]| colour_at(left + across, top + down));
        let own_luma = luma(colour_at(x, y));
        Rgb([0, 1, 2].map(|channel| {
            let chromas = square.iter().map(|&colour| colour[channel] - luma(colour));
            (own_luma + chromas.sum::<f32>() / 4.0).round() as u8
        }))
    })
}

/// Most encoders keep colour at half the size. This one does not, so that is done first.
fn recompressed(picture: &RgbImage, quality: u8) -> RgbImage {
    let subsampled = chroma_subsampled(picture);
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality)
        .encode_image(&subsampled)
        .expect("memory takes any picture");
    image::load_from_memory(&file)
        .expect("it was just written")
        .into_rgb8()
}
