//! Answers a screenshot.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::Request;
use axum::response::Response;
use puzzled_core::budget::{Budget, Demand};
use puzzled_core::input::parse_json;
use puzzled_core::operations::{Detect, DetectOptions, DetectTask, Format, Outcome};
use puzzled_core::vision::{Reading, Screenshot, Unread};

use super::upload::{self, Upload};
use crate::http::extract::QueryOptions;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::solver::{Plan, Solver};

/// For the picture's backdrop and its text.
const DRAWING_MEMORY: usize = 16 << 20;

/// What is asked beside the picture. It stays as text, which takes the least memory.
#[derive(Clone)]
struct Wishes {
    detect: &'static Detect,
    options: DetectOptions,
    request: Option<Bytes>,
}

pub async fn answer(
    detect: &'static Detect,
    solver: Solver,
    query: QueryOptions,
    request: Request,
) -> Result<Response, Problem> {
    let options = query.read(Detect::read_options)?;
    let upload = upload::receive(&solver, request).await?;
    let wishes = Wishes {
        detect,
        options,
        request: upload.request.clone(),
    };
    let (time_limit, is_solved) = wishes.check(&solver).await?;
    let reading = Arc::new(read_board(detect, &solver, upload, time_limit).await?);

    let format = options.format;
    let drawing = (format != Format::Json).then_some(DRAWING_MEMORY);
    let written = if is_solved {
        let mut plan = wishes.plan(&solver, Arc::clone(&reading)).await?;
        let with_drawing = |search: Demand| search.beside(drawing.unwrap_or(0));
        plan.demand = plan.demand.map(with_drawing);
        let write = move |solved: &dyn Outcome| Ok(Detect::write(&reading, Some(solved), format)?);
        solver.answer(plan, write).await?
    } else {
        let write = move || Detect::write(&reading, None, format);
        match drawing {
            Some(memory) => solver.run_briefly(Demand::quick(memory), write).await??,
            None => write()?,
        }
    };
    Ok(reply::written(format, written))
}

async fn read_board(
    detect: &Detect,
    solver: &Solver,
    upload: Upload,
    time_limit: Duration,
) -> Result<Reading, Problem> {
    let Upload { file, body, .. } = upload;
    let advise = |unread: Unread, file: &[u8]| Problem::from(unread).with_curl_advice(file);
    let unopened = file.clone();
    let open = move || Screenshot::open(unopened.clone()).map_err(|why| advise(why, &unopened));
    let screenshot = solver.run_briefly(Demand::quick(0), open).await??;
    let demand = screenshot.demand();
    let game = detect.game;
    let read = move |budget: &Budget| {
        // The body holds the permit for the file's bytes, so it goes where they go.
        let _body = &body;
        let reading = screenshot.read_within(game, budget);
        reading.map_err(|why| advise(why, &file))
    };
    solver.run(demand, time_limit, read).await?
}

impl Wishes {
    /// How much text reading them amounts to. A task is checked on two copies of its request.
    fn reading_bytes(&self) -> usize {
        self.request.as_ref().map_or(0, Bytes::len) * 3 / 2
    }

    fn task(&self) -> Result<DetectTask, Problem> {
        let request = self.request.as_deref().map(parse_json).transpose()?;
        Ok(self.detect.task(self.options, request)?)
    }

    /// Gives the time limit, and whether the board is to be solved.
    async fn check(&self, solver: &Solver) -> Result<(Duration, bool), Problem> {
        let wishes = self.clone();
        let check = move || wishes.task().map(|it| (it.time_limit, it.is_solved()));
        solver.read(self.reading_bytes(), check).await
    }

    async fn plan(self, solver: &Solver, reading: Arc<Reading>) -> Result<Plan, Problem> {
        let bytes = self.reading_bytes();
        let prepare = move || {
            let prepared = self.detect.prepare_solve(&self.task()?, &reading)?;
            Ok(prepared.expect("the task has a solve"))
        };
        let plan = move || Plan::new(bytes, prepare.clone());
        solver.read(bytes, plan).await
    }
}
