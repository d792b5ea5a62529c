//! The boards that have a network, and how each is trained.

use super::starts::Focus;
use crate::games::g2048::solve::network::layout::{
    FOUR_BY_FOUR, Layout, THREE_BY_FOUR, THREE_BY_THREE,
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Size {
    #[value(name = "3x3")]
    ThreeByThree,
    #[value(name = "3x4")]
    ThreeByFour,
    #[value(name = "4x4")]
    FourByFour,
}

pub struct Recipe {
    pub layout: &'static Layout,
    pub focus: Focus,
    /// What each move is charged for a break in the [formation](super::formation).
    pub risk_per_break: f32,
    /// As `--phases` takes them.
    pub phases: &'static str,
    /// The most bytes in the network's file.
    pub bytes: usize,
}

impl Size {
    pub fn recipe(self) -> Recipe {
        match self {
            Self::ThreeByThree => Recipe {
                layout: &THREE_BY_THREE,
                focus: Focus {
                    goal: 1024,
                    shelf_sum: 32,
                    per_tile: 1.0,
                },
                risk_per_break: 0.0,
                phases: "1:3:1.5:1,0:27:1:0.2",
                bytes: 400_000,
            },
            Self::ThreeByFour => Recipe {
                layout: &THREE_BY_FOUR,
                focus: Focus {
                    goal: 4096,
                    shelf_sum: 64,
                    per_tile: 1.5,
                },
                risk_per_break: 0.0,
                phases: "2:5:1.5:1,1:20:1.5:1,0:275:1:0.1",
                bytes: 2_000_000,
            },
            Self::FourByFour => Recipe {
                layout: &FOUR_BY_FOUR,
                focus: Focus {
                    goal: 32768,
                    shelf_sum: 128,
                    per_tile: 1.7,
                },
                risk_per_break: 5e-5,
                phases: "2:10:1.5:1,1:50:1.5:1,0:840:0.6:0.4,0:1000:0.4:0.03",
                bytes: 9_000_000,
            },
        }
    }
}
