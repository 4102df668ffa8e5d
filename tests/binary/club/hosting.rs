//! Opening and closing a club, and who is let in.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::chown;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Signal, geteuid};

use super::{Server, assert_says, openssh};
use crate::home::Home;
use crate::term::{LEFT, wait_until};

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn closing_saves_every_game_and_leaves_no_process_and_the_key_lasts() {
    let mut server = Server::open("--anyone");
    assert_says(&server.output(), &format!("ssh -t -p {} {}@127.0.0.1", server.port, server.user));
    let fingerprint = |server: &Server| {
        server
            .output()
            .split_whitespace()
            .find(|word| word.starts_with("SHA256:"))
            .unwrap()
            .to_owned()
    };
    let before = fingerprint(&server);
    for signal in [Signal::INT, Signal::TERM] {
        let mut terms = ["ann", "bob"].map(|guest| server.enter(guest, "--gravity off"));
        for term in &mut terms {
            term.send("\r").expect("Hold").send(LEFT).send(" p").expect("Resume");
        }
        let mut silent = server.ssh("eve", "-qN", "").stderr(Stdio::null()).spawn().unwrap();
        let mut stranger = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        // A connection that sshd had not yet taken would be reset, and not closed.
        BufReader::new(&stranger).read_line(&mut String::new()).unwrap();
        let sshd = fs::read_to_string(server.path("club/sshd.pid")).unwrap();
        assert!(server.stop(signal).unwrap().success());
        for term in &mut terms {
            term.expect("Game saved").expect("the club is closing").exit();
            term.assert_modes_restored();
        }
        silent.wait().unwrap();
        stranger.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
        stranger.read_to_end(&mut Vec::new()).unwrap();
        assert!(server.processes("").is_empty());
        assert!(!Path::new("/proc").join(sshd.trim()).exists());
        assert_says(&server.output(), "ann (127.0.0.1) came");
        assert_says(&server.output(), "bob (127.0.0.1) left");
        server.start("--anyone");
        assert_eq!(fingerprint(&server), before);
    }
    server.visit("ann", "").expect("Continue");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn only_listed_keys_get_in_and_the_others_are_told_how_to_make_one() {
    let mut server = Server::new();
    fs::copy(server.key("ann").with_extension("pub"), server.path("friends")).unwrap();
    server.start("--allow friends");
    assert_says(&server.print("ann", "scores"), "No scores yet");
    assert_says(&server.refusal("bob", "scores"), "Permission denied (publickey)");
    let options = "-o LogLevel=INFO -o PubkeyAuthentication=no";
    let keyless = server.ssh("ann", options, "scores").output().unwrap();
    assert_says(&String::from_utf8_lossy(&keyless.stderr), "ssh-keygen -t ed25519");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_club_that_cannot_open_says_why() {
    let (mut server, taken) = (Server::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    fs::write(server.path("friends"), "# Friends\nann@example.org\n").unwrap();
    let refusal = |server: &Server, flags: &str| {
        let output = server.serve(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{flags}");
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    let in_use = format!("--anyone --listen {}", taken.local_addr().unwrap());
    assert_says(&refusal(&server, ""), "--anyone");
    assert_says(&refusal(&server, "--allow friends"), "friends: line 2");
    let key = fs::read_to_string(server.key("ann").with_extension("pub")).unwrap();
    for unreadable in [format!("\u{feff}{key}"), key[..40].into()] {
        fs::write(server.path("friends"), unreadable).unwrap();
        let flags = format!("--allow friends --listen {}", taken.local_addr().unwrap());
        assert_says(&refusal(&server, &flags), "sshd can read 0 of its 1 keys");
    }
    assert_says(&refusal(&server, "--allow nothing"), "--allow: cannot read");
    assert_says(&refusal(&server, "--anyone --listen 2222"), "an address and a port");
    assert_says(&refusal(&server, &in_use), "--listen");
    server.start("--anyone");
    assert_says(&refusal(&server, &in_use), "being served already");
    if geteuid().is_root() {
        let output = Home::new().run(&format!("serve {in_use}"));
        assert_says(&String::from_utf8_lossy(&output.stderr), "must not run as root");
    }
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_printed_config_binds_only_the_clubs_account_in_a_system_sshd() {
    let server = Server::new();
    let printed = server.serve("--anyone --print-config --max-guests 7").output().unwrap().stdout;
    let system = b"X11Forwarding yes\nPasswordAuthentication yes\nAcceptEnv LANG LC_*\n";
    fs::write(server.path("system"), [system, &printed[..]].concat()).unwrap();
    chown(server.key("host"), Some(server.id("-u")), None).unwrap();
    let settings_for = |user: &str| {
        let mut sshd = server.as_the_account(openssh("sshd"));
        sshd.arg("-h").arg(server.key("host")).arg("-f").arg(server.path("system"));
        let output =
            sshd.args(["-T", "-C", &format!("user={user},host=a,addr=127.0.0.1")]).output();
        String::from_utf8(output.unwrap().stdout).unwrap().to_lowercase()
    };
    let guests = settings_for(&server.user);
    let closed = "x11forwarding allowagentforwarding allowtcpforwarding allowstreamlocalforwarding \
        permittunnel permituserrc passwordauthentication kbdinteractiveauthentication";
    for name in closed.split(' ') {
        assert_says(&guests, &format!("\n{name} no\n"));
    }
    assert_says(&guests, "--max-guests 7\n");
    assert!(!guests.contains("acceptenv lc_*"));
    assert_says(&settings_for("someone"), "\nforcecommand none\n");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_organiser_renames_bans_and_removes_a_guest_by_editing_their_line() {
    let server = Server::open("--anyone");
    server.top_out("ann", "").send("q").exit();
    let list = server.path("club/guests.jsonl");
    let line = fs::read_to_string(&list).unwrap();
    wait_until("the log", || server.output().contains("ann (127.0.0.1) joined the club"));
    fs::write(&list, line.replace("\"ann\"", "\"Anna\"")).unwrap();
    assert_eq!(server.ranked(), ["Anna"]);
    fs::write(&list, line.replace("false", "true")).unwrap();
    assert_says(&server.refusal("ann", "scores"), "banned");
    assert_says(&server.refusal("bob", "--name ann"), "taken");
    assert!(server.ranked().is_empty());
    fs::write(&list, "").unwrap();
    server.enter("bob", "--name ann");
    assert!(server.ranked().is_empty());
}
