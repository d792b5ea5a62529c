//! Solvers for puzzle games, and the HTTP service around them.
//!
//! The [`games`] are plain synchronous code: validate a request, then solve it under a
//! [`budget::Budget`]. [`vision`] reads boards from screenshots, and [`http`] serves it all.

#![warn(missing_docs)]

pub mod budget;
mod compute;
pub mod config;
pub mod games;
pub mod http;
pub mod input;
mod jobs;
mod simd;
pub mod vision;
