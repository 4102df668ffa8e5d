//! `tetris serve`: starting sshd, showing the club's log, and closing the club.

use std::io::{BufRead, BufReader, Write, stdout};
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::processes::{self, Tether, output_of};
use super::refusals;
use super::sshd::{Config, HOST_KEY, PID_FILE};
use crate::store::{Club, ListStamp};
use crate::terminal::today;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// How long the guests' games are given to reach the disk, and how long anything else is to end.
const TO_SAVE: Duration = Duration::from_secs(15);
const TO_END: Duration = Duration::from_secs(2);

const NO_TERMINALS: &str = "\nWarning: sshd cannot give guests a terminal, since /dev/pts is mounted \
    with no group.\nAs root, run  usermod -aG tty USER  and then log in again.\n";

struct Server<'a> {
    club: &'a Club,
    /// This is `None` once sshd has ended.
    sshd: Option<Pid>,
    tether: Tether,
    /// The thread that copies what sshd says into the club's log.
    logger: JoinHandle<()>,
    /// How much of the log has been shown.
    shown: u64,
    /// The list of guests as it stood when it was last checked.
    checked: Option<ListStamp>,
}

/// Serves the club until a signal comes.
pub fn serve(config: &Config, listen: SocketAddr) -> Result<()> {
    let club = &config.club;
    let only_server = club.open("serve.lock")?;
    ensure!(only_server.try_lock().is_ok(), "{} is being served already", club.folder.display());
    let fingerprint = host_key(club)?;
    club.write("sshd_config", &config.for_private_sshd(listen)?)?;
    let _ = std::fs::remove_file(club.file(PID_FILE));
    let is_told_to_stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, is_told_to_stop.clone())?;
    }
    club.measure();
    let mut server = Server::start(config)?;
    let is_over = |server: &Server| server.sshd.is_none() || is_told_to_stop.load(Ordering::SeqCst);
    // sshd writes its file once it listens.
    server.wait(Duration::MAX, |server| is_over(server) || club.file(PID_FILE).exists());
    if server.sshd.is_none() {
        // What sshd said is the cause, and so goes first.
        server.wait(TO_END, |server| server.logger.is_finished());
        bail!("--listen: sshd could not serve {listen}");
    }
    show(welcome(config, listen, &fingerprint).as_bytes());
    if !can_give_terminals() {
        show(NO_TERMINALS.replace("USER", &config.user).as_bytes());
    }
    server.wait(Duration::MAX, is_over);
    let has_failed = server.sshd.is_none();
    server.close();
    ensure!(!has_failed, "sshd has ended, so the club is closed");
    show(b"The club is closed.\n");
    Ok(())
}

/// Makes the club's key if it has none, and returns its fingerprint.
fn host_key(club: &Club) -> Result<String> {
    let key = club.file(HOST_KEY);
    let keygen = |flags: &[&str]| output_of(Command::new("ssh-keygen").args(flags).arg(&key));
    if !key.exists() {
        keygen(&["-q", "-t", "ed25519", "-N", "", "-C", "tetris", "-f"])?;
    }
    Ok(keygen(&["-l", "-f"])?.split(' ').nth(1).unwrap_or_default().into())
}

/// sshd drops a guest if it cannot put their terminal in the group `tty`. Most systems make each
/// terminal so, but some small virtual machines do not.
fn can_give_terminals() -> bool {
    let mounts = std::fs::read_to_string("/proc/mounts").unwrap_or_default();
    let terminals = mounts.lines().rfind(|mount| mount.contains(" /dev/pts devpts "));
    let groups = output_of(Command::new("id").arg("-Gn")).unwrap_or_default();
    terminals.is_none_or(|mount| mount.contains("gid="))
        || groups.split(' ').any(|group| group == "tty")
}

fn welcome(Config { club, user, .. }: &Config, listen: SocketAddr, fingerprint: &str) -> String {
    let machine = if listen.ip().is_unspecified() {
        output_of(Command::new("uname").arg("-n"))
    } else {
        Ok(listen.ip().to_string())
    };
    let machine = machine.unwrap_or("HOST".into());
    let port = listen.port();
    let folder = club.folder.display();
    let reach = if listen.ip().is_loopback() {
        format!("Only this machine can reach it; --listen 0.0.0.0:{port} opens it to others.\n")
    } else {
        String::new()
    };
    format!(
        "The club is open on {listen}. Guests type:\n\n    ssh -t -p {port} {user}@{machine}\n\n\
         {reach}Its key's fingerprint is {fingerprint}\nIts files are in {folder}\n\
         Ctrl-C saves every game and closes it.\n"
    )
}

/// The club stays open if nobody reads its output.
fn show(text: &[u8]) {
    let _ = stdout().write_all(text).and_then(|()| stdout().flush());
}

fn log_refusals(sshd: ChildStderr, club: Club, account: String) -> JoinHandle<()> {
    thread::spawn(move || {
        for line in BufReader::new(sshd).split(b'\n').map_while(Result::ok) {
            if let Some(news) = refusals::news_of(&String::from_utf8_lossy(&line), &account) {
                club.log(today(), &news);
            }
        }
    })
}

impl<'a> Server<'a> {
    fn start(Config { club, sshd, user, .. }: &'a Config) -> Result<Self> {
        processes::adopt_orphans();
        // What the log holds already is not shown again.
        let mut shown = 0;
        club.read_log(&mut shown);
        let mut sshd = Command::new(sshd);
        // In a group of its own it misses Ctrl-C, and so ends only after the games are saved.
        sshd.args(["-D", "-e", "-f"]).arg(club.file("sshd_config")).process_group(0);
        sshd.stdin(Stdio::null()).stderr(Stdio::piped());
        let mut sshd = sshd.spawn().context("cannot start sshd")?;
        let id = Pid::from_child(&sshd);
        let tether = Tether::to(id)?;
        let said = sshd.stderr.take().context("cannot read what sshd says")?;
        let logger = log_refusals(said, club.clone(), user.clone());
        Ok(Self { club, sshd: Some(id), tether, logger, shown, checked: None })
    }

    fn wait(&mut self, longest: Duration, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        loop {
            let ended = processes::reap();
            if self.sshd.is_some_and(|sshd| ended.contains(&sshd)) {
                self.sshd = None;
                self.tether.release();
            }
            self.check_list();
            let has_finished = is_done(self);
            show(&self.club.read_log(&mut self.shown));
            if has_finished || start.elapsed() > longest {
                return;
            }
            thread::sleep(LOOK_EVERY);
        }
    }

    /// Tells the organiser of a mistake in the list of guests, as soon as it is saved.
    fn check_list(&mut self) {
        let stamp = Some(self.club.list_stamp());
        if stamp == self.checked {
            return;
        }
        self.checked = stamp;
        let faults: Vec<_> = match self.club.guest_list() {
            Ok(list) => list.faults().map(String::from).collect(),
            Err(error) => vec![format!("{error:#}")],
        };
        for fault in faults {
            self.club.log(today(), &fault);
        }
    }

    /// The games end first, while their connections can still put each guest's terminal back.
    fn close(&mut self) {
        let _closing = self.club.start_closing();
        let visits = self.club.visits();
        let mut left = processes::descendants();
        let is_a_game =
            |id: &Pid| visits.iter().any(|visit| visit.process == id.as_raw_pid().cast_unsigned());
        let games = Vec::from_iter(left.iter().copied().filter(is_a_game));
        let is_running = |id: &Pid| test_kill_process(*id).is_ok();
        for &id in games.iter().chain(&self.sshd) {
            let _ = kill_process(id, Signal::TERM);
        }
        self.wait(TO_SAVE, |_| !games.iter().any(is_running));
        for signal in [Signal::TERM, Signal::KILL] {
            self.wait(TO_END, |_| !left.iter().any(is_running));
            left.retain(is_running);
            left.extend(processes::descendants());
            for &id in &left {
                let _ = kill_process(id, signal);
            }
        }
        self.wait(TO_END, |_| !left.iter().any(is_running));
    }
}
