//! Which part of a job's result is shown, and under what title.

use std::ops::Range;

use super::format::Format;
use crate::input::{Invalid, within};

/// The items on one page of a contact sheet.
pub const ITEMS_PER_SHEET: usize = 48;

/// A job's state, and how its result is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct Presentation {
    /// The seed that was used.
    pub seed: u64,
    /// The items that are made.
    pub done: usize,
    /// The items that were asked for.
    pub total: usize,
    /// The job's status, which a title gives if items are missing.
    pub status: &'static str,
    /// How the result is written.
    pub format: Format,
    /// The page of a contact sheet, from 1.
    pub page: usize,
}

impl Presentation {
    /// The pages of a contact sheet of `items`.
    pub fn pages(items: usize) -> usize {
        items.div_ceil(ITEMS_PER_SHEET).max(1)
    }

    /// Reads the `page` option, for a contact sheet of `items`.
    pub fn read_page(page: Option<i64>, items: usize) -> Result<usize, Invalid> {
        Ok(within("page", page, 1..=Self::pages(items))?.unwrap_or(1))
    }

    /// The indices of the items that are shown.
    pub fn shown(&self) -> Range<usize> {
        if self.format != Format::Svg {
            return 0..self.done;
        }
        let first = (self.page - 1) * ITEMS_PER_SHEET;
        first.min(self.done)..self.done.min(first + ITEMS_PER_SHEET)
    }

    pub(super) fn title(&self) -> String {
        let Self {
            seed,
            done,
            total,
            status,
            page,
            ..
        } = *self;
        let mut title = format!("Made by puzzled from the seed {seed}");
        if done < total {
            title += &format!(" (only {done} of {total}: the job's status is {status})");
        }
        let pages = Self::pages(done);
        if self.format == Format::Svg && pages > 1 {
            title += &format!(", page {page} of {pages}");
        }
        title
    }
}
