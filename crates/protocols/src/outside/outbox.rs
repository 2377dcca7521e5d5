//! Lines to another program, written on a thread so that one that stops reading cannot hang this one.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// Dropping it closes the program's input, once all is written.
pub(super) struct Outbox {
    lines: Sender<String>,
    receipts: Receiver<()>,
    unwritten: usize,
}

impl Outbox {
    pub(super) fn new(mut input: impl Write + Send + 'static) -> io::Result<Outbox> {
        let ((lines, to_write), (written, receipts)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            for line in to_write {
                // A program that has closed its input is found out, with the cause, when it does not answer.
                let _ = input.write_all(line.as_bytes()).and_then(|()| input.flush());
                let _ = written.send(());
            }
        })?;
        Ok(Outbox { lines, receipts, unwritten: 0 })
    }

    pub(super) fn send(&mut self, line: &str) {
        self.unwritten += usize::from(self.lines.send(format!("{line}\n")).is_ok());
    }

    /// Waits for each line to be written, for at most `timeout`.
    pub(super) fn flush(&mut self, timeout: Duration) -> Result<(), RecvTimeoutError> {
        while self.is_blocked() {
            self.receipts.recv_timeout(timeout)?;
            self.unwritten -= 1;
        }
        Ok(())
    }

    pub(super) fn is_blocked(&self) -> bool {
        self.unwritten > 0
    }
}
