//! The programs that fit the evaluation, behind `tune-pad`. Not a stable interface.

mod boards;
mod model;
mod self_play;
mod train;

pub use train::{Training, train};
