//! Answers. A solution is replayed through the plain rules before it is given.

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Layout, Level};
use super::card::Card;
use super::names::{Codes, Deck};
use super::request::{CheckRequest, Puzzle, SolveRequest};
use super::rules;
use super::solve::{self, Hint, NumberedLevel, Rating, WinRate};
use crate::budget::{Budget, Demand, Stats};
use crate::games::wording::counted;
use crate::games::{Cell, Status};
use crate::input::Invalid;

/// Where the cards go, or why no placement works.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = CardsAnswer)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended. It is `solved` once one solution is known, even if counting timed out.
    pub status: Status,
    /// When `unsolvable`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "no free card matches the locked cards beside [0, 1]"
    )]
    pub reason: Option<String>,
    /// The layout, filled; `null` unless `solved`.
    #[schema(required = true)]
    pub solution: Option<Layout>,
    /// The solutions found, up to `count_limit`. Swapping two identical cards makes no new one.
    #[schema(example = 1)]
    pub solution_count: u64,
    /// Whether those are all: false if counting stopped at `count_limit` or at the time limit.
    #[schema(example = true)]
    pub count_exact: bool,
    /// With `rate`: the chance that a player wins who never takes a card back. It is left out if
    /// time ran out first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 0.25)]
    pub win_rate: Option<f64>,
    /// How far the true win rate may lie from `win_rate`, with 99% confidence; 0 if that is exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 0.0)]
    pub win_rate_error: Option<f64>,
    /// With `rate`, when `solved`: the mean number of guesses that could be wrong, up to 5000.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 2.5)]
    pub effort: Option<f64>,
    /// What the search cost.
    pub stats: Stats,
    #[serde(skip)]
    pub(super) level: Level,
}

/// What a player's own placement comes to.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = CardsJudgement)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether the free cards fill the open slots, and each matches its neighbours.
    #[schema(example = false)]
    pub solved: bool,
    /// When not `solved`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "the solution has 2 pairs of neighbours that do not match"
    )]
    pub reason: Option<String>,
    /// The pairs of neighbours that do not match.
    #[schema(value_type = Vec<Vec<Cell>>, example = json!([[[0, 0], [0, 1]]]))]
    pub conflicts: Vec<[Cell; 2]>,
    /// Whether it can be finished with the cards that are down left where they are; `null` if time
    /// ran out.
    #[schema(required = true, example = false)]
    pub still_solvable: Option<bool>,
    /// If it can, and is not finished: one placement that keeps it so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub next_move: Option<Move>,
    /// If it cannot: the fewest cells to clear so that it can. It is left out if the level has no
    /// solution or time ran out, and `reason` then says which.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = json!([[0, 1]]))]
    pub take_back: Option<Vec<Cell>>,
    #[serde(skip)]
    pub(super) filled: Layout,
    #[serde(skip)]
    pub(super) level: Level,
}

/// A card, and the slot to put it in.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = CardsMove)]
#[non_exhaustive]
pub struct Move {
    /// One of the cards in hand.
    pub card: Card,
    /// The open slot that the fewest cards in hand fit.
    pub cell: Cell,
}

impl SolveRequest {
    /// Finds and counts solutions or proves that there are none, on this thread and within the
    /// request's time limit.
    pub fn solve(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.solve(&Budget::within(puzzle.time_limit())))
    }
}

impl CheckRequest {
    /// Judges the player's placement, and gives a hint. A wrong one is no error: the judgement says
    /// what is wrong.
    pub fn check(&self) -> Result<Judgement, Invalid> {
        self.validate()?.check(&self.solution)
    }
}

impl Judgement {
    fn add_hint(&mut self, hint: Hint) {
        self.still_solvable = Some(matches!(hint, Hint::GoOn(_)));
        let mut explain = |more| self.reason.get_or_insert_default().push_str(more);
        match hint {
            Hint::GoOn(next) => self.next_move = next.map(|(card, cell)| Move { card, cell }),
            Hint::TakeBack(Some(cells)) => self.take_back = Some(cells),
            Hint::TakeBack(None) => {
                explain("; time ran out before the cells to clear were found; raise time_limit_ms");
            }
            Hint::Unsolvable => explain("; the level has no solution at all"),
        }
    }
}

impl Puzzle {
    /// What solving or checking may take of the machine.
    pub fn demand(&self) -> Demand {
        solve::DEMAND
    }

    /// Finds and counts solutions, or proves that there are none, within `budget`.
    pub fn solve(&self, budget: &Budget) -> Answer {
        let (verdict, count) = solve::decide(&self.level, self.count_limit, budget);
        let (status, solution, reason) = verdict.into_parts();
        assert!(
            solution
                .iter()
                .all(|filled| rules::is_solution(&self.level, filled)),
            "a solution keeps the rules"
        );
        let (win_rate, effort) = self.rating(status, budget);
        Answer {
            win_rate: win_rate.map(|win_rate| win_rate.rate),
            win_rate_error: win_rate.map(|win_rate| win_rate.error),
            effort,
            status,
            reason,
            solution,
            solution_count: count.found,
            count_exact: count.is_exact,
            stats: budget.stats(),
            level: self.level.clone(),
        }
    }

    /// The win rate and the effort, as far as they are asked for and can be had.
    fn rating(&self, status: Status, budget: &Budget) -> (Option<WinRate>, Option<f64>) {
        match status {
            Status::Solved if self.rates => {
                let constraints = NumberedLevel::new(&self.level).constraints;
                let rating = Rating::new(&constraints, budget).ok();
                rating
                    .map(|rating| (rating.win_rate, rating.effort))
                    .unzip()
            }
            Status::Unsolvable if self.rates => (Some(WinRate::NONE), None),
            _ => (None, None),
        }
    }

    /// [`Puzzle::check_within`] the request's time limit.
    pub fn check(&self, filled: &Layout) -> Result<Judgement, Invalid> {
        self.check_within(filled, &Budget::within(self.time_limit()))
    }

    /// Judges a player's own placement, finished or not, and looks for a hint within `budget`. A
    /// layout with no rows means that no card is down. Any other must have the level's slots.
    pub fn check_within(&self, filled: &Layout, budget: &Budget) -> Result<Judgement, Invalid> {
        let level = self.level.clone();
        let filled = self.with_own_cards(filled)?;
        if let Some(detail) = rules::shape_fault(&level, &filled) {
            return Err(Invalid::value("solution", detail));
        }
        let conflicts = rules::conflicts(&level, &filled);
        let pairs = || {
            format!(
                "the solution has {} of neighbours that do not match",
                counted(conflicts.len(), "pair")
            )
        };
        let reason =
            rules::placement_fault(&level, &filled).or_else(|| (!conflicts.is_empty()).then(pairs));
        let hint = match reason {
            Some(_) => solve::hint(&level, &filled, budget).ok(),
            None => Some(Hint::GoOn(None)),
        };
        let mut judgement = Judgement {
            solved: reason.is_none(),
            reason,
            conflicts,
            still_solvable: None,
            next_move: None,
            take_back: None,
            filled,
            level,
        };
        if let Some(hint) = hint {
            judgement.add_hint(hint);
        }
        Ok(judgement)
    }

    /// `filled`, with the level's own cards for its names and codes.
    fn with_own_cards(&self, filled: &Layout) -> Result<Layout, Invalid> {
        let Level {
            free_cards, layout, ..
        } = &self.level;
        if filled.rows().is_empty() {
            return Ok(layout.clone());
        }
        let deck = Deck {
            cards: &Vec::from_iter(free_cards.iter().chain(layout.cards()).cloned()),
            title: "the level",
            codes: Codes::OwnOrPlain,
            outer: None,
        };
        deck.look_up_in("solution", filled)
    }
}
