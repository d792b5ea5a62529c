//! An empty setting means its default.

use clap::{Arg, CommandFactory};
use puzzled::config::Settings;

use crate::client::BOARD;
use crate::process::{Service, puzzled};
use crate::recovery::await_answer;

fn all_but_the_key() -> Vec<Arg> {
    let settings = Settings::command();
    let is_meant = |flag: &&Arg| flag.get_env().is_some() && flag.get_id() != "api_key";
    settings.get_arguments().filter(is_meant).cloned().collect()
}

#[test]
fn a_service_starts_with_every_variable_empty() {
    let flags = all_but_the_key();
    let names = flags.iter().filter_map(|flag| flag.get_env()?.to_str());
    let names = names.filter(|&name| name != "PUZZLED_LISTEN");
    let service = Service::start(&Vec::from_iter(names.map(|name| (name, ""))));
    await_answer(&service, "/readyz");
}

#[test]
fn an_empty_flag_overrides_its_variable() {
    let service = Service::start(&[]);
    let mut joined = puzzled();
    let mut apart = puzzled();
    joined.args(["health", "--listen", &service.address]);
    apart.args(["health", "--listen", &service.address]);
    for flag in all_but_the_key()
        .iter()
        .filter(|flag| flag.get_id() != "listen")
    {
        let (name, variable) = (flag.get_long().unwrap(), flag.get_env().unwrap());
        joined.arg(format!("--{name}=")).env(variable, "not valid!");
        apart.args([&format!("--{name}"), " "]);
    }
    assert!(joined.status().unwrap().success());
    assert!(apart.status().unwrap().success());
}

#[test]
fn a_game_command_takes_an_empty_number_of_threads() {
    let mut solve = puzzled();
    solve.args(["pad", "solve", "--board", BOARD, "--max-steps", "2"]);
    let output = solve.env("PUZZLED_THREADS", "").output().unwrap();
    assert!(output.status.success());
}

#[test]
fn an_empty_key_flag_is_not_taken_for_no_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut serve = puzzled();
    serve
        .args(["--api-key=", "--listen=127.0.0.1:0"])
        .current_dir(&folder);
    let output = serve.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("--api-key"));
}
