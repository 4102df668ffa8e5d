//! Through OpenSSH and inside tmux. `.ci/run` installs both, and runs these too.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal};

use crate::home::{Home, TETRIS};
use crate::leaving::{expect_to_continue, play_a_little};
use crate::link::is_paused_and_saved;
use crate::term::{Term, has_ended, wait_until};

/// A server of this test's own, on a loopback port, with throwaway keys.
pub struct Server<'a> {
    home: &'a Home,
    pub port: u16,
    process: Child,
}

impl<'a> Server<'a> {
    pub const OPTIONS: &'static str = "-F none -i user -o IdentitiesOnly=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=known";

    pub fn start(home: &'a Home) -> Self {
        for key in ["host", "user"] {
            let made = Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                .arg(home.path(key))
                .status();
            assert!(made.unwrap().success());
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = home.path("").display().to_string();
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {folder}host\nAuthorizedKeysFile {folder}user.pub\nPidFile none\n\
             StrictModes no\nUsePAM no\nDisableForwarding yes\nPasswordAuthentication no\n\
             SetEnv PATH={folder}:/usr/bin:/bin LANG=C.UTF-8 XDG_DATA_HOME={folder}data XDG_CONFIG_HOME={folder}config\n"
        );
        home.write("sshd_config", &config);
        let mut sshd = Command::new("/usr/sbin/sshd");
        let process = sshd
            .args(["-D", "-f"])
            .arg(home.path("sshd_config"))
            .arg("-E")
            .arg(home.path("log"))
            .spawn()
            .unwrap();
        let server = Self { home, port, process };
        wait_until("sshd", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        server
    }

    fn log_in(&self, flags: &str) -> Term {
        let options = Self::OPTIONS;
        let (port, pid) = (self.port, self.home.path("pid"));
        let command = format!("'echo $$ > {}; exec {TETRIS} {flags}'", pid.display());
        Term::script(self.home, &format!("exec ssh -t -p {port} {options} 127.0.0.1 {command}"))
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs OpenSSH's server and client"]
fn a_game_cut_off_over_ssh_is_continued_at_the_next_login() {
    let home = Home::new();
    let server = Server::start(&home);
    let mut term = server.log_in("--gravity off --queue TIO");
    play_a_little(term.expect("New game").send("\r").expect("Hold"));
    let pid = std::fs::read_to_string(home.path("pid")).unwrap().trim().parse().unwrap();
    term.signal(Signal::KILL).until("the game to end", |_| has_ended(Pid::from_raw(pid).unwrap()));

    let mut term = server.log_in("");
    expect_to_continue(&mut term);
    assert!(term.send("q").exit().success());
    term.assert_restored();
}

#[test]
#[ignore = "needs OpenSSH's server and client"]
fn a_client_that_is_stopped_at_full_speed_loses_no_piece() {
    let home = Home::new();
    let server = Server::start(&home);
    let mut term = server.log_in("--level 20 --seed 1");
    term.start_and_drop();
    wait_until("a save", || home.run("replay last --json").status.success());
    term.signal(Signal::STOP).until("a pause", |_| is_paused_and_saved(&home));
    let saved = home.json("replay last");
    assert_eq!(saved["pieces"], 1);
    term.send("p   r").signal(Signal::CONT).expect("stalled");
    assert!(term.send("\x03").exit().success());
    assert_eq!(home.json("replay last"), saved);
}

#[test]
#[ignore = "needs tmux"]
fn a_game_in_tmux_whose_keys_stop_goes_back_to_the_last_one() {
    let home = Home::new();
    let tmux = "exec tmux -u -S socket -f /dev/null new-session \"$0 --level 20\" \\; set destroy-unattached on";
    let mut term = Term::script(&home, tmux);
    term.start_and_drop().expect("No keys");
    assert!(term.send("q").exit().success());
    assert_eq!(home.json("replay last")["pieces"], 1);
}

#[test]
#[ignore = "needs tmux"]
fn a_game_in_tmux_is_played_to_a_top_out_and_restarted() {
    let home = Home::new();
    let tmux = "exec tmux -u -S socket -f /dev/null new-session \"$0 --gravity off --queue TIO\" \\; set destroy-unattached on";
    let mut term = Term::script(&home, tmux);
    play_a_little(term.expect("New game").send("\r").expect("Hold").expect("wall"));
    term.send("\x1b[1;2C")
        .expect_ghost_at(6)
        .send(&" ".repeat(25))
        .expect("Game over")
        .expect("v replay");
    assert!(term.send("r").expect_ghost_at(3).send("q").exit().success());
}
