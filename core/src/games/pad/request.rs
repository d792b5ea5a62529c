//! The requests as users send them, and their validation.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;
use utoipa::openapi::Schema;

use super::answer::Answer;
use super::board::Board;
use super::hand::HandRequest;
use super::notation::{read_board, read_orb_set};
use super::path::Movement;
use super::profile::{EnemyRequest, ProfileRequest, Profiles, TeamRequest, validate_team};
use super::puzzle::Puzzle;
use super::rules::{MIN_ERASE_RANGE, Matching, TRIPLE};
use super::stock::Stock;
use crate::budget::Budget;
use crate::games::{Cell, Rows};
use crate::input::{self, Invalid, within};

const DEFAULT_MAX_STEPS: usize = 50;
const MOST_STEPS: usize = 200;
const LONGEST_MOVE_MS: usize = 600_000;
pub(super) const WIDEST_BEAM: usize = 1_000_000;
const MOST_ALTERNATIVES: usize = 20;

/// Declares a request with the fields that solving and checking share, then its own. (Serde's
/// `flatten` would lose the names in error messages.)
macro_rules! request {
    ($(#[$attribute:meta])* $name:ident { $($own_fields:tt)* }) => {
        #[derive(Clone, Debug, Default, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub struct $name {
            /// 20, 30 or 42 orbs: one string, a list of rows, or a pad.dawnglare.com link.
            #[schema(schema_with = board_schema, required = true)]
            pub board: Rows,
            /// The fewest orbs in a combo that erases.
            #[schema(minimum = 3, maximum = 5, default = 3, example = 4)]
            pub min_erase: Option<i64>,
            /// The longest path allowed: by default 50 steps to solve, and 200 to check.
            #[schema(minimum = 1, maximum = 200, example = 30)]
            pub max_steps: Option<i64>,
            /// Allow diagonal steps.
            #[schema(default = false, example = true)]
            pub diagonal: Option<bool>,
            /// The cell that the path must start from; by default any.
            #[schema(example = json!([2, 3]))]
            pub start: Option<Cell>,
            /// Cells that the path may not touch. Their orbs still match and fall.
            #[schema(max_items = 42, example = json!([[0, 0], [0, 1]]))]
            pub sealed: Option<Vec<Cell>>,
            /// The letters of orbs that do not erase.
            #[schema(default = "", example = "H")]
            pub unmatchable: Option<String>,
            /// Cells whose orb keeps changing colour. The path may cross them, but an orb that lies
            /// on one is `?` from then on. The held orb is safe while it is held.
            #[schema(max_items = 42, example = json!([[1, 1], [3, 4]]))]
            pub spinners: Option<Vec<Cell>>,
            /// What a drag costs this player. With it, even as `{}`, the last thing that solutions
            /// rank by is less `drag_ms` in place of fewer steps.
            #[schema(example = json!({"turn_ms": 250}))]
            pub hand: Option<HandRequest>,
            /// The most turns that the path may have. It implies `hand`.
            #[schema(minimum = 0, maximum = 200, example = 10)]
            pub max_turns: Option<i64>,
            /// The most `drag_ms` that the path may take. It implies `hand`.
            #[schema(minimum = 1, maximum = 600000, example = 4000)]
            pub move_time_ms: Option<i64>,
            /// The team that attacks. With it the answer has `damage`, and that is the default goal.
            pub team: Option<TeamRequest>,
            /// What the team attacks; by default an enemy with no colour and no defences.
            pub enemy: Option<EnemyRequest>,
            /// Goals, most important first; by default the most damage, or without a team the most
            /// combos. Solutions rank by the profiles in order, then by combos, then by their cost.
            #[schema(
                max_items = 8,
                example = json!([{"kind": "plus", "orbs": "R"}, {"kind": "colour"}])
            )]
            pub profiles: Option<Vec<ProfileRequest>>,
            /// Add `expected_combos`, which counts random falling orbs too, and use it to choose
            /// among equal solutions.
            #[schema(default = false, example = true)]
            pub skyfall: Option<bool>,
            /// Positions kept at each step. Wider finds shorter paths, and costs time and memory in
            /// proportion. By default the search widens by itself until it reaches the goal. A
            /// check ignores it.
            #[schema(minimum = 1, maximum = 1000000, example = 30000)]
            pub beam_size: Option<i64>,
            /// How many further solutions to give, each with a different `dragged_board`. A check
            /// ignores it.
            #[schema(minimum = 0, maximum = 20, default = 0, example = 2)]
            pub alternatives: Option<i64>,
            /// Also give the solutions that achieve less but cost less. A check ignores it.
            #[schema(default = false, example = true)]
            pub tradeoffs: Option<bool>,
            /// Milliseconds from the request's arrival after which the best answer so far is given.
            #[schema(minimum = 1, maximum = 60000, default = 5000, example = 1000)]
            pub time_limit_ms: Option<i64>,
            $($own_fields)*
        }

        impl $name {
            fn puzzle(&self, default_max_steps: usize) -> Result<Puzzle, Invalid> {
                let board = read_board(&self.board)?;
                let min_erase = within("min_erase", self.min_erase, MIN_ERASE_RANGE)?;
                let unmatchable = self.unmatchable.as_deref().unwrap_or_default();
                let matching = Matching {
                    min_erase: min_erase.unwrap_or(TRIPLE),
                    unmatchable: read_orb_set("unmatchable", unmatchable)?,
                };
                let movement = self.movement(&board, default_max_steps)?;
                let spinners = self.spinners.clone().unwrap_or_default();
                movement.require_all_on_board("spinners", &spinners)?;
                let starts: Vec<Cell> = movement.starts().collect();
                let stock = Stock::new(&board, matching, &spinners, &starts);
                let team = validate_team(self.team.as_ref(), self.enemy.as_ref(), &stock)?;
                let team = team.map(Arc::new);
                let profiles = self.profiles.as_deref().unwrap_or_default();
                let profiles = Profiles::new(profiles, team.as_ref(), &stock)?;
                let beam_size = within("beam_size", self.beam_size, 1..=WIDEST_BEAM)?;
                let alternatives =
                    within("alternatives", self.alternatives, 0..=MOST_ALTERNATIVES)?;
                Ok(Puzzle {
                    board,
                    matching,
                    spinners,
                    stock,
                    movement,
                    team,
                    profiles,
                    skyfall: self.skyfall == Some(true),
                    beam_size,
                    alternatives: alternatives.unwrap_or(0),
                    tradeoffs: self.tradeoffs == Some(true),
                    time_limit: input::time_limit(self.time_limit_ms)?,
                })
            }

            fn movement(&self, board: &Board, default_steps: usize) -> Result<Movement, Invalid> {
                let max_steps = within("max_steps", self.max_steps, 1..=MOST_STEPS)?;
                let max_turns = within("max_turns", self.max_turns, 0..=MOST_STEPS)?;
                let move_time_ms = within("move_time_ms", self.move_time_ms, 1..=LONGEST_MOVE_MS)?;
                let has_limit = max_turns.is_some() || move_time_ms.is_some();
                let hand = self.hand.or(has_limit.then(HandRequest::default));
                validated(Movement {
                    size: board.size,
                    max_steps: max_steps.unwrap_or(default_steps),
                    diagonal: self.diagonal == Some(true),
                    start: self.start,
                    sealed: self.sealed.clone().unwrap_or_default(),
                    hand: hand.map(|hand| hand.validate()).transpose()?,
                    max_turns,
                    move_time_ms: move_time_ms.map(|millis| millis as u32),
                })
            }
        }
    };
}

request! {
    /// A board to solve, and the team's needs.
    #[schema(as = PadSolveRequest)]
    SolveRequest {}
}

request! {
    /// A player's own path to judge. It takes every field of a solve, so that one can be sent
    /// again with a `path` added.
    #[schema(as = PadCheckRequest)]
    CheckRequest {
        /// The cells that the finger visits, the start first.
        #[schema(min_items = 1, max_items = 201, example = json!([[2, 3], [2, 4], [3, 4]]))]
        pub path: Vec<Cell>,
    }
}

impl SolveRequest {
    /// A request for `board` with every option at its default.
    pub fn new(board: &str) -> Self {
        Self {
            board: board.into(),
            ..Self::default()
        }
    }

    /// The puzzle that this asks for, or the first fault in the request.
    pub fn validate(&self) -> Result<Puzzle, Invalid> {
        self.puzzle(DEFAULT_MAX_STEPS)
    }

    /// The best path found on this thread within the request's time limit, or the first fault in
    /// the request. The answer's `stats.timed_out` tells whether the limit cut the search short.
    pub fn solve(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        Ok(puzzle.solve(&Budget::within(puzzle.time_limit())))
    }
}

impl From<Board> for SolveRequest {
    /// A request with every option at its default. It is valid only if the board is full.
    fn from(board: Board) -> Self {
        Self::new(&board.to_string())
    }
}

impl CheckRequest {
    /// A request to judge `path` on `board`, with every option at its default.
    pub fn new(board: &str, path: impl Into<Vec<Cell>>) -> Self {
        Self {
            board: board.into(),
            path: path.into(),
            ..Self::default()
        }
    }

    /// What the path achieves, or the first fault in the request or its path.
    pub fn check(&self) -> Result<Answer, Invalid> {
        let puzzle = self.validate()?;
        puzzle.check(&self.path, &Budget::within(puzzle.time_limit()))
    }

    /// The puzzle that the path is played on, or the first fault in the request or its path.
    pub fn validate(&self) -> Result<Puzzle, Invalid> {
        let puzzle = self.puzzle(MOST_STEPS)?;
        puzzle.movement.moves(&self.path)?;
        Ok(puzzle)
    }
}

fn board_schema() -> Schema {
    Rows::schema(
        "20, 30 or 42 orbs, for 5×4, 6×5 or 7×6: one string in row order (spaces, commas, slashes \
         and line breaks are ignored), a list of rows, or a pad.dawnglare.com link. R fire, \
         B water, G wood, L light, D dark, H heal, J jammer, P poison, M mortal poison, X bomb, \
         ? unseen.",
        "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR",
    )
}

fn validated(movement: Movement) -> Result<Movement, Invalid> {
    movement.require_all_on_board("sealed", &movement.sealed)?;
    if let Some(start) = movement.start {
        movement.require_on_board("start", start)?;
        if movement.sealed.contains(&start) {
            let detail = format!("start {start} is sealed; start elsewhere or unseal it");
            return Err(Invalid::value("start", detail));
        }
    }
    if movement.starts().next().is_none() {
        let detail = "every cell is sealed, so no orb can be picked up";
        return Err(Invalid::value("sealed", detail));
    }
    Ok(movement)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR";

    #[test]
    fn a_solve_keeps_to_the_requests_time_limit() {
        let mut request = SolveRequest::new(BOARD);
        request.beam_size = Some(1_000_000);
        request.time_limit_ms = Some(1);
        assert!(request.solve().unwrap().stats.timed_out);
    }

    #[test]
    fn a_check_of_a_solved_path_gives_the_same_solution() {
        let solved = SolveRequest::new(BOARD).solve().unwrap().best;
        let checked = CheckRequest::new(BOARD, solved.path.clone()).check();
        assert_eq!(checked.unwrap().best, solved);
    }

    #[test]
    fn a_board_with_an_empty_cell_cannot_be_solved() {
        let board: Board = BOARD.replacen('R', ".", 1).parse().unwrap();
        let invalid = SolveRequest::from(board).solve().unwrap_err();
        assert!(invalid.detail.contains("'.' (letter 1)"), "{invalid}");
    }
}
