//! The service as its users see it.

mod cards;
mod client;
mod conventions;
mod g2048;
mod jobs;
mod lazor;
mod operations;
mod pad;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod proxy;
#[cfg(unix)]
mod recovery;
mod screenshots;
mod sigmar;
mod simple_spec;
mod spec;
