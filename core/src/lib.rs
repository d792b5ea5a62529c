//! Solvers, checkers and level generators for five puzzle games.
//!
//! The [`games`] are plain synchronous code, and [`vision`] reads their boards from screenshots.
//! Each game's module begins with examples. The `puzzled` crate puts an HTTP service and a command
//! around this one.

#![warn(missing_docs)]

pub mod budget;
pub mod games;
mod hash;
pub mod input;
#[doc(hidden)]
pub mod operations;
#[doc(hidden)]
pub mod production;
#[doc(hidden)]
pub mod simd;
pub mod vision;
