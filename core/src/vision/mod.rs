//! Reads boards from screenshots, with no calibration.
//!
//! ```no_run
//! use puzzled_core::vision::{Game, Screenshot};
//!
//! let file = std::fs::read("phone.png")?;
//! let reading = Screenshot::open(&file)?.read(Game::Pad)?;
//! println!("{}, with {} uncertain cells", reading.board, reading.uncertain.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backdrop;
mod blocks;
mod counts;
mod cross;
mod detection;
mod error;
mod extent;
mod file;
mod game;
mod ground;
mod lattice;
mod marble;
#[doc(hidden)]
pub mod mock;
mod network;
mod orb;
mod outskirts;
mod pad;
mod picture;
mod plane;
mod pyramid;
mod reading;
mod search;
mod sigmar;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;
mod unmatchable;

pub use error::Unread;
pub use file::Screenshot;
pub use game::Game;
pub use reading::{Pixel, Reading, SeenCell};
