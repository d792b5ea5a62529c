//! The service as its users see it.

mod client;
mod conventions;
mod lazor;
mod pad;
#[cfg(unix)]
mod process;
mod sigmar;
mod spec;
