//! Which part of a job's result is shown, and under what title.

use std::ops::Range;

use super::format::Format;
use super::job::Job;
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
    /// The levels, games or turns that were asked for.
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

    /// Reads the `page` option, for a picture of so many of `job`'s `items`.
    pub fn read_page(job: &Job, page: Option<i64>, items: usize) -> Result<usize, Invalid> {
        let pages = if job.has_pages() {
            Self::pages(items)
        } else {
            1
        };
        Ok(within("page", page, 1..=pages)?.unwrap_or(1))
    }

    /// The indices of the items that are shown.
    pub fn shown(&self, job: &Job) -> Range<usize> {
        if self.format != Format::Svg || !job.has_pages() {
            return 0..self.done;
        }
        let first = (self.page - 1) * ITEMS_PER_SHEET;
        first.min(self.done)..self.done.min(first + ITEMS_PER_SHEET)
    }

    /// What follows the title of a result that is incomplete.
    pub(super) fn remark(&self, job: &Job) -> String {
        let Self { total, status, .. } = *self;
        match job.entries_in(self.done, total) {
            done if done < total => {
                format!(" (only {done} of {total}: the job's status is {status})")
            }
            _ => String::new(),
        }
    }

    pub(super) fn title(&self, job: &Job) -> String {
        let Self { seed, page, .. } = *self;
        let mut title = format!("Made by puzzled from the seed {seed}{}", self.remark(job));
        let pages = Self::pages(self.done);
        if self.format == Format::Svg && pages > 1 {
            title += &format!(", page {page} of {pages}");
        }
        title
    }
}
