//! Someone in a room, with what only the room knows of them.

use super::protocol::{self, Hello, MemberId, Role};
use crate::game::{Skill, Uptime};
use crate::notation::{is_a_name, printable};
use crate::settings::PlayerHandling;
use crate::store::PlayerId;

pub struct Member {
    /// What everyone in the room is told.
    pub public: protocol::Member,
    /// A bot's greeting is blank.
    pub hello: Hello,
    pub handling: PlayerHandling,
    /// Since when they have had no connection.
    pub gone_since: Option<Uptime>,
    /// The last round that they were there for.
    pub last_round: u32,
}

impl Member {
    /// A new member watches until they are given another role.
    pub fn new(id: MemberId, name: String, hello: Hello) -> Self {
        let public = protocol::Member {
            id,
            name,
            role: Role::Watcher,
            team: None,
            ready: false,
            away: false,
            wins: 0,
            handicap: 0,
            round_trip_ms: None,
        };
        Self { public, hello, handling: PlayerHandling::default(), gone_since: None, last_round: 0 }
    }

    pub fn id(&self) -> MemberId {
        self.public.id
    }

    pub fn club_id(&self) -> Option<PlayerId> {
        self.hello.player
    }

    pub fn skill(&self) -> Option<Skill> {
        let Role::Bot(skill) = &self.public.role else { return None };
        skill.parse().ok()
    }

    pub fn is_a_person(&self) -> bool {
        !self.public.is_a_bot()
    }
}

/// The name, made safe to show, with a number after it if it is taken.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let tidy = printable(&format!("{:.20}", wanted.trim()));
    let base = if is_a_name(tidy.trim()) { tidy.trim() } else { "player" };
    let numbered = (2..).map(|number| format!("{} {number}", format!("{base:.16}").trim()));
    let mut candidates = std::iter::once(base.to_owned()).chain(numbered);
    candidates.find(|name| !is_taken(name)).unwrap_or_default()
}
