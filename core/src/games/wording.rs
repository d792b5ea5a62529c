//! Small pieces of English for reasons and captions.

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `0.25` or `1`, but `1e-20` where the digits would be too many.
pub fn figure(number: f64) -> String {
    match number.abs() {
        0.0 | 1e-6..1e15 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

/// A share as `25%`, `4.2%` or `0.031%`. Only a whole is `100%`, and only nothing `0%`.
pub fn percentage(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".to_owned(),
        ..0.001 => "under 0.001%".to_owned(),
        percent @ ..0.1 => format!("{percent:.3}%"),
        percent @ ..9.95 => format!("{percent:.1}%"),
        99.5..100.0 => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
