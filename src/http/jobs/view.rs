//! A job as users see it.

use std::collections::BTreeMap;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;
use utoipa::openapi::schema::OneOfBuilder;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::http::problem::Problem;
use crate::jobs::{Job, JobStatus, kinds};
use puzzled_core::games::g2048;
use puzzled_core::operations::{Components, Schemas};

/// Work that runs in the background, and survives restarts.
#[derive(Serialize, ToSchema)]
#[schema(as = Job)]
pub struct JobView {
    /// Its name in the `/jobs` routes.
    #[schema(example = "5f0c6a1e9b3d4c7e8a2f1d0b9c8e7a65")]
    id: String,
    /// Its route, with a dot.
    #[schema(example = "cards.generate")]
    kind: String,
    /// Where it stands.
    status: JobStatus,
    /// How much is made, and saved.
    progress: JobProgress,
    /// When it was submitted.
    #[schema(format = DateTime, example = "2026-01-31T12:00:00.000Z")]
    created_at: String,
    /// When it first ran.
    #[schema(required = true, format = DateTime, example = "2026-01-31T12:00:00.004Z")]
    started_at: Option<String>,
    /// When it succeeded, failed or was canceled.
    #[schema(required = true, format = DateTime, example = "2026-01-31T12:00:00.019Z")]
    finished_at: Option<String>,
    /// Why it failed.
    #[schema(required = true)]
    error: Option<Problem>,
    /// `null` until it has finished; then all that it made, even if it failed or was canceled. A
    /// list of jobs leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<JobResult>,
}

/// Levels, games, or the turns of a review.
#[derive(Serialize, ToSchema)]
struct JobProgress {
    /// Those that are made.
    #[schema(example = 3)]
    done: usize,
    /// Those that were asked for.
    #[schema(example = 10)]
    total: usize,
    /// While `2048.play` runs: the moves played so far, in finished games and in those under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 52800)]
    moves: Option<u64>,
}

// The next two only describe results, which are written straight from their stored items.

/// What a job made. It depends only on the request and the seed.
#[derive(Serialize, ToSchema)]
pub struct JobResult {
    /// The seed that was used. A review needs none, and gives 0.
    #[schema(example = 7)]
    seed: u64,
    /// From a generator: the levels, in its game's form.
    #[schema(nullable = false, example = json!([]))]
    levels: Option<Vec<Level>>,
    /// From `2048.play`: the games, in order.
    #[schema(nullable = false)]
    games: Option<Vec<g2048::Game>>,
    /// Their mean score.
    #[schema(nullable = false, example = 391250.4)]
    mean_score: Option<f64>,
    /// The standard error of that mean.
    #[schema(nullable = false, example = 14210)]
    standard_error: Option<f64>,
    /// Their median score.
    #[schema(nullable = false, example = 376512)]
    median_score: Option<f64>,
    /// The share of them that reached each tile, up to at least 32768.
    #[schema(nullable = false, example = json!({"8192": 0.98, "16384": 0.87}))]
    tile_rates: Option<BTreeMap<String, f64>>,
    /// From `2048.review`: every turn, as a check judges it.
    #[schema(nullable = false)]
    turns: Option<Vec<g2048::ReviewedTurn>>,
    /// The share of them with no loss.
    #[schema(nullable = false, example = 0.62)]
    accuracy: Option<f64>,
    /// The ten of them with the highest loss, the worst first.
    #[schema(nullable = false)]
    mistakes: Option<Vec<g2048::Mistake>>,
    /// The algorithm that judged them, in whose unit the losses are.
    #[schema(nullable = false)]
    algorithm: Option<g2048::Algorithm>,
}

/// A level of any game that has a generator.
#[derive(Serialize)]
struct Level;

impl Level {
    fn forms() -> impl Iterator<Item = Schemas> {
        let generators = kinds::ALL.iter().filter(|kind| kind.work.items == "levels");
        generators.map(|kind| (kind.work.item_schemas)())
    }
}

impl PartialSchema for Level {
    fn schema() -> RefOr<Schema> {
        let references = Self::forms().map(|form| form.reference());
        references
            .fold(OneOfBuilder::new(), OneOfBuilder::item)
            .into()
    }
}

impl ToSchema for Level {
    fn schemas(components: &mut Components) {
        components.extend(Self::forms().flat_map(|form| form.components));
    }
}

impl From<&Job> for JobView {
    fn from(job: &Job) -> Self {
        let time = |millis: i64| {
            humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(millis as u64))
                .to_string()
        };
        Self {
            id: job.id.clone(),
            kind: job.kind.clone(),
            status: job.status,
            progress: JobProgress {
                done: job.entries_done(),
                total: job.total,
                moves: job.moves,
            },
            created_at: time(job.created_at),
            started_at: job.started_at.map(time),
            finished_at: job.finished_at.map(time),
            error: job.error.clone().map(Problem::from),
            result: None,
        }
    }
}

impl JobView {
    /// The job with `"result": null` as its last field.
    pub fn with_null_result(self) -> impl Serialize {
        #[derive(Serialize)]
        struct WithResult {
            #[serde(flatten)]
            job: JobView,
            result: (),
        }
        WithResult {
            job: self,
            result: (),
        }
    }
}
