//! Does a job's work in this process, with no database.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use puzzled_core::budget::Budget;
use puzzled_core::input::from_value;
use puzzled_core::operations::{Format, Job, Presentation, Refusal, ResultWriter};
use puzzled_core::production::{Producer, Production, Run};
use serde::Deserialize;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::report::{Reply, Status, answer_each};

const PROGRESS: &str = "{wide_bar} {pos} of {len} {msg}, {elapsed}";
/// The clock beside the bar moves on even while one item takes long.
const REDRAW: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
struct Options {
    format: Option<Value>,
    page: Option<i64>,
}

pub fn run(job: &Job, arguments: &Arguments) -> Result<Status, Refusal> {
    let options: Options = from_value(arguments.options.clone().into())?;
    let format = match &options.format {
        Some(name) => Format::read(name, Job::FORMATS)?,
        None => Format::Json,
    };
    arguments.check_format(format)?;
    Ok(answer_each(&arguments.requests(job.open)?, |input| {
        let bytes = input.read(job.largest_request)?;
        let mut request = if arguments.stand_alone(&bytes) {
            json!({})
        } else {
            (job.read)(&bytes)?
        };
        arguments.override_fields(&mut request);
        let producer = (job.open)(request)?;
        let page = Presentation::read_page(job, options.page, producer.order().count)?;

        let made = make(job, &*producer, arguments.threads());
        let presentation = Presentation {
            seed: made.seed,
            done: made.items.len(),
            total: producer.entry_count(),
            // Only the title of an unfinished result shows it.
            status: "failed",
            format,
            page,
        };
        // What a failed job did make is still printed.
        let written = match &made.items[..] {
            [] => String::new(),
            items => ResultWriter::whole(job, &presentation, &items[presentation.shown(job)]),
        };
        let failure = made.shortfall.map(|why| Refusal::from(why).detail);
        Ok(Reply { written, failure })
    }))
}

/// Makes the items, with a progress bar if standard error is a terminal.
fn make(job: &Job, producer: &dyn Producer, threads: usize) -> Production<String> {
    let order = producer.order();
    let total = producer.entry_count();
    let style = ProgressStyle::with_template(PROGRESS).expect("the template is valid");
    let bar = ProgressBar::new(total as u64)
        .with_style(style)
        .with_message(job.items);
    bar.enable_steady_tick(REDRAW);
    let budget = Budget::within(order.time_limit);
    let report = |run: &Run| {
        bar.set_position(job.entries_in(run.done(), total) as u64);
        if let Some(moves) = run.moves() {
            bar.set_message(format!("{}, {} moves", job.items, HumanCount(moves)));
        }
    };
    let made = Production::make(producer, threads, &budget, report);
    bar.finish_and_clear();
    made
}
