//! Makes levels whose number of solutions is proved.
//!
//! A request becomes `wishes`, which `conflicts` tests. If they allow few levels, `enumerate` lists
//! them all. Otherwise `plant` lays out a solution, and `refine` takes its locks away.

mod candidate;
mod conflicts;
mod deck;
mod enumerate;
mod generator;
mod plant;
mod pool;
mod refine;
mod request;
mod size;
#[cfg(test)]
mod tests;
mod wishes;

pub use self::generator::{GeneratedLevel, Generator};
pub use self::request::GenerateRequest;
pub use self::size::LevelSize;
