//! Files as they are typed, and as they are mistyped.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::games::headings::heading;
use crate::games::seeded;

const FILE: &str = "GRID START\no o B\no x o\nGRID STOP\nA 2\nC 1\nL 2 3 1 -1\nP 3 0\nP 5 4\n";

#[test]
fn every_way_of_typing_gives_the_same_level() {
    let forms = [
        FILE.replace('\n', "\r\n"),
        FILE.replace('\n', "\r"),
        FILE.replace('\n', "\r\r\n") + "\u{1a}",
        FILE.replace(' ', "\t\u{a0}"),
        FILE.to_lowercase(),
        FILE.to_uppercase(),
        FILE.replace("o o B\no x o", "ooB\no,x,o"),
        FILE.replace('\n', " # GRID STOP \u{fffd}\n\n // note\n  "),
        format!("\u{feff}P 5 4\nA: 2\n{}", FILE.replace("A 2\n", "B=0\n")),
        FILE.replace("L 2 3 1 -1", "L (2, 3), +1, −1")
            .replace("C 1", "C1")
            .replace("GRID STOP", "Grid_End"),
    ];
    for form in forms {
        assert_eq!(
            read_bff(&form).map(|level| level.to_string()).as_deref(),
            Ok(FILE),
            "{form:?}"
        );
    }
}

#[test]
fn a_refusal_names_the_line_and_the_mend() {
    let cases = [
        (
            "GRID STOP\n",
            "",
            "line 4: the grid that starts on line 1 is still open",
        ),
        (
            "GRID START\n",
            "",
            "line 1: \"o o B\" is a row outside the grid",
        ),
        (
            "o x o",
            "o x",
            "line 3: the row has 2 cells, but the first row has 3",
        ),
        ("o x o", "o 0 o", "line 3: '0' is not a cell"),
        ("o o B\no x o\n", "", "line 2: the grid has no rows"),
        (
            "o x o\n",
            &"ooo\n".repeat(16),
            "line 18: the grid has more than 16 rows",
        ),
        ("C 1", "A 1", "line 6: A is on line 5 too"),
        ("C 1", "C -1", "line 6: C is -1"),
        ("C 1", "C 1.5", "line 6: \"C 1.5\" needs one whole number"),
        ("C 1", "Level 3", "line 6: \"Level 3\" is not GRID START"),
        ("1 -1", "1", "line 7: \"L 2 3 1\" needs four whole numbers"),
        ("1 -1", "0 2", "line 7: the direction is (0, 2)"),
        ("1 -1", "1 -9223372036854775808", "line 7: the direction is"),
        ("P 3 0", "P 3 1", "line 8: (3, 1) is a cell's centre"),
        (
            "P 5 4",
            "P 9223372036854775807 4",
            "line 9: (9223372036854775807, 4) is off the grid",
        ),
        ("P 5 4\n", FILE, "line 9: a second grid"),
        ("L 2 3 1 -1\n", "", "the file has no laser"),
        ("C 1", "W 1", "line 6: a portal needs a partner"),
        ("o x o", "W W W", "line 1: a portal needs a partner"),
        ("\n", "", "the file has no line breaks"),
    ];
    for (from, to, wanted) in cases {
        let refusal = read_bff(&FILE.replace(from, to)).unwrap_err();
        assert!(refusal.starts_with(wanted), "{refusal}");
    }
}

#[test]
fn crystals_and_portals_are_read_and_written() {
    let file = FILE
        .replace("o x o", "D x W")
        .replace("C 1\n", "C 1\nD 2\nW 1\n");
    assert_eq!(read_bff(&file.to_lowercase()).unwrap().to_string(), file);
}

#[test]
fn the_first_line_may_be_a_title() {
    for title in [
        "Level 3",
        "Lazor level 3-2",
        "My first puzzle",
        "tiny_5.bff",
        "\u{feff}== Dark room ==",
        "Across the gap",
        "Portals and mirrors",
        "Gridlock 12",
        "Головоломка 2",
        "第3关",
        "Level 3b",
        "Class 1",
        "A Dark Room",
        // The file counts its reflect blocks on a line of its own.
        "Mirror Maze 2",
    ] {
        let file = format!("# note\n\n{title}\n{FILE}");
        assert_eq!(read_bff(&file), read_bff(FILE), "{title}");
    }
    let refusal = read_bff(&format!("One title\nAnd another\n{FILE}")).unwrap_err();
    assert!(refusal.starts_with("line 2"), "{refusal}");
}

#[test]
fn a_mistyped_instruction_is_no_title() {
    for line in [
        "B two",
        "B 2 blocks",
        "BB 2",
        "BBB 2",
        "Q 2",
        "3 0",
        "P 3 O",
        "Pnt 3 0",
        "Lazer 2 3 1 -1",
        "Opaque: 2",
        "Crystl 2",
        "Opa 2",
        "2 wormholes",
        "Portals: two",
        "Hole at x=3 y=0",
        "Target 3",
        "Level 3 B 2",
        "GRID STRAT",
        "Grid",
        "o o B",
        "o 0 o",
    ] {
        let refusal = read_bff(&format!("{line}\n{FILE}")).unwrap_err();
        assert!(refusal.starts_with("line 1: "), "{line}: {refusal}");
    }
}

#[test]
fn a_level_file_of_several_says_how_many() {
    let level = |number| format!("{}\n{FILE}", heading(number, "expert"));
    assert!(read_bff(&level(1)).is_ok());
    let refusal = read_bff(&(1..=3).map(level).collect::<String>()).unwrap_err();
    assert!(refusal.contains("holds 3 levels"), "{refusal}");
}

const DAMAGE: &[&str] = &["", "\n", "#", "-", "9", "o", "A", " ", "é", "GRID STOP"];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_or_survives_rewriting(
        edits in prop::collection::vec((any::<Index>(), select(DAMAGE)), 1..4),
    ) {
        let mut letters: Vec<String> = FILE.chars().map(String::from).collect();
        for (place, text) in edits {
            *place.get_mut(&mut letters) = text.to_owned();
        }
        if let Ok(level) = read_bff(&letters.concat()) {
            prop_assert_eq!(read_bff(&level.to_string()), Ok(level));
        }
    }
}
