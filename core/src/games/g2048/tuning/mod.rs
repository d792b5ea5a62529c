//! The programs that train the networks and fit the hand-made evaluation. See `docs/2048.md`.

mod book;
mod checkpoint;
mod export;
mod fit;
mod formation;
mod frames;
mod learner;
mod optimum;
mod player;
mod size;
mod starts;
#[cfg(test)]
mod tests;
mod train;

pub use book::{Booking, write_book};
pub use export::{Export, export};
pub use fit::{Fitting, fit};
pub use optimum::{Optimum, optimum};
pub use train::{Training, train};
