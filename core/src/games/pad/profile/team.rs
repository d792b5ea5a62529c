//! A team against an enemy, and the damage that an outcome does: the game's formula, without its
//! rounding after each step and without its cap.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::goal::Goal;
use super::outcome::{Outcome, Piece};
use crate::games::pad::board::{Orb, OrbSet};
use crate::games::pad::rules;
use crate::games::pad::shape::Shape;

/// The share of its attack that a member has in its second colour.
const SECOND_COLOUR_SHARE: f64 = 1.0 / 3.0;
/// The same, if that colour is its first one again.
const REPEATED_COLOUR_SHARE: f64 = 0.1;
/// A combo attacks with this share for each of its orbs, and one more, so a triple makes 1.
const SHARE_PER_ORB: f64 = 0.25;
/// What a colour that beats the enemy's is multiplied by, and a beaten one divided by.
const ADVANTAGE: f64 = 2.0;
/// What is left of a hit that the defence would stop.
const SMALLEST_HIT: f64 = 1.0;
/// Arithmetic is this close to exact. An amount as close to a whole number is that number.
const RELATIVE_ERROR: f64 = 1e-12;

#[derive(Debug)]
pub(in crate::games::pad) struct Team {
    pub(super) members: Vec<Member>,
    pub(super) bonuses: Vec<Bonus>,
    /// By kind.
    pub(super) row_bonus: [f64; Orb::ALL.len()],
    pub(super) enemy: Enemy,
}

#[derive(Debug)]
pub(super) struct Member {
    pub attack: f64,
    /// One or two.
    pub colours: Vec<Orb>,
    pub shape_factors: Vec<(Shape, f64)>,
    pub bonuses: Vec<Bonus>,
}

#[derive(Debug)]
pub(super) struct Bonus {
    pub conditions: Vec<Arc<dyn Goal>>,
    pub multiplier: f64,
    pub adds_combos: usize,
    pub repeats: bool,
}

#[derive(Debug, Default)]
pub(super) struct Enemy {
    pub colour: Option<Orb>,
    pub defence: f64,
    pub absorbs: OrbSet,
    pub combo_shield: usize,
    pub void_from: Option<f64>,
}

/// What became of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PadHitEffect, example = "dealt")]
#[non_exhaustive]
pub enum HitEffect {
    /// It hurt the enemy.
    Dealt,
    /// It reached `void_from`, and did nothing.
    Voided,
    /// The enemy absorbs its colour, and was healed.
    Absorbed,
    /// The combos did not pass the `combo_shield`, and the enemy was healed.
    Shielded,
}

/// One member's attack in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = PadHit)]
#[non_exhaustive]
pub struct Hit {
    /// The colour's letter.
    #[schema(value_type = String, example = "D")]
    pub colour: Orb,
    /// What it adds to the turn's damage: 0 if it was voided, and negative if it healed.
    #[schema(example = 186000.0)]
    pub damage: f64,
    /// What became of it.
    #[schema(example = "dealt")]
    pub effect: HitEffect,
}

/// What one member did.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = PadMemberResult)]
#[non_exhaustive]
pub struct MemberResult {
    /// A hit for each of its colours of which a combo was made.
    pub hits: Vec<Hit>,
    /// How often each of its own bonuses applied, in the request's order.
    #[schema(example = json!([1, 0]))]
    pub bonuses: Vec<usize>,
}

impl Bonus {
    /// How often it applies.
    fn times(&self, outcome: &Outcome) -> usize {
        if !self.conditions.iter().all(|goal| goal.is_met(outcome)) {
            return 0;
        }
        match self.conditions.first() {
            Some(first) if self.repeats => first.achieved(outcome),
            _ => 1,
        }
    }
}

/// By plain multiplication, which gives the same bits on every machine.
fn power(base: f64, exponent: usize) -> f64 {
    std::iter::repeat_n(base, exponent).product()
}

/// A turn once the leaders' bonuses are known.
pub(in crate::games::pad) struct Attack<'a> {
    team: &'a Team,
    /// With the combos that the leaders add.
    outcome: Outcome,
    /// From the combos and the leaders.
    multiplier: f64,
}

impl Team {
    pub fn attack(&self, outcome: &Outcome) -> Attack<'_> {
        let mut with_added = outcome.clone();
        let mut multiplier = 1.0;
        for bonus in &self.bonuses {
            let times = bonus.times(outcome);
            with_added.added_combos += times * bonus.adds_combos;
            multiplier *= power(bonus.multiplier, times);
        }
        let total_combos = with_added.combos.len() + with_added.added_combos;
        Attack {
            team: self,
            outcome: with_added,
            multiplier: multiplier * rules::multiplier(total_combos),
        }
    }

    /// How often each of the leaders' bonuses applies.
    pub fn bonuses_applied(&self, outcome: &Outcome) -> Vec<usize> {
        let times = |bonus: &Bonus| bonus.times(outcome);
        self.bonuses.iter().map(times).collect()
    }

    /// The conditions of every bonus, the members' included.
    pub(super) fn conditions(&self) -> impl Iterator<Item = &Arc<dyn Goal>> {
        let own = self.members.iter().flat_map(|member| &member.bonuses);
        let bonuses = self.bonuses.iter().chain(own);
        bonuses.flat_map(|bonus| &bonus.conditions)
    }
}

impl Attack<'_> {
    pub fn total_combos(&self) -> usize {
        self.outcome.combos.len() + self.outcome.added_combos
    }

    /// The sum of all hits. It is negative if the enemy is healed.
    pub fn damage(&self) -> f64 {
        let members = self.team.members.iter();
        let hits = members.flat_map(|member| self.hits(member));
        without_noise(hits.fold(0.0, |sum, hit| sum + hit.damage))
    }

    pub fn members(&self) -> Vec<MemberResult> {
        let times = |bonus: &Bonus| bonus.times(&self.outcome);
        let result = |member| MemberResult {
            hits: self.hits(member).collect(),
            bonuses: member.bonuses.iter().map(times).collect(),
        };
        self.team.members.iter().map(result).collect()
    }

    fn hits(&self, member: &Member) -> impl Iterator<Item = Hit> {
        let factor = |bonus: &Bonus| power(bonus.multiplier, bonus.times(&self.outcome));
        let own_multiplier: f64 = member.bonuses.iter().map(factor).product();
        let attack = member.attack * own_multiplier * self.multiplier;
        let hit = move |(place, &colour): (usize, &Orb)| {
            let share = match place {
                0 => 1.0,
                _ if colour == member.colours[0] => REPEATED_COLOUR_SHARE,
                _ => SECOND_COLOUR_SHARE,
            };
            self.hit(member, colour, attack * share)
        };
        member.colours.iter().enumerate().filter_map(hit)
    }

    /// `None` if no combo of the colour was made.
    fn hit(&self, member: &Member, colour: Orb, attack: f64) -> Option<Hit> {
        let enemy = &self.team.enemy;
        let combos = || self.outcome.combos_of(colour.into());
        let with_shape = |shape| combos().filter(|it| it.shapes.contains(shape)).count();
        combos().next()?;

        let from_combos: f64 = combos().map(|combo| member.share_from(combo)).sum();
        let row_bonus = self.team.row_bonus[colour as usize];
        let from_rows = 1.0 + row_bonus * with_shape(Shape::Row) as f64;
        let raw = attack * from_combos * from_rows * enemy.weakness_to(colour);
        let amount = without_noise((raw - enemy.defence).max(SMALLEST_HIT));

        let is_voided = enemy.void_from.is_some_and(|least| amount >= least);
        let pierces = || member.has_factor(Shape::Square) && with_shape(Shape::Square) > 0;
        let (effect, damage) = if is_voided && !pierces() {
            (HitEffect::Voided, 0.0)
        } else if enemy.absorbs.contains(colour) {
            (HitEffect::Absorbed, -amount)
        } else if self.total_combos() <= enemy.combo_shield {
            (HitEffect::Shielded, -amount)
        } else {
            (HitEffect::Dealt, amount)
        };
        Some(Hit {
            colour,
            damage,
            effect,
        })
    }
}

impl Member {
    fn share_from(&self, combo: &Piece) -> f64 {
        let factors = self.shape_factors.iter();
        let earned = factors.filter(|&&(shape, _)| combo.shapes.contains(shape));
        let from_shapes: f64 = earned.map(|&(_, factor)| factor).product();
        f64::from(combo.size + 1) * SHARE_PER_ORB * from_shapes
    }

    fn has_factor(&self, shape: Shape) -> bool {
        self.shape_factors.iter().any(|&(other, _)| other == shape)
    }
}

impl Enemy {
    fn weakness_to(&self, colour: Orb) -> f64 {
        match self.colour {
            Some(own) if beats(colour, own) => ADVANTAGE,
            Some(own) if beats(own, colour) => 1.0 / ADVANTAGE,
            _ => 1.0,
        }
    }
}

fn beats(attacker: Orb, defender: Orb) -> bool {
    use Orb::{Dark, Fire, Light, Water, Wood};
    matches!(
        (attacker, defender),
        (Fire, Wood) | (Wood, Water) | (Water, Fire) | (Light, Dark) | (Dark, Light)
    )
}

/// A third of 3000 must reach a target of 1000, and must not round down to 999.
fn without_noise(amount: f64) -> f64 {
    let whole = amount.round();
    if (amount - whole).abs() <= amount.abs() * RELATIVE_ERROR {
        whole
    } else {
        amount
    }
}
