//! A club on a loopback port, served by an ordinary account, and the keys of its guests.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

/// Root serves as this account, which `.ci/run` makes.
const ACCOUNT: &str = "tetris-test";

/// The folder of another release of OpenSSH to test with, in place of the system's.
const OTHER_OPENSSH: &str = "TETRIS_TEST_OPENSSH";

/// One of OpenSSH's programs, from the release that is being tested.
pub fn openssh(program: &str) -> PathBuf {
    let folders =
        std::env::var(OTHER_OPENSSH).into_iter().chain(["/usr/sbin".into(), "/usr/bin".into()]);
    let mut places = folders.map(|folder| PathBuf::from(folder).join(program));
    places.find(|place| place.exists()).expect("OpenSSH is installed")
}

pub struct Server {
    folder: TempDir,
    pub port: u16,
    pub user: String,
    process: Option<Child>,
}

pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().into()
}

impl Server {
    pub fn new() -> Self {
        let user = match geteuid().is_root() {
            true => ACCOUNT.into(),
            false => output_of(Command::new("id").arg("-un")),
        };
        Self::for_account(user)
    }

    pub fn for_account(user: String) -> Self {
        let folder = TempDir::with_prefix("tetris club #").unwrap();
        let server = Self { folder, port: 0, user, process: None };
        fs::set_permissions(server.path(""), Permissions::from_mode(0o755)).unwrap();
        chown(server.path(""), Some(server.id("-u")), None).unwrap();
        // The account may not be able to reach the place where the binary was built.
        output_of(Command::new("cp").arg(env!("CARGO_BIN_EXE_tetris")).arg(server.path("tetris")));
        server
    }

    pub fn open(flags: &str) -> Self {
        let mut server = Self::new();
        server.start(flags);
        server
    }

    pub fn id(&self, which: &str) -> u32 {
        output_of(Command::new("id").args([which, &self.user])).parse().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn as_the_account(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let path = format!("{}:/usr/bin:/bin", openssh("sshd").parent().unwrap().display());
        command.current_dir(self.path("")).env_clear().env("PATH", path);
        if geteuid().is_root() {
            command.uid(self.id("-u")).gid(self.id("-g"));
        }
        command
    }

    pub fn serve(&self, flags: &str) -> Command {
        let mut command = self.as_the_account(self.path("tetris"));
        command.args(["serve", "--club", "club"]).args(flags.split_whitespace());
        command
    }

    pub fn start(&mut self, flags: &str) {
        self.listen("Ctrl-C", |server| {
            server.serve(&format!("--listen 127.0.0.1:{} {flags}", server.port))
        });
    }

    /// Starts the command on a free port, and waits for it to print `ready`.
    pub fn listen(&mut self, ready: &str, command: impl Fn(&Self) -> Command) {
        // Another test may take the port first.
        for _ in 0..10 {
            self.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            let output = File::create(self.path("output")).unwrap();
            let mut serve = command(self);
            serve.stdout(output.try_clone().unwrap()).stderr(output);
            let mut process = serve.spawn().unwrap();
            while process.try_wait().unwrap().is_none() {
                if self.output().contains(ready) {
                    self.process = Some(process);
                    return;
                }
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        panic!("{}", self.output());
    }

    pub fn stop(&mut self, signal: Signal) -> Option<ExitStatus> {
        let mut process = self.process.take()?;
        kill_process(Pid::from_child(&process), signal).ok()?;
        process.wait().ok()
    }

    pub fn output(&self) -> String {
        fs::read_to_string(self.path("output")).unwrap()
    }

    /// The file of this guest's private key, which is made the first time.
    pub fn key(&self, guest: &str) -> PathBuf {
        self.key_of_kind(guest, "ed25519")
    }

    pub fn key_of_kind(&self, guest: &str, kind: &str) -> PathBuf {
        let key = self.path(&format!("key-{guest}"));
        if !key.exists() {
            output_of(Command::new("ssh-keygen").args(["-qt", kind, "-N", "", "-f"]).arg(&key));
        }
        key
    }

    /// The arguments that take `ssh` to the club. Of two values for an option, the first counts.
    pub fn arguments(&self, guest: &str, options: &str, command: &str) -> Vec<String> {
        let usual = "-F none -o IdentitiesOnly=yes -o BatchMode=yes -o LogLevel=ERROR \
            -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -i";
        let words = options.split_whitespace().chain(usual.split_whitespace()).map(String::from);
        let place = format!("ssh://{}@127.0.0.1:{}", self.user, self.port);
        let command = Some(command.to_owned()).filter(|command| !command.is_empty());
        words
            .chain([self.key(guest).display().to_string(), "--".into(), place])
            .chain(command)
            .collect()
    }

    pub fn ssh(&self, guest: &str, options: &str, command: &str) -> Command {
        let mut ssh = Command::new(openssh("ssh"));
        ssh.args(self.arguments(guest, options, command))
            .env_remove("SSH_AUTH_SOCK")
            .stdin(Stdio::null());
        ssh
    }

    /// What a command prints, with no terminal.
    pub fn print(&self, guest: &str, command: &str) -> String {
        output_of(&mut self.ssh(guest, "", command))
    }

    /// The folders in `/proc` of this club's own binary, run with this subcommand.
    pub fn processes(&self, subcommand: &str) -> Vec<PathBuf> {
        let start = format!("{}\0{subcommand}", self.path("tetris").display());
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        all.filter(|own| {
            fs::read(own.join("cmdline")).is_ok_and(|line| line.starts_with(start.as_bytes()))
        })
        .collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop(Signal::TERM);
    }
}
