//! A designer's wishes as they are sent.

use serde::Deserialize;
use utoipa::ToSchema;

use super::generator::Generator;
use super::level::GeneratedLevel;
use super::plan::{Plan, require_one_source};
use super::rates::WinRates;
use super::size::LevelSize;
use super::stage::{LevelOrder, Stage};
use crate::games::cards::names::{Codes, read_cards, read_layout};
use crate::games::cards::rule::read_attributes;
use crate::games::cards::{Card, Layout, Rule};
use crate::games::{Difficulty, Solutions};
use crate::input::{Invalid, at_most};
use crate::production::{MOST_ITEMS, Order, Production, produce};

const MOST_STAGES: usize = 100;

/// The levels that a designer wishes for.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CardsGenerateRequest)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// The attributes in one of which neighbours must share a value.
    #[schema(example = "color,number")]
    pub rule: Rule,
    /// Use exactly these cards, locked ones included. Beside a `deck`, they are names in it.
    #[serde(default, deserialize_with = "read_cards")]
    #[schema(min_items = 1, max_items = 64, example = json!(["R1", "R3", "B3", "B7"]))]
    pub cards: Option<Vec<Card>>,
    /// Or draw from these, each entry at most once a level. By default, Uno and poker cards.
    #[schema(
        min_items = 1,
        max_items = 2000,
        example = json!(["R1", "R2", "R3", "G1", "G2", "G3", "B1", "B2", "B3"])
    )]
    pub deck: Option<Vec<Card>>,
    /// Cards that every level must hold, free or locked. One that is in the deck uses up that
    /// entry, and may be given by its `name` or its code.
    #[serde(default, deserialize_with = "read_cards")]
    #[schema(max_items = 64, example = json!(["R1"]))]
    pub starter_cards: Option<Vec<Card>>,
    /// The size. With neither this nor `level_layout`, a row: as long as `cards`, or else of 8.
    pub level_size: Option<LevelSize>,
    /// Or a layout. Its locks are kept, and more may be added up to `max_locked`.
    #[serde(default, deserialize_with = "read_layout")]
    pub level_layout: Option<Layout>,
    /// With neither this nor `solutions`, any solvable level, labelled as it is.
    pub difficulty: Option<Difficulty>,
    /// Or a range of solutions.
    pub solutions: Option<Solutions>,
    /// How often a player wins who never takes a card back. The levels spread over the range.
    pub win_rate: Option<WinRates>,
    /// Attributes of the rule without any one of which a level has no solution.
    #[serde(default, deserialize_with = "read_attributes")]
    pub must_use: Option<Rule>,
    /// The most locked cards. By default a quarter of the slots, at least 2, and at least the
    /// layout's locks.
    #[schema(minimum = 0, maximum = 64, example = 3)]
    pub max_locked: Option<i64>,
    /// Distinct levels wanted, or those of each stage that has no `count`. A mirror image is not a
    /// new level.
    #[schema(minimum = 1, maximum = 10000, default = 1, example = 2)]
    pub count: Option<i64>,
    /// The parts of a campaign, in order. Each is a set of wishes, laid over the request's own.
    #[schema(min_items = 1, max_items = 100, example = json!([{"level_size": [4], "count": 2}]))]
    pub stages: Option<Vec<Stage>>,
    /// `rising` sorts each stage from the highest win rate to the lowest.
    pub order: Option<LevelOrder>,
    /// The same request and seed give the same levels. By default a random one, which the result
    /// names.
    #[schema(minimum = 0, maximum = 9007199254740991u64, example = 7)]
    pub seed: Option<i64>,
    /// The job's running time, after which it fails and keeps the levels that it has.
    #[schema(minimum = 1, maximum = 86400000, default = 600000, example = 60000)]
    pub time_limit_ms: Option<i64>,
}

impl GenerateRequest {
    /// A request for `count` levels under `rule`, with every other field at its default.
    pub fn new(rule: Rule, count: u32) -> Self {
        Self {
            rule,
            count: Some(count.into()),
            ..Self::default()
        }
    }

    /// Makes the levels on this thread. If the wishes conflict or the request's time limit comes
    /// first, the result has those that were made, and a [`shortfall`](Production::shortfall).
    pub fn generate(&self) -> Result<Production<GeneratedLevel>, Invalid> {
        Ok(produce(&self.validate()?))
    }

    /// The generator, or the first fault in the request. Wishes that conflict are no fault here:
    /// the generator's first attempt says which is to blame.
    pub fn validate(&self) -> Result<Generator, Invalid> {
        self.generator(Codes::Own)
    }

    /// The generator of a stored job. One that was accepted when a code always meant a plain card
    /// may hold a code that fits several of its deck's or none, and then goes on as it began.
    pub(crate) fn validate_stored(&self) -> Result<Generator, Invalid> {
        self.validate().or_else(|_| self.generator(Codes::Plain))
    }

    fn generator(&self, codes: Codes) -> Result<Generator, Invalid> {
        let mut order = Order::new(("count", self.count), self.seed, self.time_limit_ms)?;
        require_one_source(self.cards.as_deref(), self.deck.as_deref())?;
        let Some(stages) = &self.stages else {
            return Ok(Generator::new(order, vec![Plan::of_request(self, codes)?]));
        };
        at_most("stages", stages, MOST_STAGES)?;
        if stages.is_empty() {
            let detail = "stages is empty; give a list of wishes, or leave it out";
            return Err(Invalid::value("stages", detail));
        }
        let shared = Self {
            stages: None,
            ..self.clone()
        };
        let plan = |(index, stage)| Plan::of_stage(&shared, stage, index, codes);
        let plans = stages.iter().enumerate().map(plan);
        let plans: Vec<Plan> = plans.collect::<Result<_, _>>()?;
        order.count = plans.iter().map(|plan| plan.count).sum();
        if order.count > MOST_ITEMS {
            let detail = format!(
                "the stages have {} levels in all, but may have {MOST_ITEMS} at most",
                order.count
            );
            return Err(Invalid::value("stages", detail));
        }
        Ok(Generator::new(order, plans))
    }
}
