//! The stages of a campaign, as they are sent.

use serde::Deserialize;
use utoipa::ToSchema;

use super::rates::WinRates;
use super::request::GenerateRequest;
use super::size::LevelSize;
use crate::games::cards::names::{read_cards, read_layout};
use crate::games::cards::rule::read_attributes;
use crate::games::cards::{Card, Layout, Rule};
use crate::games::{Difficulty, Solutions};

/// `rising` sorts levels from the highest win rate to the lowest, and `made` leaves them as they
/// were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CardsLevelOrder, example = "rising")]
#[non_exhaustive]
pub enum LevelOrder {
    /// As they were made.
    #[default]
    Made,
    /// From the highest win rate to the lowest.
    Rising,
}

/// Wishes for some of the levels. Each takes the place of the request's own.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CardsStage)]
#[non_exhaustive]
pub struct Stage {
    /// The levels of this stage. By default, the request's `count`.
    #[schema(minimum = 1, maximum = 10000, example = 5)]
    pub count: Option<i64>,
    /// The attributes in one of which neighbours must share a value.
    pub rule: Option<Rule>,
    /// Use exactly these cards. They may be names in the request's deck.
    #[serde(default, deserialize_with = "read_cards")]
    #[schema(min_items = 1, max_items = 64, example = json!(["R1", "R3", "B3", "B7"]))]
    pub cards: Option<Vec<Card>>,
    /// Or draw from these. They may be names in the request's deck.
    #[serde(default, deserialize_with = "read_cards")]
    #[schema(min_items = 1, max_items = 2000, example = json!(["R1", "R2", "G1", "G2", "B1"]))]
    pub deck: Option<Vec<Card>>,
    /// Cards that every level must hold.
    #[serde(default, deserialize_with = "read_cards")]
    #[schema(max_items = 64, example = json!(["R1"]))]
    pub starter_cards: Option<Vec<Card>>,
    /// The size. It also takes the place of the request's `level_layout`.
    pub level_size: Option<LevelSize>,
    /// Or a layout. It also takes the place of the request's `level_size`.
    #[serde(default, deserialize_with = "read_layout")]
    pub level_layout: Option<Layout>,
    /// It also takes the place of the request's `solutions`.
    pub difficulty: Option<Difficulty>,
    /// It also takes the place of the request's `difficulty`.
    pub solutions: Option<Solutions>,
    /// How often a player wins who never takes a card back.
    pub win_rate: Option<WinRates>,
    /// Attributes of the rule that a level cannot be solved without. An empty list names none.
    #[serde(default, deserialize_with = "read_attributes")]
    pub must_use: Option<Rule>,
    /// The most locked cards.
    #[schema(minimum = 0, maximum = 64, example = 3)]
    pub max_locked: Option<i64>,
    /// How the levels of this stage are sorted.
    pub order: Option<LevelOrder>,
}

impl Stage {
    /// A stage of `count` levels, with the request's other wishes.
    pub fn new(count: u32) -> Self {
        Self {
            count: Some(count.into()),
            ..Self::default()
        }
    }

    /// The request for this stage alone, but for its deck, which needs the request's to be read.
    pub(super) fn laid_over(&self, request: &GenerateRequest) -> GenerateRequest {
        let own = self.clone();
        let mut merged = request.clone();
        if own.cards.is_some() || own.deck.is_some() {
            merged.cards = own.cards;
        }
        if own.level_size.is_some() || own.level_layout.is_some() {
            merged.level_size = own.level_size;
            merged.level_layout = own.level_layout;
        }
        if own.difficulty.is_some() || own.solutions.is_some() {
            merged.difficulty = own.difficulty;
            merged.solutions = own.solutions;
        }
        merged.count = own.count.or(merged.count);
        merged.rule = own.rule.unwrap_or(merged.rule);
        merged.starter_cards = own.starter_cards.or(merged.starter_cards);
        merged.win_rate = own.win_rate.or(merged.win_rate);
        merged.must_use = own.must_use.or(merged.must_use);
        merged.max_locked = own.max_locked.or(merged.max_locked);
        merged.order = own.order.or(merged.order);
        merged
    }

    /// The fields that it gives.
    pub(super) fn fields(&self) -> Vec<&'static str> {
        let fields = [
            ("count", self.count.is_some()),
            ("rule", self.rule.is_some()),
            ("cards", self.cards.is_some()),
            ("deck", self.deck.is_some()),
            ("starter_cards", self.starter_cards.is_some()),
            ("level_size", self.level_size.is_some()),
            ("level_layout", self.level_layout.is_some()),
            ("difficulty", self.difficulty.is_some()),
            ("solutions", self.solutions.is_some()),
            ("win_rate", self.win_rate.is_some()),
            ("must_use", self.must_use.is_some()),
            ("max_locked", self.max_locked.is_some()),
        ];
        let given = fields.into_iter().filter(|&(_, is_given)| is_given);
        given.map(|(name, _)| name).collect()
    }
}

/// Where a stage stands in its request, so that a message can name the field as it was written.
#[derive(Clone)]
pub struct Origin {
    pub index: usize,
    /// The fields that the stage gives itself.
    pub fields: Vec<&'static str>,
}

impl Origin {
    /// Turns a field and a message about the stage alone into those about the request.
    pub fn locate(&self, field: &mut String, detail: &mut String) {
        let name = field.split(['.', '[']).next().unwrap_or_default();
        if self.fields.contains(&name) {
            *field = format!("stages[{}].{field}", self.index);
        }
        *detail = format!("in stage {}, {detail}", self.index + 1);
    }
}
