//! Seeded property tests that hold each fast path to a plain reference.

use std::cmp::Reverse;
use std::collections::HashSet;

use bytemuck::Zeroable;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::beam::Beam;
use super::bits::{bit_of, cell_of, set_of};
use super::boards::{Boards, Cascades, LANES, count_combos};
use super::children::Children;
use super::evaluator::Evaluator;
use super::expand::{Chunk, Context, Expander, Scratch};
use super::findings::Findings;
use super::judge::{Judge, Shortcut, ValueCache};
use super::kind_cache::KindCache;
use super::moves::{MOST_RUNS, Moves};
use super::network::{Facing, Input, Layout, Network, ONE, Style, UNITS, shipped_weights};
use super::position::{KindCount, Planes, Position, code_of, code_set};
use super::select::Candidate;
use super::weights::Weights;
use super::{planner, without_loops};
use crate::budget::Budget;
use crate::games::pad::board::{Board, Orb};
use crate::games::pad::hand::Cost;
use crate::games::pad::path::tally;
use crate::games::pad::profile::{Outcome, Rank};
use crate::games::pad::{Move, Puzzle, SolveRequest, rules};
use crate::games::{Cell, seeded};
use crate::simd::{Instructions, with_best_simd, with_simd};

const PALETTES: [&str; 8] = [
    "RB",
    "RRRB",
    "RRRRRB",
    "RBG",
    "RBGLDH",
    "RBGLDHJPM?",
    "RRBBGGJPMX?",
    "RXX",
];

const WITHOUT_BOMBS: &[&str] = PALETTES.split_at(6).0;

fn boards(palettes: &'static [&str]) -> impl Strategy<Value = String> {
    (select(&[20, 30, 42][..]), select(palettes)).prop_flat_map(|(cells, letters)| {
        prop::collection::vec(select(letters.as_bytes()), cells)
            .prop_map(|orbs| String::from_utf8(orbs).unwrap())
    })
}

/// Any mix of rules and profiles.
fn requests() -> impl Strategy<Value = Value> {
    let kinds = [
        "combo", "colour", "two_way", "l", "t", "plus", "square", "row", "column", "soybean", "orb",
    ];
    let mut profiles = kinds.map(|kind| json!({"kind": kind})).to_vec();
    profiles.extend([
        json!({"kind": "combo", "target": 2, "exact": true}),
        json!({"kind": "combo", "target": 1}),
        json!({"kind": "colour", "orbs": "RBG", "count": 2, "weights": {"B": 3, "G": 0}}),
        json!({"kind": "size", "size": 6, "orbs": "RX"}),
        json!({"kind": "orb", "remaining": 14}),
        json!({"kind": "connected", "size": 4, "orbs": "RB", "each": true}),
        json!({"kind": "combo", "orbs": "R", "target": 2}),
        json!({"kind": "avoid", "orbs": "GP"}),
        json!({"kind": "keep", "orbs": "BX", "count": 4}),
        json!({"kind": "safe", "percent": 20}),
        json!({"kind": "damage"}),
        json!({"kind": "damage", "target": 20_000}),
    ]);
    let sealed = vec![
        json!([]),
        json!([[1, 1], [2, 3]]),
        json!([[0, 1], [1, 0], [1, 1]]),
    ];
    let matching = (select(&[3, 3, 4, 5][..]), select(&["", "", "B", "X"][..]));
    let hands = vec![
        json!(null),
        json!(null),
        json!({}),
        json!({"step_ms": 90, "turn_ms": 7, "diagonal_ms": 0}),
    ];
    let movement = (any::<bool>(), select(sealed), select(hands));
    let profiles = prop::collection::vec(select(profiles), 0..4);
    let parts = (boards(&PALETTES), matching, movement, profiles);
    parts.prop_map(|(board, matching, movement, profiles)| {
        let (min_erase, unmatchable) = matching;
        let (diagonal, sealed, hand) = movement;
        let has_team = profiles.iter().any(|profile| profile["kind"] == "damage");
        json!({
            "board": board,
            "min_erase": min_erase,
            "unmatchable": unmatchable,
            "diagonal": diagonal,
            "sealed": sealed,
            "hand": hand,
            "profiles": profiles,
            "team": has_team.then(team),
            "enemy": has_team.then(|| json!({"colour": "G", "absorbs": "L", "void_from": 90_000})),
        })
    })
}

fn team() -> Value {
    let cross = json!({"kind": "plus", "orbs": "RB"});
    let members = json!([
        {"attack": 3000, "colours": "RB", "shapes": {"two_way": 2.2, "square": 3.5}},
        {"attack": 2000, "colours": "LG", "bonuses": [{"when": [{"kind": "safe"}], "multiplier": 2}]},
    ]);
    let bonuses = json!([
        {"when": [cross], "multiplier": 3, "adds_combos": 1, "repeats": true},
        {"when": [{"kind": "keep", "orbs": "G", "count": 2}], "multiplier": 1.5},
    ]);
    json!({"members": members, "bonuses": bonuses, "row_bonus": {"R": 0.4}})
}

fn spinners() -> impl Strategy<Value = Value> {
    let cells = vec![json!([]), json!([[2, 2]]), json!([[1, 2], [2, 1], [3, 3]])];
    select(cells).prop_map(|spinners| json!({"spinners": spinners}))
}

fn puzzle(mut request: Value, more: Value) -> Puzzle {
    for (field, value) in more.as_object().unwrap() {
        request[field] = value.clone();
    }
    let request: SolveRequest = serde_json::from_value(request).unwrap();
    request.validate().unwrap()
}

fn planes_of(puzzle: &Puzzle) -> Planes {
    Planes::new(&puzzle.board, puzzle)
}

/// The board after the first `steps` of `path`, with the orb still held.
fn dragged(puzzle: &Puzzle, path: &[Cell], steps: usize) -> Board {
    let mut board = rules::drag_over(&puzzle.board, &path[..=steps], &puzzle.spinners).unwrap();
    board[path[steps]] = puzzle.board[path[0]];
    board
}

fn plain_outcome(puzzle: &Puzzle, path: &[Cell]) -> Outcome {
    let board = rules::drag_over(&puzzle.board, path, &puzzle.spinners).unwrap();
    Outcome::new(&rules::clear(&board, puzzle.matching))
}

fn moves_of(path: &[Cell]) -> Vec<Move> {
    let step = |&[from, to]: &[Cell; 2]| Move::between(from, to).unwrap();
    path.array_windows().map(step).collect()
}

/// A legal path, as far as `choices` go.
fn walk(puzzle: &Puzzle, choices: &[Index]) -> Vec<Cell> {
    let starts: Vec<Cell> = puzzle.movement.starts().collect();
    let mut path = vec![*choices[0].get(&starts)];
    for choice in &choices[1..] {
        let steps: Vec<Cell> = puzzle.movement.steps_from(path[path.len() - 1]).collect();
        path.extend((!steps.is_empty()).then(|| *choice.get(&steps)));
    }
    path
}

/// The positions along `path`, by the search's own steps.
fn route(puzzle: &Puzzle, path: &[Cell]) -> Vec<Position> {
    let size = puzzle.board.size;
    let planes = Planes::new(puzzle.stock.board_from(path[0]), puzzle);
    let moves = Moves::new(puzzle);
    let mut route = vec![Position::start(planes, path[0], size)];
    for &[from, to] in path.array_windows() {
        let shift = bit_of(to, size) as i8 - bit_of(from, size) as i8;
        route.push(moves.step(&route[route.len() - 1], shift).0);
    }
    route
}

/// The best rank and the least cost of it, over every path that goes on from `path`.
fn brute_force(puzzle: &Puzzle, path: &mut Vec<Cell>) -> Option<(Rank, Reverse<Cost>)> {
    let tally = tally(&puzzle.movement.moves(path).ok()?);
    let rank = puzzle.profiles.rank(&plain_outcome(puzzle, path));
    let mut best = Some((rank, Reverse(puzzle.movement.cost(tally))));
    for cell in puzzle.movement.steps_from(path[path.len() - 1]) {
        path.push(cell);
        best = best.max(brute_force(puzzle, path));
        path.pop();
    }
    best
}

/// The orbs that stay and could still make a triple, found by tracing each one through the falls.
fn plain_pending(start: &Board) -> u64 {
    let size = start.size;
    let mut board = *start;
    // For each column, from the bottom up, where the orbs that are still there began.
    let column = |column| {
        (0..size.rows)
            .rev()
            .map(|row| Cell::new(row, column))
            .collect()
    };
    let mut origins: Vec<Vec<Cell>> = (0..size.columns).map(column).collect();
    loop {
        let erased = lines_of_three(&board);
        if erased.is_empty() {
            break;
        }
        for (column, origins) in origins.iter_mut().enumerate() {
            let mut rows = (0..size.rows).rev();
            origins.retain(|_| !erased.contains(&Cell::new(rows.next().unwrap(), column)));
            for (height, row) in (0..size.rows).rev().enumerate() {
                board[Cell::new(row, column)] = origins.get(height).and_then(|&cell| start[cell]);
            }
        }
    }
    let is_pending =
        |&cell: &Cell| start[cell].is_some_and(|orb| orb != Orb::Unseen && board.count(orb) >= 3);
    set_of(origins.concat().into_iter().filter(is_pending), size)
}

fn lines_of_three(board: &Board) -> Vec<Cell> {
    let size = board.size;
    let line = |first: Cell, down, across| {
        [0usize, 1, 2].map(|step| Cell::new(first.row + step * down, first.column + step * across))
    };
    let is_match = |[a, b, c]: &[Cell; 3]| {
        let fits = c.row < size.rows && c.column < size.columns;
        let can_match = board[*a].is_some_and(|orb| orb != Orb::Unseen);
        fits && can_match && board[*a] == board[*b] && board[*a] == board[*c]
    };
    let lines = size
        .cells()
        .flat_map(|cell| [line(cell, 0, 1), line(cell, 1, 0)]);
    lines.filter(is_match).flatten().collect()
}

/// The network as its description has it, with no increments and no SIMD.
fn plain_score(
    layout: Layout,
    board: &Board,
    kinds: &[(Orb, usize)],
    at: &Position,
    missing: usize,
    slack: usize,
) -> i32 {
    let size = board.size;
    let weights = shipped_weights(layout);
    let finger = cell_of(at.finger, size);
    let before = cell_of(at.came_from, size);
    let is_across = before.column != finger.column;
    let facing = Facing {
        is_across,
        is_backward: if is_across {
            finger.column < before.column
        } else {
            finger.row > before.row
        },
    };
    let is_held = |orb: Orb| board[finger] == Some(orb);
    let pending = plain_pending(board).to_le_bytes();
    let class = |orb, orbs| {
        Input::for_triples(KindCount {
            code: code_of(orb),
            orbs,
        })
        .class(is_held(orb))
    };
    let unit_score = |unit: usize| {
        let weight = |row: usize| i32::from(weights[row * UNITS + unit]);
        let mut pooled = weight(layout.finger(size.index(finger), facing))
            + weight(layout.missing(missing))
            + weight(layout.slack(slack));
        for (column, cells) in (0..size.columns).zip(pending) {
            pooled += weight(layout.pending(column, cells));
        }
        for &(orb, orbs) in kinds {
            let first = layout.kind(class(orb, orbs));
            let bias = weight(first + layout.cells);
            let lying = size
                .cells()
                .filter(|&cell| cell != finger && board[cell] == Some(orb));
            let sum: i32 = lying.map(|cell| weight(first + size.index(cell))).sum();
            pooled += (bias + sum).max(0);
        }
        pooled.max(0) * weight(layout.output(size.index(finger), facing))
    };
    let triples_score = |&(orb, orbs): &(Orb, usize)| {
        let weight = weights[layout.triples() * UNITS + class(orb, orbs)];
        ONE * i32::from(weight) * i32::from(at.triple_costs[code_of(orb)])
    };
    let units: i32 = (0..UNITS).map(unit_score).sum();
    let triples: i32 = kinds.iter().map(triples_score).sum();
    units + triples
}

/// The children of `parents`, and the ranks of the best of them.
fn expansion(
    instructions: Instructions,
    expander: &Expander,
    parents: &[Position],
) -> (Vec<Candidate>, Vec<Rank>) {
    let mut candidates = vec![Candidate::zeroed(); parents.len() * MOST_RUNS];
    let known = Findings::new(5, false);
    let mut found = known.emptied();
    let chunk = Chunk {
        parents: &mut parents.to_vec(),
        first: 0,
        ancestry: None,
        cost_limit: Cost::MAX,
        is_last: false,
        known: &known,
        found: &mut found,
        candidates: &mut candidates,
    };
    let count = expander.expand(instructions, chunk, &mut Scratch::default());
    candidates.truncate(count);
    let ranks = found.best.iter().map(|found| found.quality.rank);
    (candidates, ranks.collect())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_step_is_costed_and_valued_as_the_plain_rules_have_it(
        request in requests(),
        spinners in spinners(),
        choices in any::<[Index; 8]>(),
    ) {
        let puzzle = puzzle(request, spinners);
        let judge = Judge::new(&puzzle);
        let mut cache = ValueCache::default();
        let path = walk(&puzzle, &choices);
        for (steps, position) in route(&puzzle, &path).iter().enumerate() {
            let path = &path[..=steps];
            prop_assert_eq!(position.tally, tally(&moves_of(path)));

            let mut plain = plain_outcome(&puzzle, path);
            let value = judge.value(judge.released(position.planes), &mut cache);
            prop_assert_eq!(value.rank, puzzle.profiles.rank(&plain));
            prop_assert_eq!(value.progress, puzzle.profiles.progress(&plain));

            let watched = puzzle.profiles.watched_kinds();
            for orb in Orb::ALL.into_iter().filter(|&orb| !watched.contains(orb)) {
                plain.left[orb as usize] = 0;
            }
            prop_assert_eq!(judge.outcome(position), plain);
        }
    }

    #[test]
    fn a_plain_step_is_the_full_one(request in requests(), choices in any::<[Index; 8]>()) {
        let puzzle = puzzle(request, json!({"hand": null}));
        let moves = Moves::new(&puzzle);
        for position in route(&puzzle, &walk(&puzzle, &choices)) {
            prop_assert_eq!(moves.plain_steps(&position).len(), moves.from(&position).len());
            for choice in 0..moves.from(&position).len() {
                let full = moves.follow(position, choice, |_, _| {});
                prop_assert_eq!(moves.plain_steps(&position).to(choice), full.finger);
            }
        }
    }

    #[test]
    fn lanes_count_what_the_plain_rules_do(
        boards in prop::array::uniform::<_, LANES>(boards(WITHOUT_BOMBS)),
    ) {
        let puzzles = boards.map(|board| puzzle(json!({"board": board}), json!({})));
        let planes = puzzles.each_ref().map(planes_of);
        let plain_count = |puzzle: &Puzzle| rules::clear(&puzzle.board, puzzle.matching).combos.len() as u8;
        let plain = puzzles.each_ref().map(plain_count);
        let plain_pending = puzzles.each_ref().map(|puzzle| plain_pending(&puzzle.board));
        let mut boards = Boards::zeroed();
        for (lane, planes) in planes.into_iter().enumerate() {
            boards.set(lane, planes);
        }
        let codes = code_set(Orb::ALL.map(code_of));
        for instructions in Instructions::available() {
            let mut cascades = Cascades::default();
            let pending = with_simd!(instructions, |_simd| {
                cascades.run::<true>(&boards);
                cascades.pending(codes)
            });
            prop_assert_eq!(cascades.combos, plain);
            prop_assert_eq!(pending, plain_pending);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn network_scores_follow_the_plain_ones(
        board in boards(&PALETTES),
        style in select(&Style::ALL[..]),
        spinners in spinners(),
        choices in any::<[Index; 24]>(),
    ) {
        let puzzle = puzzle(json!({"board": board, "diagonal": true}), spinners);
        let board = &puzzle.stock.board;
        let layout = Layout::new(board.size, style);
        let can_erase = |&orb: &Orb| puzzle.matching.most_combos_of(orb, board) > 0;
        let orbs = Orb::ALL.into_iter().filter(can_erase);
        let plan = planner::plans(&puzzle, &Weights::TUNED, &Budget::unlimited()).main.remove(0);
        prop_assume!(plan.triple_codes() == code_set(orbs.clone().map(code_of)));
        // A plan that starts on a spinner counts the orb that it saves.
        let planned = |orb| plan.triple_kinds.iter().find(|kind| kind.code == code_of(orb));
        let kinds = Vec::from_iter(orbs.map(|orb| (orb, planned(orb).unwrap().orbs)));
        let slack = 1;
        let evaluator = Evaluator::new(Network::shipped(layout), &plan.inputs(), slack);
        let mut accumulator = None;
        let mut children = bytemuck::zeroed_box::<Children>();
        // Two walks, so that the accumulator also has to change the held orb.
        for path in choices.chunks(12).map(|choices| walk(&puzzle, choices)) {
            let mut route = route(&puzzle, &path);
            KindCache::default().refresh(&plan, &mut route);
            for (step, [parent, child]) in route.array_windows().enumerate().step_by(3) {
                let accumulator = accumulator.get_or_insert_with(|| evaluator.accumulator(parent));
                accumulator.update(parent);
                // The network sees that a spinner took an orb only one step later.
                if puzzle.spinners.contains(&path[step]) {
                    continue;
                }
                // Any number will do, and this one varies.
                let missing = step;
                let board = dragged(&puzzle, &path, step + 1);
                let plain = plain_score(layout, &board, &kinds, child, missing, slack);
                let displaced = parent.planes.code_at(child.finger);
                children.set_position(0, child);
                children.displaced[0] = displaced as u8;
                children.pending[0] = plain_pending(&board);
                let units = with_best_simd!(|simd| accumulator.score(simd, &children, 0, missing));
                let triples = accumulator.triples_after(displaced as u8, child.triple_costs[displaced]);
                prop_assert_eq!(units + triples.score(), plain);
            }
        }
    }

    #[test]
    fn a_move_scores_the_same_in_a_chunk_on_any_processor_as_alone(
        request in requests(),
        choices in any::<[Index; 12]>(),
    ) {
        let puzzle = puzzle(request, json!({}));
        let context = Context::new(&puzzle, &Weights::TUNED);
        let parents = route(&puzzle, &walk(&puzzle, &choices));
        let plans = planner::plans(&puzzle, &Weights::TUNED, &Budget::unlimited());
        for plan in plans.main.iter().take(2) {
            let expander = Expander::new(&context, plan);
            let tuned = expansion(Instructions::Portable, &expander, &parents);
            for instructions in Instructions::available() {
                prop_assert_eq!(&expansion(instructions, &expander, &parents), &tuned);
            }

            for candidate in tuned.0.iter().step_by(7) {
                // One step short of the move's end, and facing nowhere, so that it may go on.
                let mut steps = vec![parents[candidate.link.parent()]];
                context.moves.follow(steps[0], candidate.link.choice(), |&at, _| steps.push(at));
                let mut before = steps[steps.len() - 2];
                before.came_from = before.finger;
                before.tally.turns = steps[steps.len() - 1].tally.turns;
                let (alone, _) = expansion(Instructions::Portable, &expander, &[before]);
                let is_same = |it: &Candidate| (it.key, it.score) == (candidate.key, candidate.score);
                prop_assert!(alone.iter().any(is_same));
            }
        }
    }

    #[test]
    fn no_shortcut_changes_what_a_pass_finds(
        request in requests(),
        spinners in spinners(),
        layers in 1..=20,
    ) {
        let puzzle = puzzle(request, spinners);
        let budget = Budget::unlimited();
        let plan = planner::plans(&puzzle, &Weights::TUNED, &budget).main.remove(0);
        let [fast, plain] = [true, false].map(|takes_shortcuts| {
            let mut context = Context::new(&puzzle, &Weights::TUNED);
            // Counting gives no score for progress, so it steers in a way of its own.
            if !takes_shortcuts && matches!(context.judge.shortcut, Shortcut::Sketch(_)) {
                context.judge.shortcut = Shortcut::None;
            }
            context.moves.are_plain &= takes_shortcuts;
            let expander = Expander::new(&context, &plan);
            let mut scratch = Vec::new();
            let mut beam = Beam::new(&expander, &plan.stems, 40, Findings::new(5, true), &mut scratch);
            for layer in 1..=layers {
                if !beam.can_advance(Cost::MAX) {
                    break;
                } else if takes_shortcuts && layer == layers {
                    beam.finish(Cost::MAX, &budget).unwrap();
                } else {
                    beam.advance(Cost::MAX, 40, &budget).unwrap();
                }
            }
            Vec::from_iter(beam.findings.all().map(|found| (found.quality, found.planes)))
        });
        prop_assert_eq!(fast, plain);
    }

    #[test]
    fn a_beam_wide_enough_for_every_path_finds_the_best(
        request in requests(),
        max_turns in prop::option::weighted(0.2, 0..2),
        move_time_ms in prop::option::weighted(0.2, 100..700),
    ) {
        let limits = json!({
            "max_steps": 3, "max_turns": max_turns, "move_time_ms": move_time_ms,
            "beam_size": 1000, "start": [2, 2],
        });
        let puzzle = puzzle(request, limits);
        let best = puzzle.solve(&Budget::unlimited()).best;
        let optimum = brute_force(&puzzle, &mut vec![Cell::new(2, 2)]);
        prop_assert_eq!(Some((best.rank, Reverse(best.cost))), optimum);
    }

    #[test]
    fn a_later_profile_never_costs_an_earlier_one(request in requests(), spinners in spinners()) {
        let options = json!({"max_steps": 10, "beam_size": 30, "spinners": spinners["spinners"]});
        let all = puzzle(request, options);
        let count = all.profiles.len() - 1;
        if count > 0 {
            let earlier = Puzzle { profiles: all.profiles.first(count), ..all.clone() };
            let [with, without] = [all, earlier].map(|it| it.solve(&Budget::unlimited()).best.rank);
            prop_assert!(with.merits()[..count] >= without.merits()[..count]);
        }
    }

    #[test]
    fn tradeoffs_rise_in_both_rank_and_cost(request in requests()) {
        let puzzle = puzzle(request, json!({"max_steps": 12, "beam_size": 30, "tradeoffs": true}));
        let answer = puzzle.solve(&Budget::unlimited());
        let menu: Vec<_> = answer.tradeoffs.iter().flatten().chain([&answer.best]).collect();
        for [cheaper, dearer] in menu.array_windows() {
            prop_assert!(cheaper.rank < dearer.rank && cheaper.cost < dearer.cost);
        }
    }

    #[test]
    fn long_paths_never_repeat_a_position(request in requests(), beam_size in 1..20) {
        let options = json!({"max_steps": 200, "beam_size": beam_size, "alternatives": 2});
        let puzzle = puzzle(request, options);
        let answer = puzzle.solve(&Budget::unlimited());
        let solutions: Vec<_> = [&answer.best].into_iter().chain(&answer.alternatives).collect();
        for path in solutions.iter().map(|solution| &solution.path) {
            let position = |step| (dragged(&puzzle, path, step), path[step]);
            let positions: HashSet<_> = (0..path.len()).map(position).collect();
            prop_assert_eq!(positions.len(), path.len());
        }
        let boards: HashSet<_> = solutions.iter().map(|solution| solution.dragged_board).collect();
        prop_assert_eq!(boards.len(), solutions.len());
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn threads_do_not_change_the_answer(request in requests()) {
        let options = json!({"max_steps": 10, "beam_size": 20_000, "alternatives": 3});
        let puzzle = puzzle(request, options);
        let solve_on = |threads| puzzle.solve(&Budget::unlimited().with_threads(move || threads));
        let one = solve_on(1);
        let three = solve_on(3);
        prop_assert_eq!(one.best, three.best);
        prop_assert_eq!(one.alternatives, three.alternatives);
        prop_assert_eq!(one.stats.nodes, three.stats.nodes);
    }
}

#[test]
fn a_ring_and_the_combo_inside_it_are_counted() {
    for (board, combos) in [
        ("RRR?? R?R?? RRR?? ?????", 1),
        ("RRRRR RBBBR RRRRR ?????", 2),
        ("RRRRR R?R?R RRRRR ?????", 1),
    ] {
        let puzzle = puzzle(json!({"board": board}), json!({}));
        assert_eq!(count_combos([planes_of(&puzzle); LANES]), [combos; LANES]);
    }
}

#[test]
fn three_laps_of_a_square_are_cut_from_a_route() {
    let puzzle = puzzle(json!({"board": "RBGLD".repeat(4)}), json!({}));
    let lap = [(0, 1), (1, 1), (1, 0), (0, 0)];
    let cells = [&[(0, 0)][..], &lap.repeat(3), &[(1, 0), (2, 0)]].concat();
    let path: Vec<Cell> = cells
        .into_iter()
        .map(|(row, column)| Cell::new(row, column))
        .collect();
    let direct: Vec<Cell> = without_loops(&route(&puzzle, &path))
        .iter()
        .map(|at| cell_of(at.finger, puzzle.board.size))
        .collect();
    assert_eq!(direct, [Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)]);
}
