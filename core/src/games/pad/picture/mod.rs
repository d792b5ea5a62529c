//! An answer as a picture that a player can follow on a phone.

mod animation;
mod orbs;
mod page;
mod scene;
mod strip;

use self::scene::Scene;
use super::answer::Solution;

impl Solution {
    /// The path as an SVG picture, above the board that it makes.
    ///
    /// The turns are numbered, parts of the path that share cells run on separate tracks, and the
    /// colour changes from start to end. The drag plays in a loop, without a script. A viewer that
    /// does not animate shows the whole path over the board before the drag.
    pub fn picture(&self) -> String {
        animation::picture(&Scene::of(self))
    }

    /// The path as a still SVG picture in panels. Each has a few straight runs, over the board as
    /// it stands when they begin, and the last has the board that the drag makes.
    pub fn strip(&self) -> String {
        strip::picture(&Scene::of(self))
    }
}
