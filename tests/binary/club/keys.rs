//! A guest with several keys, or with a certificate.

use std::fs;

use super::{Server, assert_says};
use crate::home::Home;

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_code_joins_a_second_key_which_the_guest_hears_of_and_can_remove() {
    let server = Server::open("--anyone");
    let mut desk = server.enter("ann", "");
    assert_says(
        &server.refusal("laptop", "--name ann"),
        "run add-key from the computer that has it",
    );
    assert_says(&server.refusal("laptop", "add-key"), "no name here yet");
    let printed = server.print("ann", "add-key");
    let code = printed.lines().last().unwrap();
    assert_says(&server.refusal("ann", &format!("add-key {code}")), "only a key with no name");
    server.via(&Home::new(), "laptop", &format!("add-key {code}")).expect("now ann's too");
    assert_says(&server.refusal("eve", &format!("add-key {code}")), "wrong, used or over");
    desk.expect("A new key was added");

    let mut laptop = server.visit("laptop", "");
    laptop.expect("New game");
    assert_says(&server.print("ann", "remove-key"), "(this computer)\n 2  ssh-ed25519");
    assert_says(&server.print("ann", "remove-key 2"), "no longer ann's");
    laptop.expect("no longer on the club's list").exit();
    assert_says(&server.organise("remove-key ann 1"), "only key");
    let log = fs::read_to_string(server.path("club/log")).unwrap();
    assert!(log.contains("ann (127.0.0.1) added a key") && !log.contains(&code[..5]), "{log}");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_ban_covers_every_key() {
    let server = Server::open("--anyone");
    let printed = server.print("ann", "--name ann add-key");
    server.print("laptop", &format!("add-key {}", printed.lines().last().unwrap()));
    server.organise("ban ann");
    for key in ["ann", "laptop"] {
        assert_says(&server.refusal(key, "add-key"), "banned");
    }
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_renewed_certificate_is_the_same_guest() {
    let mut server = Server::new();
    let authority = format!("cert-authority {}", server.public_key("office"));
    fs::write(server.path("friends"), authority).unwrap();
    server.start("--allow friends");
    for (guest, kind) in [("ann", "ed25519"), ("bob", "ecdsa"), ("eve", "rsa")] {
        server.key_of_kind(guest, kind);
        for _ in 0..2 {
            server.certify(guest);
            server.print(guest, &format!("--name {guest} scores"));
        }
        let public_key = server.public_key(guest);
        let list = fs::read_to_string(server.path("club/guests.jsonl")).unwrap();
        assert_says(&list, public_key.split(' ').nth(1).unwrap());
    }
}
