//! A team and its enemy as a request gives them.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::options::{Role, goal};
use super::outcome::MOST_COMBOS;
use super::request::{ProfileKind, ProfileRequest};
use super::team::{Bonus, Enemy, Member, Team};
use crate::games::pad::board::{Orb, OrbSet, Size};
use crate::games::pad::notation::read_named_orbs;
use crate::games::pad::shape::Shape;
use crate::games::pad::stock::Stock;
use crate::input::{Invalid, at_most, shorten, within};

const MOST_MEMBERS: usize = 6;
const MOST_BONUSES: usize = 16;
const MOST_CONDITIONS: usize = 8;
/// Every position is valued against all of them.
const MOST_CONDITIONS_IN_ALL: usize = 128;
const MOST_ADDED_COMBOS: usize = 20;
const HIGHEST_SHIELD: usize = 99;
const LARGEST_ATTACK: f64 = 1e9;
const LARGEST_FACTOR: f64 = 1e6;
const LARGEST_AMOUNT: f64 = 1e18;
/// The bonuses of one hit may multiply to this at most. With the largest attack and the largest
/// factors for shapes and rows, damage then still fits a float.
const LARGEST_PRODUCT: f64 = 1e200;

/// The monsters that attack, and their leaders' skills.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PadTeam, example = json!({"members": [{"attack": 3200, "colours": "DR"}]}))]
#[non_exhaustive]
pub struct TeamRequest {
    /// From 1 to 6 members.
    #[schema(min_items = 1, max_items = 6)]
    pub members: Vec<MemberRequest>,
    /// The leaders' bonuses, which apply to every member.
    #[schema(max_items = 16)]
    pub bonuses: Option<Vec<BonusRequest>>,
    /// By colour: what each `row` combo of it adds to a multiplier of 1 on that colour's hits.
    #[schema(example = json!({"R": 1.6}))]
    pub row_bonus: Option<BTreeMap<String, f64>>,
}

/// One monster of a team.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PadMember)]
#[non_exhaustive]
pub struct MemberRequest {
    /// What it hits for with one triple of its first colour.
    #[schema(minimum = 0, maximum = 1000000000, example = 3200)]
    pub attack: f64,
    /// One or two of R, B, G, L and D. The second hits at a third of the attack, or at a tenth if
    /// it is the first again.
    #[schema(example = "DR")]
    pub colours: String,
    /// By shape: the factor on a combo that has it. A `square` factor also pierces `void_from`.
    #[schema(example = json!({"two_way": 4.84}))]
    pub shapes: Option<BTreeMap<String, f64>>,
    /// Bonuses for this member alone. Their `combo` conditions count the combos that leaders add.
    #[schema(max_items = 16)]
    pub bonuses: Option<Vec<BonusRequest>>,
}

/// A leader skill or an awakening.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PadBonus)]
#[non_exhaustive]
pub struct BonusRequest {
    /// It applies when all of these are met; by default always. Here `combo` wants 1 unless it has
    /// a `target`, and `colour` wants all of its `orbs` unless it has a `count`.
    #[schema(max_items = 8)]
    pub when: Option<Vec<ProfileRequest>>,
    /// What it multiplies hits by.
    #[schema(minimum = 0, maximum = 1000000, default = 1, example = 4)]
    pub multiplier: Option<f64>,
    /// The combos that it adds to `total_combos`. Only the leaders' bonuses may add any.
    #[schema(minimum = 0, maximum = 20, default = 0, example = 2)]
    pub adds_combos: Option<i64>,
    /// Apply it once for each of what its first condition achieved, such as for each cross.
    #[schema(default = false, example = true)]
    pub repeats: Option<bool>,
}

/// What the team attacks.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PadEnemy)]
#[non_exhaustive]
pub struct EnemyRequest {
    /// One of R, B, G, L and D; by default none. Fire beats wood, wood beats water, water beats
    /// fire, and light and dark beat each other.
    #[schema(example = "L")]
    pub colour: Option<String>,
    /// It comes off every hit, down to 1.
    #[schema(minimum = 0, default = 0, example = 20000)]
    #[serde(alias = "defense")]
    pub defence: Option<f64>,
    /// The colours whose hits heal it.
    #[schema(example = "G")]
    pub absorbs: Option<String>,
    /// Every hit heals it unless `total_combos` is above this.
    #[schema(minimum = 0, maximum = 99, default = 0, example = 5)]
    pub combo_shield: Option<i64>,
    /// A hit of this much or more does nothing, unless a square pierces.
    #[schema(minimum = 0, example = 2000000)]
    pub void_from: Option<f64>,
}

impl TeamRequest {
    /// A team with no bonuses.
    pub fn new(members: impl Into<Vec<MemberRequest>>) -> Self {
        Self {
            members: members.into(),
            ..Self::default()
        }
    }
}

impl MemberRequest {
    /// A member with no shape factors and no bonuses.
    pub fn new(attack: f64, colours: &str) -> Self {
        Self {
            attack,
            colours: colours.to_owned(),
            ..Self::default()
        }
    }

    fn validate(&self, stock: &Stock) -> Result<Member, Invalid> {
        let colours = read_colours("colours", &self.colours)?;
        if !(1..=2).contains(&colours.len()) {
            let count = colours.len();
            let detail = format!("colours names {count}, but must name one or two, as in \"DR\"");
            return Err(Invalid::value("colours", detail));
        }
        let bonuses = validate_bonuses(self.bonuses.as_deref(), stock)?;
        if let Some(index) = bonuses.iter().position(|bonus| bonus.adds_combos > 0) {
            let detail = "only the leaders' bonuses add combos; move this one to team.bonuses";
            let field = format!("bonuses[{index}].adds_combos");
            return Err(Invalid::value(&field, detail));
        }
        Ok(Member {
            attack: amount("attack", self.attack, LARGEST_ATTACK)?,
            colours,
            shape_factors: factors("shapes", self.shapes.as_ref(), read_shape)?,
            bonuses,
        })
    }
}

impl BonusRequest {
    fn validate(&self, stock: &Stock) -> Result<Bonus, Invalid> {
        let when = self.when.as_deref().unwrap_or_default();
        at_most("when", when, MOST_CONDITIONS)?;
        let repeats = self.repeats == Some(true);
        if repeats && !when.first().is_some_and(|first| can_repeat(first.kind)) {
            let detail = "repeats needs a first condition in when that counts combos or kinds";
            return Err(Invalid::value("repeats", detail));
        }
        let condition = |request| goal(request, Role::Condition, stock);
        let adds_combos = within("adds_combos", self.adds_combos, 0..=MOST_ADDED_COMBOS)?;
        Ok(Bonus {
            conditions: validate_each("when", when, condition)?,
            multiplier: amount("multiplier", self.multiplier.unwrap_or(1.0), LARGEST_FACTOR)?,
            adds_combos: adds_combos.unwrap_or(0),
            repeats,
        })
    }
}

/// The others are met by less of what they count, or count orbs.
fn can_repeat(kind: ProfileKind) -> bool {
    use ProfileKind::{Avoid, Keep, Orb, Safe};
    !matches!(kind, Avoid | Keep | Orb | Safe)
}

impl EnemyRequest {
    fn validate(&self) -> Result<Enemy, Invalid> {
        let colour = match self.colour.as_deref() {
            None | Some("") => None,
            Some(text) => Some(read_colour("colour", text)?),
        };
        let absorbs = read_colours("absorbs", self.absorbs.as_deref().unwrap_or_default())?;
        let combo_shield = within("combo_shield", self.combo_shield, 0..=HIGHEST_SHIELD)?;
        let void_from = |least| amount("void_from", least, LARGEST_AMOUNT);
        Ok(Enemy {
            colour,
            defence: amount("defence", self.defence.unwrap_or(0.0), LARGEST_AMOUNT)?,
            absorbs: absorbs.into_iter().collect(),
            combo_shield: combo_shield.unwrap_or(0),
            void_from: self.void_from.map(void_from).transpose()?,
        })
    }
}

/// The team of a request's `team` and `enemy`, if it has one.
pub(in crate::games::pad) fn validate_team(
    team: Option<&TeamRequest>,
    enemy: Option<&EnemyRequest>,
    stock: &Stock,
) -> Result<Option<Team>, Invalid> {
    let Some(team) = team else {
        let detail = "enemy is given, but there is no team to attack it; add team";
        return enemy.map_or(Ok(None), |_| Err(Invalid::value("enemy", detail)));
    };
    let enemy = enemy.map(EnemyRequest::validate).transpose();
    let enemy = enemy.map_err(|invalid| invalid.inside("enemy"))?;
    validate_against(team, enemy.unwrap_or_default(), stock)
        .map(Some)
        .map_err(|invalid| invalid.inside("team"))
}

fn validate_against(request: &TeamRequest, enemy: Enemy, stock: &Stock) -> Result<Team, Invalid> {
    at_most("members", &request.members, MOST_MEMBERS)?;
    if request.members.is_empty() {
        let detail = format!("members is empty, but must have from 1 to {MOST_MEMBERS}");
        return Err(Invalid::value("members", detail));
    }
    let mut row_bonus = [0.0; Orb::ALL.len()];
    for (colour, bonus) in factors("row_bonus", request.row_bonus.as_ref(), read_colour)? {
        row_bonus[colour as usize] = bonus;
    }
    let team = Team {
        members: validate_each("members", &request.members, |it| it.validate(stock))?,
        bonuses: validate_bonuses(request.bonuses.as_deref(), stock)?,
        row_bonus,
        enemy,
    };
    let conditions = team.conditions().count();
    if conditions > MOST_CONDITIONS_IN_ALL {
        let detail = format!(
            "the leaders' and members' bonuses have {conditions} conditions in all, but may have \
             {MOST_CONDITIONS_IN_ALL} at most"
        );
        return Err(Invalid::value("bonuses", detail));
    }
    require_finite_damage(&team, stock.board.size)?;
    Ok(team)
}

fn validate_bonuses(given: Option<&[BonusRequest]>, stock: &Stock) -> Result<Vec<Bonus>, Invalid> {
    let requests = given.unwrap_or_default();
    at_most("bonuses", requests, MOST_BONUSES)?;
    validate_each("bonuses", requests, |bonus| bonus.validate(stock))
}

fn validate_each<'a, Request, Valid>(
    field: &str,
    requests: &'a [Request],
    validate: impl Fn(&'a Request) -> Result<Valid, Invalid>,
) -> Result<Vec<Valid>, Invalid> {
    let validate_one = |(index, request)| {
        validate(request).map_err(|invalid| invalid.inside(&format!("{field}[{index}]")))
    };
    requests.iter().enumerate().map(validate_one).collect()
}

/// Repeating bonuses raise their multiplier to a power, so each limit alone is not enough.
fn require_finite_damage(team: &Team, size: Size) -> Result<(), Invalid> {
    let most_times = |bonus: &Bonus, most_combos| if bonus.repeats { most_combos } else { 1 };
    let largest_product = |bonuses: &[Bonus], most_combos: usize| -> f64 {
        let largest = |it: &Bonus| {
            it.multiplier
                .max(1.0)
                .powi(most_times(it, most_combos) as i32)
        };
        bonuses.iter().map(largest).product()
    };
    let on_board = MOST_COMBOS * size.cell_count() / Size::MOST_CELLS;
    let added = |bonus: &Bonus| bonus.adds_combos * most_times(bonus, on_board);
    let total = on_board + team.bonuses.iter().map(added).sum::<usize>();
    let from_leaders = largest_product(&team.bonuses, on_board);
    let fits = |it: &Member| from_leaders * largest_product(&it.bonuses, total) <= LARGEST_PRODUCT;
    match team.members.iter().position(|member| !fits(member)) {
        None => Ok(()),
        Some(index) => {
            let field = if from_leaders > LARGEST_PRODUCT {
                "bonuses".to_owned()
            } else {
                format!("members[{index}].bonuses")
            };
            let detail = format!(
                "with their repeats, the bonuses could multiply a hit by more than \
                 {LARGEST_PRODUCT:e}; lower their multipliers"
            );
            Err(Invalid::value(&field, detail))
        }
    }
}

fn amount(field: &str, value: f64, largest: f64) -> Result<f64, Invalid> {
    if (0.0..=largest).contains(&value) {
        return Ok(value);
    }
    let detail = format!("{field} is {value:?}, but must be from 0 to {largest}");
    Err(Invalid::value(field, detail))
}

/// Reads an object of factors, whose keys `read_key` reads.
fn factors<Key: PartialEq + std::fmt::Display>(
    field: &str,
    given: Option<&BTreeMap<String, f64>>,
    read_key: fn(&str, &str) -> Result<Key, Invalid>,
) -> Result<Vec<(Key, f64)>, Invalid> {
    let mut factors: Vec<(Key, f64)> = Vec::new();
    for (text, &factor) in given.into_iter().flatten() {
        let key = read_key(field, text)?;
        if factors.iter().any(|(earlier, _)| *earlier == key) {
            return Err(Invalid::value(
                field,
                format!("{key} is given twice; keep one"),
            ));
        }
        let factor = amount(&format!("{field}.{key}"), factor, LARGEST_FACTOR)?;
        factors.push((key, factor));
    }
    Ok(factors)
}

/// A shape goes by any name that its profile has.
fn read_shape(field: &str, text: &str) -> Result<Shape, Invalid> {
    let by_alias = text.parse().ok().and_then(ProfileKind::shape);
    let shape = by_alias.map_or_else(|| text.parse(), Ok);
    shape.map_err(|invalid: Invalid| Invalid::value(field, invalid.detail))
}

fn read_colours(field: &str, text: &str) -> Result<Vec<Orb>, Invalid> {
    let orbs = read_named_orbs(field, text)?;
    match orbs.iter().find(|&&orb| !OrbSet::ATTACK.contains(orb)) {
        None => Ok(orbs),
        Some(orb) => {
            let detail = format!("{orb} is no colour that attacks; those are R, B, G, L and D");
            Err(Invalid::value(field, detail))
        }
    }
}

fn read_colour(field: &str, text: &str) -> Result<Orb, Invalid> {
    match read_colours(field, text)?[..] {
        [colour] => Ok(colour),
        _ => {
            let detail = format!("{:?} is not one colour, such as \"R\"", shorten(text));
            Err(Invalid::value(field, detail))
        }
    }
}
