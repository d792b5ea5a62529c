//! The calls that a program makes.

use super::*;
use crate::games::{Cause, Cell};

fn top_row(letters: &str) -> Board {
    format!("{letters:.<91}").parse().unwrap()
}

#[test]
fn a_generated_level_file_is_solved_as_it_stands() {
    let mut request = GenerateRequest::new(1);
    request.seed = Some(3);
    let level = &request.generate().unwrap().items[0];
    let file = level_file(level, 1);

    let answer = SolveRequest::new(&file).solve().unwrap();
    assert_eq!(answer.board, level.board);
    assert!(
        CheckRequest::new(&file, answer.moves)
            .check()
            .unwrap()
            .solved
    );
}

#[test]
fn generating_keeps_to_its_time_limit() {
    let mut request = GenerateRequest::new(10_000);
    request.time_limit_ms = Some(10);
    let shortfall = request.generate().unwrap().shortfall.unwrap();
    assert_eq!(shortfall.cause, Cause::NotFound);
}

#[test]
fn both_forms_of_a_board_read_back() {
    let letters = Marble::ALL.map(Marble::letter).into_iter().cycle();
    let board: Board = letters.take(91).collect::<String>().parse().unwrap();
    let hexagon = format!("{board:#}");
    assert!(
        hexagon.starts_with("     a e f w s Q\n    v m"),
        "{hexagon}"
    );
    assert_eq!(hexagon.parse(), Ok(board));
    assert_eq!(format!("{board:#?}"), board.to_string());
}

#[test]
fn a_marble_is_read_from_its_name_or_its_letter() {
    for marble in Marble::ALL {
        assert_eq!(marble.to_string().to_uppercase().parse(), Ok(marble));
        assert_eq!(marble.letter().to_string().parse(), Ok(marble));
    }
    for text in ["", ".", "ae", "pepper"] {
        assert!(text.parse::<Marble>().is_err(), "{text}");
    }
}

#[test]
fn quintessence_has_a_move_for_each_choice_of_elements() {
    let in_top_row = |columns: &[usize]| -> Vec<Cell> {
        columns.iter().map(|&column| Cell::new(0, column)).collect()
    };
    let wanted = [&[0, 1][..], &[5, 0, 2, 3, 4], &[5, 1, 2, 3, 4]].map(in_top_row);
    assert_eq!(rules::legal_moves(&top_row("aaefwQ")), wanted);
    assert!(rules::legal_moves(&top_row("aefQ")).is_empty());
}

#[test]
fn the_rules_refuse_a_cell_off_the_board() {
    let board = top_row("6");
    for cell in [Cell::new(0, 6), Cell::new(usize::MAX, usize::MAX)] {
        assert!(!rules::is_free(&board, cell));
        let error = rules::play(&board, &[cell]).unwrap_err();
        assert!(error.detail.contains("off the board"), "{error}");
    }
}
