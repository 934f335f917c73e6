//! The `patience` command.

fn main() -> std::process::ExitCode {
    patience::run()
}
