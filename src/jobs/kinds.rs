//! The kinds of job, which are the operations that make many items.

use std::sync::LazyLock;

use puzzled_core::operations::{self, Game, Job, Operation, Work};

pub struct Kind {
    /// Its route, with a dot. The database stores it.
    pub name: String,
    pub work: &'static Job,
}

pub static ALL: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let kind = |(game, operation): (&Game, &'static Operation)| match &operation.work {
        Work::Job(work) => Some(Kind {
            name: name_of(game, operation),
            work,
        }),
        Work::Search(_) | Work::Detect(_) => None,
    };
    operations::all().filter_map(kind).collect()
});

impl Kind {
    /// The kind of an operation whose work is a job.
    pub fn of(game: &Game, operation: &Operation) -> &'static Self {
        named(&name_of(game, operation)).expect("the operation is a job")
    }
}

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|kind| kind.name.as_str()).collect()
}

/// `None` for a job of a later release, on a database that both share.
pub fn named(name: &str) -> Option<&'static Kind> {
    ALL.iter().find(|kind| kind.name == name)
}

fn name_of(game: &Game, operation: &Operation) -> String {
    format!("{}.{}", game.name, operation.verb)
}
