//! Boards and paths as text: orb letters and pad.dawnglare.com links.

use std::fmt::Display;
use std::str::FromStr;

use super::board::{Board, EMPTY_LETTER, Orb, OrbSet, Size};
use crate::games::rows::{is_spacing, letters};
use crate::games::{Cell, Rows};
use crate::input::{Invalid, match_name, shorten};

const SIZES: &str = "20 (5×4), 30 (6×5) or 42 (7×6)";
/// The kinds that pad.dawnglare.com lacks. Given any of them, it replays on a random board.
const NOT_IN_LINKS: [Orb; 3] = [Orb::MortalPoison, Orb::Bomb, Orb::Unseen];

impl FromStr for Board {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let board = if is_link(text) {
            read_link(text)
        } else {
            read_cells(text).and_then(|cells| board_of(&cells))
        };
        board.map_err(|detail| Invalid::value("board", detail))
    }
}

impl FromStr for Orb {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match read_named_orbs("orb", text)?[..] {
            [orb] => Ok(orb),
            _ => {
                let detail = format!("{:?} is not one orb's letter or name", shorten(text));
                Err(Invalid::value("orb", detail))
            }
        }
    }
}

/// Reads a full board from letters, a list of rows, or a link.
pub(super) fn read_board(board: &Rows) -> Result<Board, Invalid> {
    match board {
        Rows::Joined(text) if is_link(text) => read_link(text),
        Rows::Joined(text) => read_letters(text),
        Rows::Listed(rows) => read_rows(rows),
    }
    .map_err(|detail| Invalid::value("board", detail))
}

pub(super) fn read_orb_set(field: &str, text: &str) -> Result<OrbSet, Invalid> {
    read_named_orbs(field, text).map(OrbSet::from_iter)
}

/// Letters, or names such as `red`, which must not be taken for the letters R, E and D.
pub(super) fn read_named_orbs(field: &str, text: &str) -> Result<Vec<Orb>, Invalid> {
    let as_letters = |word| match str::to_ascii_lowercase(word).as_str() {
        "fire" | "red" => "R",
        "water" | "blue" => "B",
        "wood" | "green" => "G",
        "light" | "yellow" => "L",
        "dark" | "purple" => "D",
        "heal" | "heart" | "pink" => "H",
        "jammer" => "J",
        "poison" => "P",
        "bomb" => "X",
        _ => word,
    };
    let text: String = text.split(is_spacing).map(as_letters).collect();
    read_orbs(&text).map_err(|detail| Invalid::value(field, detail))
}

/// The one of `values` that prints as `text`, whatever its case.
pub(super) fn read_name<T: Copy + Display>(
    field: &str,
    text: &str,
    values: &[T],
) -> Result<T, Invalid> {
    let names: Vec<String> = values.iter().map(T::to_string).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let name = match_name(text, &names).map_err(|advice| {
        let detail = format!("{:?} is not a {field}; {advice}", shorten(text));
        Invalid::value(field, detail)
    })?;
    let index = names.iter().position(|&known| known == name);
    Ok(values[index.expect("the match is one of the names")])
}

/// A link that plays `path` on `board`.
///
/// If the site needs stand-ins, the true letters follow as `board`. The site ignores them, and
/// [`read_link`] gets the same board back.
pub(super) fn replay_url(board: &Board, path: &[Cell]) -> String {
    let Size { columns, rows } = board.size;
    let shown = with_stand_ins(board);
    let index = |&cell: &Cell| board.size.index(cell).to_string();
    let indices: Vec<String> = path.iter().map(index).collect();
    let replay = indices.join("|");
    let mut query = format!("height={rows}&width={columns}&patt={shown}&replay={replay}");
    if shown != *board {
        let letters = board.to_string().replace('?', "%3F");
        query += &format!("&board={letters}");
    }
    format!("https://pad.dawnglare.com/?{query}")
}

/// `board` in the kinds that the site has. A stand-in is the nearest kind that is not on the board,
/// so that two kinds do not match as one, or else the nearest of all.
fn with_stand_ins(board: &Board) -> Board {
    use Orb::*;
    let mut shown = *board;
    for lacking in NOT_IN_LINKS {
        let nearest_first = match lacking {
            MortalPoison => [Poison, Jammer, Dark, Heal, Light, Wood, Water, Fire],
            _ => [Jammer, Poison, Dark, Heal, Light, Wood, Water, Fire],
        };
        let unused = nearest_first.into_iter().find(|&orb| shown.count(orb) == 0);
        let stand_in = unused.unwrap_or(nearest_first[0]);
        for cell in board.cells().filter(|&cell| board[cell] == Some(lacking)) {
            shown[cell] = Some(stand_in);
        }
    }
    shown
}

fn read_letters(text: &str) -> Result<Board, String> {
    full_board_of(read_orbs(text)?)
}

fn full_board_of(orbs: Vec<Orb>) -> Result<Board, String> {
    let cells: Vec<Option<Orb>> = orbs.into_iter().map(Some).collect();
    board_of(&cells)
}

fn board_of(cells: &[Option<Orb>]) -> Result<Board, String> {
    let count = cells.len();
    Board::new(cells).ok_or_else(|| format!("the board has {count} orbs, but must have {SIZES}"))
}

fn read_rows(rows: &[String]) -> Result<Board, String> {
    let read_row = |(index, row): (usize, &String)| {
        read_orbs(row).map_err(|error| format!("row {index}: {error}"))
    };
    let rows: Vec<Vec<Orb>> = rows
        .iter()
        .enumerate()
        .map(read_row)
        .collect::<Result<_, _>>()?;
    let Some(size) = Size::ALL.into_iter().find(|size| size.rows == rows.len()) else {
        return Err(format!(
            "the list has {} rows, but a board has 4 rows of 5, 5 of 6 or 6 of 7; \
             or send it as one string",
            rows.len()
        ));
    };
    let wrong_row = rows
        .iter()
        .enumerate()
        .find(|(_, row)| row.len() != size.columns);
    if let Some((index, row)) = wrong_row {
        let Size { columns, rows } = size;
        return Err(format!(
            "row {index} has {} orbs, but a board of {rows} rows has {columns} in each",
            row.len()
        ));
    }
    full_board_of(rows.concat())
}

fn is_link(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["://", "dawnglare", "patt="]
        .iter()
        .any(|sign| text.contains(sign))
}

fn read_link(link: &str) -> Result<Board, String> {
    let link = link.trim().replace("&amp;", "&");
    // A link that is pasted into a board takes the orbs after it for its own.
    let before = link.split_once("http").map_or("", |(before, _)| before);
    if read_orbs(before).is_ok_and(|orbs| !orbs.is_empty()) {
        return Err("there are orbs and then a link; give only one of the two".to_owned());
    }
    let after_path = link.split_once('?').map_or("", |(_, rest)| rest);
    let query = after_path.split('#').next().unwrap_or(after_path);
    let parameter = |wanted: &str| {
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        pairs
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value)
    };
    let Some(letters) = parameter("patt") else {
        let detail = if parameter("s").is_some() {
            "a short link (?s=…) has no patt=… and only its site can expand it; \
             open it and paste the board's letters instead"
        } else {
            "the link has no patt=…, which holds the board; copy the full link"
        };
        return Err(detail.to_owned());
    };
    let board = read_letters(&letters)?;
    for (name, wanted) in [("height", board.size.rows), ("width", board.size.columns)] {
        if let Some(given) = parameter(name).filter(|given| given.trim().parse() != Ok(wanted)) {
            let Size { columns, rows } = board.size;
            return Err(format!(
                "the link says {name}={}, but its orbs make {rows} rows of {columns}",
                shorten(&given)
            ));
        }
    }
    // If someone has edited `patt`, the true letters are out of date.
    let true_board = parameter("board").and_then(|letters| read_letters(&letters).ok());
    let true_board = true_board.filter(|true_board| with_stand_ins(true_board) == board);
    Ok(true_board.unwrap_or(board))
}

fn read_orbs(text: &str) -> Result<Vec<Orb>, String> {
    let read = |(index, letter): (usize, char)| {
        read_orb(letter).ok_or_else(|| unknown_letter(index, letter))
    };
    letters(text).enumerate().map(read).collect()
}

/// Orbs and empty cells.
fn read_cells(text: &str) -> Result<Vec<Option<Orb>>, String> {
    let read = |(index, letter): (usize, char)| match read_orb(letter) {
        None if letter != EMPTY_LETTER => Err(unknown_letter(index, letter)),
        cell => Ok(cell),
    };
    letters(text).enumerate().map(read).collect()
}

fn read_orb(letter: char) -> Option<Orb> {
    match letter.to_ascii_uppercase() {
        'T' => Some(Orb::MortalPoison),
        'E' => Some(Orb::Bomb),
        letter => Orb::ALL.into_iter().find(|orb| orb.letter() == letter),
    }
}

fn unknown_letter(index: usize, letter: char) -> String {
    let why = if letter.is_numeric() {
        "a digit, and tools disagree on what digits mean"
    } else {
        "not an orb"
    };
    format!(
        "{letter:?} (letter {}) is {why}; use R fire, B water, G wood, L light, D dark, H heal, \
         J jammer, P poison, M mortal poison, X bomb or ? unseen",
        index + 1
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::pad::{Move, ProfileKind, Shape};

    const BOARD: &str = "RBGLDHJPMX?RBGLDHRBG";

    fn read(board: impl Into<Rows>) -> Result<String, String> {
        read_board(&board.into())
            .map(|board| board.to_string())
            .map_err(|invalid| invalid.detail)
    }

    fn listed(rows: &[&str]) -> Rows {
        Rows::Listed(rows.iter().map(|&row| row.to_owned()).collect())
    }

    #[test]
    fn every_spelling_gives_the_same_board() {
        let path = [Cell::new(0, 0), Cell::new(1, 0)];
        let own_link = replay_url(&read_letters(BOARD).unwrap(), &path);
        assert!(own_link.contains("&replay=0|5&"));
        let spellings = [
            "rbgld/hjpte/?rbgl/dhrbg",
            "R,B,G,L,D\r\nH J P M X\n\t?RBGL\u{a0}DHRBG ",
            &own_link,
            " pad.dawnglare.com/?PATT=RBGLDHJPMX?RBGLDHRBG&amp;width=5#top",
        ];
        for spelling in spellings {
            assert_eq!(read(spelling).as_deref(), Ok(BOARD), "{spelling}");
            assert_eq!(spelling.parse::<Board>().unwrap().to_string(), BOARD);
        }
        assert_eq!(
            read(listed(&["RBGLD", "h j p m x", "?RBGL", "DHRBG"])).as_deref(),
            Ok(BOARD)
        );
    }

    #[test]
    fn a_link_shows_only_kinds_that_the_site_has() {
        let cases = [
            ("RBGLDHJPRRRRRRRRRRRR", "RBGLDHJPRRRRRRRRRRRR"),
            ("RBGLDHMXRRRRRRRRRRRR", "RBGLDHPJRRRRRRRRRRRR"),
            ("RBGLDHPMRRRRRRRRRRRR", "RBGLDHPJRRRRRRRRRRRR"),
            ("RBGLMX??RRRRRRRRRRRR", "RBGLPJDDRRRRRRRRRRRR"),
            (BOARD, "RBGLDHJPPJJRBGLDHRBG"),
        ];
        for (board, shown) in cases {
            let link = replay_url(&board.parse().unwrap(), &[Cell::new(0, 0)]);
            assert!(link.contains(&format!("&patt={shown}&")), "{link}");
            assert_eq!(link.contains("&board="), board != shown, "{link}");
            assert_eq!(read(link.as_str()).as_deref(), Ok(board));
        }
    }

    #[test]
    fn an_edited_link_is_read_as_the_site_shows_it() {
        let link = replay_url(&BOARD.parse().unwrap(), &[Cell::new(0, 0)]);
        let edited = link.replace("patt=R", "patt=G");
        assert_eq!(read(edited.as_str()).as_deref(), Ok("GBGLDHJPPJJRBGLDHRBG"));
    }

    #[test]
    fn what_is_printed_parses_again() {
        for text in [BOARD, "..................RHGBDLGDRLHB"] {
            assert_eq!(text.parse::<Board>().unwrap().to_string(), text);
        }
        for orb in Orb::ALL {
            assert_eq!(orb.to_string().parse(), Ok(orb));
        }
        for step in Move::ALL {
            assert_eq!(step.to_string().parse(), Ok(step));
        }
        for shape in Shape::ALL {
            assert_eq!(shape.to_string().parse(), Ok(shape));
            let kind: ProfileKind = shape.to_string().parse().unwrap();
            assert_eq!(kind.to_string(), shape.to_string());
        }
    }

    #[test]
    fn names_parse_as_requests_spell_them() {
        assert_eq!("Red".parse(), Ok(Orb::Fire));
        assert_eq!("Up-Left".parse(), Ok(Move::UpLeft));
        assert_eq!("tpa".parse(), Ok(ProfileKind::TwoWay));
        assert_eq!("color".parse(), Ok(ProfileKind::Colour));
    }

    #[test]
    fn text_that_does_not_parse_is_told_why() {
        let cases = [
            ("RR".parse::<Orb>().unwrap_err(), "not one orb"),
            ("R.Z".parse::<Board>().unwrap_err(), "'Z' (letter 3)"),
            ("rigth".parse::<Move>().unwrap_err(), "nearest is right"),
            ("sqare".parse::<ProfileKind>().unwrap_err(), "square"),
        ];
        for (invalid, cause) in cases {
            assert!(invalid.detail.contains(cause), "{invalid}");
        }
    }

    #[test]
    fn a_colours_name_is_not_read_as_letters() {
        assert_eq!(read_orb_set("", "red"), read_orb_set("", "R"));
        assert_eq!(read_orb_set("", "Light, heal/bg"), read_orb_set("", "LHBG"));
    }

    #[test]
    fn a_refusal_names_the_cause() {
        let wrong_size = format!("https://pad.dawnglare.com/?height=5&width=4&patt={BOARD}");
        let cases: [(Rows, &str); 8] = [
            (BOARD[1..].into(), "has 19 orbs"),
            ("RB1".into(), "'1' (letter 3) is a digit"),
            ("RΩ".into(), "'Ω' (letter 2) is not an orb"),
            (
                listed(&["RRRR"; 5]),
                "row 0 has 4 orbs, but a board of 5 rows has 6",
            ),
            (listed(&[]), "has 0 rows"),
            ("https://pad.dawnglare.com/?width=6".into(), "no patt="),
            (
                "https://pad.dawnglare.com/?s=abc".into(),
                "paste the board's letters",
            ),
            (wrong_size.as_str().into(), "height=5"),
        ];
        for (board, cause) in cases {
            let detail = read(board).unwrap_err();
            assert!(detail.contains(cause), "{detail}");
        }
    }
}
