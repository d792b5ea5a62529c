//! Answers a screenshot.

use std::convert::Infallible;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::input::parse_json;
use puzzled_core::operations::{Detect, Format, LARGEST_REQUEST, LARGEST_UPLOAD, Refusal};
use puzzled_core::vision::{Screenshot, Unread};
use serde_json::Value;

use crate::http::extract::{QueryOptions, Solver, announced_size, or_discard, read_body_up_to};
use crate::http::problem::{Code, Problem};
use crate::http::reply;

/// A file, and room for the lines that a multipart form puts around it.
const LARGEST_FILE: usize = LARGEST_UPLOAD + 4096;
/// For the picture's backdrop and its text.
const DRAWING: Demand = Demand::quick(16 << 20);

pub async fn answer(
    detect: &Detect,
    solver: Solver,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let (options, request) = or_discard(query.read(Detect::read_options), request)?;
    let size = announced_size(&request, largest_body(&request));
    let admission = solver.service.compute.admit_upload(size).await;
    let (permit, request) = or_discard(admission, request)?;

    let Upload { file, request } = read_upload(request).await?;
    let task = detect.task(options, request.map(parse_request).transpose()?)?;
    let advise = |unread: Unread, file: &[u8]| Problem::from(unread).with_curl_advice(file);
    let screenshot = Screenshot::open(file.clone()).map_err(|unread| advise(unread, &file))?;
    let demand = screenshot.demand();
    let game = detect.game;
    let read = move |_: &Budget| {
        // The permit covers the file's bytes, so it goes where they go.
        let _permit = &permit;
        let reading = screenshot.read(game);
        reading.map_err(|unread| advise(unread, &file))
    };
    let reading = solver.run(demand, task.time_limit, read).await??;

    let mut solution = None;
    if let Some(prepared) = detect.prepare_solve(&task, &reading)? {
        solution = Some(solver.answer(prepared, task.time_limit).await?);
    }
    let write = move |_: &Budget| Detect::write(&reading, solution.as_deref(), options.format);
    let written = match options.format {
        Format::Json => write(&Budget::unlimited()),
        _ => solver.run(DRAWING, task.time_limit, write).await?,
    };
    Ok(reply::written(options.format, written?))
}

/// A picture, and the JSON of the solve's fields if it came too.
struct Upload {
    file: Bytes,
    request: Option<Bytes>,
}

/// The body is the file, unless it is a multipart form.
async fn read_upload(request: Request) -> Result<Upload, Problem> {
    let boundary = form_boundary(&request);
    let largest = largest_body(&request);
    let body = read_body_up_to(request, largest).await?;
    match boundary {
        Some(boundary) => read_form(body, boundary).await,
        None => Ok(Upload {
            file: body,
            request: None,
        }),
    }
}

fn form_boundary(request: &Request) -> Option<String> {
    let media_type = request.headers().get(CONTENT_TYPE)?.to_str().ok()?;
    multer::parse_boundary(media_type).ok()
}

fn largest_body(request: &Request) -> usize {
    match form_boundary(request) {
        Some(_) => LARGEST_FILE + LARGEST_REQUEST,
        None => LARGEST_FILE,
    }
}

/// The file's part may have any name. A further part is refused, since it would be an option that
/// is ignored.
async fn read_form(body: Bytes, boundary: String) -> Result<Upload, Problem> {
    let unreadable =
        |error: multer::Error| bad_form(&format!("the multipart form cannot be read: {error}"));
    let chunks = futures_util::stream::iter([Ok::<_, Infallible>(body)]);
    let mut form = multer::Multipart::new(chunks, boundary);
    let mut file = None;
    let mut request = None;
    while let Some(part) = form.next_field().await.map_err(unreadable)? {
        let (slot, which) = match part.name() {
            Some(Detect::REQUEST) => (&mut request, "named request"),
            _ => (&mut file, "that is not named request"),
        };
        if slot.is_some() {
            let cause = format!("the multipart form has more than one part {which}");
            return Err(bad_form(&cause));
        }
        *slot = Some(part.bytes().await.map_err(unreadable)?);
    }
    let is_picture = |part: &mut Bytes| Screenshot::open(part.clone()).is_ok();
    // A picture that comes alone may be named `request` too.
    match file.or_else(|| request.take_if(is_picture)) {
        Some(file) => Ok(Upload { file, request }),
        None if request.is_some() => Err(bad_form("the multipart form has no picture")),
        None => Err(bad_form("the multipart form is empty")),
    }
}

fn bad_form(cause: &str) -> Problem {
    let mend = "send one file, as with curl -F file=@FILE, and put the solve's fields in a part \
        named request and options in the URL's query";
    Problem::new(Code::UnreadableBody, format!("{cause}; {mend}"))
}

fn parse_request(part: Bytes) -> Result<Value, Refusal> {
    if part.len() > LARGEST_REQUEST {
        let what = "the part named request";
        return Err(Refusal::too_large(what, LARGEST_REQUEST));
    }
    Ok(parse_json(&part)?)
}
