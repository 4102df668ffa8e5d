//! What a guest's game asks at a club's desk, and what it is told there.

use serde::{Deserialize, Serialize};

use crate::room::protocol::Summary;
use crate::store::{Activity, ChallengeView, Rung};

/// Guests are given by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DeskRequest {
    /// The answer is a [`Who`].
    Who,
    /// The answer is a list of [`Rung`]s.
    Ladder,
    /// The answer is a [`crate::store::Record`].
    Record(String),
    /// The answer is the text of the replay of the round with this id.
    Replay(String),
    /// With no name, the challenge is open. It and the requests below have no answer but a refusal.
    Challenge(Option<String>),
    Accept(String),
    Decline(String),
    Withdraw,
    TakeChallenges(bool),
    Doing(Activity),
}

/// What a desk says unasked.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DeskEvent {
    Challenges(ChallengeView),
    Notice(String),
    /// The desk is gone, for this reason.
    Closed(String),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Who {
    pub guests: Vec<Present>,
    pub rooms: Vec<Summary>,
    /// Whether the guest who asked does.
    pub takes_challenges: bool,
}

/// A guest who is on, as the one who asked sees them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Present {
    pub name: String,
    pub activity: Activity,
    /// They have none before their first rated round.
    pub rung: Option<Rung>,
    /// They have a challenge waiting, which the asker could accept.
    pub wants_a_game: bool,
    pub is_asker: bool,
}

impl Present {
    pub fn doing(&self) -> String {
        if self.wants_a_game { "waiting for a duel".into() } else { self.activity.to_string() }
    }
}
