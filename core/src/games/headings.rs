//! The comment that starts each level in every game's level file: `# Level 3: hard, …`.

/// The heading of the level with this number, without a line break.
pub(crate) fn heading(number: usize, caption: &str) -> String {
    format!("# Level {number}: {caption}")
}

/// Whether a line starts a level.
pub(crate) fn is_heading(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    line.strip_prefix("# Level ")
        .and_then(|rest| rest.split_once(':'))
        .is_some_and(|(number, _)| number.parse::<u64>().is_ok())
}

/// The levels in a text. A heading with nothing but comments under it does not count.
fn count_levels(text: &str) -> usize {
    let mut levels = 0;
    let mut is_under_heading = false;
    for line in text.split(['\n', '\r']).map(str::trim) {
        if is_heading(line) {
            is_under_heading = true;
        } else if is_under_heading && !line.is_empty() && !line.starts_with('#') {
            levels += 1;
            is_under_heading = false;
        }
    }
    levels
}

/// Refuses a level file that holds more than one level.
pub(super) fn require_one_level(text: &str) -> Result<(), String> {
    match count_levels(text) {
        ..=1 => Ok(()),
        levels => Err(format!(
            "the text holds {levels} levels; the option level picks one by its number"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_headings_over_a_level_are_counted() {
        assert_eq!(count_levels("a\nb\n"), 0);
        assert_eq!(count_levels("# Level 1: x\n# a\n\n# Level 2: y\nb\nc"), 1);
        assert_eq!(
            count_levels("\u{feff}# Level 7: x\r\na\r\n# Level 8: y\rb"),
            2
        );
        assert_eq!(count_levels("# Level design: x\na\n# Level 2: y\nb"), 1);
    }
}
