//! Running the binary and the examples.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use assert_cmd::Command;
use escargot::CargoBuild;
use serde_json::Value as Json;

/// The path of the program, which is built at its first use.
pub(crate) static NPLY: LazyLock<String> = LazyLock::new(|| {
    build(CargoBuild::new().bin("nply"));
    programs().join("nply").display().to_string()
});
/// The shortest game of Othello, which Black wins by 64.
pub(crate) const WIPEOUT: &str = "e6f4e3f6g5d6e7f5c5";

/// `nply` with these arguments, split as a shell would.
pub(crate) fn nply(arguments: &str) -> Command {
    command(Path::new(&*NPLY), arguments)
}

/// One of the programs in `examples/`, with these arguments.
pub(crate) fn example(name: &str, arguments: &str) -> Command {
    static BUILT: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.iter().any(|done| done == name) {
        // None searches enough to repay an optimised build.
        build(CargoBuild::new().example(name).args(["--config", "profile.dev.package.nply-cli.opt-level=0"]));
        built.push(name.to_owned());
    }
    command(&programs().join("examples").join(name), arguments)
}

/// Where cargo puts the programs of this profile: above the folder of the running test.
fn programs() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}

fn build(program: CargoBuild) {
    // With this test among the targets, the dependencies keep the features that they were compiled with.
    let program = program.test("cli").arg("--workspace");
    for message in if programs().ends_with("release") { program.release() } else { program }.exec().expect("cargo runs")
    {
        message.expect("the program builds");
    }
}

fn command(program: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    // The limit only turns a hang into a failure.
    command.args(shlex::split(arguments).expect("the quotes are balanced")).timeout(Duration::from_secs(240));
    command
}

/// Runs `nply` on a terminal, and presses Ctrl-C once it shows `words`. Gives its exit status and its output.
#[cfg(unix)]
pub(crate) fn interrupted_at(arguments: &[&str], words: &str) -> (u32, String) {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let terminal = native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(&*NPLY);
    command.args(arguments);
    command.env("TERM", "xterm");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let (mut reader, mut keys) = (terminal.master.try_clone_reader().unwrap(), terminal.master.take_writer().unwrap());
    let (mut screen, mut buffer, mut pressed) = (String::new(), [0; 4096], false);
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        screen += &String::from_utf8_lossy(&buffer[..length]);
        // Without the words it might run for ever, so a long output ends the wait too.
        if !pressed && (screen.contains(words) || screen.len() > 50_000) {
            keys.write_all(b"\x03").unwrap();
            pressed = true;
        }
    }
    (child.wait().unwrap().exit_code(), screen)
}

/// What the tests ask of a command.
pub(crate) trait Run {
    /// Its standard output and standard error, given that it exits with `status`.
    fn exits(&mut self, status: i32) -> (String, String);

    /// Its standard output, given that it succeeds.
    fn text(&mut self) -> String {
        self.exits(0).0
    }

    /// Its message, given that it exits with 2.
    fn error(&mut self) -> String {
        self.exits(2).1
    }

    /// The object on each line of its output, given that it succeeds.
    fn json_lines(&mut self) -> Vec<Json> {
        self.text().lines().map(|line| serde_json::from_str(line).expect("a line is JSON")).collect()
    }

    /// The one object that it prints, given that it succeeds.
    fn json(&mut self) -> Json {
        let mut lines = self.json_lines();
        assert_eq!(lines.len(), 1, "{lines:?}");
        lines.remove(0)
    }
}

impl Run for Command {
    #[track_caller]
    fn exits(&mut self, status: i32) -> (String, String) {
        let assert = self.assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).expect("the output is UTF-8");
        (text(&assert.get_output().stdout), text(&assert.get_output().stderr))
    }
}
