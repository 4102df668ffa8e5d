//! `tetris guest`: one visit to a club. sshd runs it in place of whatever the guest typed, and
//! `policy` says which of that may be run.

use std::io::{BufRead, Read, stdin};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::command::{Subcommand, exit_with};
use super::dispatch::{carry_out, request};
use super::launch::{Request, today};
use super::output::{print, report};
use super::policy::Permitted;
use super::together::Together;
use crate::club::{self, BANNED, Messenger, Watchdog};
use crate::engine;
use crate::host::{self, Location};
use crate::store::{
    BadName, Club, Guest, Sign, Store, Visit, Visitor, Warnings, is_same_name, random,
};
use crate::terminal;

const LONGEST_ANSWER: u64 = 4096;
const NAME_TRIES: usize = 10;

/// Someone at the club, who is a guest once they have a name.
#[derive(Clone)]
struct Caller {
    club: Club,
    visitor: Visitor,
    guest: Option<Guest>,
    visit: Option<Visit>,
}

pub fn run(club: Club) -> Result<ExitCode> {
    let visitor = club::visitor().context("only sshd runs tetris guest; see tetris serve")?;
    let mut caller = Caller { club, visitor, guest: None, visit: None };
    let served = caller.serve();
    if let Some(visit) = &caller.visit {
        visit.end();
    }
    served.map_err(|refusal| {
        let refusal = caller.warnings().reworded(&format!("{refusal:#}"));
        caller.log(&format!("was refused: {refusal}"));
        anyhow!(refusal)
    })
}

impl Caller {
    fn serve(&mut self) -> Result<ExitCode> {
        let command = match Permitted::for_a_guest() {
            Ok(command) => command,
            Err(refusal) => {
                // A banned guest is told only that. A mistake in typing may hold a code, so it is not logged.
                self.identify()?;
                exit_with(&refusal.downcast()?)
            }
        };
        if let Some(Together::Relay(_)) = command.cli().together() {
            return self.relay(&command).map(|()| ExitCode::SUCCESS);
        }
        let watchdog = self.admit(report, report)?;
        if let Some(name) = command.wanted_name() {
            self.claim(name).context("--name")?;
        }
        let printed = match command.cli().together() {
            Some(Together::AddKey(add)) => add.run_at(&self.club, &self.visitor)?,
            Some(Together::RemoveKey(remove)) => remove.run_at(&self.club, &self.visitor)?,
            _ => return self.run_command(&command, &watchdog),
        };
        Ok(carry_out(Ok(Request::Print(printed)), self.store_with_news(&command)))
    }

    fn run_command(&mut self, command: &Permitted, watchdog: &Watchdog) -> Result<ExitCode> {
        match command.cli().subcommand {
            // These act in the guest's name as soon as they are asked for.
            Some(Subcommand::Together(
                Together::Host(_) | Together::Join(_) | Together::Challenge(_),
            )) => self.ask_for_a_name()?,
            None | Some(Subcommand::Learn(_)) => {}
            Some(_) => engine::lower_priority(),
        }
        let mut store = self.store_with_news(command);
        let mut requested = request(command, &mut store);
        if !matches!(requested, Ok(Request::Open(_))) {
            return Ok(carry_out(requested, store));
        }
        self.ask_for_a_name()?;
        if store.player.is_none() {
            // With a name come the guest's files, which the first request did not have.
            store = self.store(command);
            requested = request(command, &mut store);
        }
        self.arrive();
        let _ = watchdog.game.set(store.warnings.clone());
        let code = carry_out(requested, store);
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

    /// Serves a guest whose game runs on their own machine. That game learns of a refusal in the
    /// relay's answer, and is sent away as a room would do it, or it would connect again.
    fn relay(&mut self, command: &Permitted) -> Result<()> {
        let admitted = self.admit(host::notify_remote, host::dismiss_remote);
        let warnings = self.warnings();
        let mut has_come = false;
        let locate = |request: &host::Request| {
            admitted.as_ref().map_err(|refusal| anyhow!("{refusal:#}"))?;
            if request.wish.is_some() || request.desk {
                if self.guest.is_none() {
                    self.claim(&request.name).context("--name")?;
                }
                self.arrive();
                has_come = true;
            }
            Location::here(&self.store(command), "")
        };
        let on_activity = || terminal::HAS_INPUT.store(true, Ordering::Relaxed);
        host::relay(locate, on_activity, &warnings, today)?;
        if let Err(refusal) = admitted {
            self.log(&format!("was refused: {refusal:#}"));
        } else if has_come {
            self.log("left");
        }
        Ok(())
    }

    /// Finds the guest whose key this is, if any, and refuses one who is banned.
    fn identify(&mut self) -> Result<()> {
        self.guest = self.club.guest(&self.visitor)?;
        ensure!(!self.guest.as_ref().is_some_and(|guest| guest.banned), BANNED);
        Ok(())
    }

    /// Takes a place in the club, and sets a watchdog on it that reaches the guest in these ways.
    fn admit(&mut self, notify: fn(&str), cut_off: fn(&str)) -> Result<Arc<Watchdog>> {
        self.identify()?;
        let visit =
            self.club.admit(&self.visitor.address, self.guest.as_ref().map(|guest| guest.id))?;
        self.visit = Some(visit.clone());
        let caller = self.clone();
        let cut_off = Arc::new(move |why: &str| {
            caller.log(&format!("was cut off: {why}"));
            cut_off(why);
        });
        let messenger = Messenger { notify, cut_off };
        Ok(Watchdog::start(self.club.clone(), self.visitor.clone(), visit, messenger))
    }

    fn arrive(&self) {
        if let Some((guest, visit)) = self.guest.as_ref().zip(self.visit.as_ref()) {
            visit.show(guest);
            self.club.note_visit(guest, today());
        }
        self.log("came");
    }

    /// The store says what the guest may set, where their scores go and what quota holds.
    fn store(&self, command: &Permitted) -> Store {
        let mut store = self.club.store(self.guest.as_ref(), command.access());
        store.visit.clone_from(&self.visit);
        store.warnings = self.warnings();
        store
    }

    fn store_with_news(&self, command: &Permitted) -> Store {
        let store = self.store(command);
        if let Some(guest) = &self.guest {
            for news in self.club.take_news(guest, &self.visitor) {
                store.warnings.add(news);
            }
        }
        store
    }

    /// Warnings that give the guest plain words for a fault, and leave its details in the log.
    fn warnings(&self) -> Warnings {
        let caller = self.clone();
        Warnings::reworded_by(move |fault| {
            let plain = caller.club.plain_words(fault)?;
            caller.club.log(today(), &format!("{} met a fault: {fault:.1000}", caller.who()));
            Some(plain)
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
        if let Some(guest) = &self.guest {
            ensure!(
                is_same_name(&guest.name, name),
                "your name here is {}; only the club's organiser can change it",
                guest.name
            );
            return Ok(());
        }
        self.guest = Some(self.club.enrol(&self.visitor, name, today(), random() as u32)?);
        self.log("joined the club");
        Ok(())
    }

    /// A game needs a terminal, and its player a name.
    fn ask_for_a_name(&mut self) -> Result<()> {
        terminal::require()?;
        if self.guest.is_some() {
            return Ok(());
        }
        let to_the_club =
            self.club.sign(Sign::Name).map(|name| format!(" to {name}")).unwrap_or_default();
        print(&format!(
            "Welcome{to_the_club}!\nChoose a name for the scores. It will belong to your SSH key.\n"
        ))?;
        for _ in 0..NAME_TRIES {
            print("Name: ")?;
            let mut answer = Vec::new();
            let length = stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut answer)?;
            if length == 0 {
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
