//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, panic, thread};

use anyhow::{Context, Result, bail};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::{cursor, execute, terminal};
use nply::Stop;
use ratatui_core::buffer::Buffer;
use ratatui_crossterm::CrosstermBackend;

use crate::interrupt;

/// Whether the terminal is ours. A panic on any thread ends that.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether a person is at a terminal that can show the full screen.
pub(crate) fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The full screen, until this is dropped.
pub(super) struct Terminal {
    /// Never dropped: ratatui would write to the terminal then, and panic if that has hung up.
    screen: ManuallyDrop<ratatui_core::terminal::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Receiver<io::Result<Event>>,
    stop_reading: Stop,
    interrupt: Stop,
}

impl Terminal {
    pub(super) fn open() -> Result<Terminal> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        Terminal::take_over().context("cannot open the full screen; --plain plays without it")
    }

    fn take_over() -> io::Result<Terminal> {
        let screen = ratatui_core::terminal::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 16,
            io::stdout(),
        )))?;
        let screen = ManuallyDrop::new(screen);
        let (sender, events) = mpsc::channel();
        let opened = Terminal { screen, events, stop_reading: Stop::new(), interrupt: interrupt::watch() };
        take()?;
        // Reading never returns once the terminal has hung up, so it gets a thread that can be left behind.
        let stop = opened.stop_reading.clone();
        thread::Builder::new().spawn(move || send_events(&sender, &stop))?;
        Ok(opened)
    }

    pub(super) fn draw(&mut self, draw: &mut dyn FnMut(&mut Buffer)) -> Result<()> {
        if IS_TAKEN.load(Ordering::SeqCst) {
            self.screen.draw(|frame| draw(frame.buffer_mut())).context("cannot draw on the terminal")?;
        }
        Ok(())
    }

    /// Whether Ctrl-C or a signal has asked the program to end.
    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt.is_stopped()
    }

    /// The next event, if one comes in time.
    pub(super) fn event(&mut self, timeout: Duration) -> Result<Option<Event>> {
        if !IS_TAKEN.load(Ordering::SeqCst) {
            bail!("a thread has panicked");
        }
        let event = match self.events.recv_timeout(timeout) {
            Ok(event) => event.context("cannot read the keyboard")?,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("cannot read the keyboard"),
        };
        let Event::Key(key) = event else { return Ok(Some(event)) };
        Ok(match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            _ if key.kind == KeyEventKind::Release => None,
            (KeyCode::Char('c'), true) => {
                self.interrupt.stop();
                None
            }
            (KeyCode::Char('l'), true) => Some(self.wipe()?),
            #[cfg(unix)]
            (KeyCode::Char('z'), true) => {
                suspend().context("cannot suspend the program")?;
                Some(self.wipe()?)
            }
            // A line feed, as typed ahead.
            (KeyCode::Char('j'), true) => Some(Event::Key(KeyCode::Enter.into())),
            _ => Some(event),
        })
    }

    /// Forgets what is on the screen, and gives an event that has it all drawn again.
    fn wipe(&mut self) -> io::Result<Event> {
        let size = self.screen.size()?;
        self.screen.resize(size.into())?;
        Ok(Event::Resize(size.width, size.height))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The reader must be gone before the next screen, or the shell, reads the keyboard.
        self.stop_reading.stop();
        while self.events.recv_timeout(Duration::from_millis(200)).is_ok() {}
        restore();
    }
}

fn send_events(sender: &Sender<io::Result<Event>>, stop: &Stop) {
    while !stop.is_stopped() {
        let event = match event::poll(Duration::from_millis(40)) {
            Ok(false) => continue,
            Ok(true) => event::read(),
            Err(error) => Err(error),
        };
        let has_failed = event.is_err();
        if sender.send(event).is_err() || has_failed {
            break;
        }
    }
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
    // An old Windows console has no such mode, and gives pasted text as keys.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    execute!(io::stdout(), terminal::Clear(terminal::ClearType::All))
}

/// Does what Ctrl-Z does outside raw mode, and returns when the shell resumes the program.
#[cfg(unix)]
fn suspend() -> io::Result<()> {
    restore();
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    take()
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // There is nowhere to report a terminal that cannot be restored.
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
