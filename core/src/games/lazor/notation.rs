//! Grids as text, and `.bff` files as people really save them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::GeneratedLevel;
use super::board::{Block, Grid, LONGEST_SIDE, Laser, Level, Point, Tile};
use crate::games::difficulty::caption;
use crate::games::headings::{heading, require_one_level};
use crate::games::rows::letters;
use crate::input::{Invalid, shorten};

pub(super) const MOST_BLOCKS: usize = LONGEST_SIDE * LONGEST_SIDE;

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
                "the row has {} cells, but the first row has {width}; write x where no block may go",
                tiles.len()
            )),
            _ => {
                self.0.push(tiles);
                Ok(())
            }
        }
    }

    pub fn finish(self) -> Result<Grid, String> {
        let width = self
            .0
            .first()
            .ok_or("the grid has no rows; give at least one, such as o o x")?
            .len();
        Ok(Grid {
            height: self.0.len(),
            width,
            tiles: self.0.concat(),
        })
    }
}

fn read_tile(letter: char) -> Result<Tile, String> {
    let tiles = [Tile::Open, Tile::Barred]
        .into_iter()
        .chain(Block::ALL.map(Tile::Block));
    tiles.into_iter().find(|tile| tile.letter().eq_ignore_ascii_case(&letter)).ok_or_else(|| {
        format!(
            "{letter:?} is not a cell; use the letters o (open), x (no block), A (reflect), B (opaque) or C (refract)"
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

impl FromStr for Level {
    type Err = Invalid;

    /// Reads a `.bff` file. A refusal names the line, counted from 1.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_bff(text).map_err(|detail| Invalid::value("bff", detail))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&write_bff(self))
    }
}

pub(super) fn write_bff(level: &Level) -> String {
    let spaced = |row: String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let mut lines = vec!["GRID START".to_owned()];
    lines.extend(level.grid.rows().into_iter().map(spaced));
    lines.push("GRID STOP".to_owned());
    let blocks = Block::ALL
        .into_iter()
        .zip(level.blocks)
        .filter(|&(_, count)| count > 0);
    lines.extend(blocks.map(|(block, count)| format!("{} {count}", block.letter())));
    lines.extend(
        level
            .lasers
            .iter()
            .map(|Laser { x, y, dx, dy }| format!("L {x} {y} {dx} {dy}")),
    );
    lines.extend(
        level
            .targets
            .iter()
            .map(|Point { x, y }| format!("P {x} {y}")),
    );
    lines.join("\n") + "\n"
}

/// A generated level as a `.bff` file, under a comment with its number and grade.
pub fn level_file(level: &GeneratedLevel, number: usize) -> String {
    let heading = heading(number, &caption(level.solution_count, true));
    format!("{heading}\n{}", level.bff)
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
    let mut file = File {
        too_many_levels: require_one_level(&text).err(),
        ..File::default()
    };
    for (line, number) in text.split(is_break).zip(1..) {
        let is_comment =
            |&at: &usize| matches!(line.as_bytes()[at..], [b'#', ..] | [b'/', b'/', ..]);
        let line = &line[..(0..line.len()).find(is_comment).unwrap_or(line.len())];
        if letters(line).next().is_some() {
            file.read(line, number).map_err(at_line(number))?;
        }
    }
    file.finish()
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
struct File {
    open_grid: Option<(usize, GridReader)>,
    grid: Option<(usize, Grid)>,
    blocks: [Option<(usize, usize)>; 3],
    lasers: Vec<(usize, Laser)>,
    targets: Vec<(usize, Point)>,
    /// What to say at a second grid, if the text is a level file of several.
    too_many_levels: Option<String>,
}

impl File {
    fn read(&mut self, line: &str, number: usize) -> Result<(), String> {
        let kept = letters(line).filter(|letter| !matches!(letter, '_' | '-' | ':'));
        let word: String = kept
            .take(12)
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
                    "the grid that starts on line {first} is still open; end it with a line GRID STOP"
                ));
            }
            (_, Some((first, mut rows))) => {
                rows.push(line)?;
                self.open_grid = Some((first, rows));
            }
            (_, None) => match Statement::read(line)? {
                Statement::Laser(laser) => self.lasers.push((number, laser)),
                Statement::Target(target) => self.targets.push((number, target)),
                Statement::Blocks(block, count) => {
                    if let Some((earlier, _)) = self.blocks[block as usize].replace((number, count))
                    {
                        return Err(format!(
                            "{} is on line {earlier} too; give the total once",
                            block.letter()
                        ));
                    }
                }
            },
        }
        Ok(())
    }

    fn finish(self) -> Result<Level, String> {
        if let Some((first, _)) = self.open_grid {
            return Err(at_line(first)(
                "the grid is never ended; add a line GRID STOP after its last row".to_owned(),
            ));
        }
        let (_, grid) = self.grid.ok_or(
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
        self.lasers
            .iter()
            .try_for_each(|&(number, laser)| grid.require_laser(laser).map_err(at_line(number)))?;
        self.targets
            .iter()
            .try_for_each(|&(number, target)| grid.require_side(target).map_err(at_line(number)))?;
        let blocks = self.blocks.map(|given| given.map_or(0, |(_, count)| count));
        let (lasers, targets) = (
            self.lasers.iter().map(|given| given.1),
            self.targets.iter().map(|given| given.1),
        );
        Ok(Level::new(
            grid,
            blocks,
            lasers.collect(),
            targets.collect(),
        ))
    }
}

/// A line outside the grid.
enum Statement {
    Blocks(Block, usize),
    Laser(Laser),
    Target(Point),
}

impl Statement {
    fn is_one(line: &str) -> bool {
        // A grid's row has no digit, so no refusal is worded for it.
        line.bytes().any(|byte| byte.is_ascii_digit()) && Self::read(line).is_ok()
    }

    fn read(line: &str) -> Result<Self, String> {
        let mut line = Cow::from(line);
        if !line.is_ascii() {
            line = line
                .replace(['−', '–'], "-")
                .replace(['\u{feff}', '\u{200b}'], " ")
                .into();
        }
        let mut rest = line.trim().chars();
        let key = rest.next().unwrap_or(' ').to_ascii_uppercase();
        let words = rest.as_str().split(|letter: char| {
            letter.is_whitespace() || matches!(letter, ',' | ':' | '=' | ';' | '(' | ')')
        });
        let numbers: Option<Vec<i64>> = words
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect();
        let block = Block::ALL.into_iter().find(|block| block.letter() == key);
        let quoted = fmt::from_fn(|to| {
            write!(
                to,
                "{}",
                shorten(line.trim()).replace('\t', " ").escape_debug()
            )
        });
        match (key, block, numbers.as_deref()) {
            ('L', _, Some(&[x, y, dx, dy])) => Ok(Self::Laser(Laser { x, y, dx, dy })),
            ('P', _, Some(&[x, y])) => Ok(Self::Target(Point { x, y })),
            (_, Some(block), Some(&[count])) => match usize::try_from(count) {
                Ok(count @ ..=MOST_BLOCKS) => Ok(Self::Blocks(block, count)),
                _ => Err(format!(
                    "{key} is {count}, but the number of blocks must be from 0 to {MOST_BLOCKS}"
                )),
            },
            _ if letters(&line).nth(1).is_some()
                && letters(&line).all(|letter| read_tile(letter).is_ok()) =>
            {
                Err(format!(
                    "\"{quoted}\" is a row outside the grid; put it between GRID START and GRID STOP"
                ))
            }
            _ if rest.next().is_some_and(char::is_alphabetic)
                || block.is_none() && !"LP".contains(key) =>
            {
                Err(format!(
                    "\"{quoted}\" is not GRID START, A, B, C, L or P; put # before a comment"
                ))
            }
            ('L', ..) => Err(format!(
                "\"{quoted}\" needs four whole numbers, x y dx dy, as in L 2 7 1 -1"
            )),
            ('P', ..) => Err(format!(
                "\"{quoted}\" needs two whole numbers, x y, as in P 3 0"
            )),
            _ => Err(format!(
                "\"{quoted}\" needs one whole number, the blocks to place, as in {key} 2"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::games::seeded;

    const FILE: &str = "GRID START\no o B\no x o\nGRID STOP\nA 2\nC 1\nL 2 3 1 -1\nP 3 0\nP 5 4\n";

    #[test]
    fn every_way_of_typing_gives_the_same_level() {
        let forms = [
            FILE.replace('\n', "\r\n"),
            FILE.replace('\n', "\r"),
            FILE.replace('\n', "\r\r\n") + "\u{1a}",
            FILE.replace(' ', "\t\u{a0}"),
            FILE.to_lowercase(),
            FILE.to_uppercase(),
            FILE.replace("o o B\no x o", "ooB\no,x,o"),
            FILE.replace('\n', " # GRID STOP \u{fffd}\n\n // note\n  "),
            format!("\u{feff}P 5 4\nA: 2\n{}", FILE.replace("A 2\n", "B=0\n")),
            FILE.replace("L 2 3 1 -1", "L (2, 3), +1, −1")
                .replace("C 1", "C1")
                .replace("GRID STOP", "Grid_End"),
        ];
        for form in forms {
            assert_eq!(
                read_bff(&form).map(|level| write_bff(&level)).as_deref(),
                Ok(FILE),
                "{form:?}"
            );
        }
    }

    #[test]
    fn a_refusal_names_the_line_and_the_mend() {
        let cases = [
            (
                "GRID STOP\n",
                "",
                "line 4: the grid that starts on line 1 is still open",
            ),
            (
                "GRID START\n",
                "",
                "line 1: \"o o B\" is a row outside the grid",
            ),
            (
                "o x o",
                "o x",
                "line 3: the row has 2 cells, but the first row has 3",
            ),
            ("o x o", "o 0 o", "line 3: '0' is not a cell"),
            ("o o B\no x o\n", "", "line 2: the grid has no rows"),
            (
                "o x o\n",
                &"ooo\n".repeat(16),
                "line 18: the grid has more than 16 rows",
            ),
            ("C 1", "A 1", "line 6: A is on line 5 too"),
            ("C 1", "C -1", "line 6: C is -1"),
            ("C 1", "C 1.5", "line 6: \"C 1.5\" needs one whole number"),
            ("C 1", "Level 3", "line 6: \"Level 3\" is not GRID START"),
            ("1 -1", "1", "line 7: \"L 2 3 1\" needs four whole numbers"),
            ("1 -1", "0 2", "line 7: the direction is (0, 2)"),
            ("1 -1", "1 -9223372036854775808", "line 7: the direction is"),
            ("P 3 0", "P 3 1", "line 8: (3, 1) is a cell's centre"),
            (
                "P 5 4",
                "P 9223372036854775807 4",
                "line 9: (9223372036854775807, 4) is off the grid",
            ),
            ("P 5 4\n", FILE, "line 9: a second grid"),
            ("L 2 3 1 -1\n", "", "the file has no laser"),
            ("\n", "", "the file has no line breaks"),
        ];
        for (from, to, wanted) in cases {
            let refusal = read_bff(&FILE.replace(from, to)).unwrap_err();
            assert!(refusal.starts_with(wanted), "{refusal}");
        }
    }

    #[test]
    fn a_level_file_of_several_says_how_many() {
        let level = |number| format!("{}\n{FILE}", heading(number, "expert"));
        assert!(read_bff(&level(1)).is_ok());
        let refusal = read_bff(&(1..=3).map(level).collect::<String>()).unwrap_err();
        assert!(refusal.contains("holds 3 levels"), "{refusal}");
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn a_damaged_file_is_refused_or_survives_rewriting(
            edits in prop::collection::vec((any::<Index>(), select(&["", "\n", "#", "-", "9", "o", "A", " ", "é", "GRID STOP"][..])), 1..4),
        ) {
            let mut letters: Vec<String> = FILE.chars().map(String::from).collect();
            edits.into_iter().for_each(|(place, text)| *place.get_mut(&mut letters) = text.to_owned());
            if let Ok(level) = read_bff(&letters.concat()) {
                prop_assert_eq!(read_bff(&write_bff(&level)), Ok(level));
            }
        }
    }
}
