//! What the routes that read a screenshot share: the upload, the query and the answer.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Shared;
use super::extract::{Query, Solver, discard, read_body_up_to};
use super::problem::{Code, Problem};
use super::reply::{self, Format};
use crate::compute::Permit;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::games::Cell;
use puzzled_core::input;
use puzzled_core::vision::{Game, Pixel, Reading, Screenshot};

/// 20 MiB, and room for the lines that a multipart form puts around the file.
const LARGEST_UPLOAD: usize = (20 << 20) + 4096;
/// For the picture's backdrop and its text.
const DRAWING: Demand = Demand::quick(16 << 20);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct DetectQuery {
    /// Also solve the board, with default settings.
    #[param(example = true)]
    solve: Option<bool>,
    /// Milliseconds from the request's arrival after which that solve ends.
    #[param(minimum = 1, maximum = 60000, default = 5000)]
    time_limit_ms: Option<i64>,
    /// `svg` shows what was read, over the picture.
    #[param(inline, example = "json")]
    format: Option<Format>,
}

/// The board in a screenshot.
#[derive(Serialize, ToSchema)]
pub struct Detection<Solution> {
    #[serde(flatten)]
    reading: Reading,
    /// With `solve`: the answer of the game's `solve` for `board`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solution: Option<Solution>,
    /// With `solve`: the centres to drag through or to click, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    gestures: Option<Vec<Pixel>>,
}

/// A request to read a screenshot, whose header has been checked.
pub struct Detector {
    solver: Solver,
    query: DetectQuery,
    time_limit: Duration,
    /// The permit covers the file's bytes.
    upload: Arc<(Screenshot<Bytes>, Permit)>,
}

impl FromRequest<Shared> for Detector {
    type Rejection = Problem;

    async fn from_request(request: Request, service: &Shared) -> Result<Self, Problem> {
        let (mut parts, body) = request.into_parts();
        let size = body.size_hint().upper().map_or(LARGEST_UPLOAD, |size| {
            size.min(LARGEST_UPLOAD as u64) as usize
        });
        let admission = async {
            let Query::<DetectQuery>(query) =
                Query::from_request_parts(&mut parts, service).await?;
            let time_limit = input::time_limit(query.time_limit_ms)?;
            let solver = Solver::from_request_parts(&mut parts, service).await?;
            Ok((
                query,
                time_limit,
                solver,
                service.compute.admit_upload(size).await?,
            ))
        };
        let admission: Result<_, Problem> = admission.await;
        let boundary = parts
            .headers
            .get(CONTENT_TYPE)
            .and_then(|value| multer::parse_boundary(value.to_str().ok()?).ok());
        let request = Request::from_parts(parts, body);
        let (query, time_limit, solver, permit) = match admission {
            Ok(admitted) => admitted,
            Err(problem) => {
                discard(request);
                return Err(problem);
            }
        };
        let mut file = read_body_up_to(request, LARGEST_UPLOAD).await?;
        if let Some(boundary) = boundary {
            file = only_part(file, boundary).await?;
        }
        Ok(Self {
            solver,
            query,
            time_limit,
            upload: Arc::new((Screenshot::open(file)?, permit)),
        })
    }
}

/// The file in a multipart form. Any other part is refused, since it would be an option that is ignored.
async fn only_part(body: Bytes, boundary: String) -> Result<Bytes, Problem> {
    let refusal = |cause: &str| {
        let mend = "send one file and nothing else, as with curl -F file=@FILE, and put options in the URL's query";
        Problem::new(Code::UnreadableBody, format!("{cause}; {mend}"))
    };
    let unreadable =
        |error: multer::Error| refusal(&format!("the multipart form cannot be read: {error}"));
    let mut form = multer::Multipart::new(
        futures_util::stream::iter([Ok::<_, Infallible>(body)]),
        boundary,
    );
    let part = form
        .next_field()
        .await
        .map_err(unreadable)?
        .ok_or_else(|| refusal("the multipart form is empty"))?;
    let file = part.bytes().await.map_err(unreadable)?;
    match form.next_field().await.map_err(unreadable)? {
        Some(_) => Err(refusal("the multipart form has more than one part")),
        None => Ok(file),
    }
}

impl Detector {
    /// Reads the board, and answers. If a solution is asked for, `prepare` gives the demand and the
    /// search for the board's letters, and `touched` the cells that a player touches to play it.
    pub async fn answer<Solution, Search>(
        self,
        game: Game,
        prepare: impl FnOnce(&str) -> Result<(Demand, Search), input::Invalid>,
        touched: impl FnOnce(&Solution) -> Vec<Cell>,
    ) -> Result<Response, Problem>
    where
        Solution: Serialize + Send + 'static,
        Search: Fn(&Budget) -> Solution + Send + Sync + 'static,
    {
        let Self {
            solver,
            query,
            time_limit,
            upload,
        } = self;
        let reading = solver
            .run(upload.0.demand(), time_limit, move |_| upload.0.read(game))
            .await??;
        let mut solution = None;
        if query.solve == Some(true) {
            let (demand, search) = prepare(&reading.board)?;
            solution = Some(solver.run(demand, time_limit, search).await?);
        }
        let touched = solution.as_ref().map(touched);
        if query.format == Some(Format::Svg) {
            let draw = move |_: &Budget| reading.picture(touched.as_deref().unwrap_or(&[]));
            return Ok(reply::svg(solver.run(DRAWING, time_limit, draw).await?));
        }
        let gestures = touched.map(|cells| {
            cells
                .into_iter()
                .filter_map(|cell| reading.centre(cell))
                .collect()
        });
        Ok(Json(Detection {
            reading,
            solution,
            gestures,
        })
        .into_response())
    }
}
