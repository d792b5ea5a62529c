//! Answers a screenshot.

use std::convert::Infallible;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::operations::{Detect, Format, LARGEST_UPLOAD};
use puzzled_core::vision::{Screenshot, Unread};

use crate::http::extract::{QueryOptions, Solver, announced_size, or_discard, read_body_up_to};
use crate::http::problem::{Code, Problem};
use crate::http::reply;

/// A file, and room for the lines that a multipart form puts around it.
const LARGEST_BODY: usize = LARGEST_UPLOAD + 4096;
/// For the picture's backdrop and its text.
const DRAWING: Demand = Demand::quick(16 << 20);

pub async fn answer(
    detect: &Detect,
    solver: Solver,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let (options, request) = or_discard(query.read(Detect::read_options), request)?;
    let size = announced_size(&request, LARGEST_BODY);
    let admission = solver.service.compute.admit_upload(size).await;
    let (permit, request) = or_discard(admission, request)?;

    let file = read_file(request).await?;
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
    let reading = solver.run(demand, options.time_limit, read).await??;

    let mut solution = None;
    if options.solve {
        let prepared = detect.prepare_solve(&reading)?;
        solution = Some(solver.answer(prepared, options.time_limit).await?);
    }
    let write = move |_: &Budget| Detect::write(&reading, solution.as_deref(), options.format);
    let written = match options.format {
        Format::Json => write(&Budget::unlimited()),
        _ => solver.run(DRAWING, options.time_limit, write).await?,
    };
    Ok(reply::written(options.format, written?))
}

/// The body, or the file in it if it is a multipart form.
async fn read_file(request: Request) -> Result<Bytes, Problem> {
    let boundary = request
        .headers()
        .get(CONTENT_TYPE)
        .and_then(|value| multer::parse_boundary(value.to_str().ok()?).ok());
    let body = read_body_up_to(request, LARGEST_BODY).await?;
    match boundary {
        Some(boundary) => only_part(body, boundary).await,
        None => Ok(body),
    }
}

/// Any second part is refused, since it would be an option that is ignored.
async fn only_part(body: Bytes, boundary: String) -> Result<Bytes, Problem> {
    let refusal = |cause: &str| {
        let mend = "send one file and nothing else, as with curl -F file=@FILE, and put options \
            in the URL's query";
        Problem::new(Code::UnreadableBody, format!("{cause}; {mend}"))
    };
    let unreadable =
        |error: multer::Error| refusal(&format!("the multipart form cannot be read: {error}"));
    let chunks = futures_util::stream::iter([Ok::<_, Infallible>(body)]);
    let mut form = multer::Multipart::new(chunks, boundary);
    let part = form.next_field().await.map_err(unreadable)?;
    let part = part.ok_or_else(|| refusal("the multipart form is empty"))?;
    let file = part.bytes().await.map_err(unreadable)?;
    match form.next_field().await.map_err(unreadable)? {
        Some(_) => Err(refusal("the multipart form has more than one part")),
        None => Ok(file),
    }
}
