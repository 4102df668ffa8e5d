//! The JSON of a `.ttrm` file, as far as it is needed.

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

const VERSION: u64 = 1;
const MAX_MIB: usize = 16;
const MAX_ROUNDS: usize = 100;

#[derive(Deserialize)]
pub struct File {
    /// When the match was played.
    pub ts: Option<String>,
    #[serde(default)]
    pub users: Vec<User>,
    pub replay: Rounds,
}

#[derive(Deserialize)]
pub struct User {
    pub username: Option<String>,
}

#[derive(Deserialize)]
pub struct Rounds {
    pub rounds: Vec<Vec<Entrant>>,
}

/// One player in one round.
#[derive(Deserialize)]
pub struct Entrant {
    #[serde(default)]
    pub username: String,
    #[serde(default)]
    pub alive: bool,
    /// Someone who only watched the round is not active.
    pub active: Option<bool>,
    #[serde(default)]
    pub replay: Record,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Record {
    /// How many frames were played to their end.
    pub frames: u64,
    pub options: Map<String, Value>,
    pub events: Vec<Event>,
    pub results: Value,
}

#[derive(Deserialize)]
pub struct Event {
    pub frame: u64,
    #[serde(rename = "type")]
    pub kind: EventKind,
    #[serde(default)]
    pub data: EventData,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    KeyDown,
    KeyUp,
    /// A message from the server: an "in-game event".
    Ige,
    End,
    #[serde(other)]
    Other,
}

/// A key has the first three fields, and a message the last two.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EventData {
    pub key: Key,
    pub subframe: f64,
    /// The key was down before the round began.
    pub hoisted: bool,
    #[serde(rename = "type")]
    pub message: Value,
    #[serde(rename = "data")]
    pub details: Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Key {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    RotateCW,
    RotateCCW,
    Rotate180,
    Hold,
    #[default]
    #[serde(other)]
    Other,
}

/// Enough of any layout to tell which it is.
#[derive(Deserialize)]
struct Outline {
    version: Option<Value>,
    /// Only files from before version 1 have this.
    endcontext: Option<IgnoredAny>,
    replay: Option<ReplayOutline>,
}

#[derive(Deserialize)]
struct ReplayOutline {
    rounds: Option<Vec<IgnoredAny>>,
}

impl File {
    pub fn read(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_MIB << 20, "the file is too big; the limit is {MAX_MIB} MiB");
        parse::<Outline>(text)?.check()?;
        parse(text)
    }
}

impl Outline {
    fn check(self) -> Result<()> {
        let only = format!("only a match (.ttrm) of version {VERSION} can be opened");
        ensure!(self.endcontext.is_none(), "this is from an older version of TETR.IO; {only}");
        if let Some(version) = self.version.as_ref().filter(|&version| version != VERSION) {
            bail!("this file has version {:.20}; {only}", version.to_string());
        }
        let Some(replay) = self.replay.filter(|_| self.version.is_some()) else {
            bail!("this is not a replay that TETR.IO saves today; {only}");
        };
        let Some(rounds) = replay.rounds else { bail!("this is a solo game (.ttr); {only}") };
        ensure!(!rounds.is_empty(), "the match has no rounds");
        ensure!(rounds.len() <= MAX_ROUNDS, "too many rounds; the limit is {MAX_ROUNDS}");
        Ok(())
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let place = format!("line {}, column {}", error.line(), error.column());
        if error.is_eof() {
            return anyhow!("{place}: the file is cut short");
        }
        let problem = error.to_string();
        let problem = problem.rsplit_once(" at line ").map_or(&*problem, |(start, _)| start);
        anyhow!("{place}: this is not a TETR.IO replay: {problem:.100}")
    })
}
