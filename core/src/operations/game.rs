//! The entries of the list.

use super::detect::Detect;
use super::job::Job;
use super::search::Search;

/// A game, and what can be done with it.
#[non_exhaustive]
pub struct Game {
    /// The first word of its routes and commands.
    pub name: &'static str,
    /// Its name in generated code, which cannot begin with a digit.
    pub identifier: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What can be done with it.
    pub operations: &'static [Operation],
}

/// One thing that can be done with a game: the route `POST /GAME/VERB`, and the command
/// `puzzled GAME VERB`.
#[non_exhaustive]
pub struct Operation {
    /// The second word of its route and its command.
    pub verb: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    /// What it does, in a sentence or two.
    pub description: &'static str,
    /// Requests as JSON, each with a title.
    pub examples: &'static [(&'static str, &'static str)],
    /// The arguments of a command that shows its use, as typed in a shell.
    pub command_example: &'static str,
    /// How it is done.
    pub work: Work,
}

impl Operation {
    /// Whether the service takes its requests in batches too.
    pub fn has_batch_route(&self) -> bool {
        self.verb == "solve"
    }
}

/// The ways in which operations are done. Every front end has one handler for each, so this enum
/// is exhaustive on purpose.
pub enum Work {
    /// A request gets one answer, within its time limit.
    Search(Search),
    /// A screenshot is read, and perhaps its board is solved.
    Detect(Detect),
    /// Many items are made, which may take hours.
    Job(Job),
}
