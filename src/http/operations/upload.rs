//! Receives a screenshot, which is the body itself or a part of a multipart form.

use std::convert::Infallible;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use puzzled_core::budget::Demand;
use puzzled_core::operations::{Detect, LARGEST_REQUEST, LARGEST_UPLOAD, Refusal};
use puzzled_core::vision::Screenshot;
use tokio::runtime::Handle;

use crate::http::body::read_upload;
use crate::http::problem::{Code, Problem};
use crate::http::solver::Solver;

/// A file, and room for the lines that a multipart form puts around it.
const LARGEST_FILE: usize = LARGEST_UPLOAD + 4096;

/// A picture, and the JSON of the solve's fields if it came too.
pub struct Upload {
    pub file: Bytes,
    pub request: Option<Bytes>,
    /// Its permit covers the parts that were cut from it.
    pub body: Bytes,
}

pub async fn receive(solver: &Solver, request: Request) -> Result<Upload, Problem> {
    let boundary = form_boundary(&request);
    let largest = LARGEST_FILE + boundary.as_ref().map_or(0, |_| LARGEST_REQUEST);
    let memory = &solver.service.compute.transfers.screenshot_memory;
    let body = read_upload(request, largest, memory, solver.party).await?;
    let Some(boundary) = boundary else {
        return Ok(Upload {
            file: body.clone(),
            request: None,
            body,
        });
    };
    let runtime = Handle::current();
    let split = move || runtime.block_on(read_form(body.clone(), &boundary));
    solver.run_briefly(Demand::quick(0), split).await?
}

fn form_boundary(request: &Request) -> Option<String> {
    let media_type = request.headers().get(CONTENT_TYPE)?.to_str().ok()?;
    multer::parse_boundary(media_type).ok()
}

/// The file's part may have any name. A further part is refused, since it would be an option that
/// is ignored.
async fn read_form(body: Bytes, boundary: &str) -> Result<Upload, Problem> {
    let unreadable =
        |error: multer::Error| bad_form(&format!("the multipart form cannot be read: {error}"));
    let chunks = futures_util::stream::iter([Ok::<_, Infallible>(body.clone())]);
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
        Some(_)
            if request
                .as_ref()
                .is_some_and(|it| it.len() > LARGEST_REQUEST) =>
        {
            Err(Refusal::too_large("the part named request", LARGEST_REQUEST).into())
        }
        Some(file) => Ok(Upload {
            file,
            // A copy, since a slice would keep the whole form in memory during the solve.
            request: request.as_deref().map(Bytes::copy_from_slice),
            body,
        }),
        None if request.is_some() => Err(bad_form("the multipart form has no picture")),
        None => Err(bad_form("the multipart form is empty")),
    }
}

fn bad_form(cause: &str) -> Problem {
    let mend = "send one file, as with curl -F file=@FILE, and put the solve's fields in a part \
        named request and options in the URL's query";
    Problem::new(Code::UnreadableBody, format!("{cause}; {mend}"))
}
