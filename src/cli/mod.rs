//! The `puzzled` command: the service, and a command for each of the games' operations.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod arguments;
mod backup;
mod batch;
mod commands;
mod defaults;
mod detect;
mod health;
mod input;
mod job;
mod report;
mod search;
mod serve;
mod shape;

use std::io;
use std::process::ExitCode;

use clap::{ArgMatches, Args, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use puzzled_core::operations::{self, Operation, Work};
use puzzled_core::simd::Instructions;

use self::arguments::Arguments;
use self::backup::Backup;
use self::report::{Status, complain, print};
use crate::config::Settings;
use crate::http::Flavor;

const EXAMPLES: &str = "\
Examples:
  puzzled pad solve --board RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR
  puzzled sigmar solve --batch < requests.ndjson
  puzzled --listen 0.0.0.0:8080";

/// Solves, checks and generates puzzle game boards. With no command, it serves them over HTTP.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of the service")]
    settings: Settings,
}

/// The commands that belong to no game.
#[derive(Subcommand)]
enum Command {
    /// Serve until SIGTERM or Ctrl-C.
    #[command(after_help = "Example:\n  puzzled serve --listen 0.0.0.0:8080")]
    Serve(Settings),
    /// Exit with 0 if the service at --listen is healthy.
    #[command(after_help = "Example:\n  puzzled health --listen 127.0.0.1:8080")]
    Health(Settings),
    /// Copy the SQLite job database to a file, also while the service runs.
    #[command(after_help = "Example:\n  puzzled backup backup.db")]
    Backup(Backup),
    /// Replace the SQLite job database with a backup, while the service is stopped.
    #[command(after_help = "Example:\n  puzzled restore backup.db")]
    Restore(Backup),
    /// Print the OpenAPI document.
    #[command(after_help = "Example:\n  puzzled openapi --flavor simple > openapi.json")]
    Openapi {
        /// How the routes are described.
        #[arg(long, alias = "flavour", value_enum, default_value_t)]
        flavor: Flavor,
    },
    /// Print a script that makes a shell complete commands and flags.
    #[command(after_help = "Example:\n  source <(puzzled completions bash)")]
    Completions {
        /// The shell to write it for.
        shell: Shell,
    },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let (command, words) = defaults::without_empty_settings(command(), std::env::args_os());
    let matches = command.get_matches_from(words);
    if let Err(error) = Instructions::from_environment() {
        complain(error);
        return Status::Refused.into();
    }
    match chosen_operation(&matches) {
        Some((operation, matches)) => run_operation(operation, &Arguments::read(matches)).into(),
        None => run_command(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())),
    }
}

fn command() -> clap::Command {
    // The help lists the games first.
    let games = clap::Command::new("puzzled").subcommands(commands::games());
    Cli::augment_args(games)
}

fn chosen_operation(matches: &ArgMatches) -> Option<(&'static Operation, &ArgMatches)> {
    let (name, matches) = matches.subcommand()?;
    let (verb, matches) = matches.subcommand()?;
    operations::all()
        .find(|(game, operation)| game.name == name && operation.verb == verb)
        .map(|(_, operation)| (operation, matches))
}

fn run_operation(operation: &Operation, arguments: &Arguments) -> Status {
    let outcome = match &operation.work {
        Work::Search(search) if arguments.is_batch => batch::run(search, arguments),
        Work::Search(search) => search::run(search, arguments),
        Work::Detect(detect) => detect::run(detect, arguments),
        Work::Job(job) => job::run(job, arguments),
    };
    outcome.unwrap_or_else(|refusal| {
        complain(refusal);
        Status::Refused
    })
}

fn run_command(cli: Cli) -> ExitCode {
    let outcome: io::Result<()> = match cli.command.unwrap_or(Command::Serve(cli.settings)) {
        Command::Serve(settings) => serve::serve(&settings),
        Command::Health(settings) => health::check(settings.listen),
        Command::Backup(backup) => backup.make(),
        Command::Restore(backup) => backup.restore(),
        Command::Openapi { flavor } => {
            print((flavor.document("") + "\n").as_bytes());
            Ok(())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "puzzled", &mut script);
            print(&script);
            Ok(())
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_field_has_the_name_of_another_flag() {
        super::command().debug_assert();
    }
}
