//! Makes levels whose number of solutions is proved.
//!
//! A request becomes a `plan` for each stage, which `conflicts` tests. If it allows few levels,
//! `enumerate` lists them all. Otherwise `plant` lays out a solution, `refine` takes its locks
//! away, and `anneal` meets the wishes that are left. Every level then gets its `proof`.

mod anneal;
mod candidate;
mod census;
mod conflicts;
mod deck;
mod energy;
mod enumerate;
mod generator;
mod level;
mod maker;
mod miss;
mod plan;
mod plant;
mod pool;
mod proof;
mod rates;
mod refine;
mod request;
mod shelter;
mod size;
mod stage;
#[cfg(test)]
mod tests;
mod wishes;

pub use self::generator::Generator;
pub use self::level::GeneratedLevel;
pub use self::rates::WinRates;
pub use self::request::GenerateRequest;
pub use self::size::LevelSize;
pub use self::stage::{LevelOrder, Stage};
