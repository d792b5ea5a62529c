//! A designer's wishes as they are sent.

use serde::Deserialize;
use utoipa::ToSchema;

use super::deck::BUILT_IN;
use super::generator::{GeneratedLevel, Generator};
use super::pool::Pool;
use super::size::LevelSize;
use super::wishes::{Source, Wishes};
use crate::games::cards::board::MOST_SLOTS;
use crate::games::cards::{Card, Layout, Rule};
use crate::games::difficulty::SolutionRange;
use crate::games::{Difficulty, Solutions};
use crate::input::{Invalid, at_most, within};
use crate::production::{Order, Production, produce};

const LARGEST_DECK: usize = 2000;
const USUAL_ROW: usize = 8;

/// The levels that a designer wishes for.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CardsGenerateRequest)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// The attributes in one of which neighbours must share a value.
    #[schema(example = "color,number")]
    pub rule: Rule,
    /// Use exactly these cards, locked ones included.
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
    /// entry.
    #[schema(max_items = 64, example = json!(["R1"]))]
    pub starter_cards: Option<Vec<Card>>,
    /// The size. With neither this nor `level_layout`, a row: as long as `cards`, or else of 8.
    pub level_size: Option<LevelSize>,
    /// Or a layout. Its locks are kept, and more may be added up to `max_locked`.
    pub level_layout: Option<Layout>,
    /// With neither this nor `solutions`, any solvable level, labelled as it is.
    pub difficulty: Option<Difficulty>,
    /// Or a range of solutions.
    pub solutions: Option<Solutions>,
    /// The most locked cards. By default a quarter of the slots, at least 2, and at least the
    /// layout's locks.
    #[schema(minimum = 0, maximum = 64, example = 3)]
    pub max_locked: Option<i64>,
    /// Distinct levels wanted. A mirror image is not a new level.
    #[schema(minimum = 1, maximum = 10000, default = 1, example = 2)]
    pub count: Option<i64>,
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
        let (source, field, stock) = match (&self.cards, &self.deck) {
            (Some(_), Some(_)) => {
                return Err(Invalid::value("deck", "give cards or deck, not both"));
            }
            (Some(cards), None) => (Source::Cards, "cards", cards),
            (None, Some(deck)) => (Source::Deck, "deck", deck),
            (None, None) => (Source::BuiltIn, "deck", &*BUILT_IN),
        };
        if stock.is_empty() {
            return Err(Invalid::value(
                field,
                format!("{field} is empty; leave it out for the built-in deck"),
            ));
        }
        let most_cards = match source {
            Source::Cards => MOST_SLOTS,
            Source::Deck | Source::BuiltIn => LARGEST_DECK,
        };
        at_most(field, stock, most_cards)?;
        let starters = self.starter_cards.as_deref().unwrap_or_default();
        at_most("starter_cards", starters, MOST_SLOTS)?;
        let layouts = self.layouts(starters.len())?;
        let locks: Vec<Card> = self
            .level_layout
            .iter()
            .flat_map(Layout::cards)
            .cloned()
            .collect();
        self.rule
            .require_known(stock.iter().chain(starters).chain(&locks))?;
        let order = Order::new(("count", self.count), self.seed, self.time_limit_ms)?;
        let wishes = Wishes {
            range: SolutionRange::new(self.difficulty, self.solutions)?,
            max_locked: within("max_locked", self.max_locked, 0..=MOST_SLOTS)?,
            pool: Pool::new(&self.rule, &locks, starters, stock, self.cards.is_some()),
            rule: self.rule.clone(),
            source,
            has_layout: self.level_layout.is_some(),
            layouts,
        };
        Ok(Generator::new(order, wishes, stock))
    }

    fn layouts(&self, starters: usize) -> Result<Vec<Layout>, Invalid> {
        match (&self.level_size, &self.level_layout) {
            (Some(_), Some(_)) => Err(Invalid::value(
                "level_layout",
                "give level_size or level_layout, not both",
            )),
            (Some(size), None) => Ok(size.layouts()),
            (None, Some(layout)) if layout.open_slots().next().is_none() => Err(Invalid::value(
                "level_layout",
                "level_layout has no open slot; write null for one",
            )),
            (None, Some(layout)) => Ok(vec![layout.clone()]),
            (None, None) => {
                let width = match &self.cards {
                    Some(cards) => cards.len(),
                    None => USUAL_ROW.max(starters),
                };
                Ok(LevelSize::row(width).layouts())
            }
        }
    }
}
