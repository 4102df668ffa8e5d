//! A terminal to run a program in. It waits for the screen, and never sleeps.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::home::{Home, TETRIS};

pub const LEFT: &str = "\x1b[D";
pub const QUERY: &str = "\x1b[5n";
const REPLY: &str = "\x1b[0n";
/// Long enough for the slowest machine. A test that passes never waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Term {
    /// `None` once it has hung up.
    pty: Option<Pty>,
    child: Child,
    parser: vt100::Parser,
    pub output: Vec<u8>,
    /// How many queries have been answered. `None` in a terminal that never answers.
    answered: Option<usize>,
}

fn cells(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

/// Waits for something that needs no terminal to be read.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "waited for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// An orphan that has ended may wait to be collected, where nothing collects orphans.
pub fn has_ended(process: Pid) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.as_raw_pid()));
    stat.is_ok_and(|stat| stat.contains(") Z ")) || test_kill_process(process).is_err()
}

impl Term {
    pub fn tetris(home: &Home, flags: &str) -> Self {
        Self::run(home, TETRIS, &flags.split_whitespace().collect::<Vec<_>>())
    }

    /// It answers no query, so however late it is read, the game sees no slow or stalled link.
    pub fn muted(home: &Home, flags: &str) -> Self {
        let mut term = Self::tetris(home, flags);
        term.mute();
        term
    }

    pub fn playing(home: &Home, flags: &str) -> Self {
        Self::tetris(home, flags).in_a_game()
    }

    /// Goes from the title to a game with its first piece in view.
    pub fn in_a_game(mut self) -> Self {
        self.expect("New game").send("\r").expect("Score");
        self.expect_gone("New game").expect_gone("Quit");
        self
    }

    /// Starts a game and drops a piece in one packet, so that no piece can lock in between.
    pub fn start_and_drop(&mut self) -> &mut Self {
        self.expect("New game").catch_up().send("\r ")
    }

    /// Runs a line of shell, in which `$0` is tetris.
    pub fn script(home: &Home, script: &str) -> Self {
        Self::run(home, "sh", &["-c", script, TETRIS])
    }

    pub fn run(home: &Home, program: &str, arguments: &[&str]) -> Self {
        // A child that another test started in between would hold this pty open.
        static OPENING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _alone = OPENING.lock();
        let (pty, pts) = pty_process::blocking::open().unwrap();
        fcntl_setfd(&pty, FdFlags::CLOEXEC).unwrap();
        fcntl_setfd(&pts, FdFlags::CLOEXEC).unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command = Command::new(program).args(arguments).current_dir(home.path("")).env_clear();
        let child = command.envs(home.variables()).env("PATH", env!("PATH")).spawn(pts).unwrap();
        Self {
            pty: Some(pty),
            child,
            parser: Self::parser(),
            output: Vec::new(),
            answered: Some(0),
        }
    }

    pub fn parser() -> vt100::Parser {
        vt100::Parser::new(cells(24), cells(80), 0)
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Makes it a terminal that answers no query. Nothing must have been read yet.
    pub fn mute(&mut self) -> &mut Self {
        self.answered = None;
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.pty().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.set_size(cells(rows), cells(columns));
        self.pty().resize(Size::new(rows, columns)).unwrap();
        self
    }

    /// Takes in what comes within a moment, and says whether anything did.
    fn read(&mut self) -> bool {
        let (moment, mut bytes) = (Timespec { tv_sec: 0, tv_nsec: 10_000_000 }, [0; 4096]);
        let mut watched =
            Vec::from_iter(self.pty.iter().map(|pty| PollFd::new(pty, PollFlags::IN)));
        let count = if poll(&mut watched, Some(&moment)) == Ok(1) {
            self.pty().read(&mut bytes).unwrap_or(0)
        } else {
            0
        };
        self.output.extend(&bytes[..count]);
        // The parser drops a byte when a read ends inside a two-byte character, unless fed singly.
        bytes[..count].chunks(1).for_each(|byte| self.parser.process(byte));
        if let Some(answered) = self.answered.filter(|_| count > 0) {
            let asked = self.wrote(QUERY);
            // The program may have gone.
            let _ = self.pty().write_all(REPLY.repeat(asked - answered).as_bytes());
            self.answered = Some(asked);
        }
        count > 0
    }

    /// A game that is being answered ends each frame with a query.
    fn is_mid_frame(&self) -> bool {
        self.answered > Some(0) && !self.output.ends_with(QUERY.as_bytes())
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "waited for {what:?}, and saw:\n{}",
                self.screen().contents()
            );
            // A pty hands a long frame over in parts, and half of one mixes two screens.
            while self.read() && self.is_mid_frame() {}
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |term| term.screen().contents().contains(text))
    }

    #[track_caller]
    pub fn expect_gone(&mut self, text: &str) -> &mut Self {
        self.until(&format!("no {text}"), |term| !term.screen().contents().contains(text))
    }

    /// Waits for the ghost's left edge to be so many cells from the wall.
    #[track_caller]
    pub fn expect_ghost_at(&mut self, column: usize) -> &mut Self {
        let place =
            |row: &str| Some(row.split_once('[')?.0.rsplit_once('│')?.1.chars().count() / 2);
        self.until("the ghost", |term| {
            term.screen().contents().lines().filter_map(place).min() == Some(column)
        })
    }

    /// Clicks on the item of this name.
    #[track_caller]
    pub fn open_item(&mut self, item: &str) -> &mut Self {
        self.expect(item);
        let (_, width) = self.screen().size();
        let place = |(row, text): (usize, String)| {
            Some((text[..text.find(item)?].chars().count() + 1, row))
        };
        let (column, row) = (1..).zip(self.screen().rows(0, width.get())).find_map(place).unwrap();
        self.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    /// Reads and answers all that has been written so far.
    pub fn catch_up(&mut self) -> &mut Self {
        while self.read() {}
        self
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        self.until("the end", Self::has_ended).catch_up();
        self.child.wait().unwrap()
    }

    pub fn wrote(&self, bytes: &str) -> usize {
        String::from_utf8_lossy(&self.output).matches(bytes).count()
    }

    /// All but the line settings, which a shell changes for itself.
    #[track_caller]
    pub fn assert_modes_restored(&self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let ends = ["\x1b[<1u", "\x1b[?1004l", "\x1b[?9001l"].map(|end| self.wrote(end));
        assert_eq!(ends, [self.wrote("\x1b[>31u"); 3]);
        let output = String::from_utf8_lossy(&self.output);
        assert!(output.rfind("\x1b[?9001h") < output.rfind("\x1b[?9001l"));
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        self.assert_modes_restored();
        assert!(!self.screen().bracketed_paste());
        assert!(
            tcgetattr(self.pty())
                .unwrap()
                .local_modes
                .contains(LocalModes::ECHO | LocalModes::ICANON)
        );
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.pty = None;
        let _ = self.child.wait();
    }
}
