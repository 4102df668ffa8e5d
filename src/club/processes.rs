//! Running programs, and finding the processes that a server has started. sshd leaves its sessions
//! running when it ends.

use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, WaitOptions, getpid, wait};

struct Process {
    id: Pid,
    parent: Pid,
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().context(format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Ends a child if this process is killed outright. A small shell waits on a pipe from this
/// process, and the pipe closes however this process ends.
pub struct Tether(Option<ChildStdin>);

impl Tether {
    pub fn to(child: Pid) -> Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line || kill \"$0\""]).arg(child.as_raw_pid().to_string());
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        Ok(Self(shell.spawn().context("cannot run /bin/sh")?.stdin))
    }

    /// Lets go of a child that has ended, since its number may go to another process.
    pub fn release(&mut self) {
        if let Some(mut pipe) = self.0.take() {
            let _ = writeln!(pipe);
        }
    }
}

/// Makes this process the parent of any descendant whose own parent ends, as a room's does.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// Collects the children that have ended, and returns them.
pub fn reap() -> Vec<Pid> {
    let mut ended = Vec::new();
    while let Ok(Some((id, _))) = wait(WaitOptions::NOHANG) {
        ended.push(id);
    }
    ended
}

/// The processes that this one has started, those that they have, and so on.
pub fn descendants() -> Vec<Pid> {
    let all = if cfg!(target_os = "linux") { listed_in_proc() } else { listed_by_ps() };
    let mut found = vec![getpid()];
    let mut searched = 0;
    while let Some(&parent) = found.get(searched) {
        found.extend(all.iter().filter(|child| child.parent == parent).map(|child| child.id));
        searched += 1;
    }
    found.split_off(1)
}

fn read_pid(word: &str) -> Option<Pid> {
    Pid::from_raw(word.parse().ok().filter(|&id| id > 0)?)
}

fn listed_in_proc() -> Vec<Process> {
    let read = |entry: fs::DirEntry| {
        let id = read_pid(entry.file_name().to_str()?)?;
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        // After the name in brackets come the state and then the parent.
        let (_, after_name) = stat.rsplit_once(") ")?;
        let parent = read_pid(after_name.split(' ').nth(1)?)?;
        Some(Process { id, parent })
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}

fn listed_by_ps() -> Vec<Process> {
    // FreeBSD takes all that follows the first = for a heading, so each column has its own -o.
    let columns = ["-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="];
    let listed = output_of(Command::new("ps").args(columns)).unwrap_or_default();
    let read = |line: &str| {
        let mut words = line.split_whitespace();
        let id = read_pid(words.next()?)?;
        let parent = read_pid(words.next()?)?;
        if words.next() == Some("ps") {
            return None;
        }
        Some(Process { id, parent })
    };
    listed.lines().filter_map(read).collect()
}
