//! The `biotope` program.

fn main() -> std::process::ExitCode {
    biotope::cli::main()
}
