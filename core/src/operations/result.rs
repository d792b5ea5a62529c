//! Writes a job's result an item at a time, so that no more than one need be in memory.

use serde_json::Value;

use super::format::Format;
use super::job::{Job, Layout, Listing, Tally};
use super::presentation::Presentation;
use super::report::Report;
use crate::games::sheet::Sheet;

/// Takes the items in [`Presentation::shown`], in order and as JSON.
pub struct ResultWriter<'a> {
    form: Form<'a>,
    items_taken: usize,
    /// What is written, and not yet handed out.
    text: String,
}

enum Form<'a> {
    /// The summary comes last, since it is known only then.
    Json(Option<Box<dyn Tally>>),
    Text(&'a Listing),
    /// Nothing is written until the end, since a picture begins with its size.
    Sheet {
        listing: &'a Listing,
        sheet: Box<Sheet>,
        title: String,
    },
    Report {
        report: Box<dyn Report>,
        remark: String,
    },
}

impl<'a> ResultWriter<'a> {
    /// Begins a result of `job`.
    pub fn new(job: &'a Job, presentation: &Presentation) -> Self {
        let title = presentation.title(job);
        let form = match (&job.layout, presentation.format) {
            (Layout::Report(begin), format) => Form::Report {
                report: begin(format),
                remark: presentation.remark(job),
            },
            (Layout::List(listing), Format::Json) => Form::Json((listing.tally)()),
            (Layout::List(listing), Format::Text | Format::Bff) => Form::Text(listing),
            (Layout::List(listing), Format::Svg | Format::Strip) => Form::Sheet {
                listing,
                sheet: Box::new(Sheet::new(presentation.shown(job).start + 1)),
                title: title.clone(),
            },
        };
        let text = match (&form, presentation.format) {
            (_, Format::Json) => format!("{{\"seed\":{},\"{}\":[", presentation.seed, job.items),
            (Form::Text(_), _) => format!("# {title}\n"),
            _ => String::new(),
        };
        Self {
            form,
            items_taken: 0,
            text,
        }
    }

    /// A whole result at once.
    pub fn whole(job: &'a Job, presentation: &Presentation, items: &[String]) -> String {
        let mut writer = Self::new(job, presentation);
        items.iter().for_each(|item| writer.add(item));
        let mut text = writer.finish();
        if presentation.format == Format::Json {
            text.push('\n');
        }
        text
    }

    /// Writes the next item.
    pub fn add(&mut self, item: &str) {
        self.items_taken += 1;
        match &mut self.form {
            Form::Json(tally) => {
                if let Some(tally) = tally {
                    tally.add(item);
                }
                if self.items_taken > 1 {
                    self.text.push(',');
                }
                self.text += item;
            }
            Form::Text(listing) => {
                self.text.push('\n');
                self.text += &(listing.text)(item, self.items_taken);
            }
            Form::Sheet { listing, sheet, .. } => sheet.add((listing.thumbnail)(item)),
            Form::Report { report, .. } => self.text += &report.add(item),
        }
    }

    /// Hands out what has been written since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// The rest of the result. JSON ends without a line break, since it may stand inside a job.
    pub fn finish(mut self) -> String {
        match self.form {
            Form::Json(tally) => {
                self.text.push(']');
                for (name, value) in tally.iter().flat_map(|tally| tally.fields()) {
                    self.text += &format!(",{}:{value}", Value::from(name));
                }
                self.text + "}"
            }
            Form::Text(_) => self.text,
            Form::Sheet {
                listing,
                sheet,
                title,
            } => sheet.finish(&title, listing.sheet_note),
            Form::Report { report, remark } => self.text + &report.finish(&remark),
        }
    }
}
