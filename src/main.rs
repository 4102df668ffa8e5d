fn main() -> std::process::ExitCode {
    tetris::run()
}
