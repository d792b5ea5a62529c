//! Every public item of the released library is at its old path, with its old shape.
//!
//! The check is that this module compiles. It names only `puzzled::…`, so it also compiles against
//! the release itself. cargo-semver-checks cannot do this job, because it does not follow
//! re-exports from another crate.

#![allow(deprecated, reason = "what is deprecated must still work")]
#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

#[macro_use]
mod claims;

mod batch;
mod budget;
mod cards;
mod config;
mod g2048;
mod games;
mod http;
mod input;
mod lazor;
mod pad;
mod sigmar;
mod vision;
