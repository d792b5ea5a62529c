//! The programs that fit the evaluation, behind `tune-pad`. Not a stable interface.

mod boards;
mod fit;
mod model;
mod optimiser;
mod self_play;
mod train;

pub use fit::{Fitting, fit};
pub use train::{Training, train};
