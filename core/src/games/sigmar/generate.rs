//! Makes full deals that are shaped like the game's, solvable, and graded by random play.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{self, Move};
use super::board::{Board, MIDDLE_ROW, Marble, cell_at, cells, diagonal};
use super::{rules, solve};
use crate::budget::{Budget, Spent};
use crate::games::{Cell, Difficulty, Status};
use crate::hash::hash_text;
use crate::input::Invalid;
use crate::production::{Attempt, Blame, Item, Order, Producer, Production, Random, Task, produce};

const CENTRE: Cell = Cell::new(MIDDLE_ROW, MIDDLE_ROW);
/// An orbit is three cells that turn into each other. With the gold, these hold 55 marbles.
const ORBITS: usize = 18;
/// One swap in this many is kept though it is worse, which leads out of any dead end.
const UPHILL_ODDS: u32 = 100;
/// Enough games to bring the standard error of a win rate down to 0.011.
const GAMES: usize = 2000;
/// A first few games spare the rest for a deal that is plainly not of the wished grade.
const TRIAL_GAMES: usize = 200;
/// The lowest share of random games that are won, for each grade.
const GRADES: [(Difficulty, f64); 4] = [
    (Difficulty::Easy, 0.25),
    (Difficulty::Medium, 0.1),
    (Difficulty::Hard, 0.03),
    (Difficulty::Expert, 0.0),
];

/// The deals that a designer wishes for.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SigmarGenerateRequest)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Random play wins an `easy` deal in 25% of games or more, a `medium` one in 10%, a `hard` one
    /// in 3%, and an `expert` one in fewer. By default any deal, labelled as it is.
    pub difficulty: Option<Difficulty>,
    /// Distinct deals wanted.
    #[schema(minimum = 1, maximum = 10000, default = 1, example = 2)]
    pub count: Option<i64>,
    /// The same request and seed give the same deals. By default a random one, which the result
    /// names.
    #[schema(minimum = 0, maximum = 9007199254740991u64, example = 7)]
    pub seed: Option<i64>,
    /// The job's running time, after which it fails and keeps the deals that it has.
    #[schema(minimum = 1, maximum = 86400000, default = 600000, example = 60000)]
    pub time_limit_ms: Option<i64>,
}

/// A full deal with its solution.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = SigmarLevel)]
#[non_exhaustive]
pub struct GeneratedLevel {
    /// 91 cells, with 55 marbles.
    #[schema(
        value_type = String,
        example = "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6\
                   aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s."
    )]
    pub board: Board,
    /// The moves that clear it.
    pub moves: Vec<Move>,
    /// By `win_rate`.
    pub difficulty: Difficulty,
    /// The share of 2000 games that were won by taking any legal move with equal chance.
    #[schema(example = 0.125)]
    pub win_rate: f64,
}

impl GeneratedLevel {
    pub(super) fn caption(&self) -> String {
        format!(
            "{}, random play wins {:.1}%",
            self.difficulty,
            100.0 * self.win_rate
        )
    }
}

/// Validated wishes. It is a [`Producer`] of [`GeneratedLevel`]s.
#[derive(Debug)]
pub struct Generator {
    order: Order,
    difficulty: Option<Difficulty>,
}

impl GenerateRequest {
    /// A request for `count` deals of any difficulty, from a random seed.
    pub fn new(count: u32) -> Self {
        Self {
            count: Some(count.into()),
            ..Self::default()
        }
    }

    /// Makes the deals on this thread. If the request's time limit comes first, the result has
    /// those that were made, and a [`shortfall`](Production::shortfall).
    pub fn generate(&self) -> Result<Production<GeneratedLevel>, Invalid> {
        Ok(produce(&self.validate()?))
    }

    /// The generator, or the first fault in the request.
    pub fn validate(&self) -> Result<Generator, Invalid> {
        Ok(Generator {
            order: Order::new(("count", self.count), self.seed, self.time_limit_ms)?,
            difficulty: self.difficulty,
        })
    }
}

impl Producer for Generator {
    fn order(&self) -> Order {
        self.order
    }

    fn attempt(&self, task: Task, budget: &Budget) -> Result<Attempt, Spent> {
        let random = &mut task.random();
        let board = loop {
            if let Some(board) = deal(outline(random), random) {
                break board;
            }
        };
        let mut grade = |games| {
            let win_rate = solve::random_wins(&board, games, random) as f64 / games as f64;
            let (difficulty, _) = GRADES
                .into_iter()
                .find(|&(_, least)| win_rate >= least)
                .expect("the last is 0");
            let is_wished = self.difficulty.is_none_or(|wished| wished == difficulty);
            is_wished.then_some((difficulty, win_rate))
        };
        let Some((difficulty, win_rate)) = grade(TRIAL_GAMES).and_then(|_| grade(GAMES)) else {
            let detail = "the deals that were tried have other grades";
            return Ok(Attempt::Missed(0, Blame::new("difficulty", detail)));
        };
        let answer = answer::answer(&board, budget);
        budget.poll()?;
        assert!(
            answer.status == Status::Solved,
            "a deal is made by clearing it"
        );
        let level = GeneratedLevel {
            board,
            moves: answer.moves,
            difficulty,
            win_rate,
        };
        let fingerprint = hash_text(&board.to_string());
        Ok(Attempt::Made(Item::new(&level, fingerprint)))
    }
}

/// A third of a turn round the centre.
fn turned(cell: Cell) -> Cell {
    let row = 2 * MIDDLE_ROW - diagonal(cell);
    let diagonal = MIDDLE_ROW + cell.row - diagonal(cell);
    cell_at(row, diagonal).expect("the hexagon turns into itself")
}

fn with_room(board: &Board) -> Vec<Cell> {
    board
        .marbles()
        .map(|(cell, _)| cell)
        .filter(|&cell| rules::has_room(board, cell))
        .collect()
}

/// Salt on an outline that repeats every third of a turn, and leaves 6 or 9 marbles open. It is
/// found by hill climbing: an orbit is swapped for a spare one, unless that strays further from
/// the number.
fn outline(random: &mut Random) -> Board {
    // Each orbit is named by its first cell.
    let mut orbits: Vec<Cell> = cells()
        .filter(|&cell| cell < turned(cell) && cell < turned(turned(cell)))
        .collect();
    orbits.shuffle(random);
    let wanted = if random.random() { 6 } else { 9 };
    let error_of = |orbits: &[Cell]| with_room(&salted(orbits)).len().abs_diff(wanted);

    let mut error = error_of(&orbits[..ORBITS]);
    while error > 0 {
        let used = random.random_range(0..ORBITS);
        let spare = random.random_range(ORBITS..orbits.len());
        orbits.swap(used, spare);
        let new_error = error_of(&orbits[..ORBITS]);
        if new_error <= error || random.random_ratio(1, UPHILL_ODDS) {
            error = new_error;
        } else {
            orbits.swap(used, spare);
        }
    }
    salted(&orbits[..ORBITS])
}

/// A board with salt in the centre and on each of `orbits`.
fn salted(orbits: &[Cell]) -> Board {
    let mut board = Board::EMPTY;
    board[CENTRE] = Some(Marble::Salt);
    for &first in orbits {
        for cell in [first, turned(first), turned(turned(first))] {
            board[cell] = Some(Marble::Salt);
        }
    }
    board
}

/// Clears the outline at random, and names the marbles as they leave.
fn deal(mut outline: Board, random: &mut Random) -> Option<Board> {
    let mut board = Board::EMPTY;
    board[CENTRE] = Some(Marble::Gold);
    for pair in pairs(random) {
        let open: Vec<Cell> = with_room(&outline)
            .into_iter()
            .filter(|&cell| cell != CENTRE)
            .collect();
        let chosen: [Cell; 2] = open.sample_array(random)?;
        for (cell, marble) in chosen.into_iter().zip(pair) {
            outline[cell] = None;
            board[cell] = Some(marble);
        }
    }
    Some(board)
}

/// The game's marbles but for the gold, paired, in an order in which they may leave.
fn pairs(random: &mut Random) -> Vec<[Marble; 2]> {
    const PAIRS_OF_EACH_ELEMENT: usize = 4;
    const PAIRS_OF_VITAE_AND_MORS: usize = 4;
    const PAIRS_OF_SALT: usize = 2;
    const BASE_METALS: usize = 5;

    let mut pairs = Marble::ELEMENTS
        .map(|element| [element; 2])
        .repeat(PAIRS_OF_EACH_ELEMENT);
    pairs.shuffle(random);
    pairs.extend([[Marble::Vitae, Marble::Mors]; PAIRS_OF_VITAE_AND_MORS]);
    for index in 0..PAIRS_OF_SALT {
        // Two salts leave together, or each with one of a pair of elements.
        let partner = if random.random() {
            std::mem::replace(&mut pairs[index][1], Marble::Salt)
        } else {
            Marble::Salt
        };
        pairs.push([partner, Marble::Salt]);
    }
    pairs.extend([[Marble::Quicksilver, Marble::Lead]; BASE_METALS]);
    pairs.shuffle(random);

    // Wherever their pairs fell, the metals leave in their own order.
    let metal_pairs = pairs.iter_mut().filter(|pair| pair[1].is_metal());
    for (pair, metal) in metal_pairs.zip(Marble::METALS) {
        pair[1] = metal;
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::production::make_all;

    #[test]
    fn deals_of_every_grade_are_shaped_like_the_games() {
        for (difficulty, least) in GRADES {
            let request = GenerateRequest {
                difficulty: Some(difficulty),
                count: Some(3),
                ..Default::default()
            };
            let (levels, _) =
                make_all::<GeneratedLevel>(&request.validate().unwrap(), &Budget::unlimited());
            assert_eq!(levels.len(), 3);
            for GeneratedLevel {
                mut board,
                moves,
                difficulty: label,
                win_rate,
            } in levels
            {
                assert_eq!(
                    board.counts(),
                    [8, 8, 8, 8, 4, 0, 4, 4, 5, 1, 1, 1, 1, 1, 1]
                );
                assert!(cells().all(|cell| board[cell].is_some() == board[turned(cell)].is_some()));
                assert!(
                    board[CENTRE] == Some(Marble::Gold)
                        && [6, 9].contains(&with_room(&board).len())
                );
                assert!(label == difficulty && win_rate >= least);
                let again =
                    solve::random_wins(&board, GAMES, &mut rand::SeedableRng::seed_from_u64(9));
                assert!((again as f64 / GAMES as f64 - win_rate).abs() < 0.06);
                for step in moves {
                    board = rules::play(&board, &step.cells).unwrap();
                }
                assert_eq!(board, Board::EMPTY);
            }
        }
    }
}
