//! The games: pure and synchronous, with no knowledge of HTTP.

mod cell;
mod drawing;
pub mod pad;
mod rows;

pub use cell::Cell;
pub use rows::Rows;
