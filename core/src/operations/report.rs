//! Jobs whose items are parts of one report, such as the review of a game.

use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use super::format::Format;
use super::job::{Job, Layout};
use super::schemas::Schemas;
use crate::input::{Invalid, from_value};
use crate::production::Producer;

/// What a request for a report does.
pub(super) trait ReportRequest: DeserializeOwned + ToSchema {
    /// What the report lists.
    type Entry: ToSchema;

    /// The name of that list.
    const ENTRIES: &str;
    /// The entries in each of the producer's items but the last.
    const ENTRIES_PER_ITEM: usize;
    /// The most bytes in a request.
    const LARGEST_REQUEST: usize;

    /// The request that `bytes` hold, as JSON. See [`Job::largest_request`] for its memory.
    fn read(bytes: &[u8]) -> Result<Value, Invalid>;

    /// What makes the items, or the first fault in the request.
    fn validate(&self) -> Result<impl Producer + 'static, Invalid>;

    /// Begins a report.
    fn report(format: Format) -> Box<dyn Report>;
}

/// Writes a report from its items as they pass.
pub(super) trait Report: Send {
    /// Takes the next item as JSON, and gives what can be written already. In JSON, that goes
    /// inside the list of entries.
    fn add(&mut self, item: &str) -> String;

    /// The rest. In JSON it closes the list and the result. `remark` belongs after a title.
    fn finish(&self, remark: &str) -> String;
}

impl Job {
    pub(super) const fn of_report<R: ReportRequest>() -> Self {
        fn open<R: ReportRequest>(request: Value) -> Result<Box<dyn Producer>, Invalid> {
            Ok(Box::new(from_value::<R>(request)?.validate()?))
        }
        Self {
            items: R::ENTRIES,
            entries_per_item: R::ENTRIES_PER_ITEM,
            request_schemas: Schemas::of::<R>,
            item_schemas: Schemas::of::<R::Entry>,
            notation: "JSON",
            largest_request: R::LARGEST_REQUEST,
            read: R::read,
            open: open::<R>,
            reopen: open::<R>,
            layout: Layout::Report(R::report),
        }
    }
}
