//! The `queencount` command.

fn main() -> std::process::ExitCode {
    queencount_cli::run(std::env::args_os()).into()
}
