//! A plan: one way of steering the orbs.

use std::sync::Arc;

use super::beam::Route;
use super::distance::Subgoal;
use super::network::Input;
use super::position::{CodeSet, KindCount, code_set};
use crate::games::pad::hand::Cost;
use crate::games::pad::profile::Rank;

/// The [`subgoal_work`] that takes about as long as scoring a position by the network.
const WORK_PER_EFFORT: usize = 200;

#[derive(Clone)]
pub struct Plan {
    /// The rank if the plan succeeds.
    pub ideal: Rank,
    /// The profiles' progress if it succeeds.
    pub progress: i32,
    /// The combos that it steers toward.
    pub combos: usize,
    /// The kinds that only make triples, which the network steers.
    pub triple_kinds: Vec<KindCount>,
    /// The triples that those kinds could make beyond the plan's.
    pub slack: usize,
    /// The kinds that are steered by distance.
    pub subgoals: Vec<Subgoal>,
    /// Whether the network sees those kinds too.
    pub shows_shapes: bool,
    /// The orbs that its combos take, which spinners must be kept from.
    pub needs: Vec<KindCount>,
    /// The codes of the kinds whose cells tell two positions apart, unless all do. Of the others,
    /// only the triple costs count.
    pub told_apart: Option<CodeSet>,
    /// Whether it steers only what the profiles need.
    pub is_focused: bool,
    /// Whether it settles for the combos in hand as a limit draws near.
    pub is_hasty: bool,
    /// Its paths must cost less than this, which it hastens toward as it does toward any limit.
    pub deadline: Option<Cost>,
    /// Whether it takes the bombs to a spinner, where they are lost.
    pub disposes_of_bombs: bool,
    /// The beginnings of its paths.
    pub stems: Arc<[Route]>,
}

impl Plan {
    /// How far a number of combos is from the plan's. Too many is off too: `exact` forbids them.
    #[inline(always)]
    pub fn missing(&self, combos: usize) -> usize {
        self.combos.abs_diff(combos)
    }

    pub fn triple_codes(&self) -> CodeSet {
        code_set(self.triple_kinds.iter().map(|kind| kind.code))
    }

    /// The kinds that the network sees. Without any, it is not used.
    pub fn inputs(&self) -> Vec<Input> {
        let shown = self.subgoals.iter().filter(|_| self.shows_shapes);
        let shaped = shown.map(|Subgoal { code, combos, .. }| {
            Input::for_shapes(*code, combos[0].size() as usize, combos.len() > 1)
        });
        let triples = self.triple_kinds.iter().copied().map(Input::for_triples);
        triples.chain(shaped).collect()
    }

    /// Roughly what scoring a position costs, where the network alone costs 1.
    pub fn effort(&self) -> usize {
        let overhead = usize::from(!self.subgoals.is_empty());
        let work: usize = self.subgoals.iter().map(subgoal_work).sum();
        1 + overhead + work / WORK_PER_EFFORT
    }

    /// The same plan, which keeps to its aim however near a limit is.
    pub fn patient(&self) -> Self {
        Self {
            is_hasty: false,
            ..self.clone()
        }
    }

    /// The same steering, for a path to `ideal` that costs less than `deadline`.
    pub fn before(&self, deadline: Cost, ideal: Rank) -> Self {
        Self {
            ideal,
            deadline: Some(deadline),
            ..self.clone()
        }
    }

    /// The same plan, for paths that begin with `stem`.
    pub fn after(&self, stem: Route) -> Self {
        Self {
            stems: [stem].into(),
            ..self.clone()
        }
    }

    /// Whether its paths begin on the board that `route` begins on.
    pub fn can_follow(&self, route: &Route) -> bool {
        self.stems[0][0].planes == route[0].planes
    }
}

/// Placements times orbs, since the more orbs a kind has, the less often its cost is remembered.
fn subgoal_work(subgoal: &Subgoal) -> usize {
    let orbs: u32 = subgoal.combos.iter().map(|places| places.size()).sum();
    let placements: usize = subgoal
        .combos
        .iter()
        .map(|places| places.placements().len())
        .sum();
    orbs as usize * placements
}
