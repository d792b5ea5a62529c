//! An empty setting means its default, since that is what a template makes of an unset variable.
//!
//! A setting is a flag that is also an environment variable.

use std::env;
use std::ffi::{OsStr, OsString};

use clap::{Arg, Command};

/// An empty key must stop the start, or the service would be open to all.
const NEVER_DEFAULTED: &str = "api-key";

/// The command and its words, as if no empty setting had been given.
pub fn without_empty_settings(
    command: Command,
    words: impl IntoIterator<Item = OsString>,
) -> (Command, Vec<OsString>) {
    let mut words = words.into_iter().peekable();
    let mut kept = Vec::new();
    let mut emptied = Vec::new();
    while let Some(word) = words.next() {
        if word == "--" {
            kept.push(word);
            kept.extend(words);
            break;
        }
        let flag = word.to_str().and_then(|word| word.strip_prefix("--"));
        let flag = flag.unwrap_or_default();
        let name = flag.split('=').next().unwrap_or_default();
        let is_empty = has_setting(&command, name)
            && match flag.split_once('=') {
                Some((_, value)) => is_blank(value.as_ref()),
                None => words.next_if(|value| is_blank(value)).is_some(),
            };
        if is_empty {
            emptied.push(name.to_owned());
        } else {
            kept.push(word);
        }
    }
    (ignore_variables(command, &emptied), kept)
}

/// For a flag that is added only once its command is chosen.
pub fn ignore_empty_variable(flag: Arg) -> Arg {
    let value = flag.get_env().and_then(env::var_os);
    if is_setting(&flag) && value.is_some_and(|value| is_blank(&value)) {
        flag.env(None)
    } else {
        flag
    }
}

/// Ignores the variables that are empty, and those that an empty flag overrides.
fn ignore_variables(command: Command, emptied: &[String]) -> Command {
    command
        .mut_args(|flag| match flag.get_long() {
            Some(name) if emptied.iter().any(|empty| empty == name) => flag.env(None),
            _ => ignore_empty_variable(flag),
        })
        .mut_subcommands(|inner| ignore_variables(inner, emptied))
}

fn has_setting(command: &Command, name: &str) -> bool {
    let is_meant = |flag: &Arg| flag.get_long() == Some(name) && is_setting(flag);
    let mut inner_commands = command.get_subcommands();
    command.get_arguments().any(is_meant) || inner_commands.any(|inner| has_setting(inner, name))
}

fn is_setting(flag: &Arg) -> bool {
    flag.get_env().is_some() && flag.get_long() != Some(NEVER_DEFAULTED)
}

fn is_blank(value: &OsStr) -> bool {
    value.as_encoded_bytes().trim_ascii().is_empty()
}
