//! The calls that a program makes.

use super::*;
use crate::games::Cause;

fn level(free_cards: &str, layout: &str) -> Level {
    let free_cards = free_cards.split(' ').map(|code| code.parse().unwrap());
    let rule = "color,number".parse().unwrap();
    Level::new(rule, free_cards.collect(), layout.parse().unwrap()).unwrap()
}

#[test]
fn a_solve_keeps_to_its_time_limit() {
    // A row of forty cards, no two of them twins, has too many solutions to count one by one.
    let codes = (0..40).map(|index| format!("{}{}", ["R", "G", "B", "Y"][index % 4], index / 4));
    let free_cards = codes.collect::<Vec<_>>().join(" ");
    let mut request = SolveRequest::from(level(&free_cards, &". ".repeat(40)));
    request.count_limit = Some((1 << 53) - 1);
    request.time_limit_ms = Some(10);
    let answer = request.solve().unwrap();
    assert!(answer.stats.timed_out);
    assert!(!answer.count_exact);
}

#[test]
fn a_layout_of_another_shape_is_no_solution() {
    let level = level("R3", "R1 . B3");
    let short: Layout = "R1 R3".parse().unwrap();
    assert!(!rules::is_solution(&level, &short));
    let error = CheckRequest::new(level, short).check().unwrap_err();
    assert_eq!(error.field.as_deref(), Some("solution"));
}

#[test]
fn a_constructed_size_is_still_validated() {
    assert!(LevelSize::exactly(9, 9).is_err());
    assert!(LevelSize::at_most(0, 4).is_err());
    assert!(LevelSize::at_most(9, 9).is_ok());
}

#[test]
fn wishes_that_conflict_end_in_a_shortfall() {
    let mut request = GenerateRequest::new("color".parse().unwrap(), 1);
    request.deck = Some(vec!["R1".parse().unwrap()]);
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert_eq!(shortfall.cause, Cause::Infeasible);
    assert_eq!(shortfall.field.as_deref(), Some("deck"));
}
