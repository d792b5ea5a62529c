//! The one list of what can be done, from which routes, job kinds, batches and commands are made.
//!
//! A game says how its requests are answered by implementing [`Request`] or [`JobRequest`], and
//! lists its operations in a [`Game`]. A front end sees only the list, in which the games' own
//! types are erased, so it never needs to know which games there are.

mod cards;
mod detect;
mod format;
mod g2048;
mod g2048_review;
mod game;
mod job;
mod lazor;
mod pad;
mod parameters;
mod presentation;
mod read;
mod refusal;
mod report;
mod result;
mod schemas;
mod search;
mod sigmar;
mod submitted;

pub use self::detect::{Detect, DetectOptions, DetectTask};
pub use self::format::{Format, json_line};
pub use self::game::{Game, Operation, Work};
pub use self::job::{Job, JobRequest, Tally};
pub use self::parameters::format_parameter;
pub use self::presentation::{ITEMS_PER_SHEET, Presentation};
pub use self::refusal::{Code, Refusal};
pub use self::result::ResultWriter;
pub use self::schemas::{Components, Schemas};
pub use self::search::{FileForm, Outcome, Prepared, Request, Search};
pub use self::submitted::{LARGEST_REQUEST, LARGEST_UPLOAD, Options};

/// Every game.
pub static GAMES: &[&Game] = &[
    &pad::GAME,
    &g2048::GAME,
    &sigmar::GAME,
    &lazor::GAME,
    &cards::GAME,
];

/// Every operation, with its game.
pub fn all() -> impl Iterator<Item = (&'static Game, &'static Operation)> {
    GAMES.iter().flat_map(|&game| {
        game.operations
            .iter()
            .map(move |operation| (game, operation))
    })
}
