//! The real binary on a pseudo-terminal.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::MouseProtocolMode;

use super::assert_has;
use crate::support::NPLY;

/// Only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    /// The line discipline before the program began.
    settings: String,
}

impl Terminal {
    pub(crate) fn run(arguments: &str) -> Terminal {
        Terminal::run_program(NPLY.as_ref(), &arguments.split_whitespace().collect::<Vec<_>>())
    }

    fn run_program(program: &OsStr, arguments: &[&str]) -> Terminal {
        Terminal::start(program, arguments, "1")
    }

    pub(crate) fn run_in_colour(command: &assert_cmd::Command) -> Terminal {
        let arguments: Vec<&str> = command.get_args().map(|argument| argument.to_str().unwrap()).collect();
        Terminal::start(command.get_program(), &arguments, "")
    }

    fn start(program: &OsStr, arguments: &[&str], no_color: &str) -> Terminal {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let settings = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        for (name, value) in
            [("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8"), ("NO_COLOR", no_color), ("COLORTERM", "")]
        {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let keyboard = pair.master.take_writer().unwrap();
        Terminal { master: pair.master, keyboard, output, parser: vt100::Parser::new(24, 80, 0), child, settings }
    }

    pub(crate) fn types(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub(crate) fn clicks(&mut self, (column, row): (usize, usize)) {
        self.types(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
    }

    /// Waits for `text`, and gives its column and row, from 1.
    #[track_caller]
    pub(crate) fn finds(&mut self, text: &str) -> (usize, usize) {
        loop {
            let screen = self.parser.screen();
            let lines: Vec<String> = screen.rows(0, screen.size().1).collect();
            let mut rows = lines.iter().zip(1..);
            if let Some(place) = rows.find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() + 1, row)))
            {
                return place;
            }
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else { panic!("no `{text}` in\n{}", screen.contents()) };
            self.parser.process(&bytes);
        }
    }

    /// Waits for `text`, and gives its colour and the one behind it.
    pub(crate) fn colours_of(&mut self, text: &str) -> [vt100::Color; 2] {
        let (column, row) = self.finds(text);
        let cell = self.parser.screen().cell(row as u16 - 1, column as u16 - 1).unwrap();
        [cell.fgcolor(), cell.bgcolor()]
    }

    fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    /// What is left on the screen, given that the program exits with `status` and leaves the terminal as it was.
    #[track_caller]
    pub(crate) fn ends_with(mut self, status: u32) -> String {
        while let Ok(bytes) = self.output.recv_timeout(TIMEOUT) {
            self.parser.process(&bytes);
        }
        assert!(self.output.try_recv() == Err(mpsc::TryRecvError::Disconnected), "{}", self.parser.screen().contents());
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap().local_flags), self.settings);
        screen.contents()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn from_the_menu_through_a_game_with_keys_mouse_and_a_resize() {
    let mut terminal = Terminal::run("");
    terminal.finds("What shall we play?");
    terminal.types("\x1b[B\x1b[B\x1b[C\x1b[C");
    terminal.finds("[two players]");
    terminal.types("\r");
    terminal.finds("Black to move>");
    assert!(terminal.parser.screen().alternate_screen());
    terminal.types("f5\r");
    terminal.finds("White to move>");
    let legal = terminal.finds("*");
    terminal.clicks(legal);
    terminal.finds("White plays f4.");
    terminal.resize(30, 8);
    terminal.finds("Too small");
    terminal.resize(100, 30);
    terminal.finds("2 f4");
    terminal.types("\x1b[A\rq");
    assert_has(&terminal.ends_with(0), &["Transcript: f5f4f3"]);
}

#[test]
fn ctrl_c_restores_the_terminal_while_the_computer_thinks() {
    let mut terminal = Terminal::run("play othello --second search:time=1h --threads 1 --moves f5");
    terminal.finds("White is thinking");
    terminal.types("\x03");
    assert_has(&terminal.ends_with(130), &["Transcript: f5"]);
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let script = r#"set -m; "$0" play tictactoe --second human --moves b2; echo in the shell; read -r line; fg"#;
    let mut terminal = Terminal::run_program("/bin/sh".as_ref(), &["-c", script, &NPLY]);
    terminal.finds("O to move>");
    terminal.types("\x1a");
    terminal.finds("in the shell");
    assert!(!terminal.parser.screen().alternate_screen());
    assert_eq!(format!("{:?}", terminal.master.get_termios().unwrap().local_flags), terminal.settings);
    terminal.types("\n");
    terminal.finds("O to move>");
    terminal.types("a1\rq");
    assert_has(&terminal.ends_with(0), &["Transcript: b2a1"]);
}

#[test]
fn ctrl_c_and_the_end_of_input_leave_the_prompt() {
    for (key, status) in [("\x03", 130), ("\x04", 0)] {
        let mut terminal = Terminal::run("play tictactoe --plain --second human --moves b2");
        terminal.finds("O to move>");
        terminal.types(key);
        assert_has(&terminal.ends_with(status), &["O to move>", "\nTranscript: b2"]);
    }
}

#[test]
fn a_column_is_played_from_anywhere_in_it() {
    let mut terminal = Terminal::run_program(NPLY.as_ref(), &["play", "connect_four", "--second=human"]);
    terminal.finds("to move>");
    let (column, row) = terminal.finds("┌");
    terminal.clicks((column + 2, row + 1));
    terminal.types("\r\x1b[C\x1b[A\x1b[C\rq");
    assert_has(&terminal.ends_with(0), &["Transcript: 113"]);
}

#[test]
fn a_pasted_game_is_loaded_and_pasted_words_are_no_keys() {
    let mut terminal = Terminal::run("play othello --second human");
    terminal.finds("Black to move>");
    assert!(terminal.parser.screen().bracketed_paste());
    terminal.types("\x1b[200~White wins by 4\r\x1b[201~");
    terminal.finds("What was pasted");
    terminal.types("\x1b[200~1. f5 d6\r2. c3\r\x1b[201~rules\r");
    terminal.finds("take turns");
    terminal.types(" ");
    terminal.finds("White to move>");
    terminal.types("q");
    assert_has(&terminal.ends_with(0), &["Transcript: f5d6c3"]);
}

#[test]
fn two_full_screens_on_one_file_keep_both_games_and_say_where() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), "[Format \"nply 1\"]\n[Game \"tictactoe\"]\n\n1. b2 *\n").unwrap();
    let script = r#"cd "$1" && exec "$0" play tictactoe --second human --load game --save game"#;
    let [mut one, mut other] = [(); 2].map(|()| {
        let mut terminal =
            Terminal::run_program("/bin/sh".as_ref(), &["-c", script, &NPLY, folder.path().to_str().unwrap()]);
        terminal.finds("O to move>");
        terminal
    });
    one.types("a1\r");
    one.finds("X to move>");
    other.types("c3\r");
    other.finds("game-2");
    other.types("q");
    assert_has(&other.ends_with(0).replace('\n', ""), &["game was changed", "game-2"]);
    let saved = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(saved("game").contains("b2 a1") && saved("game-2").contains("b2 c3"));
}
