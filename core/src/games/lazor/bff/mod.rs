//! `.bff` files, as people really save them.

mod statement;
#[cfg(test)]
mod tests;
mod title;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use self::statement::Statement;
use self::title::is_title;
use super::block::{BlockKind, KINDS, require_portal_pair};
use super::board::{Grid, Laser, Level, Point};
use super::notation::GridReader;
use crate::games::headings::require_one_level;
use crate::games::rows::letters;
use crate::input::Invalid;

impl FromStr for Level {
    type Err = Invalid;

    /// Reads a `.bff` file. A refusal names the line, counted from 1.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_bff(text).map_err(|detail| Invalid::value("bff", detail))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "GRID START\n{:#}\nGRID STOP", self.grid)?;
        for (block, count) in BlockKind::ALL.into_iter().zip(self.blocks) {
            if count > 0 {
                writeln!(formatter, "{} {count}", block.letter())?;
            }
        }
        for Laser { x, y, dx, dy } in &self.lasers {
            writeln!(formatter, "L {x} {y} {dx} {dy}")?;
        }
        for Point { x, y } in &self.targets {
            writeln!(formatter, "P {x} {y}")?;
        }
        Ok(())
    }
}

/// A refusal names its line, counted from 1.
pub(super) fn read_bff(text: &str) -> Result<Level, String> {
    // Windows makes \r\r\n of a \r\n written as text, and old editors end a file with Ctrl-Z.
    let mut text = Cow::from(text.trim_end_matches(['\0', '\u{1a}']));
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").into();
    }
    if text.starts_with("{\\rtf") {
        return Err("the file is rich text; save it as plain text".to_owned());
    }
    let is_break = |letter| matches!(letter, '\n' | '\r');
    if !text.trim().contains(is_break) {
        return Err(one_line_advice(&text));
    }
    let mut file = FileReader {
        too_many_levels: require_one_level(&text).err(),
        ..FileReader::default()
    };
    let lines = text.split(is_break).map(without_comment).zip(1..);
    let mut lines = lines
        .filter(|(line, _)| letters(line).next().is_some())
        .peekable();
    // Only the first line with any text may be a title.
    let later_lines = lines.clone().skip(1).map(|(line, _)| line);
    lines.next_if(|(first, _)| is_title(first, later_lines));
    for (line, number) in lines {
        file.read(line, number).map_err(at_line(number))?;
    }
    file.finish()
}

/// A comment runs from `#` or `//` to the end of its line.
fn without_comment(line: &str) -> &str {
    let starts_comment =
        |&at: &usize| matches!(line.as_bytes()[at..], [b'#', ..] | [b'/', b'/', ..]);
    let end = (0..line.len()).find(starts_comment).unwrap_or(line.len());
    &line[..end]
}

fn one_line_advice(text: &str) -> String {
    let lower = text.to_lowercase();
    let advice = if text.trim().is_empty() {
        "the level is empty; give the text of a .bff file"
    } else if lower.contains("grid") && text.contains("\\n") {
        "the file has \\n written out in place of line breaks; use real ones"
    } else if lower.contains("grid") {
        "the file has no line breaks; keep those that it was saved with"
    } else {
        "this is neither JSON nor a .bff file's contents"
    };
    advice.to_owned()
}

fn at_line(number: usize) -> impl Fn(String) -> String {
    move |detail| format!("line {number}: {detail}")
}

/// What has been read of a file. Each part has the number of its line.
#[derive(Default)]
struct FileReader {
    open_grid: Option<(usize, GridReader)>,
    grid: Option<(usize, Grid)>,
    blocks: [Option<(usize, usize)>; KINDS],
    lasers: Vec<(usize, Laser)>,
    targets: Vec<(usize, Point)>,
    /// What to say at a second grid, if the text is a level file of several.
    too_many_levels: Option<String>,
}

impl FileReader {
    fn read(&mut self, line: &str, number: usize) -> Result<(), String> {
        // Longer than any keyword, so that a line which only starts with one is not taken for it.
        const WORD_LENGTH: usize = 12;
        let kept = letters(line).filter(|letter| !matches!(letter, '_' | '-' | ':'));
        let word: String = kept
            .take(WORD_LENGTH)
            .map(|letter| letter.to_ascii_uppercase())
            .collect();
        match (word.as_str(), self.open_grid.take()) {
            ("GRIDSTART", None) => match &self.grid {
                Some((first, _)) => {
                    let advice = self
                        .too_many_levels
                        .as_deref()
                        .unwrap_or("give one level at a time");
                    return Err(format!(
                        "a second grid, after that on line {first}; {advice}"
                    ));
                }
                None => self.open_grid = Some((number, GridReader::default())),
            },
            ("GRIDSTOP" | "GRIDEND", Some((first, rows))) => {
                self.grid = Some((first, rows.finish()?))
            }
            ("GRIDSTOP" | "GRIDEND", None) => {
                return Err("GRID STOP has no GRID START before it".to_owned());
            }
            (word, Some((first, _))) if word.starts_with("GRID") || Statement::is_one(line) => {
                return Err(format!(
                    "the grid that starts on line {first} is still open; end it with a line GRID \
                     STOP"
                ));
            }
            (_, Some((first, mut rows))) => {
                rows.push(line)?;
                self.open_grid = Some((first, rows));
            }
            (_, None) => self.add(Statement::read(line)?, number)?,
        }
        Ok(())
    }

    fn add(&mut self, statement: Statement, number: usize) -> Result<(), String> {
        match statement {
            Statement::Laser(laser) => self.lasers.push((number, laser)),
            Statement::Target(target) => self.targets.push((number, target)),
            Statement::Blocks(block, count) => {
                if let Some((earlier, _)) = self.blocks[block as usize] {
                    let letter = block.letter();
                    return Err(format!(
                        "{letter} is on line {earlier} too; give the total once"
                    ));
                }
                self.blocks[block as usize] = Some((number, count));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Level, String> {
        if let Some((first, _)) = self.open_grid {
            return Err(at_line(first)(
                "the grid is never ended; add a line GRID STOP after its last row".to_owned(),
            ));
        }
        let (grid_line, grid) = self.grid.ok_or(
            "the file has no grid; put its rows between the lines GRID START and GRID STOP",
        )?;
        if self.lasers.is_empty() {
            return Err(
                "the file has no laser; add a line such as L 2 7 1 -1, which is x y dx dy"
                    .to_owned(),
            );
        }
        if self.targets.is_empty() {
            return Err(
                "the file has no target; add a line such as P 3 0, which is x y".to_owned(),
            );
        }
        let mut lasers = Vec::with_capacity(self.lasers.len());
        for (number, laser) in self.lasers {
            grid.require_laser(laser).map_err(at_line(number))?;
            lasers.push(laser);
        }
        let mut targets = Vec::with_capacity(self.targets.len());
        for (number, target) in self.targets {
            grid.require_side(target).map_err(at_line(number))?;
            targets.push(target);
        }
        let blocks = self.blocks.map(|given| given.map_or(0, |(_, count)| count));
        let movable = self.blocks[BlockKind::Portal as usize];
        let (portal_line, movable) = movable.unwrap_or((grid_line, 0));
        require_portal_pair(grid.portals().count(), movable).map_err(at_line(portal_line))?;
        Ok(Level::new(grid, blocks, lasers, targets))
    }
}
