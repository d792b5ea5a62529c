//! The calls that a program makes.

use super::*;
use crate::games::{Cause, Cell};

fn starting_with(letters: &str) -> Board {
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
    // Marbles side by side in the top row would hem each other in, so these stand apart.
    let board = starting_with(concat!("a.a.e.", ".......", "f.w.Q"));
    let [air, other_air, earth] = [0, 2, 4].map(|column| Cell::new(0, column));
    let [fire, water, quintessence] = [0, 2, 4].map(|column| Cell::new(2, column));
    let wanted = [
        vec![air, other_air],
        vec![quintessence, air, earth, fire, water],
        vec![quintessence, other_air, earth, fire, water],
    ];
    assert_eq!(rules::legal_moves(&board), wanted);

    let without_water = starting_with(concat!("a.e.f.", ".......", "Q"));
    assert!(rules::legal_moves(&without_water).is_empty());
}

#[test]
fn the_rules_refuse_a_cell_off_the_board() {
    let board = starting_with("6");
    for cell in [Cell::new(0, 6), Cell::new(usize::MAX, usize::MAX)] {
        assert!(!rules::is_free(&board, cell));
        let error = rules::play(&board, &[cell]).unwrap_err();
        assert!(error.detail.contains("off the board"), "{error}");
    }
}
