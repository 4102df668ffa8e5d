//! The start-up files of the account's login shell never run for a guest.

use std::fs::{self, File};
use std::os::unix::fs::chown;

use rustix::process::{Signal, geteuid};

use super::server::{openssh, output_of};
use super::{Server, assert_says};

/// `.ci/run` gives each of these an account, whose start-up file is `exec /bin/sh`.
const SHELLS: [&str; 3] = ["bash", "zsh", "fish"];

impl Server {
    pub fn printed_config(&self, flags: &str) -> String {
        output_of(&mut self.serve(&format!("--print-config {flags}")))
    }

    /// Starts a plain sshd with this config, as a system would.
    pub fn start_sshd(&mut self, config: &str) {
        fs::write(self.path("system"), format!("PidFile none\n{config}\n")).unwrap();
        chown(self.key("system"), Some(self.id("-u")), None).unwrap();
        self.listen("Server listening", |server| {
            let mut sshd = server.as_the_account(openssh("sshd"));
            sshd.args(["-D", "-e", "-o", &format!("ListenAddress 127.0.0.1:{}", server.port)]);
            sshd.arg("-h").arg(server.key("system")).arg("-f").arg(server.path("system"));
            sshd
        });
    }
}

/// What is printed for a guest who asks for the scores, and types a command for any shell there.
fn printed_for_a_typed_command(server: &Server) -> String {
    fs::write(server.path("typed"), "echo a shell ran\n").unwrap();
    let mut ssh = server.ssh("ann", "", "scores");
    let output = ssh.stdin(File::open(server.path("typed")).unwrap()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{}", server.user);
    String::from_utf8_lossy(&output.stdout).into()
}

#[test]
#[ignore = "needs OpenSSH, and an account for each shell"]
fn a_start_up_file_that_runs_a_shell_gives_a_guest_none() {
    if !geteuid().is_root() {
        return eprintln!("skipped: only root can serve a club from the accounts of the shells");
    }
    for shell in SHELLS {
        let mut server = Server::for_account(format!("tetris-test-{shell}"));
        server.start("--anyone");
        assert_says(&printed_for_a_typed_command(&server), "No scores yet");

        let mut server = Server::for_account(server.user.clone());
        let block = server.printed_config("--anyone");
        server.start_sshd(&block);
        assert_says(&printed_for_a_typed_command(&server), "No scores yet");

        // Without the block's variables the same visit gets a shell, so the account is a fair test.
        server.stop(Signal::TERM);
        server.start_sshd(&block.replace("SetEnv", "# SetEnv"));
        assert_says(&printed_for_a_typed_command(&server), "a shell ran");
    }
}
