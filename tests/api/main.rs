//! The service as its users see it.

mod client;
mod conventions;
mod pad;
#[cfg(unix)]
mod process;
mod spec;
