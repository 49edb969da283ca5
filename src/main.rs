fn main() -> std::process::ExitCode {
    kokodakh::main()
}
