//! Reads a screenshot.

use puzzled_core::budget::Budget;
use puzzled_core::input::{Invalid, parse_json, replace_field};
use puzzled_core::operations::{Detect, LARGEST_REQUEST, LARGEST_UPLOAD, Refusal};
use puzzled_core::vision::Screenshot;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::input::Input;
use super::report::{Reply, Status, answer_each};
use super::search;

pub fn run(detect: &Detect, arguments: &Arguments) -> Result<Status, Refusal> {
    let mut options = arguments.options.clone();
    let path = options.remove(Detect::REQUEST);
    let options = Detect::read_options(options)?;
    arguments.check_format(options.format)?;
    let pictures = arguments.streams()?;
    let path = path.as_ref().and_then(Value::as_str);
    let file = path.map(|path| Input::named(path.as_ref()));
    if file == Some(Input::Standard) && pictures.contains(&Input::Standard) {
        let detail = "standard input cannot give both the request and a picture; name a file";
        return Err(Invalid::value(Detect::REQUEST, detail).into());
    }
    let task = detect.task(options, request(file, arguments)?)?;
    Ok(answer_each(&pictures, |input| {
        let screenshot = Screenshot::open(input.read(LARGEST_UPLOAD)?)?;
        let reading = screenshot.read_within(detect.game, &Budget::within(task.time_limit))?;
        drop(screenshot);
        let mut solution = None;
        if let Some(prepared) = detect.prepare_solve(&task, &reading)? {
            solution = Some(search::answer(&*prepared, task.time_limit, arguments)?);
        }
        Ok(Reply {
            written: Detect::write(&reading, solution.as_deref(), options.format)?,
            failure: solution.and_then(|solution| solution.failure()),
        })
    }))
}

/// The solve's fields, if the file or the flags give any. A flag overrides the file.
fn request(file: Option<Input>, arguments: &Arguments) -> Result<Option<Value>, Refusal> {
    let mut flags = json!({});
    arguments.override_fields(&mut flags);
    if file.is_none() && flags == json!({}) {
        return Ok(None);
    }
    let mut request = match &file {
        Some(file) => read_json(file).map_err(|mut refusal| {
            refusal.detail.insert_str(0, &file.label());
            refusal
        })?,
        None => json!({}),
    };
    arguments.override_fields(&mut request);
    // An empty flag is `null`, which would let the picture's crosses count after all.
    if flags.get("unmatchable") == Some(&Value::Null) {
        replace_field(&mut request, "unmatchable", "".into());
    }
    if let Some(limit) = arguments.options.get("time_limit_ms") {
        replace_field(&mut request, "time_limit_ms", limit.clone());
    }
    Ok(Some(request))
}

fn read_json(file: &Input) -> Result<Value, Refusal> {
    Ok(parse_json(&file.read(LARGEST_REQUEST)?)?)
}
