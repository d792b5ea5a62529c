//! The comment that starts each level in every game's level file: `# Level 3: hard, …`.

/// The heading of the level with this number, without a line break.
pub(crate) fn heading(number: usize, caption: &str) -> String {
    format!("# Level {number}: {caption}")
}

/// Whether a line starts a level.
pub(crate) fn is_heading(line: &str) -> bool {
    heading_number(line).is_some()
}

fn heading_number(line: &str) -> Option<u64> {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    let (number, _) = line.strip_prefix("# Level ")?.split_once(':')?;
    number.parse().ok()
}

/// The level whose heading has this number. A text with no headings is level 1.
///
/// The line breaks before the level are kept, so that a refusal names the file's own line.
pub(crate) fn pick_level(text: &str, wanted: u64) -> Result<String, String> {
    const LINE_BREAKS: [char; 2] = ['\n', '\r'];
    let mut numbers = Vec::new();
    let mut level = String::new();
    for line in text.split_inclusive(LINE_BREAKS) {
        numbers.extend(heading_number(line));
        if numbers.last() == Some(&wanted) {
            level.push_str(line);
        } else {
            level.extend(line.matches(LINE_BREAKS));
        }
    }
    let matches = numbers.iter().filter(|&&number| number == wanted).count();
    match (matches, numbers.iter().min().zip(numbers.iter().max())) {
        (1, _) => Ok(level.trim_end().to_owned() + "\n"),
        (0, None) if wanted == 1 => Ok(text.to_owned()),
        (0, None) => Err(format!(
            "the text has no level {wanted}, since no line such as \"# Level {wanted}:\" starts one"
        )),
        (0, Some((least, most))) => Err(format!(
            "the text has no level {wanted}; its levels are numbered from {least} to {most}"
        )),
        _ => Err(format!(
            "{matches} levels have the heading \"# Level {wanted}:\"; give each its own number"
        )),
    }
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
pub(crate) fn require_one_level(text: &str) -> Result<(), String> {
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

    #[test]
    fn a_level_is_picked_by_its_heading_and_keeps_its_line_numbers() {
        let file = "# Title\r\n# Level 1: x\r\na\r\n# Level 3: y\r\nb\r\n# Level 4: z\r\nc";
        assert_eq!(
            pick_level(file, 3).unwrap(),
            "\r\n\r\n\r\n# Level 3: y\r\nb\n"
        );
        assert!(pick_level(file, 2).unwrap_err().contains("from 1 to 4"));
        let joined = format!("{file}\n{file}");
        assert!(pick_level(&joined, 3).unwrap_err().contains("own number"));
        assert_eq!(pick_level("a\nb", 1).unwrap(), "a\nb");
        assert!(pick_level("a\nb", 2).unwrap_err().contains("no level 2"));
    }
}
