//! The service as its users see it.

mod cards;
mod client;
mod conventions;
mod jobs;
mod lazor;
mod pad;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod recovery;
mod sigmar;
mod spec;
