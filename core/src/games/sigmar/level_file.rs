//! The level file that the generator writes.

use super::generate::GeneratedLevel;
use crate::games::headings::heading;

/// A generated deal on one line, under a comment with its number and grade.
pub fn level_file(level: &GeneratedLevel, number: usize) -> String {
    format!("{}\n{}\n", heading(number, &level.caption()), level.board)
}
