//! Work that makes many items, such as levels or played games, and can stop and go on at any time.
//!
//! A producer makes numbered attempts, each of which depends only on the seed and its number. The
//! result is the first distinct items in the order of those numbers. So it is the same on any
//! number of threads, and however often the work is interrupted.
//!
//! The items may be wanted in stages, which are made one after another, and may have ranks, by
//! which the items of a stage are sorted.

mod outcome;
mod producer;
mod run;
#[cfg(test)]
mod tests;

pub use self::outcome::{Cause, Production, Shortfall, make_all, produce};
pub use self::producer::{Attempt, Blame, Item, Order, Producer, Task, read_item};
pub(crate) use self::producer::{MOST_FRUITLESS, MOST_ITEMS, Random};
pub use self::run::{End, Run, Turn};
