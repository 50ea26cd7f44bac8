//! The `hence` command.

fn main() -> std::process::ExitCode {
    hence::cli::main()
}
