//! Builds the site of the package in the current folder: in nply's own checkout, that of its games.

fn main() -> std::process::ExitCode {
    nply_site::run()
}
