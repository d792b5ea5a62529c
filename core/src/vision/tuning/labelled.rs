//! Screenshots whose boards are known.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use image::RgbImage;

use crate::budget::Budget;
use crate::vision::blocks::{PASSES, rims};
use crate::vision::ground::Ground;
use crate::vision::lattice::Lattice;
use crate::vision::pyramid::{Pyramid, Xy};
use crate::vision::search::USUAL;
use crate::vision::{Game, extent, sigmar};

#[derive(clap::Args)]
pub struct Folders {
    pub game: Game,
    /// Each holds pictures, and a `boards.json` from their names to their boards. A picture whose
    /// board is not this game's serves as one with no board.
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Leave out the pictures whose names have any of these in them.
    #[arg(long, value_delimiter = ',')]
    without: Vec<String>,
}

#[derive(Clone)]
pub struct Labelled {
    pub name: String,
    pub picture: RgbImage,
    pub board: Option<Board>,
}

#[derive(Clone)]
pub struct Board {
    pub lattice: Lattice,
    pub places: Vec<Xy>,
    pub classes: Vec<usize>,
}

impl Labelled {
    /// A picture that was made with its board in the middle.
    pub fn centred(game: Game, picture: RgbImage, pitch: f32, classes: Vec<usize>) -> Self {
        let lattice = Lattice {
            centre: [picture.width(), picture.height()].map(|pixels| pixels as f32 / 2.0),
            pitch: [pitch; 2],
        };
        let places = game.places(&game.row_lengths(classes.len()).expect("it is a board"));
        let board = Board {
            lattice,
            places,
            classes,
        };
        Self {
            name: String::new(),
            picture,
            board: Some(board),
        }
    }
}

impl Folders {
    pub fn load(&self) -> io::Result<Vec<Labelled>> {
        let mut all = Vec::new();
        for folder in &self.folders {
            let path = folder.join("boards.json");
            let index = std::fs::read(&path).map_err(|error| fault_in(&path, error))?;
            let boards: BTreeMap<String, String> =
                serde_json::from_slice(&index).map_err(|error| fault_in(&path, error))?;
            for (name, letters) in boards {
                if self.without.iter().any(|part| name.contains(part)) {
                    continue;
                }
                let path = folder.join(&name);
                let picture = image::open(&path).map_err(|error| fault_in(&path, error))?;
                let picture = picture.into_rgb8();
                let board = self
                    .board(&picture, &letters)
                    .map_err(|cause| fault_in(&path, cause))?;
                all.push(Labelled {
                    name,
                    picture,
                    board,
                });
            }
        }
        Ok(all)
    }

    fn board(&self, picture: &RgbImage, letters: &str) -> Result<Option<Board>, &'static str> {
        let Some(row_lengths) = self.game.row_lengths(letters.len()) else {
            let fits = |game: &Game| game.row_lengths(letters.len()).is_some();
            if letters.is_empty() || Game::value_variants().iter().any(fits) {
                return Ok(None);
            }
            return Err("its board has the wrong length");
        };
        let classes = letters
            .bytes()
            .map(|letter| self.game.class_of(letter))
            .collect::<Option<_>>();
        let lattice = locate(self.game, &Pyramid::new(picture.clone()), &row_lengths)
            .ok_or("no board was found")?;
        Ok(Some(Board {
            lattice,
            places: self.game.places(&row_lengths),
            classes: classes.ok_or("its board has an unknown letter")?,
        }))
    }
}

pub fn fault_in(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}

/// Finds a board of a known size, with no network.
fn locate(game: Game, pyramid: &Pyramid, row_lengths: &[usize]) -> Option<Lattice> {
    let budget = &Budget::unlimited();
    if game == Game::Sigmar {
        return sigmar::hexagons(pyramid, (1.0, USUAL), budget).ok()?.next();
    }
    let mut passes = PASSES.into_iter();
    let block = passes.find_map(|pass| pass.blocks(pyramid, budget).ok()?.next())?;
    let rims = rims(
        [row_lengths[0], row_lengths.len()],
        Ground::of(pyramid, block),
    );
    // The block can lie in this many places each way within the board.
    let leeway = row_lengths.len() + 1 - extent::BLOCK[1];
    let placements = game
        .places(&vec![leeway; leeway])
        .into_iter()
        .map(|shift| block.centred_on(shift));
    let best = rims.best(pyramid, placements)?;
    Some(rims.climb(pyramid, best))
}
