//! What was read in a screenshot.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::backdrop::Backdrop;
use super::detection::{Detection, Prediction, SURE};
use super::error::Unread;
use super::file::Screenshot;
use super::game::Game;
use super::pyramid::{Pyramid, Xy};
use crate::budget::Budget;
use crate::games::Cell;

/// A 4K screen has fewer.
const MOST_ORDINARY_PIXELS: u64 = 9_000_000;
/// An ordinary picture may always take this long, since a short limit is meant for the solve.
const GRACE: Duration = Duration::from_secs(2);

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
    /// For Puzzle & Dragons only: the letters of the kinds that are crossed out, ready for
    /// `solve`. It is empty if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "H")]
    pub unmatchable: Option<String>,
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
        self.read_within(game, &Budget::unlimited())
    }

    /// [`Screenshot::read`], which stops when `budget` is canceled or runs out. A picture of up to
    /// 9 million pixels gets two seconds, however near the deadline is.
    pub fn read_within(&self, game: Game, budget: &Budget) -> Result<Reading, Unread> {
        let budget = if self.pixels() <= MOST_ORDINARY_PIXELS {
            &budget.with_grace(GRACE)
        } else {
            budget
        };
        let picture = self.decode(budget)?;
        let (width, height) = picture.dimensions();
        let pyramid = Pyramid::new(picture);
        let detection = game.detect(&pyramid, game.network(), budget)?;
        let Detection {
            lattice,
            row_lengths,
            cells,
            unmatchable,
        } = detection.ok_or_else(|| no_board(game, width, height))?;
        let places = game.places(&row_lengths);
        let letter = |class: usize| char::from(game.letters()[class]);
        let board = cells.iter().map(|cell| letter(cell.class)).collect();
        let unmatchable = unmatchable.map(|classes| classes.into_iter().map(letter).collect());
        let seen = |(&place, cell): (&Xy, &Prediction)| {
            let [x, y] = lattice.pixel(place).map(|pixels| pixels as u32);
            let centre = Pixel {
                x: x.min(width - 1),
                y: y.min(height - 1),
            };
            // Rounded down, so that it is below the threshold exactly when the cell is uncertain.
            let confidence = (cell.confidence * 1000.0).floor() / 1000.0;
            SeenCell { centre, confidence }
        };
        let cells: Vec<SeenCell> = places.iter().zip(&cells).map(seen).collect();
        let uncertain = board_order(&row_lengths)
            .zip(&cells)
            .filter(|(_, seen)| seen.confidence < SURE)
            .map(|(cell, _)| cell)
            .collect();
        let backdrop = Backdrop::new(&pyramid, lattice, &places);
        Ok(Reading {
            board,
            cells,
            uncertain,
            unmatchable,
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
        if cell.column >= *self.row_lengths.get(cell.row)? {
            return None;
        }
        let row_start: usize = self.row_lengths[..cell.row].iter().sum();
        Some(self.cells[row_start + cell.column].centre)
    }
}

fn board_order(row_lengths: &[usize]) -> impl Iterator<Item = Cell> {
    let rows = row_lengths.iter().enumerate();
    rows.flat_map(|(row, &length)| (0..length).map(move |column| Cell::new(row, column)))
}

fn no_board(game: Game, width: u32, height: u32) -> Unread {
    let (title, other) = match game {
        Game::Pad => ("Puzzle & Dragons", "sigmar"),
        Game::Sigmar => ("Sigmar's Garden", "pad"),
    };
    Unread::NoBoard(format!(
        "no {title} board was found in the picture ({width}×{height}); all of the board must \
         show, upright, uncovered and in colour, with cells at least 20 pixels wide. If it is a \
         very small part of the picture, crop to it; if it is the other game's, use the command \
         `puzzled {other} detect` or the route /{other}/detect"
    ))
}
