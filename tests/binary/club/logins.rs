//! Logging in: nobody's mistake keeps another guest out, and the organiser sees who was refused.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::Command;

use rustix::process::Signal;

use super::{Server, assert_says};
use crate::term::wait_until;

impl Server {
    pub fn public_key(&self, guest: &str) -> String {
        fs::read_to_string(self.key(guest).with_extension("pub")).unwrap()
    }

    /// Signs the guest's key with the office's, for this club's account. `ssh` finds it by itself.
    pub fn certify(&self, guest: &str) {
        let mut sign = Command::new("ssh-keygen");
        sign.arg("-qs").arg(self.key("office")).args(["-I", guest, "-n", &self.user]);
        assert!(sign.arg(self.key(guest).with_extension("pub")).status().unwrap().success());
    }
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn refused_logins_are_logged_and_lock_no_address_out() {
    let mut server = Server::new();
    fs::write(server.path("friends"), server.public_key("ann")).unwrap();
    server.start("--allow friends");
    for _ in 0..5 {
        assert_says(&server.refusal("bob", "scores"), "Permission denied");
        assert!(!server.ssh("ann", "-l nobody-here", "scores").output().unwrap().status.success());
    }
    assert_says(&server.print("ann", "scores"), "No scores yet");
    for why in ["they have no key that the club lets in", "they gave the wrong user name"] {
        let line = format!("A visitor (127.0.0.1) was refused: {why}");
        wait_until(why, || server.output().matches(&line).count() == 5);
    }
    assert!(!server.output().contains("sshd: "), "{}", server.output());
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn many_logins_can_be_under_way_at_once_and_each_has_two_minutes() {
    let server = Server::open("--anyone --max-connections 60");
    let connect = |_| TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    for login in &Vec::from_iter((0..50).map(connect)) {
        let mut greeting = String::new();
        BufReader::new(login).read_line(&mut greeting).unwrap();
        assert!(greeting.starts_with("SSH-2.0"), "{greeting:?}");
    }
    let config = fs::read_to_string(server.path("club/sshd_config")).unwrap();
    assert_says(&config, "\nLoginGraceTime 120\n");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_printed_block_overrides_who_the_system_lets_in() {
    let mut server = Server::new();
    fs::write(server.path("friends"), server.public_key("ann")).unwrap();
    fs::write(server.path("office"), server.public_key("office")).unwrap();
    server.certify("bob");
    let system = format!(
        "StrictModes no\nAllowUsers admin\nTrustedUserCAKeys \"{}\"\n\
         AuthorizedKeysCommand /bin/echo %t %k\nAuthorizedKeysCommandUser {}\n",
        server.path("office").display(),
        server.user
    );
    server.start_sshd(&(system + &server.printed_config("--allow friends")));
    assert_says(&server.print("ann", "scores"), "No scores yet");
    assert_says(&server.refusal("bob", "scores"), "Permission denied");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn sshd_ends_with_a_server_that_is_killed_and_the_club_opens_again() {
    let mut server = Server::open("--anyone");
    server.stop(Signal::KILL);
    wait_until("sshd to end", || TcpStream::connect(("127.0.0.1", server.port)).is_err());
    server.start("--anyone");
    assert_says(&server.print("ann", "scores"), "No scores yet");
}
