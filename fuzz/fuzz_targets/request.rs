//! Every operation's request, from its bytes to its answer. An input is a line such as
//! `lazor/solve?format=svg`, and then the body: JSON, a `.bff` file or a level file.

#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use puzzled_core::budget::Budget;
use puzzled_core::input::{Invalid, parse_json, parse_query};
use puzzled_core::operations::{self, Detect, Game, Operation, Search, Work};

/// A check reads the player's moves only as it runs, so searches are begun too.
const SEARCH_TIME: Duration = Duration::from_millis(1);
/// A larger search would spend the fuzzer's time on setting up.
const MOST_SEARCH_BYTES: usize = 32 << 20;

fuzz_target!(init: puzzled_fuzz::sow("request", seeds()), |input: &[u8]| {
    if let Some((operation, query, body)) = split(input)
        && let Err(invalid) = submit(&operation.work, query, body)
    {
        assert!(!invalid.detail.is_empty());
    }
});

fn route(game: &Game, operation: &Operation) -> String {
    format!("{}/{}?", game.name, operation.verb)
}

fn split(input: &[u8]) -> Option<(&'static Operation, &str, &[u8])> {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let line = str::from_utf8(parts.next()?).ok()?;
    let body = parts.next()?;
    operations::all().find_map(|(game, operation)| {
        let query = line.strip_prefix(&route(game, operation))?;
        Some((operation, query, body))
    })
}

fn submit(work: &Work, query: &str, body: &[u8]) -> Result<(), Invalid> {
    match work {
        Work::Search(search) => answer(search, query, body),
        Work::Job(job) => (job.open)((job.read)(body)?).map(drop),
        Work::Detect(detect) => {
            let options = Detect::read_options(parse_query(query)?)?;
            detect.task(options, Some(parse_json(body)?)).map(drop)
        }
    }
}

fn answer(search: &Search, query: &str, body: &[u8]) -> Result<(), Invalid> {
    let options = search.read_options(parse_query(query)?)?;
    let mut request = search.read_request(&options, body)?;
    search.apply_options(&options, &mut request)?;
    let prepared = (search.prepare)(request)?;
    let memory = prepared.demand().map_or(0, |demand| demand.memory);
    if memory <= MOST_SEARCH_BYTES {
        let outcome = prepared.run(&Budget::within(SEARCH_TIME))?;
        // A refusal is as good as an answer.
        let _ = outcome.write(options.format);
    }
    Ok(())
}

fn seeds() -> Vec<String> {
    let mut seeds = Vec::new();
    for (game, operation) in operations::all() {
        let route = route(game, operation);
        for (_, example) in operation.examples {
            seeds.push(format!("{route}\n{example}"));
        }
        match &operation.work {
            Work::Search(search) => {
                let (_, example) = operation.examples[0];
                for format in search.formats {
                    seeds.push(format!("{route}format={}\n{example}", format.name()));
                }
                if let Some(form) = search.file_form {
                    let file = form.example;
                    seeds.push(format!("{route}\n{file}"));
                    seeds.push(format!("{route}level=2\n# Level 1:\n# Level 2:\n{file}"));
                }
            }
            Work::Detect(_) => seeds.push(format!("{route}solve&time_limit_ms=9\n{{}}")),
            Work::Job(_) => {}
        }
    }
    seeds
}
