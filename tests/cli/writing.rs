//! The one rule for writing files.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::support::{Run, nply};

/// Every command that writes a file, which is named `file`.
fn writers(folder: &TempDir, more: &str) -> Vec<assert_cmd::Command> {
    let mut commands = vec![nply(&format!("train connect_four --games 1 --output file {more}"))];
    let others = [
        "tree tictactoe --depth 1 --export text --output file",
        "book tictactoe --depth 1 --output file",
        "tablebase tictactoe --output file",
        "match tictactoe first first --games 1 --save file",
        "play tictactoe --first first --second first --save file",
    ];
    commands.extend(others.map(|arguments| nply(&format!("{arguments} {more}"))));
    for command in &mut commands {
        command.current_dir(folder);
    }
    commands
}

#[test]
fn another_kind_of_file_is_replaced_only_with_overwrite() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    for old in ["my notes", "nply book ideas\ngame tictactoe\n", "digraph tree {\n}\n"] {
        fs::write(&path, old).unwrap();
        for mut command in writers(&folder, "") {
            let message = command.error();
            assert!(message.contains("file exists") && message.contains("--overwrite"), "{message}");
            assert_eq!(fs::read_to_string(&path).unwrap(), old);
        }
    }
    for (old, more) in [("my notes", "--overwrite"), ("", "")] {
        for mut command in writers(&folder, more) {
            fs::write(&path, old).unwrap();
            command.text();
            assert!(fs::metadata(&path).unwrap().len() > 50);
        }
    }
}

#[test]
fn an_export_replaces_an_earlier_one_in_any_format() {
    let folder = tempdir().unwrap();
    for (format, game) in
        ["text", "dot", "json", "html", "text"].into_iter().zip(["othello", "gobblers"].iter().cycle())
    {
        let export = format!("tree {game} --depth 2 --export {format}");
        nply(&format!("{export} --output file")).current_dir(&folder).text();
        assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), nply(&export).text());
    }
}

#[test]
fn a_tablebase_replaces_only_one_from_the_same_start() {
    let folder = tempdir().unwrap();
    let build = |more: &str, status: i32| {
        let said = nply(&format!("tablebase tictactoe --output file {more}")).current_dir(&folder).exits(status).1;
        (fs::read(folder.path().join("file")).unwrap(), said)
    };
    let (old, _) = build("--moves a1", 0);
    for start in ["--moves a1b2c3", ""] {
        let (held, said) = build(start, 2);
        assert!(held == old && said.contains("positions from another start"), "{said}");
    }
    assert_eq!(build("--moves c3", 0).0.len(), old.len(), "a mirror image is the same start");
    assert!(build("--moves a1b2c3 --overwrite", 0).0.len() < old.len());
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for mut command in writers(&folder, "--overwrite") {
        assert!(command.error().contains("read-only"));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    use super::*;
    use crate::support::NPLY;

    fn shell(folder: &TempDir, script: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", script, &NPLY]).current_dir(folder);
        command
    }

    #[test]
    fn a_dangling_link_stays_a_link() {
        let folder = tempdir().unwrap();
        std::os::unix::fs::symlink("target", folder.path().join("file")).unwrap();
        for mut command in writers(&folder, "") {
            command.text();
            assert!(folder.path().join("file").is_symlink());
            fs::remove_file(folder.path().join("target")).unwrap();
        }
    }

    #[test]
    fn a_file_that_the_shell_has_opened_is_added_to() {
        let folder = tempdir().unwrap();
        let script = r#"export="tree tictactoe --depth 0 --export text --output"
            { echo before; "$0" $export /dev/stdout; echo after; } > log
            "$0" $export /dev/fd/3 3>> log
            "$0" play tictactoe --first first --second first --save /dev/stderr 2>> log"#;
        assert!(shell(&folder, script).output().unwrap().status.success());
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(
            log.starts_with("before\ntictactoe to depth 0") && log.contains("\nafter\ntictactoe to depth 0"),
            "{log}"
        );
        assert_eq!(log.matches("[Format ").count(), 1, "{log}");
    }

    #[test]
    fn a_run_that_is_killed_while_it_writes_leaves_nothing_for_good() {
        let folder = tempdir().unwrap();
        // The system kills it at the first write beyond the limit.
        let script = r#"ulimit -c 0; ulimit -f 8; "$0" tree othello --depth 5 --output tree.json"#;
        assert!(!shell(&folder, script).output().unwrap().status.success());
        nply("book tictactoe --depth 1 --output book").current_dir(&folder).text();
        let names: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(names, ["book"]);
    }

    #[test]
    fn an_ignored_hang_up_stays_ignored() {
        let folder = tempdir().unwrap();
        let mut command = shell(&folder, r#"trap '' HUP; exec "$0" play tictactoe --second human"#);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut lines = BufReader::new(output).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Legal moves")));
        assert!(shell(&folder, &format!("kill -s HUP {}", child.id())).status().unwrap().success());
        input.write_all(b"hint\nb2\nquit\n").unwrap();
        assert!(lines.any(|line| line.unwrap() == "X plays b2."));
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}
