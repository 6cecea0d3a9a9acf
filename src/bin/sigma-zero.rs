fn main() -> std::process::ExitCode {
    sigma_zero::cli::main()
}
