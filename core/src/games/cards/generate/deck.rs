//! The built-in deck: one of each Uno card, and a poker deck.

use std::sync::LazyLock;

use serde_json::json;

use crate::games::cards::Card;

const UNO_COLOURS: [&str; 4] = ["red", "green", "blue", "yellow"];
const SUITS: [(&str, &str); 4] = [
    ("heart", "red"),
    ("diamond", "red"),
    ("club", "black"),
    ("spade", "black"),
];

pub static BUILT_IN: LazyLock<Vec<Card>> = LazyLock::new(|| {
    let mut cards = Vec::new();
    for color in UNO_COLOURS {
        for number in 0..=9 {
            let name = format!("uno_{color}_{number}");
            cards.push(json!({"name": name, "color": color, "number": number, "origin": "uno"}));
        }
        for symbol in ["skip", "reverse", "draw_two"] {
            let name = format!("uno_{color}_{symbol}");
            cards.push(json!({"name": name, "color": color, "symbol": symbol, "origin": "uno"}));
        }
    }
    let wild = json!({"name": "uno_wild", "color": UNO_COLOURS, "symbol": "wild", "origin": "uno"});
    cards.push(wild);
    for (symbol, color) in SUITS {
        for number in 1..=13 {
            let name = format!("poker_{symbol}_{number}");
            cards.push(json!({
                "name": name, "color": color, "number": number, "symbol": symbol, "origin": "poker"
            }));
        }
    }
    cards
        .into_iter()
        .map(|card| Card::read(card).expect("each is an object"))
        .collect()
});
