//! `tetris serve`, through real OpenSSH and as an ordinary account. `.ci/run` sets both up.

mod guests;
mod hosting;
mod keys;
mod limits;
mod logins;
mod organiser;
mod refusals;
mod rivals;
mod rooms;
mod server;
mod shells;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::home::Home;
use crate::term::Term;
use server::{Server, openssh};

impl Server {
    /// A guest's terminal. It answers no query, so that it can be left unread for a while.
    fn visit(&self, guest: &str, command: &str) -> Term {
        self.visit_with(guest, "", command)
    }

    fn visit_with(&self, guest: &str, options: &str, command: &str) -> Term {
        let arguments = self.arguments(guest, &format!("-t {options}"), command);
        let arguments = Vec::from_iter(arguments.iter().map(String::as_str));
        let mut term = Term::run(&Home::new(), openssh("ssh").to_str().unwrap(), &arguments);
        term.mute();
        term
    }

    /// A guest on the title screen, under the name of their key.
    fn enter(&self, guest: &str, flags: &str) -> Term {
        let mut term = self.visit(guest, &format!("--name {guest} {flags}"));
        term.expect("New game");
        term
    }

    /// Drops pieces until the game is over.
    fn top_out(&self, guest: &str, flags: &str) -> Term {
        let mut term = self.enter(guest, flags);
        term.send("\r").expect("Hold").send(&" ".repeat(30)).expect("v replay");
        term
    }

    fn json(&self, guest: &str, command: &str) -> Value {
        serde_json::from_str(&self.print(guest, &format!("{command} --json"))).unwrap()
    }

    /// The names on the tables, in order.
    fn ranked(&self) -> Vec<String> {
        let scores = self.json("reader", "scores");
        scores
            .as_array()
            .unwrap()
            .iter()
            .map(|game| game["name"].as_str().unwrap().into())
            .collect()
    }

    /// What is said to a command that must fail.
    #[track_caller]
    fn refusal(&self, guest: &str, command: &str) -> String {
        let output = self.ssh(guest, "", command).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{command}: {output:?}");
        String::from_utf8_lossy(&output.stderr).into()
    }

    /// What `tetris club` prints for the organiser, with any warning or error.
    fn organise(&self, command: &str) -> String {
        let mut club = self.as_the_account(self.path("tetris"));
        let output =
            club.args(["club", "--club", "club"]).args(command.split(' ')).output().unwrap();
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
    }

    fn folder_of(&self, name: &str) -> PathBuf {
        let guests = fs::read_to_string(self.path("club/guests.jsonl")).unwrap();
        let mut guests = guests.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        self.path(&format!(
            "club/guests/{}",
            guests.find(|guest| guest["name"] == name).unwrap()["id"]
        ))
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in {text:?}");
}
