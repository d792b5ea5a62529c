//! The kinds of job: how each reads its request, and shows its items.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use puzzled_core::games::{cards, g2048, lazor, sigmar};
use puzzled_core::input::{Invalid, from_value};
use puzzled_core::production::{Producer, read_item};

pub struct Kind {
    /// Its route, with a dot.
    pub name: &'static str,
    /// What it makes, in the plural. The result lists them under this name.
    pub items: &'static str,
    pub open: fn(Value) -> Result<Box<dyn Producer>, Invalid>,
    /// The result's other fields.
    summary: fn(&[String]) -> serde_json::Map<String, Value>,
    /// One item, with its number from 1.
    text: fn(&str, usize) -> String,
    /// Some items, with the first one's number and a title.
    sheet: fn(&[String], usize, &str) -> String,
}

macro_rules! generator {
    ($game:ident) => {
        Kind {
            name: concat!(stringify!($game), ".generate"),
            items: "levels",
            open: |request| {
                Ok(Box::new(
                    from_value::<$game::GenerateRequest>(request)?.validate()?,
                ))
            },
            summary: |_| serde_json::Map::new(),
            text: |item, number| $game::level_file(&read_item(item), number),
            sheet: |items, first, title| $game::contact_sheet(&read_items(items), first, title),
        }
    };
}

pub static CARDS_GENERATE: Kind = generator!(cards);
pub static LAZOR_GENERATE: Kind = generator!(lazor);
pub static SIGMAR_GENERATE: Kind = generator!(sigmar);

pub static G2048_PLAY: Kind = Kind {
    name: "2048.play",
    items: "games",
    open: |request| {
        Ok(Box::new(
            from_value::<g2048::PlayRequest>(request)?.validate()?,
        ))
    },
    summary: |items| {
        let totals = items
            .iter()
            .map(|item| read_item(item))
            .map(|Totals { score, max_tile }| (score, max_tile));
        serde_json::json!(g2048::Summary::new(totals))
            .as_object()
            .cloned()
            .unwrap_or_default()
    },
    text: |item, number| g2048::game_line(&read_item(item), number),
    sheet: |items, first, title| g2048::contact_sheet(&read_items(items), first, title),
};

/// All that a summary needs of a played game, whose turns may be many.
#[derive(Deserialize)]
struct Totals {
    score: u64,
    max_tile: u64,
}

pub static ALL: [&Kind; 4] = [
    &G2048_PLAY,
    &CARDS_GENERATE,
    &LAZOR_GENERATE,
    &SIGMAR_GENERATE,
];

/// `None` for a job of a later release, on a database that both share.
pub fn named(name: &str) -> Option<&'static Kind> {
    ALL.into_iter().find(|kind| kind.name == name)
}

fn read_items<T: DeserializeOwned>(items: &[String]) -> Vec<T> {
    items.iter().map(|item| read_item(item)).collect()
}

impl Kind {
    /// Appends the result to `json`. The items are copied in as they were stored.
    pub fn write_result(&self, seed: u64, items: Vec<String>, json: &mut String) {
        json.reserve(items.iter().map(|item| item.len() + 1).sum::<usize>() + 1024);
        json.push_str(&format!("{{\"seed\":{seed},"));
        json.extend(
            (self.summary)(&items)
                .iter()
                .map(|(name, value)| format!("\"{name}\":{value},")),
        );
        json.push_str(&format!("\"{}\":[", self.items));
        for (index, item) in items.into_iter().enumerate() {
            json.extend([if index == 0 { "" } else { "," }, &item]);
        }
        json.push_str("]}");
    }

    pub fn text(&self, title: &str, items: Vec<String>) -> String {
        let mut text = format!("# {title}\n");
        text.extend(
            items
                .into_iter()
                .zip(1..)
                .map(|(item, number)| format!("\n{}", (self.text)(&item, number))),
        );
        text
    }

    pub fn sheet(&self, items: &[String], first: usize, title: &str) -> String {
        (self.sheet)(items, first, title)
    }
}
