//! Reads a screenshot.

use puzzled_core::operations::{Detect, LARGEST_UPLOAD, Refusal};
use puzzled_core::vision::Screenshot;

use super::arguments::Arguments;
use super::report::{Reply, Status, answer_each};
use super::search;

pub fn run(detect: &Detect, arguments: &Arguments) -> Result<Status, Refusal> {
    let options = Detect::read_options(arguments.options.clone())?;
    arguments.check_format(options.format)?;
    Ok(answer_each(&arguments.streams()?, |input| {
        let reading = Screenshot::open(input.read(LARGEST_UPLOAD)?)?.read(detect.game)?;
        let mut solution = None;
        if options.solve {
            let prepared = detect.prepare_solve(&reading)?;
            solution = Some(search::answer(&*prepared, options.time_limit, arguments)?);
        }
        Ok(Reply {
            written: Detect::write(&reading, solution.as_deref(), options.format)?,
            failure: solution.and_then(|solution| solution.failure()),
        })
    }))
}
