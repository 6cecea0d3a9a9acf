//! The command line.

fn main() -> std::process::ExitCode {
    sigma_zero::run_command_line()
}
