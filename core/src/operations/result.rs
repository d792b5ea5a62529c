//! Writes a job's result an item at a time, so that no more than one need be in memory.

use serde_json::Value;

use super::format::Format;
use super::job::{Job, Tally};
use super::presentation::Presentation;
use crate::games::sheet::Sheet;

/// Takes the items in [`Presentation::shown`], in order and as JSON.
pub struct ResultWriter<'a> {
    job: &'a Job,
    form: Form,
    items_taken: usize,
    /// What is written, and not yet handed out.
    text: String,
}

enum Form {
    /// The summary comes last, since it is known only then.
    Json(Option<Box<dyn Tally>>),
    Text,
    /// Nothing is written until the end, since a picture begins with its size.
    Sheet {
        sheet: Box<Sheet>,
        title: String,
    },
}

impl<'a> ResultWriter<'a> {
    /// Begins a result of `job`.
    pub fn new(job: &'a Job, presentation: &Presentation) -> Self {
        let title = presentation.title();
        let (form, text) = match presentation.format {
            Format::Json => {
                let start = format!("{{\"seed\":{},\"{}\":[", presentation.seed, job.items);
                (Form::Json((job.tally)()), start)
            }
            Format::Text | Format::Bff => (Form::Text, format!("# {title}\n")),
            Format::Svg | Format::Strip => {
                let sheet = Box::new(Sheet::new(presentation.shown().start + 1));
                (Form::Sheet { sheet, title }, String::new())
            }
        };
        Self {
            job,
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
            Form::Text => {
                self.text.push('\n');
                self.text += &(self.job.text)(item, self.items_taken);
            }
            Form::Sheet { sheet, .. } => sheet.add((self.job.thumbnail)(item)),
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
            Form::Text => self.text,
            Form::Sheet { sheet, title } => sheet.finish(&title, self.job.sheet_note),
        }
    }
}
