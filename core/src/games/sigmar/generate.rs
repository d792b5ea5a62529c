//! Makes full deals that are shaped like the game's, solvable, and graded by random play.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::board::{Board, Marble, cell_at, cells, diagonal};
use super::{Move, answer, rules, solve};
use crate::budget::{Budget, Spent};
use crate::games::hash::hash_text;
use crate::games::{Cell, Difficulty, Status};
use crate::input::Invalid;
use crate::production::{Attempt, Blame, Item, Order, Producer, Production, Random, Task, produce};

const CENTRE: Cell = Cell::new(5, 5);
/// With the gold, 55 marbles.
const THIRDS: usize = 18;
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
    /// The same request and seed give the same deals. By default a random one, which the result names.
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
    #[schema(value_type = String, example = "w..s...v.aamm..2mwa....qf.w4..q.ef5eew...fseq6aefva.fw.fa.w..vma3eqsv...qwaef1.f...w.e...s.")]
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
        let board = std::iter::repeat_with(|| deal(outline(random), random))
            .flatten()
            .next()
            .expect("most outlines can be dealt");
        let mut grade = |games| {
            let win_rate = solve::random_wins(&board, games, random) as f64 / games as f64;
            let (difficulty, _) = GRADES
                .into_iter()
                .find(|&(_, least)| win_rate >= least)
                .expect("the last is 0");
            self.difficulty
                .is_none_or(|wished| wished == difficulty)
                .then_some((difficulty, win_rate))
        };
        let Some((difficulty, win_rate)) = grade(TRIAL_GAMES).and_then(|_| grade(GAMES)) else {
            return Ok(Attempt::Missed(
                0,
                Blame::new("difficulty", "the deals that were tried have other grades"),
            ));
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
        Ok(Attempt::Made(Item::new(
            &level,
            hash_text(&board.to_string()),
        )))
    }
}

/// A third of a turn round the centre.
fn turned(cell: Cell) -> Cell {
    cell_at(10 - diagonal(cell), cell.row + 5 - diagonal(cell))
        .expect("the hexagon turns into itself")
}

fn with_room(board: &Board) -> Vec<Cell> {
    board
        .marbles()
        .map(|(cell, _)| cell)
        .filter(|&cell| rules::has_room(board, cell))
        .collect()
}

/// Salt on an outline that repeats every third of a turn, and leaves 6 or 9 marbles open. Thirds
/// are moved at random, and a move is kept unless it strays further from that number.
fn outline(random: &mut Random) -> Board {
    let mut thirds: Vec<Cell> = cells()
        .filter(|&cell| cell < turned(cell) && cell < turned(turned(cell)))
        .collect();
    thirds.shuffle(random);
    let wanted = if random.random() { 6 } else { 9 };
    let drawn = |thirds: &[Cell]| {
        let mut board = Board::EMPTY;
        let all = thirds[..THIRDS]
            .iter()
            .flat_map(|&cell| [cell, turned(cell), turned(turned(cell))]);
        all.chain([CENTRE])
            .for_each(|cell| board[cell] = Some(Marble::Salt));
        (with_room(&board).len().abs_diff(wanted), board)
    };
    let (mut error, mut board) = drawn(&thirds);
    while error > 0 {
        let (kept, spare) = (
            random.random_range(0..THIRDS),
            random.random_range(THIRDS..thirds.len()),
        );
        thirds.swap(kept, spare);
        match drawn(&thirds) {
            // Now and then a step back, which leaves any dead end.
            moved if moved.0 <= error || random.random_ratio(1, 100) => (error, board) = moved,
            _ => thirds.swap(kept, spare),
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
        for (cell, marble) in open.sample_array::<_, 2>(random)?.into_iter().zip(pair) {
            (outline[cell], board[cell]) = (None, Some(marble));
        }
    }
    Some(board)
}

/// The game's marbles but for the gold, paired, in an order in which they may leave.
fn pairs(random: &mut Random) -> Vec<[Marble; 2]> {
    let mut pairs = [
        Marble::ELEMENTS.map(|element| [element; 2]).repeat(4),
        vec![[Marble::Vitae, Marble::Mors]; 4],
    ]
    .concat();
    pairs[..16].shuffle(random);
    for index in 0..2 {
        // Two salts leave together, or each with one of a pair of elements.
        let partner = if random.random() {
            std::mem::replace(&mut pairs[index][1], Marble::Salt)
        } else {
            Marble::Salt
        };
        pairs.push([partner, Marble::Salt]);
    }
    pairs.extend([[Marble::Quicksilver, Marble::Lead]; 5]);
    pairs.shuffle(random);
    pairs
        .iter_mut()
        .filter(|pair| pair[1].is_metal())
        .zip(Marble::METALS)
        .for_each(|(pair, metal)| pair[1] = metal);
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
