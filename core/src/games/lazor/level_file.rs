//! The level file that the generator writes.

use super::generate::GeneratedLevel;
use crate::games::difficulty::caption;
use crate::games::headings::heading;

/// A generated level as a `.bff` file, under a comment with its number and grade.
pub fn level_file(level: &GeneratedLevel, number: usize) -> String {
    let heading = heading(number, &caption(level.solution_count, true));
    format!("{heading}\n{}", level.bff)
}
