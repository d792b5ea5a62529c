//! The calls that a program makes.

use super::*;
use crate::budget::Budget;
use crate::games::{Cause, Cell, Status};

const FILE: &str = "GRID START\no o\no o\nGRID STOP\nA 1\nL 1 0 1 1\nP 1 2\n";

#[test]
fn a_solve_keeps_to_its_time_limit() {
    let rows = "oooooooooooooooo\n".repeat(16);
    let file = format!("GRID START\n{rows}GRID STOP\nA 6\nC 2\nL 0 1 1 1\nP 14 9\nP 29 32");
    let mut request = SolveRequest::new(&file);
    request.count_limit = Some((1 << 53) - 1);
    request.time_limit_ms = Some(10);
    let answer = request.solve().unwrap();
    assert!(answer.stats.timed_out);
    assert!(!answer.count_exact);
}

#[test]
fn a_level_built_from_its_parts_is_that_of_its_file() {
    let request = SolveRequest {
        grid: Some(vec!["oo".to_owned(); 2]),
        blocks: Some(Blocks::new(1, 0, 0)),
        lasers: Some(vec![Laser::new(1, 0, 1, 1)]),
        targets: Some(vec![Point::new(1, 2)]),
        ..SolveRequest::default()
    };
    let level = request.validate().unwrap().level().clone();
    assert_eq!(level.to_string(), FILE);
    assert_eq!(
        SolveRequest::from(level).solve().unwrap().status,
        Status::Solved
    );
}

#[test]
fn both_forms_of_a_grid_read_back() {
    let grid: Grid = "oxA / BCo".parse().unwrap();
    assert_eq!((grid.height(), grid.width()), (2, 3));
    assert_eq!(grid.to_string().parse(), Ok(grid.clone()));
    assert_eq!(format!("{grid:#}\r\n").parse(), Ok(grid));
    let error = "oo/o".parse::<Grid>().unwrap_err();
    assert_eq!(error.field.as_deref(), Some("grid[1]"));
}

#[test]
fn a_grid_of_another_size_is_no_solution() {
    let level: Level = FILE.parse().unwrap();
    for rows in ["oA", "oAo/ooo/ooo"] {
        let grid: Grid = rows.parse().unwrap();
        assert!(rules::missed_targets(&level, &grid).is_empty());
        assert!(!rules::is_solution(&level, &grid));
        assert!(CheckRequest::new(FILE, grid.rows()).check().is_err());
    }
}

#[test]
fn text_on_one_line_is_told_its_fault() {
    for (text, cause) in [
        (&*FILE.replace('\n', ""), "no line breaks"),
        ("level.bff", "neither JSON nor a .bff file"),
    ] {
        let error = text.parse::<Level>().unwrap_err();
        assert!(error.detail.contains(cause), "{error}");
    }
}

const PORTALS: &str = "GRID START\no W x\no x x\nGRID STOP\nW 1\nL 1 0 1 1\nP 3 4\n";

#[test]
fn a_portal_is_among_the_moves_but_not_the_placements() {
    let answer = SolveRequest::new(PORTALS).solve().unwrap();
    let wanted = Move {
        block: BlockKind::Portal,
        cell: Cell::new(1, 0),
    };
    assert_eq!(answer.moves, [wanted]);
    assert_eq!(answer.placements, []);
    let json = serde_json::to_value(&answer).unwrap();
    assert_eq!(
        json["placements"].to_string(),
        r#"[{"block":"portal","cell":[1,0]}]"#
    );

    let answer = SolveRequest::new(FILE).solve().unwrap();
    assert_eq!(answer.placements[0].block, Block::Reflect);
}

#[test]
fn no_line_is_drawn_from_one_portal_to_the_other() {
    let picture = SolveRequest::new(PORTALS).solve().unwrap().picture();
    assert!(picture.contains(r#"points="60,24 96,60""#), "{picture}");
    assert!(
        picture.contains(r#"points="96,132 132,168 150,186""#),
        "{picture}"
    );
}

#[test]
fn the_picture_of_a_check_shows_its_hint() {
    let picture = |rows| CheckRequest::new(FILE, rows).check().unwrap().picture();
    for (rows, has_next_move, has_take_back) in [
        (["oo", "oo"], true, false),
        (["oo", "Ao"], false, true),
        (["oA", "oo"], false, false),
    ] {
        assert_eq!(picture(rows).contains("next-move"), has_next_move);
        assert_eq!(picture(rows).contains("take-back"), has_take_back);
    }
}

#[test]
fn a_check_that_runs_out_of_time_says_only_what_it_knows() {
    // One beam cannot leave the grid at four targets, but only a long search shows that.
    let rows = vec!["o".repeat(16); 16];
    let file = format!(
        "GRID START\n{}\nGRID STOP\nA 14\nL 0 1 1 1\nP 32 9\nP 32 15\nP 9 32\nP 15 0",
        rows.join("\n")
    );
    let puzzle = CheckRequest::new(&file, &rows).validate().unwrap();
    let check = |rows: &[String]| {
        let budget = Budget::unlimited().for_glance(1000);
        puzzle.check_within(rows, &budget).unwrap()
    };
    let judgement = check(&rows);
    assert_eq!(
        (judgement.still_solvable, judgement.next_move),
        (None, None)
    );

    let mut too_many = rows;
    too_many[5] = "A".repeat(16);
    let judgement = check(&too_many);
    assert_eq!(
        (judgement.still_solvable, judgement.take_back),
        (Some(false), None)
    );
    assert!(judgement.reason.unwrap().contains("time ran out"));
}

#[test]
fn wishes_that_conflict_end_in_a_shortfall() {
    let mut request = GenerateRequest::new(1);
    request.blocks = Some(Blocks::new(0, 2, 0));
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert_eq!(shortfall.cause, Cause::Infeasible);
    assert_eq!(shortfall.field.as_deref(), Some("blocks"));
}
