//! Telling a title from a mistyped instruction. In doubt a line is no title, because a refusal is
//! easily mended, while an instruction that is dropped gives a wrong answer.

use strsim::osa_distance;

use super::statement::{Statement, is_row, is_separator};
use crate::games::lazor::block::BlockKind;
use crate::games::lazor::notation::read_tile;

/// A shorter word may be an instruction's letter that was typed twice.
const SHORTEST_WORD: usize = 3;
/// What people may write for an instruction's letter, with the block that it counts, if any.
const NOUNS: [(&str, Option<BlockKind>); 13] = [
    ("reflect", Some(BlockKind::Reflect)),
    ("mirror", Some(BlockKind::Reflect)),
    ("opaque", Some(BlockKind::Opaque)),
    ("absorb", Some(BlockKind::Opaque)),
    ("refract", Some(BlockKind::Refract)),
    ("glass", Some(BlockKind::Refract)),
    ("crystal", Some(BlockKind::Crystal)),
    ("portal", Some(BlockKind::Portal)),
    ("wormhole", Some(BlockKind::Portal)),
    ("block", None),
    ("laser", None),
    ("point", None),
    ("target", None),
];
const NUMBER_WORDS: [&str; 9] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
];
/// A shorter noun is one slip away from too many other words, as glass is from class.
const SHORTEST_WITH_SLIPS: usize = 6;
/// The typing slips that a noun is still known by.
const NOUN_SLIPS: usize = 1;
/// The same for the longer lines round the grid.
const KEYWORD_SLIPS: usize = 2;

/// Whether a line can only be a title, in a file that goes on with `later_lines`.
pub fn is_title<'a>(line: &str, later_lines: impl Iterator<Item = &'a str>) -> bool {
    let line = line.to_lowercase();
    let words: Vec<&str> = line
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let has_digit = line.contains(|letter: char| letter.is_numeric());
    let has_number = has_digit || words.iter().any(|word| NUMBER_WORDS.contains(word));
    let starts_with_letter = words.first().is_some_and(|word| word.len() == 1);
    // "A dark room" is a phrase, where "A tow" may be a slip.
    let is_phrase = !has_number && words.len() > 2;
    let has_key = line.split(is_separator).any(is_key);
    let is_suspect = (starts_with_letter && !is_phrase)
        || (has_number && has_key)
        || has_coordinates(&line)
        || is_row(&line)
        || is_near_keyword(&words.concat());
    if is_suspect || !words.iter().any(|word| is_prose(word)) {
        return false;
    }
    !has_number || counts_nothing_new(&words, later_lines)
}

/// Whether each thing that `words` name is a block that a later line counts, as in a file that has
/// the title "Wormhole 1" and the line `W 2`.
fn counts_nothing_new<'a>(words: &[&str], later_lines: impl Iterator<Item = &'a str>) -> bool {
    let is_named = |noun: &str| words.iter().any(|word| may_mean(word, noun));
    let named = NOUNS.into_iter().filter(|(noun, _)| is_named(noun));
    let mut uncounted = Vec::from_iter(named.map(|(_, block)| block));
    for line in later_lines {
        if let Ok(Statement::Blocks(block, _)) = Statement::read(line) {
            uncounted.retain(|&named| named != Some(block));
        }
    }
    uncounted.is_empty()
}

fn is_prose(word: &str) -> bool {
    word.len() >= SHORTEST_WORD && word.chars().any(|letter| read_tile(letter).is_err())
}

/// Whether a part of a line is an instruction's letter, alone or before its number. `x` and `y`
/// stand for a point.
fn is_key(part: &str) -> bool {
    let letter = part.trim_end_matches(|letter: char| letter.is_ascii_digit());
    matches!(letter, "a" | "b" | "c" | "d" | "w" | "l" | "p" | "x" | "y")
}

/// Whether a word is the noun, or is it lengthened, shortened or mistyped.
fn may_mean(word: &str, noun: &str) -> bool {
    word.starts_with(noun)
        || (word.len() >= SHORTEST_WORD && noun.starts_with(word))
        || (noun.len() >= SHORTEST_WITH_SLIPS && is_near(word, noun, NOUN_SLIPS))
}

/// Whether two numbers stand side by side.
fn has_coordinates(line: &str) -> bool {
    let parts = line.split(is_separator).filter(|part| !part.is_empty());
    let is_number: Vec<bool> = parts.map(|part| part.parse::<i64>().is_ok()).collect();
    is_number.windows(2).any(|pair| pair == [true, true])
}

fn is_near_keyword(letters: &str) -> bool {
    let is_slip_of = |keyword| is_near(letters, keyword, KEYWORD_SLIPS);
    letters == "grid"
        || ["gridstart", "startgrid", "gridstop", "gridend"]
            .into_iter()
            .any(is_slip_of)
}

fn is_near(word: &str, known: &str, slips: usize) -> bool {
    word.len() <= known.len() + slips && osa_distance(word, known) <= slips
}
