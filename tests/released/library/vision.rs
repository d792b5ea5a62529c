//! `puzzled::vision`

use std::error::Error;
use std::fmt::Debug;

use clap::ValueEnum;
use puzzled::budget::Demand;
use puzzled::games::Cell;
use puzzled::vision::{Game, Pixel, Reading, Screenshot, SeenCell, Unread};
use serde::Serialize;
use utoipa::ToSchema;

implements! { Screenshot<Vec<u8>>: Clone }
const _: fn(Vec<u8>) -> Result<Screenshot<Vec<u8>>, Unread> = Screenshot::open;
const _: fn(&'static [u8]) -> Result<Screenshot<&'static [u8]>, Unread> = Screenshot::open;
const _: fn(&Screenshot<Vec<u8>>) -> Demand = Screenshot::demand;
const _: fn(&Screenshot<Vec<u8>>, Game) -> Result<Reading, Unread> = Screenshot::read;

implements! { Game: Copy, Debug, Eq, ValueEnum }
has_variants! { Game { Pad, Sigmar } }

implements! { Pixel: Copy, Debug, Eq, Serialize, ToSchema }
has_only_fields! { Pixel { x: u32, y: u32 } }

implements! { Reading: Clone, Debug, Serialize, ToSchema }
has_fields! { Reading {
    board: String,
    cells: Vec<SeenCell>,
    uncertain: Vec<Cell>,
    width: u32,
    height: u32,
}}
const _: fn(&Reading, &[Cell]) -> String = Reading::picture;
const _: fn(&Reading, Cell) -> Option<Pixel> = Reading::centre;

implements! { SeenCell: Copy, Debug, PartialEq, Serialize, ToSchema }
has_fields! { SeenCell { centre: Pixel, confidence: f32 } }

implements! { Unread: Clone, Eq, Error }
has_variants! { Unread { Unreadable(String), TooLarge(String), NoBoard(String) } }

mod mock {
    use image::RgbImage;
    use puzzled::vision::Game;
    use puzzled::vision::mock::{Mock, paint};

    implements! { Mock: }
    has_only_fields! { Mock { picture: RgbImage, centres: Vec<[f32; 2]> } }

    const _: fn(Game, &str, f32, u64) -> Option<Mock> = paint;
}

#[cfg(feature = "tuning")]
mod tuning {
    use std::io;

    use clap::Args;
    use puzzled::vision::tuning::{Checking, Fitting, check, fit};

    implements! { Checking: Args }

    implements! { Fitting: Args }

    const _: fn(&Checking) -> io::Result<()> = check;
    const _: fn(&Fitting) -> io::Result<()> = fit;
}
