//! Reviewing a recorded game: every turn is checked, and the worst ones are picked out.

mod findings;
mod plot;
mod reading;
mod record;
mod request;
mod reviewer;
#[cfg(test)]
mod tests;

pub(crate) use self::findings::Findings;
pub use self::findings::{Mistake, Review, ReviewedTurn};
pub(crate) use self::plot::plot;
pub(crate) use self::reading::{LARGEST_REVIEW, read_review};
pub use self::request::ReviewRequest;
pub use self::reviewer::Reviewer;
pub(crate) use self::reviewer::{Stretch, TURNS_PER_STRETCH};
