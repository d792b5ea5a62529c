//! The operation that reviews a game of 2048.

use serde_json::{Value, json};

use super::format::Format;
use super::game::{Operation, Work};
use super::job::Job;
use super::report::{Report, ReportRequest};
use crate::games::g2048::{self, Findings, ReviewRequest, ReviewedTurn, Stretch};
use crate::input::Invalid;
use crate::production::{Producer, read_item};

pub(super) const REVIEW: Operation = Operation {
    verb: "review",
    summary: "Review a recorded game",
    description: "A job that checks every turn of a game, and picks out the worst mistakes. The \
        request may have 200,000 turns in 20 MiB.",
    examples: &[(
        "Two turns",
        r#"{
            "start": [[0, 0, 2, 0], [4, 0, 0, 0], [8, 4, 2, 0], [64, 32, 16, 16]],
            "turns": [
                {"move": "left", "cell": [0, 3], "tile": 2},
                {"move": "up", "cell": [3, 3], "tile": 4}
            ]
        }"#,
    )],
    command_example: "--start 2,0,0/4,0,0/16,8,8 --turns 'U222 L124' --format text",
    work: Work::Job(Job::of_report::<ReviewRequest>()),
};

impl ReportRequest for ReviewRequest {
    type Entry = ReviewedTurn;

    const ENTRIES: &str = "turns";
    const ENTRIES_PER_ITEM: usize = g2048::TURNS_PER_STRETCH;
    const LARGEST_REQUEST: usize = g2048::LARGEST_REVIEW;

    fn read(bytes: &[u8]) -> Result<Value, Invalid> {
        g2048::read_review(bytes)
    }

    fn validate(&self) -> Result<impl Producer + 'static, Invalid> {
        self.validate()
    }

    fn report(format: Format) -> Box<dyn Report> {
        Box::new(ReviewReport {
            format,
            findings: Findings::default(),
            values: Vec::new(),
        })
    }
}

struct ReviewReport {
    format: Format,
    findings: Findings,
    /// They are kept only for a picture.
    values: Vec<f64>,
}

impl Report for ReviewReport {
    fn add(&mut self, item: &str) -> String {
        let stretch: Stretch = read_item(item);
        let comma = if self.findings.turn_count > 0 {
            ","
        } else {
            ""
        };
        self.findings.add(&stretch);
        match self.format {
            Format::Json => {
                let list = serde_json::to_string(&stretch.turns).expect("turns are plain data");
                return comma.to_owned() + list.trim_matches(['[', ']']);
            }
            Format::Svg | Format::Strip => self.values.extend(stretch.values),
            Format::Text | Format::Bff => {}
        }
        String::new()
    }

    fn finish(&self, remark: &str) -> String {
        match self.format {
            Format::Json => {
                let accuracy = json!(self.findings.accuracy());
                let mistakes = json!(self.findings.mistakes);
                let algorithm = self.findings.algorithm;
                let judge = algorithm.map(|name| format!(",\"algorithm\":{}", json!(name)));
                let judge = judge.unwrap_or_default();
                format!("],\"accuracy\":{accuracy},\"mistakes\":{mistakes}{judge}}}")
            }
            Format::Svg | Format::Strip => g2048::plot(&self.findings, &self.values, remark),
            Format::Text | Format::Bff => self.findings.text(remark),
        }
    }
}
