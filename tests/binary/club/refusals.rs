//! A guest gets the game and nothing else.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};

use super::{Server, assert_says};
use crate::term::wait_until;

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_path_gets_one_refusal_whether_or_not_it_exists() {
    let server = Server::open("--anyone");
    fs::write(server.path("there"), "width = 5\n").unwrap();
    let commands = [
        "--config",
        "--board",
        "--pieces",
        "replay",
        "review",
        "--puzzle",
        "solve --puzzle",
        "solve --board",
        "host --rooms",
        "bot --json --board",
        "--engine",
        "bot --json --opponent-engine",
        "serve --allow",
        "guest --club",
        "scores --config",
    ];
    for command in commands {
        let [there, missing] = ["there", "missing"].map(|name| {
            server.refusal("ann", &format!("{command} '{}'", server.path(name).display()))
        });
        assert_says(&there, "guests may not");
        assert_eq!(there, missing);
    }
    assert_says(&server.refusal("ann", "club guests"), "club: guests may not");
    assert_says(&server.refusal("ann", "bot --tbp"), "--tbp: guests may not");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_fumen_is_a_board_even_where_a_file_has_its_name() {
    let server = Server::open("--anyone");
    let path = server.path("v115@vhAAgH");
    fs::write(&path, "secret\n").unwrap();
    let printed =
        server.print("ann", &format!("bot --json --max-pieces 1 --board '{}'", path.display()));
    assert_says(&printed, "\"pieces\":1");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn no_shell_reads_a_guests_command() {
    let server = Server::open("--anyone");
    let touch = format!("touch '{}'", server.path("made").display());
    for command in
        [touch.clone(), format!("scores; {touch}"), format!("--seed \"$({touch})\""), "sh".into()]
    {
        server.refusal("ann", &command);
    }
    assert!(!server.path("made").exists());
    assert_says(&server.refusal("ann", "--name 'open"), "a quote is left open");
    assert_says(&server.refusal("ann", &"a".repeat(40_000)), "32 KiB");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_stored_config_is_held_to_the_same_list() {
    let server = Server::open("--anyone");
    server.enter("ann", "").send("q").exit();
    let (made, pieces) = (server.path("made"), server.path("output"));
    let config = format!(
        "width = 7\nengine = \"touch '{}'\"\npieces = {pieces:?}\nname = \"bob\"\n",
        made.display()
    );
    fs::write(server.folder_of("ann").join("config.toml"), config).unwrap();
    let output = server.ssh("ann", "", "bot --json --max-pieces 1").output().unwrap();
    let warnings = String::from_utf8_lossy(&output.stderr);
    for refused in
        ["engine: guests may not", "pieces: guests may not", "name: only the club's organiser"]
    {
        assert_says(&warnings, refused);
    }
    assert!(output.status.success() && !made.exists());
    server.visit("ann", "").expect("Width           7");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn nothing_is_forwarded_and_there_is_no_sftp() {
    let (server, sockets) = (Server::open("--anyone"), tempfile::tempdir().unwrap());
    let (port, socket) = (TcpListener::bind("127.0.0.1:0").unwrap(), sockets.path().join("own"));
    let listener = UnixListener::bind(&socket).unwrap();
    // Only sshd's rules must stand in the way.
    for path in [sockets.path(), &socket] {
        fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
    }
    let (port, socket) = (port.local_addr().unwrap(), socket.display());
    let cases = [
        (format!("-W {port}"), "", "forwarding failed"),
        (
            format!("-o ExitOnForwardFailure=yes -R 127.0.0.1:0:{port}"),
            "scores",
            "forwarding failed",
        ),
        (
            format!("-o ExitOnForwardFailure=yes -R {socket}-far:{socket}"),
            "scores",
            "forwarding failed",
        ),
        ("-s".into(), "sftp", "subsystem request failed"),
    ];
    for (options, command, refusal) in cases {
        let output = server.ssh("ann", &options, command).output().unwrap();
        assert_says(&String::from_utf8_lossy(&output.stderr), refusal);
    }
    let near = sockets.path().join("near");
    let mut ssh =
        server.ssh("ann", &format!("-N -L {}:{socket}", near.display()), "").spawn().unwrap();
    wait_until("ssh", || {
        UnixStream::connect(&near).is_ok_and(|stream| std::io::read_to_string(stream).is_ok())
    });
    ssh.kill().and_then(|()| ssh.wait()).unwrap();
    assert!(listener.set_nonblocking(true).is_ok() && listener.accept().is_err());
    let mut with_x11 = server.ssh("ann", "-Y -o XAuthLocation=/none", "scores");
    let output = with_x11.env("DISPLAY", socket.to_string()).output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), "X11 forwarding request failed");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_guest_brings_no_agent_and_no_variable() {
    let (server, sockets) = (Server::open("--anyone"), tempfile::tempdir().unwrap());
    let agent = sockets.path().join("agent");
    let mut process = std::process::Command::new("ssh-agent");
    let mut process =
        process.arg("-Da").arg(&agent).stdout(std::process::Stdio::null()).spawn().unwrap();
    wait_until("the agent", || agent.exists());
    let options = format!("-A -o IdentityAgent={} -o SetEnv=LC_ALL=chosen", agent.display());
    let mut term = server.visit_with("ann", &options, "--name ann");
    term.expect("New game");
    let environment = server.processes("guest")[0].join("environ");
    let variables = server.as_the_account("/bin/cat").arg(environment).output();
    process.kill().and_then(|()| process.wait()).unwrap();
    let variables = String::from_utf8(variables.unwrap().stdout).unwrap();
    assert_says(&variables, "SSH_CONNECTION=");
    assert!(!variables.contains("chosen") && !variables.contains("SSH_AUTH_SOCK"), "{variables}");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_guests_editor_takes_a_fumen_keeps_it_and_has_no_files() {
    let server = Server::open("--anyone");
    server.enter("ann", "").send("q").exit();
    fs::write(server.path("board"), "#.########").unwrap();
    let path = server.path("board").display().to_string();
    assert_says(&server.refusal("ann", &format!("edit '{path}'")), "may not name a file");
    let mut ann = server.visit("ann", "edit v115@RhF8DeF8NeAgH");
    ann.expect("watch the bot").send("wy").expect("v115@RhF8DeF8NeAgH").send("q").exit();
    assert_eq!(ann.wrote("save a file"), 0);
    server.visit("ann", "edit").expect("Editor").send("y").expect("v115@RhF8DeF8NeAgH");
}
