//! What a review comes to.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::plot::plot;
use super::reviewer::Stretch;
use crate::games::g2048::{Algorithm, Board, Move};
use crate::games::wording::{counted, percentage};
use crate::production::{Production, Shortfall};

const MOST_MISTAKES: usize = 10;

/// A turn, as a check judges it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = G2048ReviewedTurn)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// The move that a solve gives.
    pub best_move: Move,
    /// That move's value less the value of the one that was played.
    #[schema(example = 402.75)]
    pub loss: f64,
}

/// One of a game's worst turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = G2048Mistake)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place in `turns`, from 0.
    #[schema(example = 57)]
    pub index: usize,
    /// The board before the move.
    #[schema(value_type = Vec<Vec<u64>>, example = json!([
        [0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]
    ]))]
    pub board: Board,
    /// The move that was played.
    pub r#move: Move,
    /// The move that a solve gives.
    pub best_move: Move,
    /// That move's value less the value of the one that was played.
    #[schema(example = 402.75)]
    pub loss: f64,
}

impl Mistake {
    /// For people, turns count from 1.
    pub(super) fn turn_number(&self) -> usize {
        self.index + 1
    }

    /// `up loses 403`. A small loss keeps two digits, so that it never reads as none.
    pub(super) fn verdict(&self) -> String {
        let decimals = (1.0 - self.loss.log10().floor()).max(0.0) as usize;
        format!("{} loses {:.decimals$}", self.r#move, self.loss)
    }
}

/// Sorts the worst first, with equals left in their order, and drops the rest.
pub(super) fn keep_worst(mistakes: &mut Vec<Mistake>) {
    mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
    mistakes.truncate(MOST_MISTAKES);
}

/// The sum of a game's stretches, which takes little memory however many they are.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// It is known from the first stretch on.
    pub algorithm: Option<Algorithm>,
    pub turn_count: usize,
    /// The turns with no loss.
    best_count: usize,
    pub mistakes: Vec<Mistake>,
}

impl Findings {
    /// Adds the game's next stretch.
    pub fn add(&mut self, stretch: &Stretch) {
        self.algorithm = stretch.algorithm;
        self.turn_count += stretch.turns.len();
        self.best_count += stretch.turns.iter().filter(|it| it.loss == 0.0).count();
        self.mistakes.extend(&stretch.mistakes);
        keep_worst(&mut self.mistakes);
    }

    pub fn accuracy(&self) -> f64 {
        self.best_count as f64 / self.turn_count.max(1) as f64
    }

    pub(super) fn headline(&self) -> String {
        let accuracy = percentage(self.accuracy());
        let turns = counted(self.turn_count, "turn");
        let best_count = self.best_count;
        format!("Accuracy {accuracy}: the best move in {best_count} of {turns}")
    }

    /// A sentence on what the values count, or nothing while no turn has been judged.
    pub(super) fn unit_note(&self) -> &'static str {
        match self.algorithm {
            Some(Algorithm::Ntuple) => "Values are moves of survival, as ntuple estimates them.",
            Some(Algorithm::Exact) => "Values are the points that best play can expect.",
            Some(Algorithm::Expectimax) => "Values are sums of expectimax's five terms.",
            Some(Algorithm::Minimax) => "Values are sums of minimax's five terms.",
            None => "",
        }
    }

    /// A short report. `remark` follows its first line.
    pub fn text(&self, remark: &str) -> String {
        let mut text = format!("{}{remark}\n", self.headline());
        if !self.mistakes.is_empty() {
            text += &format!("{}\n", self.unit_note());
        }
        for (rank, mistake) in (1..).zip(&self.mistakes) {
            text += &format!(
                "\nMistake {rank}, in turn {}: {} against {}\n{:#}\n",
                mistake.turn_number(),
                mistake.verdict(),
                mistake.best_move,
                mistake.board
            );
        }
        text
    }
}

/// A reviewed game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The one that judged the turns, unless there was time for none.
    pub algorithm: Option<Algorithm>,
    /// Every turn, in order.
    pub turns: Vec<ReviewedTurn>,
    /// The share of them with no loss.
    pub accuracy: f64,
    /// The ten with the highest loss, the worst first.
    pub mistakes: Vec<Mistake>,
    /// Why the game's last turns are missing, if they are.
    pub shortfall: Option<Shortfall>,
    findings: Findings,
    values: Vec<f64>,
}

impl Review {
    pub(super) fn of(made: Production<Stretch>) -> Self {
        let mut findings = Findings::default();
        let mut turns = Vec::new();
        let mut values = Vec::new();
        for stretch in made.items {
            findings.add(&stretch);
            turns.extend(stretch.turns);
            values.extend(stretch.values);
        }
        Self {
            algorithm: findings.algorithm,
            turns,
            accuracy: findings.accuracy(),
            mistakes: findings.mistakes.clone(),
            shortfall: made.shortfall,
            findings,
            values,
        }
    }

    /// The game's value from turn to turn, with its mistakes, as an SVG picture.
    pub fn picture(&self) -> String {
        plot(&self.findings, &self.values, "")
    }
}
