//! The programs that train the network and fit the hand-made evaluation. See `docs/2048.md`.

mod checkpoint;
mod export;
mod fit;
mod learner;
mod starts;
#[cfg(test)]
mod tests;
mod train;

pub use export::{Export, export};
pub use fit::{Fitting, fit};
pub use train::{Training, train};
