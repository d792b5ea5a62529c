//! The calls that a program makes.

use super::*;
use crate::games::{Cause, Status};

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

#[test]
fn wishes_that_conflict_end_in_a_shortfall() {
    let mut request = GenerateRequest::new(1);
    request.blocks = Some(Blocks::new(0, 2, 0));
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert_eq!(shortfall.cause, Cause::Infeasible);
    assert_eq!(shortfall.field.as_deref(), Some("blocks"));
}
