//! Operations that make many items: the generators, and whole games of 2048.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::format::{Format, json_line};
use super::schemas::Schemas;
use crate::input::{Invalid, from_value, within};
use crate::production::{Producer, read_item};

/// The items on one page of a contact sheet.
pub const ITEMS_PER_SHEET: usize = 48;

/// What every game's request for a job does.
pub trait JobRequest: DeserializeOwned + ToSchema {
    /// A level, or a played game.
    type Item: DeserializeOwned + ToSchema;

    /// What it makes, in the plural. The result lists them under this name.
    const ITEMS: &str = "levels";

    /// What makes the items, or the first fault in the request.
    fn validate(&self) -> Result<impl Producer + 'static, Invalid>;

    /// The result's fields beside the seed and the items, which are given as JSON.
    fn summary(_items: &[String]) -> Map<String, Value> {
        Map::new()
    }

    /// One item as text, with its number from 1.
    fn text(item: &Self::Item, number: usize) -> String;

    /// Some items as SVG, with the first one's number and a title.
    fn sheet(items: &[Self::Item], first: usize, title: &str) -> String;
}

/// A [`JobRequest`] whose type is erased. Items are kept as JSON.
#[non_exhaustive]
pub struct Job {
    /// See [`JobRequest::ITEMS`].
    pub items: &'static str,
    /// Describes the request.
    pub request_schemas: fn() -> Schemas,
    /// Describes an item.
    pub item_schemas: fn() -> Schemas,
    /// Validates a request.
    pub open: fn(Value) -> Result<Box<dyn Producer>, Invalid>,
    summary: fn(&[String]) -> Map<String, Value>,
    text: fn(&str, usize) -> String,
    sheet: fn(&[String], usize, &str) -> String,
}

/// The items are copied in as they were stored.
#[derive(Serialize)]
struct JobResult<'a> {
    seed: u64,
    #[serde(flatten)]
    summary: Map<String, Value>,
    #[serde(flatten)]
    items: BTreeMap<&'static str, Vec<&'a RawValue>>,
}

impl Job {
    /// The formats of a result.
    pub const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::Svg];
    /// What those formats give.
    pub const FORMATS_HELP: &str = "`text` is the level file, and `svg` a contact sheet.";

    pub(super) const fn of<R: JobRequest>() -> Self {
        Self {
            items: R::ITEMS,
            request_schemas: Schemas::of::<R>,
            item_schemas: Schemas::of::<R::Item>,
            open: |request| Ok(Box::new(from_value::<R>(request)?.validate()?)),
            summary: R::summary,
            text: |item, number| R::text(&read_item(item), number),
            sheet: |items, first, title| {
                let items: Vec<R::Item> = items.iter().map(|item| read_item(item)).collect();
                R::sheet(&items, first, title)
            },
        }
    }

    /// The result of a job that made `items` from `seed`.
    pub fn result<'a>(&self, seed: u64, items: &'a [String]) -> impl Serialize + use<'a> {
        let as_stored =
            |item: &'a String| serde_json::from_str(item).expect("a stored item is JSON");
        JobResult {
            seed,
            summary: (self.summary)(items),
            items: BTreeMap::from([(self.items, items.iter().map(as_stored).collect())]),
        }
    }

    /// Writes a result, given the items in [`Presentation::shown`].
    pub fn write(&self, presentation: &Presentation, items: &[String]) -> String {
        match presentation.format {
            Format::Json => json_line(&self.result(presentation.seed, items)),
            Format::Svg | Format::Strip => {
                let first = presentation.shown().start + 1;
                (self.sheet)(items, first, &presentation.title())
            }
            Format::Text | Format::Bff => {
                let mut text = format!("# {}\n", presentation.title());
                for (item, number) in items.iter().zip(1..) {
                    text.push('\n');
                    text.push_str(&(self.text)(item, number));
                }
                text
            }
        }
    }
}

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

    fn title(&self) -> String {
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
