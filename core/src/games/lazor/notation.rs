//! Grids as text.

use std::fmt;
use std::str::FromStr;

use super::block::BlockKind;
use super::board::{Grid, LONGEST_SIDE, Tile};
use crate::games::rows::letters;
use crate::input::Invalid;

/// Gathers a grid's rows, refusing each fault at the row that has it.
#[derive(Default)]
pub(super) struct GridReader(Vec<Vec<Tile>>);

impl GridReader {
    pub fn push(&mut self, row: &str) -> Result<(), String> {
        let tiles: Vec<Tile> = letters(row).map(read_tile).collect::<Result<_, _>>()?;
        match self.0.first().map(Vec::len) {
            _ if self.0.len() == LONGEST_SIDE => {
                Err(format!("the grid has more than {LONGEST_SIDE} rows"))
            }
            None if !(1..=LONGEST_SIDE).contains(&tiles.len()) => Err(format!(
                "the row has {} cells, but must have from 1 to {LONGEST_SIDE}",
                tiles.len()
            )),
            Some(width) if width != tiles.len() => Err(format!(
                "the row has {} cells, but the first row has {width}; write x where no block may \
                 go",
                tiles.len()
            )),
            _ => {
                self.0.push(tiles);
                Ok(())
            }
        }
    }

    pub fn finish(self) -> Result<Grid, String> {
        let Some(width) = self.0.first().map(Vec::len) else {
            return Err("the grid has no rows; give at least one, such as o o x".to_owned());
        };
        Ok(Grid {
            height: self.0.len(),
            width,
            tiles: self.0.concat(),
        })
    }
}

pub(super) fn read_tile(letter: char) -> Result<Tile, String> {
    let mut tiles = [Tile::Open, Tile::Barred]
        .into_iter()
        .chain(BlockKind::ALL.map(Tile::Block));
    let tile = tiles.find(|tile| tile.letter().eq_ignore_ascii_case(&letter));
    tile.ok_or_else(|| {
        format!(
            "{letter:?} is not a cell; use the letters o (open), x (no block), A (reflect), \
             B (opaque), C (refract), D (crystal) or W (portal)"
        )
    })
}

impl FromStr for Grid {
    type Err = Invalid;

    /// Reads rows that are set apart by line breaks or slashes.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let rows: Vec<&str> = text
            .split(['\n', '\r', '/'])
            .filter(|row| letters(row).next().is_some())
            .collect();
        read_grid("grid", &rows)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if !formatter.alternate() {
            return formatter.write_str(&self.rows().join("/"));
        }
        let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let lines: Vec<String> = self.rows().iter().map(spaced).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

/// The grid in a request's `field`.
pub(super) fn read_grid(field: &str, rows: &[impl AsRef<str>]) -> Result<Grid, Invalid> {
    let mut reader = GridReader::default();
    for (index, row) in rows.iter().enumerate() {
        reader
            .push(row.as_ref())
            .map_err(|detail| Invalid::value(&format!("{field}[{index}]"), detail))?;
    }
    reader
        .finish()
        .map_err(|detail| Invalid::value(field, detail))
}
