//! Delays, bytes, wake-ups and memory on a local terminal.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tempfile::TempDir;

/// The variable names another build to measure, such as the packaged one.
pub const TETRIS: &str = match option_env!("TETRIS_PROGRAM") {
    Some(program) => program,
    None => env!("CARGO_BIN_EXE_tetris"),
};
const VITETRIS: &str = "/usr/games/vitetris";
pub const QUERY: &str = "\x1b[5n";
pub const REPLY: &str = "\x1b[0n";
pub const SIDES: [&str; 2] = ["\x1b[D", "\x1b[C"];
/// Seconds between keys: a quick player.
const GAP: f64 = 0.13;

pub struct Run {
    pub pty: Pty,
    pub child: Child,
    pub home: TempDir,
}

/// Output that came together, and its delay in milliseconds.
#[derive(Clone, Copy)]
struct Burst {
    delay: f64,
    bytes: usize,
}

impl Run {
    fn start(program: &str, flags: &str) -> Self {
        Self::sized(program, flags, 80, 24)
    }

    pub fn sized(program: &str, flags: &str, columns: u16, rows: u16) -> Self {
        Self::spawn(program, flags, pty_process::Size::new(rows, columns), Path::new(""))
    }

    /// It finds other programs in this folder.
    pub fn with_path(program: &str, flags: &str, folder: &Path) -> Self {
        Self::spawn(program, flags, pty_process::Size::new(24, 80), folder)
    }

    fn spawn(program: &str, flags: &str, size: pty_process::Size, path: &Path) -> Self {
        let (home, (pty, pts)) = (TempDir::new().unwrap(), pty_process::blocking::open().unwrap());
        pty.resize(size).unwrap();
        let command = Command::new(program)
            .args(flags.split_whitespace())
            .env_clear()
            .env("HOME", home.path())
            .env("PATH", path);
        let child =
            command.envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]).spawn(pts).unwrap();
        Self { pty, child, home }
    }

    fn in_game(program: &str, flags: &str) -> Self {
        let mut run = Self::start(program, flags);
        for _ in 0..if program == VITETRIS { 3 } else { 1 } {
            run.watch("", 0.4);
            run.watch("\r", 0.0);
        }
        run.watch("", 1.7);
        run
    }

    /// Sends keys, and returns each burst of output in the next `seconds`. Queries are answered.
    fn watch(&mut self, keys: &str, seconds: f64) -> Vec<Burst> {
        let (start, mut bursts, mut bytes) = (Instant::now(), Vec::<Burst>::new(), [0; 1 << 16]);
        self.pty.write_all(keys.as_bytes()).unwrap();
        while let Some(left) = Duration::from_secs_f64(seconds).checked_sub(start.elapsed()) {
            let left = Timespec::try_from(left).unwrap();
            if poll(&mut [PollFd::new(&self.pty, PollFlags::IN)], Some(&left)) == Ok(1) {
                let (count, at) =
                    (self.pty.read(&mut bytes).unwrap(), start.elapsed().as_secs_f64() * 1e3);
                let queries = String::from_utf8_lossy(&bytes[..count]).matches(QUERY).count();
                self.pty.write_all(REPLY.repeat(queries).as_bytes()).unwrap();
                match bursts.last_mut() {
                    Some(last) if at - last.delay < 4.0 => last.bytes += count,
                    _ => bursts.push(Burst { delay: at, bytes: count }),
                }
            }
        }
        bursts
    }

    fn bytes(&mut self, keys: &str, seconds: f64) -> f64 {
        self.watch(keys, seconds).iter().map(|burst| burst.bytes).sum::<usize>() as f64
    }

    /// A figure in the status of each thread.
    fn status(&self, name: &str) -> Vec<f64> {
        let figure = |status: String| {
            status
                .lines()
                .find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
        };
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
        threads
            .filter_map(|thread| figure(fs::read_to_string(thread.path().join("status")).ok()?))
            .collect()
    }

    /// Bytes and wake-ups a second, with no keys.
    fn at_rest(&mut self) -> String {
        let wakes = |run: &Self| run.status("voluntary_ctxt_switches:").iter().sum::<f64>();
        let (before, bytes) = (wakes(self), self.bytes("", 10.0));
        format!(
            "{:.0} bytes and {:.1} wake-ups a second",
            bytes / 10.0,
            (wakes(self) - before) / 10.0
        )
    }

    fn moves(&mut self) -> String {
        let frames: Vec<_> = (0..60).map(|turn| self.watch(SIDES[turn % 2], GAP)[0]).collect();
        let (delay, bytes) = (
            median(frames.iter().map(|frame| frame.delay)),
            median(frames.iter().map(|frame| frame.bytes as f64)),
        );
        format!("{delay:.2} ms from key to screen, {bytes} bytes")
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare(program: &str, flags: &str) {
    let first_frame =
        |flags| median((0..21).map(|_| Run::start(program, flags).watch("", 0.2)[0].delay));
    println!("{program}\n  first frame: {:.2} ms", first_frame(""));
    println!("  the same with {flags:?}: {:.2} ms", first_frame(flags));
    println!("  a move: {}", Run::in_game(program, flags).moves());
    let mut run = Run::in_game(program, flags);
    // A game is saved in the background only once a key has been played.
    run.watch(SIDES[0], GAP);
    println!("  hands off: {}", run.at_rest());
    println!("  peak memory: {:.1} MB", run.status("VmHWM:")[0] * 1024.0 / 1e6);
    let mut run = Run::in_game(program, flags);
    let piece = |side: &str| {
        let keys = ["\x1b[A", side, side, side, " "];
        keys.iter().map(|key| run.bytes(key, GAP)).sum::<f64>() + run.bytes("", 0.35)
    };
    println!(
        "  a piece: {:.0} bytes",
        SIDES.into_iter().cycle().take(7).map(piece).sum::<f64>() / 7.0
    );
}

pub fn measure() {
    const FLAGS: &str = "--queue TIOLJSZ --seed 1";
    compare(TETRIS, FLAGS);
    println!(
        "  a move in versus: {}",
        Run::in_game(TETRIS, "--mode versus --opponent 5 --seed 1").moves()
    );
    let mut run = Run::in_game(TETRIS, FLAGS);
    run.watch("p", 0.5);
    println!("  paused: {}", run.at_rest());
    for flags in ["--level 1", "--level 12", "--mode ultra"] {
        let bytes = Run::start(TETRIS, &format!("bot --speed 2 --seed 1 {flags}")).bytes("", 30.0);
        println!("  two pieces a second, {flags}: {:.1} kbit/s", bytes / 30.0 * 8.0 / 1e3);
    }
    if fs::exists(VITETRIS).unwrap_or(false) {
        compare(VITETRIS, "");
    }
}
