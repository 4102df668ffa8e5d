//! `tetris guest`: one visit to a club. sshd runs it in place of whatever the guest typed.

use std::io::{BufRead, Read, Write, stdin, stdout};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::command::Subcommand;
use super::dispatch::{carry_out, request};
use super::launch::{Request, today};
use super::output::{print, report};
use super::policy::Permitted;
use crate::club::{self, Watchdog};
use crate::engine;
use crate::host::{self, Place};
use crate::room::protocol::{FromRoom, encode};
use crate::store::{BadName, Club, Guest, Visit, Visitor, chance, is_same_name};
use crate::terminal;

const LONGEST_ANSWER: u64 = 4096;
const NAME_TRIES: usize = 10;

/// Someone at the club, who is a guest once they have a name.
struct Caller {
    club: Club,
    visitor: Visitor,
    guest: Option<Guest>,
}

pub fn run(club: Club) -> Result<ExitCode> {
    let visitor = club::visitor().context("only sshd runs tetris guest; see tetris serve")?;
    let mut caller = Caller { guest: club.guest(&visitor), club, visitor };
    caller.visit().inspect_err(|refusal| caller.log(&format!("was refused: {refusal:#}")))
}

impl Caller {
    fn visit(&mut self) -> Result<ExitCode> {
        let command = Permitted::for_a_guest()?;
        let cli = command.cli();
        if let Some(Subcommand::Relay(_)) = cli.subcommand {
            return self.relay().map(|()| ExitCode::SUCCESS);
        }
        let mut visit = self.admit()?;
        let watchdog = self.watchdog(report);
        if let Some(name) = command.wanted_name() {
            self.claim(name).context("--name")?;
        }
        match cli.subcommand {
            // These two enter their room as soon as they are asked for.
            Some(Subcommand::Host(_) | Subcommand::Join(_)) => self.ask_for_a_name()?,
            None | Some(Subcommand::Learn(_)) => {}
            Some(_) => engine::give_way(),
        }
        let mut store = self.club.store(self.guest.clone());
        let mut asked = request(&command, &mut store);
        if !matches!(asked, Ok(Request::Open(_))) {
            return Ok(carry_out(asked, store));
        }
        self.ask_for_a_name()?;
        if store.guest.is_none() {
            store = self.club.store(self.guest.clone());
            asked = request(&command, &mut store);
        }
        self.arrive(&mut visit);
        watchdog.has_a_game.store(true, Ordering::SeqCst);
        let code = carry_out(asked, store);
        let closing = || self.club.is_closing().then(|| "the club is closing".to_owned());
        match watchdog.verdict.get().cloned().or_else(closing) {
            Some(why) => {
                self.log(&format!("left: {why}"));
                report(&why);
            }
            None => self.log("left"),
        }
        Ok(code)
    }

    /// Serves a guest whose game runs on their own machine. It learns of any refusal in the
    /// relay's answer, and is sent away as a room would do it, or it would connect again.
    fn relay(&mut self) -> Result<()> {
        let mut visit = self.admit();
        let mut has_come = false;
        self.watchdog(|why| {
            let mut goodbye = Vec::new();
            encode(&FromRoom::Goodbye(format!("You were cut off: {why}.")), &mut goodbye);
            let _ = stdout().write_all(&goodbye);
        });
        let place = |asked: &host::Request| {
            let visit = visit.as_mut().map_err(|refusal| anyhow!("{refusal:#}"))?;
            if asked.wish.is_some() {
                if self.guest.is_none() {
                    self.claim(&asked.name).context("--name")?;
                }
                self.arrive(visit);
                has_come = true;
            }
            Place::here(&self.club.store(self.guest.clone()), "")
        };
        host::relay(place, || terminal::HAS_INPUT.store(true, Ordering::Relaxed))?;
        match visit {
            Err(refusal) => self.log(&format!("was refused: {refusal:#}")),
            Ok(_) if has_come => self.log("left"),
            Ok(_) => {}
        }
        Ok(())
    }

    fn admit(&self) -> Result<Visit> {
        let is_banned = self.guest.as_ref().is_some_and(|guest| guest.banned);
        ensure!(!is_banned, "you are banned from this club");
        self.club.admit(&self.visitor.address)
    }

    fn arrive(&self, visit: &mut Visit) {
        if let Some(guest) = &self.guest {
            visit.show(&guest.name);
        }
        self.log("came");
    }

    fn watchdog(&self, tell: fn(&str)) -> Arc<Watchdog> {
        let (club, who) = (self.club.clone(), self.who());
        Watchdog::start(self.club.clone(), move |why| {
            club.log(today(), &format!("{who} was cut off: {why}"));
            tell(why);
        })
    }

    fn who(&self) -> String {
        let name = self.guest.as_ref().map_or("A visitor", |guest| &guest.name);
        format!("{name} ({})", self.visitor.address)
    }

    fn log(&self, news: &str) {
        self.club.log(today(), &format!("{} {news:.200}", self.who()));
    }

    /// Takes a name, or checks that it is the one that was taken before.
    fn claim(&mut self, name: &str) -> Result<()> {
        match &self.guest {
            Some(own) if is_same_name(&own.name, name) => return Ok(()),
            Some(own) => {
                bail!("your name here is {}; only the club's host can change it", own.name)
            }
            None => {
                self.guest = Some(self.club.enrol(&self.visitor, name, today(), chance() as u32)?)
            }
        }
        self.log("joined the club");
        Ok(())
    }

    /// A game needs a terminal, and its player a name.
    fn ask_for_a_name(&mut self) -> Result<()> {
        terminal::require()?;
        if self.guest.is_some() {
            return Ok(());
        }
        print("Welcome! Choose a name for the scores. It will belong to your SSH key.\n")?;
        for _ in 0..NAME_TRIES {
            print("Name: ")?;
            let mut answer = Vec::new();
            if stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut answer)? == 0 {
                break;
            }
            terminal::HAS_INPUT.store(true, Ordering::Relaxed);
            match self.claim(String::from_utf8_lossy(&answer).trim()) {
                Err(bad) if bad.is::<BadName>() => print(&format!("Sorry, {bad}.\n"))?,
                claimed => return claimed,
            }
        }
        bail!("no name was chosen")
    }
}
