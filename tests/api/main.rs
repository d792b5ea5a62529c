//! The service as its users see it.

#[cfg(unix)]
mod access;
#[cfg(unix)]
mod backup;
mod batches;
mod cards;
mod cards_campaigns;
mod client;
#[cfg(unix)]
mod command;
#[cfg(unix)]
mod connections;
mod conventions;
#[cfg(unix)]
mod database;
#[cfg(unix)]
mod empty_settings;
#[cfg(unix)]
mod fairness;
mod g2048;
mod g2048_review;
mod jobs;
mod lazor;
mod lazor_generate;
mod operations;
mod pad;
mod pad_pictures;
mod pad_players;
#[cfg(unix)]
mod postgres;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod proxy;
mod reading;
#[cfg(unix)]
mod recovery;
#[cfg(unix)]
mod relay;
mod screenshots;
mod sigmar;
mod simple_spec;
mod spec;
