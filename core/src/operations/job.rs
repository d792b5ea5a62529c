//! Operations that make many items: the generators, and whole games of 2048.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::format::Format;
use super::report::Report;
use super::schemas::Schemas;
use super::submitted::LARGEST_REQUEST;
use crate::games::sheet::Thumbnail;
use crate::input::{Invalid, from_value, parse_json};
use crate::production::{Producer, read_item};

/// What every game's request for a job does.
pub trait JobRequest: DeserializeOwned + ToSchema {
    /// A level, or a played game.
    type Item: DeserializeOwned + ToSchema;

    /// What it makes, in the plural. The result lists them under this name.
    const ITEMS: &str = "levels";
    /// The words under a contact sheet.
    const SHEET_NOTE: &str;

    /// What a request may be written in.
    const NOTATION: &str = "JSON";

    /// The request that `bytes` hold, as JSON.
    fn read(bytes: &[u8]) -> Result<Value, Invalid> {
        parse_json(bytes)
    }

    /// What makes the items, or the first fault in the request.
    fn validate(&self) -> Result<impl Producer + 'static, Invalid>;

    /// The same for a stored job, which an earlier release may have accepted.
    fn validate_stored(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate()
    }

    /// Refuses a new request that is sound, but past a limit of the service. A stored job is not
    /// held to it, since it may be older than the limit.
    fn require_servable(&self) -> Result<(), Invalid> {
        Ok(())
    }

    /// What sums the items up, if the result has a summary.
    fn tally() -> Option<Box<dyn Tally>> {
        None
    }

    /// One item as text, with its number from 1.
    fn text(item: &Self::Item, number: usize) -> String;

    /// One item on a contact sheet.
    fn thumbnail(item: &Self::Item) -> Thumbnail;
}

/// Sums up a result's items as they pass, so that they need not be kept.
pub trait Tally: Send {
    /// Counts an item, which is given as JSON.
    fn add(&mut self, item: &str);
    /// The result's fields beside the seed and the items.
    fn fields(&self) -> Map<String, Value>;
}

/// A [`JobRequest`], or a request for a report, whose type is erased. Items are kept as JSON.
#[non_exhaustive]
pub struct Job {
    /// See [`JobRequest::ITEMS`].
    pub items: &'static str,
    /// How many of those are stored as one item. It is 1 except in a report.
    pub entries_per_item: usize,
    /// Describes the request.
    pub request_schemas: fn() -> Schemas,
    /// Describes an item.
    pub item_schemas: fn() -> Schemas,
    /// See [`JobRequest::NOTATION`].
    pub notation: &'static str,
    /// The most bytes in a request. A job that allows more than [`LARGEST_REQUEST`] reads no more
    /// than that as a tree of JSON, and keeps the rest in a few times its size.
    pub largest_request: usize,
    /// See [`JobRequest::read`].
    pub read: fn(&[u8]) -> Result<Value, Invalid>,
    /// Validates a new request.
    pub open: fn(Value) -> Result<Box<dyn Producer>, Invalid>,
    /// Validates the request of a stored job.
    pub reopen: fn(Value) -> Result<Box<dyn Producer>, Invalid>,
    pub(super) layout: Layout,
}

/// How a job's items become its result.
pub(super) enum Layout {
    /// Each stands by itself.
    List(Listing),
    /// Together they make one report.
    Report(fn(Format) -> Box<dyn Report>),
}

/// How items that stand by themselves are shown.
pub(super) struct Listing {
    pub sheet_note: &'static str,
    pub tally: fn() -> Option<Box<dyn Tally>>,
    pub text: fn(&str, usize) -> String,
    pub thumbnail: fn(&str) -> Thumbnail,
}

impl Job {
    /// The formats of a result.
    pub const FORMATS: &[Format] = &[Format::Json, Format::Text, Format::Svg];

    /// What those formats give.
    pub fn formats_help(&self) -> &'static str {
        match self.layout {
            Layout::List(_) => {
                "`text` lists what was made, as a level file if that is levels, and `svg` is a contact sheet."
            }
            Layout::Report(_) => "`text` is a short report, and `svg` a plot.",
        }
    }

    /// Whether its picture is a contact sheet, which comes in pages.
    pub fn has_pages(&self) -> bool {
        matches!(self.layout, Layout::List(_))
    }

    /// The levels, games or turns in its first `items`, of the `total` that were asked for.
    pub fn entries_in(&self, items: usize, total: usize) -> usize {
        total.min(items * self.entries_per_item)
    }

    pub(super) const fn of<R: JobRequest>() -> Self {
        Self {
            items: R::ITEMS,
            entries_per_item: 1,
            request_schemas: Schemas::of::<R>,
            item_schemas: Schemas::of::<R::Item>,
            notation: R::NOTATION,
            largest_request: LARGEST_REQUEST,
            read: R::read,
            open: |request| {
                let request: R = from_value(request)?;
                request.require_servable()?;
                Ok(Box::new(request.validate()?))
            },
            reopen: |request| Ok(Box::new(from_value::<R>(request)?.validate_stored()?)),
            layout: Layout::List(Listing {
                sheet_note: R::SHEET_NOTE,
                tally: R::tally,
                text: |item, number| R::text(&read_item(item), number),
                thumbnail: |item| R::thumbnail(&read_item(item)),
            }),
        }
    }
}
