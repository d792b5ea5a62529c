//! Composes Puzzle & Dragons boards from a simulator's sprites. They have the orbs that no
//! screenshot at hand shows: mortal poison, and blinded ones.

use std::io;
use std::path::Path;

use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgba, RgbaImage};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::labelled::{Labelled, fault_in};
use super::orbs::{HEAL, random_page};
use crate::production::Random;
use crate::vision::Game;
use crate::vision::extent::SIZES;
use crate::vision::orb::UNSEEN;

/// The files' names without `.png`. The orbs are in the order of their classes.
const ORBS: &str = "fire water wood light dark heart jammer poison mortalpoison bomb";
const SILHOUETTES: &str = "orb-blind heart-blind jammer-blind poison-blind bomb-blind";
const BLIND_MARKS: &str = "sunglasses unknown";
const SIGNS: &str = "lock plus";
/// Two squares each way.
const GROUND: &str = "boardbackground";

/// In pixels.
const PITCH: u32 = 80;
const MARGIN: u32 = 3 * PITCH / 2;
/// The shares of a board's orbs that may be blinded, and that may be of any kind.
const BLINDED_SHARES: [f64; 8] = [0.0, 0.0, 0.0, 0.2, 0.4, 0.7, 0.93, 1.0];
const HAZARD_SHARES: [f64; 3] = [0.1, 0.6, 1.0];

pub struct Sprites {
    orbs: Vec<RgbaImage>,
    silhouettes: Vec<RgbaImage>,
    blind_marks: Vec<RgbaImage>,
    signs: Vec<RgbaImage>,
    ground: RgbaImage,
}

impl Sprites {
    pub fn load(folder: &Path) -> io::Result<Self> {
        let open = |name: &str, side: u32| {
            let path = folder.join(name).with_extension("png");
            let sprite = image::open(&path).map_err(|error| fault_in(&path, error))?;
            Ok(sprite
                .resize_exact(side, side, FilterType::CatmullRom)
                .into_rgba8())
        };
        let open_all = |names: &str| -> io::Result<Vec<_>> {
            names.split(' ').map(|name| open(name, PITCH)).collect()
        };
        Ok(Self {
            orbs: open_all(ORBS)?,
            silhouettes: open_all(SILHOUETTES)?,
            blind_marks: open_all(BLIND_MARKS)?,
            signs: open_all(SIGNS)?,
            ground: open(GROUND, 2 * PITCH)?,
        })
    }

    /// A random board of any size, in a plain margin.
    pub fn compose(&self, random: &mut Random) -> Labelled {
        let [columns, rows] = any(&SIZES, random).map(|cells| cells as u32);
        let mut board = RgbaImage::new(columns * PITCH, rows * PITCH);
        let [red, green, blue] = if random.random_ratio(1, 6) {
            random_page(random).0
        } else {
            imageops::tile(&mut board, &self.ground);
            // A dark margin is the one that is most like a blinded orb.
            let level = 255.0 * random.random::<f32>().powi(4);
            [
                1.0,
                random.random_range(0.6..1.1),
                random.random_range(0.5..1.2),
            ]
            .map(|share| (level * share) as u8)
        };
        let blinded_share = *any(&BLINDED_SHARES, random);
        let hazard_share = *any(&HAZARD_SHARES, random);
        let mut classes = Vec::new();
        for cell in 0..columns * rows {
            let class = if random.random_bool(blinded_share) {
                UNSEEN
            } else if random.random_bool(hazard_share) {
                random.random_range(0..UNSEEN)
            } else {
                random.random_range(0..=HEAL)
            };
            let [x, y] = [cell % columns, cell / columns].map(|step| i64::from(step * PITCH));
            for layer in self.layers(class, random) {
                imageops::overlay(&mut board, layer, x, y);
            }
            classes.push(class);
        }
        let [width, height] = [columns, rows].map(|cells| cells * PITCH + 2 * MARGIN);
        let mut picture = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255]));
        imageops::overlay(&mut picture, &board, MARGIN.into(), MARGIN.into());
        let picture = DynamicImage::from(picture).into_rgb8();
        Labelled::centred(Game::Pad, picture, PITCH as f32, classes)
    }

    /// From the bottom.
    fn layers(&self, class: usize, random: &mut Random) -> Vec<&RgbaImage> {
        let mut layers = match self.orbs.get(class) {
            Some(orb) => vec![orb],
            None if random.random_ratio(1, 3) => vec![any(&self.silhouettes, random)],
            None => vec![&self.silhouettes[0]],
        };
        if class == UNSEEN && random.random_ratio(1, 3) {
            layers.push(any(&self.blind_marks, random));
        }
        layers.extend(self.signs.iter().filter(|_| random.random_ratio(1, 12)));
        layers
    }
}

fn any<'a, T>(choices: &'a [T], random: &mut Random) -> &'a T {
    choices.choose(random).expect("there are choices")
}
