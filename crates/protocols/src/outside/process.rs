//! A child process that never outlives this one.

use std::io;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::lines;

/// A running program. Dropping it kills the program and whatever that has started.
pub(super) struct Process {
    child: Child,
    group: Option<Group>,
    last_complaint: Arc<Mutex<String>>,
}

impl Process {
    pub(super) fn start(program: &str, arguments: &[String]) -> io::Result<(Process, ChildStdin, ChildStdout)> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = Group::around(&mut command);
        let mut process = Process { child: command.spawn()?, group, last_complaint: Arc::default() };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let (Some(input), Some(output), Some(errors)) = (stdin.take(), stdout.take(), stderr.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // Standard error would spoil a screen, but its last line often says why a program died.
        let complaint = Arc::clone(&process.last_complaint);
        let keep = move |line: String| line.trim().is_empty() || complaint.lock().map(|mut last| *last = line).is_ok();
        thread::Builder::new().spawn(move || lines::read(errors, keep))?;
        Ok((process, input, output))
    }

    /// How the program ended, if it does within `timeout`.
    pub(super) fn exit_status(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < timeout => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// The last line on the program's standard error.
    pub(super) fn last_complaint(&self) -> String {
        // The thread that reads it holds the other handle, and may be a moment behind.
        let started = Instant::now();
        while Arc::strong_count(&self.last_complaint) > 1 && started.elapsed() < Duration::from_millis(100) {
            thread::sleep(Duration::from_millis(2));
        }
        self.last_complaint.lock().map(|line| line.clone()).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.group.take());
        // These fail only if the program is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A process group whose leader kills it when a pipe from this process closes.
///
/// The system closes that pipe however this process ends, even by a signal that
/// runs no destructor. In a group of its own an engine is also spared the
/// terminal's Ctrl-C, which would make it seem to have died.
struct Group {
    leader: Child,
}

impl Group {
    /// A new group, which `command` will join.
    #[cfg(unix)]
    fn around(command: &mut Command) -> Option<Group> {
        use std::os::unix::process::CommandExt;

        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read -r line; kill -s KILL 0"]).env_clear().process_group(0);
        let group =
            Group { leader: leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()? };
        command.process_group(i32::try_from(group.leader.id()).ok()?);
        Some(group)
    }

    #[cfg(not(unix))]
    fn around(_: &mut Command) -> Option<Group> {
        None
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.leader.wait();
    }
}
