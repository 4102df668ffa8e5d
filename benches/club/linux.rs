//! The guests, their keys, and what the server spends on them.

use std::fs;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty};
use rustix::buffer::spare_capacity;
use rustix::event::{Timespec, epoll};
use rustix::io::{FdFlags, fcntl_setfd};

use crate::server::Server;

const QUERY: &str = "\x1b[5n";
const REPLY: &str = "\x1b[0n";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
/// Four keys a piece at this pace make two pieces a second.
const GAP: Duration = Duration::from_millis(125);
const PIECES: [[&str; 4]; 3] =
    [[LEFT, LEFT, LEFT, " "], [RIGHT, RIGHT, RIGHT, " "], [LEFT, RIGHT, LEFT, " "]];
/// So many pieces do not top out. Then the guest restarts, which files a replay.
const PIECES_A_GAME: usize = 9;
const PLAY: Duration = Duration::from_secs(20);
const PATIENCE: Duration = Duration::from_secs(60);
const SCORES: usize = 100_000;

struct Guest {
    pty: Pty,
    ssh: Child,
    /// The output since the last key.
    seen: String,
    /// When the key went whose frame is awaited.
    pressed: Option<Instant>,
    delays: Vec<Duration>,
}

impl Guest {
    fn arrive(server: &Server, number: usize) -> Self {
        let (name, (pty, pts)) = (format!("guest{number}"), pty_process::blocking::open().unwrap());
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        fcntl_setfd(&pty, FdFlags::CLOEXEC).unwrap();
        let arguments = server.arguments(&name, "-t", &format!("--name {name}"));
        let ssh = Command::new("ssh").args(arguments).env("TERM", "xterm-256color").spawn(pts);
        Self { pty, ssh: ssh.unwrap(), seen: String::new(), pressed: None, delays: Vec::new() }
    }

    fn send(&mut self, keys: &str) {
        self.seen.clear();
        self.pty.write_all(keys.as_bytes()).unwrap();
    }

    fn read(&mut self) {
        let mut bytes = [0; 1 << 14];
        let count = self.pty.read(&mut bytes).unwrap_or_else(|_| panic!("{}", self.seen));
        let text = String::from_utf8_lossy(&bytes[..count]);
        if text != QUERY {
            self.delays.extend(self.pressed.take().map(|pressed| pressed.elapsed()));
        }
        self.pty.write_all(REPLY.repeat(text.matches(QUERY).count()).as_bytes()).unwrap();
        self.seen += &text;
    }

    /// Plays the key of this number. The first of each piece is not timed, since the effects of
    /// the last drop may still be sending frames.
    fn play(&mut self, number: usize) {
        let (piece, key) = (number / 4 % PIECES_A_GAME, number % 4);
        if (piece, key) == (0, 0) {
            self.send("r");
        }
        self.send(PIECES[piece % 3][key]);
        self.pressed = self.pressed.or((key > 0).then(Instant::now));
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        let _ = self.ssh.kill();
        let _ = self.ssh.wait();
    }
}

/// The guests who are at the club. Their terminals are watched by epoll, since polling each of
/// them for every frame would load the cores that are being measured.
struct Crowd {
    guests: Vec<Guest>,
    terminals: OwnedFd,
}

impl Crowd {
    fn arrive(server: &Server, count: usize) -> Self {
        let terminals = epoll::create(epoll::CreateFlags::CLOEXEC).unwrap();
        let mut crowd = Self { guests: Vec::new(), terminals };
        for number in 0..count {
            let guest = Guest::arrive(server, number);
            let data = epoll::EventData::new_u64(number as u64);
            epoll::add(&crowd.terminals, &guest.pty, data, epoll::EventFlags::IN).unwrap();
            crowd.guests.push(guest);
            if number % 4 == 3 || number + 1 == count {
                crowd.expect("Quit");
            }
        }
        crowd
    }

    /// Reads what comes within this time.
    fn read(&mut self, time: Duration) {
        let mut ready = Vec::with_capacity(self.guests.len());
        let timeout = Timespec::try_from(time).unwrap();
        let _ = epoll::wait(&self.terminals, spare_capacity(&mut ready), Some(&timeout));
        for event in ready {
            self.guests[event.data.u64() as usize].read();
        }
    }

    fn expect(&mut self, text: &str) {
        let start = Instant::now();
        while let Some(late) = self.guests.iter().find(|guest| !guest.seen.contains(text)) {
            assert!(start.elapsed() < PATIENCE, "waited for {text}, and saw {:?}", late.seen);
            self.read(GAP);
        }
    }

    fn all_send(&mut self, keys: &str) {
        for guest in &mut self.guests {
            guest.send(keys);
        }
    }

    /// The guests take turns, so that their keys are spread evenly over time.
    fn play(&mut self) {
        let start = Instant::now();
        let count = self.guests.len();
        let times = (0..).map(|turn| GAP * turn / count as u32).take_while(|&time| time < PLAY);
        for (turn, time) in times.enumerate() {
            self.read(Duration::ZERO);
            while let Some(left) = time.checked_sub(start.elapsed()) {
                self.read(left);
            }
            self.guests[turn % count].play(turn / count);
        }
    }
}

/// The words after the name in a process's `stat`.
fn stat(process: &Path) -> Vec<u64> {
    let stat = fs::read_to_string(process.join("stat")).unwrap();
    stat.rsplit_once(") ").unwrap().1.split(' ').map(|word| word.parse().unwrap_or(0)).collect()
}

fn parents(processes: &[PathBuf]) -> Vec<PathBuf> {
    processes.iter().map(|process| format!("/proc/{}", stat(process)[1]).into()).collect()
}

fn cpu_seconds(processes: &[PathBuf]) -> f64 {
    processes.iter().map(|process| stat(process)[11..13].iter().sum::<u64>()).sum::<u64>() as f64
        / 100.0
}

/// How long their main threads, which carry the keys, have been ready to run but had no core.
fn seconds_queued(processes: &[PathBuf]) -> f64 {
    let nanoseconds = |process: &PathBuf| -> u64 {
        let figures = fs::read_to_string(process.join("schedstat")).unwrap();
        figures.split(' ').nth(1).unwrap().parse().unwrap()
    };
    processes.iter().map(nanoseconds).sum::<u64>() as f64 / 1e9
}

/// The most megabytes that any of them has written to and does not share.
fn private_memory(processes: &[PathBuf]) -> f64 {
    let of = |process: &PathBuf| {
        let sums = fs::read_to_string(process.join("smaps_rollup")).ok()?;
        let line = sums.lines().find_map(|line| line.strip_prefix("Anonymous:"))?;
        line.split_whitespace().next()?.parse::<u32>().ok()
    };
    f64::from(processes.iter().filter_map(of).max().unwrap_or(0)) * 1024.0 / 1e6
}

fn full_club(server: &Server, count: usize) {
    let mut crowd = Crowd::arrive(server, count);
    let games = server.processes("guest");
    let client = |guest: &Guest| format!("/proc/{}", guest.ssh.id()).into();
    let parts = [
        ("games", games.clone()),
        ("sshd sessions", parents(&games)),
        ("ssh clients", crowd.guests.iter().map(client).collect()),
        ("this benchmark", vec!["/proc/self".into()]),
    ];
    let usage = || parts.each_ref().map(|(_, part)| [cpu_seconds(part), seconds_queued(part)]);
    // From here to the top-out the terminals must be read, or the games take their links to stall.
    crowd.all_send("\r");
    crowd.expect("Hold");
    let before = usage();
    crowd.play();
    let after = usage();
    let mut delays = Vec::from_iter(crowd.guests.iter().flat_map(|guest| guest.delays.clone()));
    crowd.all_send(&format!("r{}", " ".repeat(30)));
    crowd.expect("Rank");
    delays.sort();
    let [median, worst] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
    println!("{count} guests, {} keys timed", delays.len());
    println!("  key to screen: {median:.1?} at the median, {worst:.1?} at the 99th percentile");
    for (index, (name, processes)) in parts.iter().enumerate() {
        let [cpu, queued] = [0, 1].map(|figure| after[index][figure] - before[index][figure]);
        let share = 100.0 * cpu / PLAY.as_secs_f64() / count as f64;
        let memory = private_memory(processes);
        println!(
            "  {name}: {share:.2}% of a core for each guest, {queued:.1} s spent waiting for a \
             core, at most {memory:.2} MB private"
        );
    }
    let scores: Vec<serde_json::Value> =
        serde_json::from_str(&server.print("reader", "scores --json")).unwrap();
    println!("  all top out at once: {} are on the table", scores.len());
}

/// One guest opens the table, plays a game and posts its score.
fn visit_with_scores(server: &Server, count: usize) {
    let table = fs::read_dir(server.path("club/scores")).unwrap().next().unwrap().unwrap().path();
    let lines = fs::read_to_string(&table).unwrap();
    fs::write(table, String::from_iter(lines.split_inclusive('\n').cycle().take(count))).unwrap();
    let mut crowd = Crowd::arrive(server, 1);
    crowd.all_send(&format!("\r{}", " ".repeat(30)));
    crowd.expect("Rank");
    let memory = private_memory(&server.processes("guest"));
    println!("A guest who has posted to a table of {count} scores: {memory:.2} MB private");
    crowd.all_send("q");
    crowd.guests[0].ssh.wait().unwrap();
}

pub fn measure(count: usize) {
    let limits =
        ["guests", "connections", "names"].map(|limit| format!("--max-{limit} {}", count + 1));
    let server = Server::open(&format!("--anyone {}", limits.join(" ")));
    // Each guest's game is started afresh from this file.
    if let Some(program) = std::env::var_os("TETRIS_PROGRAM") {
        fs::remove_file(server.path("tetris")).unwrap();
        fs::copy(program, server.path("tetris")).unwrap();
    }
    full_club(&server, count);
    while !server.processes("guest").is_empty() {
        std::thread::sleep(GAP);
    }
    for scores in [count, SCORES] {
        visit_with_scores(&server, scores);
    }
}
