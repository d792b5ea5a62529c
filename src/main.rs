//! The `puzzled` command.

fn main() -> std::process::ExitCode {
    puzzled::cli::main()
}
