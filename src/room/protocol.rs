//! What players and rooms say to each other: a line of JSON for each message.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use super::cursor::{Cursor, Step};
pub use super::malformed::Malformed;
use crate::arena::{MAX_TEAMS, Team};
use crate::game::Ticks;
use crate::store::PlayerId;

/// Both sides must have the same version, since both play the same games.
pub const VERSION: u32 = 3;
/// The longest line that a room takes.
pub const MAX_TO_ROOM: usize = 32 << 10;
/// The longest line that a player takes.
pub const MAX_FROM_ROOM: usize = 128 << 10;
pub const MAX_CHAT: usize = 120;
pub const DEFAULT_WINS: u32 = 3;
pub const MAX_WINS: u32 = 99;
pub const MAX_HANDICAP: u32 = 10;
/// In a round, a side that hears nothing for this long takes the link to have stalled.
pub const SILENCE: Ticks = Ticks::seconds(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// What a room opens with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The rules are in the form of a replay's header, which can name no file or program.
    pub rules: String,
    pub wins: u32,
    pub bots: u32,
    /// With fewer than two teams, everyone plays for themselves.
    #[serde(default)]
    pub teams: u8,
    /// If anyone is named here, only they may take a seat.
    #[serde(default)]
    pub reserved: Vec<PlayerId>,
    /// Whether the room is a club's. The club sets this, and a player cannot.
    #[serde(default)]
    pub is_restricted: bool,
}

impl Setup {
    /// A room with no bots and no teams, in which anyone may play.
    pub fn new(rules: String) -> Self {
        let reserved = Vec::new();
        Self { rules, wins: DEFAULT_WINS, bots: 0, teams: 0, reserved, is_restricted: false }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    /// A name that was not chosen is a login name, which says nothing of whose seat to return to.
    pub is_name_chosen: bool,
    /// A secret that only this player and the room know.
    pub token: String,
    /// Who the player was, if this is the same process on a new connection.
    pub member: Option<MemberId>,
    pub watches: bool,
    /// Who the player is at a club. The club fills this in, whatever the player sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToRoom {
    /// Each side's first message is its version.
    Tetris(u32),
    Summary,
    Hello(Hello),
    /// The player is ready, with this handling as keys and values.
    Ready(Vec<(String, String)>),
    NotReady,
    Watch(bool),
    /// A player may move themselves to another team, and the host may move anyone.
    Move(MemberId, Team),
    Say(String),
    Pong(u64),
    /// The player cannot see their game, and has frozen it.
    Away,
    Back,
    Leave,
    Order(Order),
    /// A step names no seat, so nobody can play another's.
    #[serde(untagged)]
    Step(Step),
}

/// What only the room's host may ask for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Rules(String),
    Wins(u32),
    Teams(u8),
    /// Makes watchers of the players who are not ready, so that the round starts.
    Start,
    AddBot,
    Skill(MemberId, String),
    Handicap(MemberId, u32),
    Remove(MemberId),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FromRoom {
    Tetris(u32),
    Summary(Summary),
    Welcome(MemberId),
    Rules(String),
    Lobby(Lobby),
    Chat {
        name: String,
        text: String,
    },
    Ping(u64),
    /// Every seat's log follows from its start, even the player's.
    Start {
        number: u32,
        header: String,
        seat: Option<usize>,
        is_rated: bool,
    },
    /// The room has sent all that it has of the player's seat, which is theirs to play.
    Yours,
    /// The room has ended the player's game at this point, and sends the rest of its log.
    Taken(Cursor),
    /// The number counts this seat's attacks from 0, so that none is taken twice.
    Garbage(usize, u32),
    /// The player's clock starts after so many milliseconds.
    Go(u64),
    Stop,
    Seat(usize, SeatState),
    /// The player's place is gone, for this reason.
    Goodbye(String),
    #[serde(untagged)]
    Step(usize, u64, u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatState {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
    /// The seat that its next attack goes to.
    pub target: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub room: String,
    pub players: Vec<String>,
    pub watchers: Vec<String>,
    pub game: String,
    pub playing: bool,
    /// At a club, everyone who has a place in the room, even if they are away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub player_ids: Vec<PlayerId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub room: String,
    pub host: Option<MemberId>,
    /// How many teams the next round has. With none, the members' teams do not count.
    pub teams: u8,
    pub stakes: Stakes,
    pub tally: Tally,
    pub members: Vec<Member>,
}

/// How the match stands. A player who has no team has their wins in [`Member`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub first_to: u32,
    pub team_wins: [u32; MAX_TEAMS as usize],
    /// Who won each of the latest rounds.
    pub winners: Vec<String>,
    /// Who has just won the match.
    pub champion: Option<String>,
}

/// What the next round is played for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stakes {
    /// The room is not a club's, and so has no ladder.
    #[default]
    Friendly,
    Rated,
    Unrated(Unrated),
}

/// Why a round at a club is not rated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unrated {
    Race,
    Rules,
    Seed,
    Bot,
    Handicap,
    UnequalTeams,
    /// These two have had all the rated rounds that a pair may have in a day.
    SpentPair([String; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub role: Role,
    pub team: Option<Team>,
    pub ready: bool,
    pub away: bool,
    pub wins: u32,
    /// The rows of garbage that they start each round with.
    pub handicap: u32,
    pub round_trip_ms: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Player,
    Watcher,
    /// A bot, with the name of its level.
    Bot(String),
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The member's team in the next round.
    pub fn team_of(&self, member: &Member) -> Option<Team> {
        if self.teams == 0 { None } else { member.team }
    }

    /// Those who would have a seat if a round started now.
    pub fn next_players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_in_next_round())
    }

    /// The rounds that the member has won in this match, or that their team has.
    pub fn wins_of(&self, member: &Member) -> u32 {
        self.team_of(member).map_or(member.wins, |team| self.tally.team_wins[team.index()])
    }
}

impl Member {
    pub fn plays(&self) -> bool {
        self.role != Role::Watcher
    }

    pub fn is_a_bot(&self) -> bool {
        matches!(self.role, Role::Bot(_))
    }

    /// Whether they would have a seat if a round started now.
    pub fn is_in_next_round(&self) -> bool {
        self.plays() && !self.away
    }
}

impl Serialize for Team {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Team {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::numbered(u8::deserialize(from)?).ok_or_else(|| Error::custom("no such team"))
    }
}

pub fn encode(message: &impl Serialize, out: &mut Vec<u8>) {
    // These types have no way to fail to serialise.
    let _ = serde_json::to_writer(&mut *out, message);
    out.push(b'\n');
}

pub fn to_line(message: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    encode(message, &mut line);
    line
}

/// Cuts a stream into messages.
#[derive(Default)]
pub struct MessageReader {
    bytes: Vec<u8>,
    /// How many of the bytes have been read as messages.
    taken: usize,
}

impl MessageReader {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes.drain(..self.taken);
        self.taken = 0;
        self.bytes.extend(bytes);
    }

    /// The next message, once it is whole.
    pub fn next<T: DeserializeOwned>(&mut self, limit: usize) -> Result<Option<T>, Malformed> {
        let rest = &self.bytes[self.taken..];
        match rest.iter().take(limit).position(|&byte| byte == b'\n') {
            Some(length) => {
                self.taken += length + 1;
                serde_json::from_slice(&rest[..length]).map(Some).or(Err(Malformed))
            }
            None if rest.len() >= limit => Err(Malformed),
            None => Ok(None),
        }
    }
}
