//! The programs behind `tune-pad`. Not a stable interface.

mod boards;
mod fit;
mod model;
mod optima;
mod optimiser;
mod self_play;
mod train;

pub use fit::{Fitting, fit};
pub use optima::{Tabulation, tabulate};
pub use train::{Training, train};
