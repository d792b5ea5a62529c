//! What was read in a screenshot, or why nothing was.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::{SURE, Sighting};
use super::picture::Backdrop;
use super::pyramid::Pyramid;
use super::{Game, Screenshot};
use crate::games::Cell;

/// Why a screenshot gave no board. Each has the cause and the mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unread {
    /// Not a picture, or a damaged one.
    #[error("{0}")]
    Unreadable(String),
    /// Too many pixels.
    #[error("{0}")]
    TooLarge(String),
    /// No whole board of the game is in it.
    #[error("{0}")]
    NoBoard(String),
}

/// A pixel of the picture, once it is turned upright by its EXIF tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Pixel {
    /// From the left.
    #[schema(example = 74)]
    pub x: u32,
    /// From the top.
    #[schema(example = 628)]
    pub y: u32,
}

/// Where a cell is, and how well it was read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct SeenCell {
    /// Its centre.
    #[serde(flatten)]
    pub centre: Pixel,
    /// From 0 to 1. Below 0.9 the cell is uncertain.
    #[schema(example = 0.99)]
    pub confidence: f32,
}

/// A board that was found in a picture.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The letters in row order, ready for `solve`.
    #[schema(example = "RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR")]
    pub board: String,
    /// Every cell in board order, empty ones too.
    pub cells: Vec<SeenCell>,
    /// The cells that a person should look at. `board` has the best guess for each.
    #[schema(example = json!([[2, 3]]))]
    pub uncertain: Vec<Cell>,
    /// The upright picture's width in pixels.
    #[schema(example = 768)]
    pub width: u32,
    /// Its height.
    #[schema(example = 1280)]
    pub height: u32,
    #[serde(skip)]
    pub(super) game: Game,
    #[serde(skip)]
    pub(super) backdrop: Backdrop,
    #[serde(skip)]
    row_lengths: Vec<usize>,
}

impl<Bytes: AsRef<[u8]>> Screenshot<Bytes> {
    /// Decodes the picture, and finds and reads a board of `game` in it.
    pub fn read(&self, game: Game) -> Result<Reading, Unread> {
        let picture = self.decode()?;
        let (width, height) = picture.dimensions();
        let pyramid = Pyramid::new(picture);
        let Sighting { lattice, row_lengths, cells } = game.sight(&pyramid, game.network()).ok_or_else(|| {
            let (name, other) =
                if game == Game::Pad { ("Puzzle & Dragons", "sigmar") } else { ("Sigmar's Garden", "pad") };
            Unread::NoBoard(format!(
                "no {name} board was found in the picture ({width}×{height}); all of the board must show, upright, \
                 uncovered and in colour, with cells at least 20 pixels wide. If it is a very small part of the \
                 picture, crop to it; if it is the other game's, use /{other}/detect"
            ))
        })?;
        let seen = |(place, &(_, confidence)): (_, &(usize, f32))| {
            let [x, y] = lattice.pixel(place).map(|pixels| pixels as u32);
            // Rounded down, so that it is below the threshold exactly when the cell is uncertain.
            SeenCell {
                centre: Pixel {
                    x: x.min(width - 1),
                    y: y.min(height - 1),
                },
                confidence: (confidence * 1000.0).floor() / 1000.0,
            }
        };
        let board = cells
            .iter()
            .map(|&(class, _)| char::from(game.letters()[class]))
            .collect();
        let cells: Vec<SeenCell> = game
            .places(&row_lengths)
            .into_iter()
            .zip(&cells)
            .map(seen)
            .collect();
        let names = row_lengths
            .iter()
            .enumerate()
            .flat_map(|(row, &length)| (0..length).map(move |column| Cell::new(row, column)));
        let uncertain = names
            .zip(&cells)
            .filter(|(_, seen)| seen.confidence < SURE)
            .map(|(cell, _)| cell)
            .collect();
        let backdrop = Backdrop::new(&pyramid, lattice, &game.places(&row_lengths));
        Ok(Reading {
            board,
            cells,
            uncertain,
            width,
            height,
            game,
            backdrop,
            row_lengths,
        })
    }
}

impl Reading {
    /// The centre of `cell`, if the board has it.
    pub fn centre(&self, cell: Cell) -> Option<Pixel> {
        (cell.column < *self.row_lengths.get(cell.row)?).then(|| {
            self.cells[self.row_lengths[..cell.row].iter().sum::<usize>() + cell.column].centre
        })
    }
}
