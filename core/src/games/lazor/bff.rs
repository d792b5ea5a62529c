//! `.bff` files, as people really save them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::board::{Block, Grid, Laser, Level, MOST_BLOCKS, Point};
use super::notation::{GridReader, read_tile};
use crate::games::headings::require_one_level;
use crate::games::rows::letters;
use crate::input::{Invalid, shorten};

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
        for (block, count) in Block::ALL.into_iter().zip(self.blocks) {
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
    for (line, number) in text.split(is_break).zip(1..) {
        let line = without_comment(line);
        if letters(line).next().is_some() {
            file.read(line, number).map_err(at_line(number))?;
        }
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
    blocks: [Option<(usize, usize)>; 3],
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
        Ok(Level::new(grid, blocks, lasers, targets))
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

        match (key, block, numbers.as_deref()) {
            ('L', _, Some(&[x, y, dx, dy])) => Ok(Self::Laser(Laser { x, y, dx, dy })),
            ('P', _, Some(&[x, y])) => Ok(Self::Target(Point { x, y })),
            (_, Some(block), Some(&[count])) => match usize::try_from(count) {
                Ok(count @ ..=MOST_BLOCKS) => Ok(Self::Blocks(block, count)),
                _ => Err(format!(
                    "{key} is {count}, but the number of blocks must be from 0 to {MOST_BLOCKS}"
                )),
            },
            _ => Err(Self::advice(&line, key)),
        }
    }

    /// What is wrong with a line that is no statement, and starts with the letter `key`.
    fn advice(line: &str, key: char) -> String {
        let is_row =
            letters(line).nth(1).is_some() && letters(line).all(|letter| read_tile(letter).is_ok());
        let starts_with_word = line.trim().chars().nth(1).is_some_and(char::is_alphabetic);
        let fault = match key {
            _ if is_row => "is a row outside the grid; put it between GRID START and GRID STOP",
            _ if starts_with_word || !"ABCLP".contains(key) => {
                "is not GRID START, A, B, C, L or P; put # before a comment"
            }
            'L' => "needs four whole numbers, x y dx dy, as in L 2 7 1 -1",
            'P' => "needs two whole numbers, x y, as in P 3 0",
            _ => &format!("needs one whole number, the blocks to place, as in {key} 2"),
        };
        let quoted = shorten(line.trim()).replace('\t', " ");
        format!("\"{}\" {fault}", quoted.escape_debug())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::games::headings::heading;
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
                read_bff(&form).map(|level| level.to_string()).as_deref(),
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

    const DAMAGE: &[&str] = &["", "\n", "#", "-", "9", "o", "A", " ", "é", "GRID STOP"];

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn a_damaged_file_is_refused_or_survives_rewriting(
            edits in prop::collection::vec((any::<Index>(), select(DAMAGE)), 1..4),
        ) {
            let mut letters: Vec<String> = FILE.chars().map(String::from).collect();
            for (place, text) in edits {
                *place.get_mut(&mut letters) = text.to_owned();
            }
            if let Ok(level) = read_bff(&letters.concat()) {
                prop_assert_eq!(read_bff(&level.to_string()), Ok(level));
            }
        }
    }
}
