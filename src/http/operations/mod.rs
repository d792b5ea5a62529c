//! The games' routes, all made from the list of operations.

mod batch;
mod describe;
mod detect;
mod search;
mod upload;

use axum::extract::Request;
use axum::routing::{MethodRouter, post};
use puzzled_core::operations::{self, Detect, Format, Game, Operation, Work};
use utoipa::openapi::path::{HttpMethod, PathItem, Paths};
use utoipa_axum::router::OpenApiRouter;

use self::describe::Description;
use super::Shared;
use super::extract::QueryOptions;
use super::jobs::Submission;
use super::solver::Solver;
use crate::jobs::kinds::Kind;

/// One route of an operation.
struct Route {
    /// What follows `/GAME/VERB` in its path.
    ending: String,
    description: Description,
    handler: MethodRouter<Shared>,
}

pub fn routes() -> OpenApiRouter<Shared> {
    let mut router = OpenApiRouter::new();
    for (game, operation) in operations::all() {
        for route in routes_of(game, operation) {
            let path = format!("/{}/{}{}", game.name, operation.verb, route.ending);
            let (described, components) = route.description.finish(game, operation, &route.ending);
            let mut paths = Paths::new();
            let item = PathItem::new(HttpMethod::Post, described);
            paths.paths.insert(path, item);
            router = router.routes((components, paths, route.handler));
        }
    }
    router
}

fn routes_of(game: &'static Game, operation: &'static Operation) -> Vec<Route> {
    match &operation.work {
        Work::Search(work) => {
            let mut routes = in_each_format(work.formats, |fixed| {
                let handler = move |solver: Solver, query: QueryOptions, request: Request| {
                    search::answer(work, solver, query.with_format(fixed), request)
                };
                (describe::search(operation, work, fixed), post(handler))
            });
            if operation.has_batch_route() {
                let handler = move |solver: Solver, query: QueryOptions, request: Request| {
                    batch::answer(work, solver, query, request)
                };
                routes.push(Route {
                    ending: "/batch".to_owned(),
                    description: describe::batch(operation, work),
                    handler: post(handler),
                });
            }
            routes
        }
        Work::Detect(work) => in_each_format(Detect::FORMATS, |fixed| {
            let handler = move |solver: Solver, query: QueryOptions, request: Request| {
                detect::answer(work, solver, query.with_format(fixed), request)
            };
            (describe::detect(operation, work, fixed), post(handler))
        }),
        Work::Job(work) => {
            let kind = Kind::of(game, operation);
            vec![Route {
                ending: String::new(),
                description: describe::submission(operation, work),
                handler: post(move |submission: Submission| submission.submit(kind)),
            }]
        }
    }
}

/// The plain route, which takes `format`, and one such as `/pad/solve.svg` for each format other
/// than JSON. Generated clients need those, since each of their methods has one type of answer.
fn in_each_format(
    formats: &[Format],
    make: impl Fn(Option<Format>) -> (Description, MethodRouter<Shared>),
) -> Vec<Route> {
    let route = |&format: &Format| {
        let fixed = (format != Format::Json).then_some(format);
        let (description, handler) = make(fixed);
        Route {
            ending: fixed.map_or(String::new(), |format| format!(".{}", format.suffix())),
            description,
            handler,
        }
    };
    formats.iter().map(route).collect()
}
