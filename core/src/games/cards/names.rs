//! Cards that are written as a name or a code, and stand for a card of a deck.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::board::{Layout, Slot};
use super::card::Card;
use crate::games::wording::listed;
use crate::input::{Invalid, close_to, compact_value, shorten};

/// The most cards that a message offers as a choice.
const MOST_OFFERED: usize = 5;

/// Reads a field whose cards may be names, which a [`Deck`] must then look up.
pub fn read_cards<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Vec<Card>>, D::Error> {
    struct CardOrName(Card);

    impl<'de> Deserialize<'de> for CardOrName {
        fn deserialize<D: Deserializer<'de>>(entry: D) -> Result<Self, D::Error> {
            let card = Card::read_or_name(compact_value(entry)?);
            card.map(Self).map_err(D::Error::custom)
        }
    }

    let cards = Option::<Vec<CardOrName>>::deserialize(field)?;
    Ok(cards.map(|cards| cards.into_iter().map(|card| card.0).collect()))
}

/// [`read_cards`] for a layout.
pub fn read_layout<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Layout>, D::Error> {
    let value = Some(compact_value(field)?).filter(|value| !value.is_null());
    let layout = value.map(|value| Layout::read_with(value, Card::read_or_name));
    layout.transpose().map_err(D::Error::custom)
}

/// [`read_cards`] for a player's placement, which has no rows if no card is down.
pub fn read_placement<'de, D: Deserializer<'de>>(field: D) -> Result<Layout, D::Error> {
    match compact_value(field)? {
        Value::Null => Ok(Layout::default()),
        Value::Array(rows) if rows.is_empty() => Ok(Layout::default()),
        rows => Layout::read_with(rows, Card::read_or_name).map_err(D::Error::custom),
    }
}

/// What a code such as `R3` means beside a deck, from the most lenient to the strictest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Codes {
    /// A card that has just that colour and number.
    Plain,
    /// The deck's own red 3, or a plain card if it has none. If it has several, it is refused.
    OwnOrPlain,
    /// The deck's own red 3. If it has several or none, the code is refused.
    Own,
}

/// The cards that names and codes stand for.
#[derive(Clone, Copy)]
pub struct Deck<'a> {
    pub cards: &'a [Card],
    /// What a message calls it.
    pub title: &'static str,
    pub codes: Codes,
    /// The deck that these cards were picked from, for a text that fits none of them.
    pub outer: Option<&'a Deck<'a>>,
}

impl Deck<'_> {
    /// The cards of the list `field`, each looked up.
    pub fn look_up_all(self, field: &str, cards: &[Card]) -> Result<Vec<Card>, Invalid> {
        let look_up = |(index, card)| {
            self.look_up(card)
                .map_err(|why| Invalid::value(&format!("{field}[{index}]"), why))
        };
        cards.iter().enumerate().map(look_up).collect()
    }

    /// The layout `field`, with each of its cards looked up.
    pub fn look_up_in(self, field: &str, layout: &Layout) -> Result<Layout, Invalid> {
        let mut found = layout.clone();
        for cell in layout.slots() {
            if let Some(card) = layout[cell].card() {
                let refuse = |why| {
                    let detail = format!("at {cell}, {why}; null is an open slot, and \"#\" none");
                    Invalid::value(field, detail)
                };
                found[cell] = Slot::Card(self.look_up(card).map_err(refuse)?);
            }
        }
        Ok(found)
    }

    /// A name counts before a code.
    fn look_up(self, card: &Card) -> Result<Card, String> {
        let Some(text) = card.text() else {
            return Ok(card.clone());
        };
        let is_code = Card::from_code(text).is_some();
        if is_code && (self.codes == Codes::Plain || self.cards.contains(card)) {
            return Ok(card.clone());
        }
        let name = Card::named(text);
        let mut meant = self.alike(&name, &["name"]);
        if meant.is_empty() && is_code {
            meant = self.alike(card, &["colour", "number"]);
        }
        let outer = self
            .outer
            .filter(|outer| !is_code || outer.codes != Codes::Plain);
        match meant[..] {
            [] if let Some(outer) = outer => outer.look_up(card),
            [] if is_code && self.codes == Codes::OwnOrPlain => Ok(card.clone()),
            [] if is_code => Err(format!(
                "{} has no {card}; give one of its cards, or an object to add a card",
                self.title
            )),
            [] => Err(self.unknown(text)),
            [only] => Ok(only.clone()),
            _ => Err(format!(
                "\"{}\" fits several cards of {}, among them {}; give one by a name of its own, \
                 or as an object",
                shorten(text),
                self.title,
                listed(meant)
            )),
        }
    }

    /// The first few distinct cards that have the same values as `card` in these attributes.
    fn alike(&self, card: &Card, attributes: &[&str]) -> Vec<&Card> {
        let mut alike = Vec::new();
        for other in self.cards {
            let agrees = |name: &&str| other.values(name) == card.values(name);
            if attributes.iter().all(agrees)
                && alike.len() < MOST_OFFERED
                && !alike.contains(&other)
            {
                alike.push(other);
            }
        }
        alike
    }

    fn unknown(self, text: &str) -> String {
        let text = shorten(text.trim());
        let names = self.cards.iter().filter_map(|card| card.show("name"));
        let names: Vec<String> = names.map(|name| shorten(&name)).collect();
        let advice = match close_to(&text, names.iter().map(String::as_str)) {
            Some(name) => format!("the nearest is {name}"),
            None => "give R, G, B or Y and a number, such as R1, or an object".to_owned(),
        };
        format!(
            "\"{text}\" is not a card's code, nor a name in {}; {advice}",
            self.title
        )
    }
}
