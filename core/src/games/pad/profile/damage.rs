//! `damage`: the most that the team can do to the enemy, or enough.

use std::sync::Arc;

use super::goal::Goal;
use super::outcome::{Outcome, Piece};
use super::shaped::Form;
use super::team::Team;
use crate::games::pad::board::{Orb, OrbSet, Size};
use crate::games::pad::shape::Shape;
use crate::games::pad::stock::Stock;
use crate::input::LARGEST_WHOLE;

/// The lowest bits of an amount are left out of its merit, since rounding alone may change them.
const NOISY_BITS: u32 = 12;
/// The bits of a float above this one grow by 16 each time it doubles.
const SIXTEENTHS_OF_LOG2: u32 = f64::MANTISSA_DIGITS - 1 - 4;

#[derive(Debug)]
pub(super) struct DamageGoal {
    pub team: Arc<Team>,
    pub target: Option<f64>,
    pub board_size: Size,
    pub min_erase: usize,
}

impl DamageGoal {
    fn damage(&self, outcome: &Outcome) -> f64 {
        self.team.attack(outcome).damage()
    }

    /// The damage, as far as more of it is better.
    fn rewarded(&self, outcome: &Outcome) -> f64 {
        self.damage(outcome).min(self.target.unwrap_or(f64::MAX))
    }

    /// The shapes that raise the damage of `colour`, unless the team does not attack in it.
    fn shapes_for(&self, colour: Orb) -> Option<Vec<Shape>> {
        let members = self.team.members.iter();
        let mut attackers = members.filter(|it| it.colours.contains(&colour)).peekable();
        attackers.peek()?;
        let factors = attackers.flat_map(|member| &member.shape_factors);
        let row = (self.team.row_bonus[colour as usize] > 0.0).then_some(Shape::Row);
        Some(factors.map(|&(shape, _)| shape).chain(row).collect())
    }
}

impl Goal for DamageGoal {
    fn achieved(&self, outcome: &Outcome) -> usize {
        self.damage(outcome).min(LARGEST_WHOLE as f64) as usize
    }

    fn is_met(&self, outcome: &Outcome) -> bool {
        match self.target {
            Some(target) => self.damage(outcome).max(0.0) >= target,
            None => self.damage(outcome) > 0.0,
        }
    }

    /// Healing the enemy less ranks above healing it more.
    fn merit(&self, outcome: &Outcome) -> u64 {
        const NO_DAMAGE: u64 = u64::MAX / 2;
        let damage = self.damage(outcome);
        // The bits of a positive float have its order.
        let magnitude = damage.abs().to_bits() >> NOISY_BITS;
        match self.target {
            Some(target) if damage >= target => u64::MAX,
            _ if damage < 0.0 => NO_DAMAGE - magnitude,
            _ => NO_DAMAGE + magnitude,
        }
    }

    fn has_enough_orbs(&self, stock: &Stock) -> bool {
        let members = self.team.members.iter();
        let mut colours = members.flat_map(|member| &member.colours);
        colours.any(|&orb| stock.most(|board| stock.matching.most_combos_of(orb, board)) > 0)
    }

    fn is_unbeatable(&self, outcome: &Outcome, _: &Stock) -> bool {
        self.target.is_some() && self.is_met(outcome)
    }

    /// Twice the damage is worth a good combo.
    fn progress(&self, outcome: &Outcome) -> i32 {
        let log2 = |amount: f64| (amount.to_bits() >> SIXTEENTHS_OF_LOG2) as i32;
        log2(self.rewarded(outcome).max(1.0)) - log2(1.0)
    }

    fn useful_combos(&self) -> Vec<Piece> {
        let conditions = self.team.conditions();
        let mut pieces: Vec<Piece> = conditions.flat_map(|goal| goal.useful_combos()).collect();
        for colour in OrbSet::ATTACK.iter() {
            let Some(shapes) = self.shapes_for(colour) else {
                continue;
            };
            let smallest =
                |shape| Form::Shape(shape).smallest(colour, self.board_size, self.min_erase);
            pieces.extend(shapes.into_iter().map(smallest));
            // Any orb that the smallest combos would leave over adds damage too.
            let larger = self.min_erase + 1..2 * self.min_erase;
            pieces.extend(larger.map(|size| Piece::plain(colour, size)));
        }
        pieces
    }

    fn watched_kinds(&self) -> OrbSet {
        let conditions = self.team.conditions();
        conditions
            .flat_map(|goal| goal.watched_kinds().iter())
            .collect()
    }

    fn ends_ranking_by_combos(&self) -> bool {
        self.target.is_some()
    }

    fn is_gradual(&self) -> bool {
        self.target.is_none()
    }
}
