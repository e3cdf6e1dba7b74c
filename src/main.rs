//! The `biotope` program.

/// It asks for huge pages, without which a large world spends much of its time on page faults and address look-ups.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    biotope::cli::main()
}
