//! What version 0.1.0 (commit c6fe65b) promised still holds: its library paths, its OpenAPI
//! document and its job databases.
//!
//! A failure here means that a change would break a user. Mend the change, not the test.

mod jobs;
mod library;
mod spec;
