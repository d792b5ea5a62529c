//! Boards and paths as text: orb letters and pad.dawnglare.com links.

use super::board::{Board, Orb, OrbSet, Size};
use crate::games::rows::{is_spacing, letters};
use crate::games::{Cell, Rows};
use crate::input::{Invalid, shorten};

const SIZES: &str = "20 (5×4), 30 (6×5) or 42 (7×6)";

/// Reads letters, a list of rows, or a link.
pub(super) fn read_board(board: &Rows) -> Result<Board, Invalid> {
    match board {
        Rows::Joined(text) if is_link(text) => read_link(text),
        Rows::Joined(text) => read_letters(text),
        Rows::Listed(rows) => read_rows(rows),
    }
    .map_err(|detail| Invalid::value("board", detail))
}

/// Letters, or names such as `red`, which must not be taken for the letters R, E and D.
pub(super) fn read_orb_set(field: &str, text: &str) -> Result<OrbSet, Invalid> {
    let as_letters = |word: &str| match word.to_ascii_lowercase().as_str() {
        "fire" | "red" => "R".to_owned(),
        "water" | "blue" => "B".to_owned(),
        "wood" | "green" => "G".to_owned(),
        "light" | "yellow" => "L".to_owned(),
        "dark" | "purple" => "D".to_owned(),
        "heal" | "heart" | "pink" => "H".to_owned(),
        "jammer" => "J".to_owned(),
        "poison" => "P".to_owned(),
        "bomb" => "X".to_owned(),
        _ => word.to_owned(),
    };
    let text: String = text.split(is_spacing).map(as_letters).collect();
    read_orbs(&text)
        .map(OrbSet::from_iter)
        .map_err(|detail| Invalid::value(field, detail))
}

/// A link that plays `path` on `board`.
pub(super) fn replay_url(board: &Board, path: &[Cell]) -> String {
    let Size { columns, rows } = board.size;
    let letters = board.to_string().replace('?', "%3F");
    let indices: Vec<String> = path
        .iter()
        .map(|&cell| board.size.index(cell).to_string())
        .collect();
    format!(
        "https://pad.dawnglare.com/?height={rows}&width={columns}&patt={letters}&replay={}",
        indices.join("|")
    )
}

fn read_letters(text: &str) -> Result<Board, String> {
    let orbs = read_orbs(text)?;
    Board::new(&orbs)
        .ok_or_else(|| format!("the board has {} orbs, but must have {SIZES}", orbs.len()))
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
            "the list has {} rows, but a board has 4 rows of 5, 5 of 6 or 6 of 7; or send it as one string",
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
    Ok(Board::new(&rows.concat()).expect("the rows make one of the sizes"))
}

fn is_link(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["://", "dawnglare", "patt="]
        .iter()
        .any(|sign| text.contains(sign))
}

fn read_link(link: &str) -> Result<Board, String> {
    let link = link.trim().replace("&amp;", "&");
    let query = link
        .split_once('?')
        .map_or("", |(_, query)| query.split('#').next().unwrap_or(query));
    let parameter = |wanted: &str| {
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        pairs
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value)
    };
    let letters = parameter("patt")
        .ok_or("the link has no patt=…, which holds the board; copy the full link")?;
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
    Ok(board)
}

fn read_orbs(text: &str) -> Result<Vec<Orb>, String> {
    let read = |(index, letter): (usize, char)| {
        read_orb(letter).ok_or_else(|| unknown_letter(index, letter))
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
        "{letter:?} (letter {}) is {why}; use R fire, B water, G wood, L light, D dark, H heal, J jammer, \
         P poison, M mortal poison, X bomb or ? unseen",
        index + 1
    )
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let own_link = replay_url(
            &read_letters(BOARD).unwrap(),
            &[Cell::new(0, 0), Cell::new(1, 0)],
        );
        assert!(own_link.ends_with("&replay=0|5"));
        let spellings = [
            "rbgld/hjpte/?rbgl/dhrbg",
            "R,B,G,L,D\r\nH J P M X\n\t?RBGL\u{a0}DHRBG ",
            &own_link,
            " pad.dawnglare.com/?PATT=RBGLDHJPMX?RBGLDHRBG&amp;width=5#top",
        ];
        for spelling in spellings {
            assert_eq!(read(spelling).as_deref(), Ok(BOARD), "{spelling}");
        }
        assert_eq!(
            read(listed(&["RBGLD", "h j p m x", "?RBGL", "DHRBG"])).as_deref(),
            Ok(BOARD)
        );
    }

    #[test]
    fn a_colours_name_is_not_read_as_letters() {
        assert_eq!(read_orb_set("", "red"), read_orb_set("", "R"));
        assert_eq!(read_orb_set("", "Light, heal/bg"), read_orb_set("", "LHBG"));
    }

    #[test]
    fn a_refusal_names_the_cause() {
        let cases: [(Rows, &str); 7] = [
            (BOARD[1..].into(), "has 19 orbs"),
            ("RB1".into(), "'1' (letter 3) is a digit"),
            ("RΩ".into(), "'Ω' (letter 2) is not an orb"),
            (
                listed(&["RRRR"; 5]),
                "row 0 has 4 orbs, but a board of 5 rows has 6",
            ),
            (listed(&[]), "has 0 rows"),
            ("https://pad.dawnglare.com/?s=abc".into(), "no patt="),
            (
                format!("https://pad.dawnglare.com/?height=5&width=4&patt={BOARD}")
                    .as_str()
                    .into(),
                "height=5",
            ),
        ];
        for (board, cause) in cases {
            let detail = read(board).unwrap_err();
            assert!(detail.contains(cause), "{detail}");
        }
    }
}
