//! Answers. A solution is replayed through the plain rules before it is given.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::board::{Board, Marble};
use super::request::{CheckRequest, PlayedMove, Puzzle, SolveRequest};
use super::{reason, rules, solve};
use crate::budget::{Budget, Demand, Stats};
use crate::games::wording::listed;
use crate::games::{Cell, Status};
use crate::input::Invalid;

/// Marbles that leave together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = SigmarMove)]
#[non_exhaustive]
pub struct Move {
    /// The cells to click: two, or one for gold, or five with the quintessence first. A column
    /// counts within its row.
    #[schema(example = json!([[4, 4], [5, 6]]))]
    pub cells: Vec<Cell>,
    /// The letter of the marble on each.
    #[schema(value_type = Vec<String>, required = false, example = json!(["v", "m"]))]
    pub marbles: Vec<Marble>,
}

/// A way to clear the board, or why there is none.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = SigmarAnswer)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended.
    pub status: Status,
    /// When `unsolvable`: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "5 vitae but 3 mors: a marble may be misread"
    )]
    pub reason: Option<String>,
    /// The board as it was read.
    #[schema(
        value_type = String,
        example = "..................................vq........a6m\
                   ........s5.................................."
    )]
    pub board: Board,
    /// The moves that clear it, in order; none unless `solved`.
    pub moves: Vec<Move>,
    /// What the search cost.
    pub stats: Stats,
}

/// What a player's own moves come to.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = SigmarJudgement)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether every move is legal.
    #[schema(example = true)]
    pub valid: bool,
    /// Whether every move is legal and the board is then empty.
    #[schema(example = false)]
    pub solved: bool,
    /// Whether `board` can be cleared, or `null` if time ran out.
    #[schema(required = true, example = true)]
    pub still_solvable: Option<bool>,
    /// The index, from 0, of the first illegal move. It and the moves after it are not played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 3)]
    pub bad_move: Option<usize>,
    /// Why `bad_move` is illegal, or else why `board` cannot be cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(
        nullable = false,
        example = "the tin at [3, 4] is not free until the lead is gone"
    )]
    pub reason: Option<String>,
    /// While the game can be won: a move that keeps it so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub next_move: Option<Move>,
    /// If the game could be won and now cannot: the index of the move that lost it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = 7)]
    pub losing_move: Option<usize>,
    /// The board after the legal moves.
    #[schema(
        value_type = String,
        example = "...................................q........a6.\
                   ........s5.................................."
    )]
    pub board: Board,
    /// What the search cost.
    pub stats: Stats,
}

impl From<Move> for PlayedMove {
    fn from(step: Move) -> Self {
        Self {
            cells: step.cells,
            marbles: Some(step.marbles),
        }
    }
}

impl SolveRequest {
    /// Clears the board or proves that it cannot be done, on this thread and within the request's
    /// time limit.
    pub fn solve(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.solve(&Budget::within(puzzle.time_limit())))
    }
}

impl CheckRequest {
    /// Judges the moves and looks for the next one, on this thread and within the request's time
    /// limit. An illegal move is no error: the judgement names it.
    pub fn check(&self) -> Result<Judgement, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.check(self.moves(), &Budget::within(puzzle.time_limit())))
    }
}

impl Puzzle {
    /// What solving or checking may take of the machine.
    pub fn demand(&self) -> Demand {
        solve::DEMAND
    }

    /// Clears the board, or proves that it cannot be done, within `budget`.
    pub fn solve(&self, budget: &Budget) -> Answer {
        answer(&self.board, budget)
    }

    /// Plays `moves` up to the first illegal one, and looks at what is left.
    pub fn check(&self, moves: &[PlayedMove], budget: &Budget) -> Judgement {
        let mut boards = vec![self.board];
        let mut illegal = None;
        for (index, played) in moves.iter().enumerate() {
            match after(&boards[index], played) {
                Ok(board) => boards.push(board),
                Err(reason) => {
                    illegal = Some((index, reason));
                    break;
                }
            }
        }
        let (bad_move, why_illegal) = illegal.unzip();
        let outlook = answer(&boards[boards.len() - 1], budget);
        let losing_move = match outlook.status {
            Status::Unsolvable => losing_move(&boards, budget),
            _ => None,
        };
        // If the player's own move spoilt the counts, no marble is misread.
        let own_fault = losing_move.zip(reason::wrong_counts(&outlook.board));
        let why_lost = own_fault
            .map(|(index, fault)| format!("{fault}; take back move {index} (counted from 0)"));
        Judgement {
            valid: bad_move.is_none(),
            solved: bad_move.is_none() && outlook.board == Board::EMPTY,
            still_solvable: is_solvable(outlook.status),
            bad_move,
            reason: why_illegal.or(why_lost).or(outlook.reason),
            next_move: outlook.moves.into_iter().next(),
            losing_move,
            board: outlook.board,
            stats: budget.stats(),
        }
    }
}

pub(super) fn answer(board: &Board, budget: &Budget) -> Answer {
    let (status, solution, reason) = solve::decide(board, budget).into_parts();
    let mut left = *board;
    let replay = |cells: Vec<Cell>| Move {
        marbles: rules::take(&mut left, &cells).expect("the search plays by the rules"),
        cells,
    };
    let moves = solution.into_iter().flatten().map(replay).collect();
    assert!(
        status != Status::Solved || left == Board::EMPTY,
        "a solution clears the board"
    );
    Answer {
        status,
        reason,
        board: *board,
        moves,
        stats: budget.stats(),
    }
}

fn after(board: &Board, played: &PlayedMove) -> Result<Board, String> {
    let mut board = *board;
    let mut taken = rules::take(&mut board, &played.cells)?;
    let mut named = played.marbles.clone().unwrap_or_else(|| taken.clone());
    taken.sort();
    named.sort();
    if named != taken {
        return Err(format!(
            "its cells hold {}, which is not what its marbles say",
            listed(taken)
        ));
    }
    Ok(board)
}

fn is_solvable(status: Status) -> Option<bool> {
    (status != Status::TimedOut).then_some(status == Status::Solved)
}

/// Bisects a game whose last board is lost: every board after a lost one is lost too.
fn losing_move(boards: &[Board], budget: &Budget) -> Option<usize> {
    let mut won_before = 0;
    let mut lost_from = boards.len() - 1;
    while won_before < lost_from {
        let middle = won_before.midpoint(lost_from);
        if is_solvable(answer(&boards[middle], budget).status)? {
            won_before = middle + 1;
        } else {
            lost_from = middle;
        }
    }
    lost_from.checked_sub(1)
}
