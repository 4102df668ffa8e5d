//! The messages of the Tetris Bot Protocol, and what they are in the game's terms.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use crate::board::{self, Clear, Facing, Kind, Piece, PieceSet, Rotation, Shapes};
use crate::game::{Rules, Speed};
use crate::moves::Placement;
use crate::settings::Setting;

pub const WIDTH: usize = 10;
pub const ROWS: usize = 40;
const MAX_LINE: u64 = 1 << 20;

/// The name of a setting whose value the protocol cannot express, if there is one.
pub fn unsupported(rules: &Rules) -> Option<Setting> {
    let needs = [
        (Setting::Width, rules.width == WIDTH as i32),
        (Setting::Height, rules.height == 20),
        (Setting::Pieces, rules.pieces.is_tetrominoes()),
        (Setting::Rotation, rules.rotation == Rotation::Srs),
        (Setting::Clear, rules.clear == Clear::Naive),
        (Setting::Hold, rules.hold),
        (Setting::Gravity, rules.gravity != Some(Speed::Instant)),
    ];
    needs.into_iter().find_map(|(setting, is_met)| (!is_met).then_some(setting))
}

pub enum Line {
    Text(String),
    TooLong,
}

pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Line> {
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).ok()? as u64 {
            0 => None,
            MAX_LINE => Some(Line::TooLong),
            _ => Some(Line::Text(String::from_utf8_lossy(&bytes).trim().into())),
        }
    })
}

pub fn line_of(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only text for keys") + "\n"
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToEngine {
    Rules {
        /// `start` must name the same.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        randomizer: Option<RandomizerName>,
    },
    Start(Start),
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Letter,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromEngine {
    Info(Info),
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    pub name: String,
    pub version: String,
    pub author: String,
    pub features: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    pub hold: Option<Letter>,
    /// It begins with the falling piece.
    pub queue: Vec<Letter>,
    pub combo: u32,
    pub back_to_back: bool,
    /// The bottom row comes first.
    pub board: Vec<[Option<char>; WIDTH]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub randomizer: Option<Randomizer>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RandomizerName {
    SevenBag,
    /// It takes anything else that a host sends.
    #[serde(untagged)]
    Unknown(serde_json::Value),
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    /// What is left in the bag after the queue.
    SevenBag { bag_state: Vec<Letter> },
    #[serde(other)]
    Unknown,
}

/// The pieces, in the order of the standard set.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Letter {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Letter {
    pub fn of(kind: Kind) -> Self {
        [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L][kind.index()]
    }

    pub fn kind(self, set: &PieceSet) -> Kind {
        set.kinds().nth(self as usize).expect("the standard set")
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    location: Location,
    #[serde(default)]
    spin: Spin,
}

/// `x` and `y` are those of the cell that the piece truly turns about.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Location {
    r#type: Letter,
    orientation: Orientation,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Move {
    pub fn of(Placement { piece, spin }: Placement) -> Self {
        use Orientation::*;
        let letter = Letter::of(piece.kind);
        let orientation = [North, East, South, West][piece.facing.index()];
        let (across, up) = centre(letter, orientation);
        let x = (piece.x + across) as i16;
        let y = (piece.y + up) as i16;
        let spin = match spin {
            None => Spin::None,
            Some(board::Spin::Mini) => Spin::Mini,
            Some(board::Spin::Full) => Spin::Full,
        };
        Self { location: Location { r#type: letter, orientation, x, y }, spin }
    }

    /// A piece that cannot score a spin by these rules has none, whatever an engine claims.
    pub fn placement(self, set: &PieceSet, shapes: &Shapes) -> Placement {
        let Location { r#type: letter, orientation, x, y } = self.location;
        let kind = letter.kind(set);
        let facing = Facing::ALL[orientation as usize];
        let (across, up) = centre(letter, orientation);
        let piece = Piece { kind, facing, x: i32::from(x) - across, y: i32::from(y) - up };
        let spin = [None, Some(board::Spin::Mini), Some(board::Spin::Full)][self.spin as usize];
        Placement { piece: shapes.plain(piece), spin: if shapes.spins(kind) { spin } else { None } }
    }
}

/// Where a piece's centre is, from its leftmost column and lowest row.
fn centre(letter: Letter, orientation: Orientation) -> (i32, i32) {
    let centres = match letter {
        Letter::I => [(1, 0), (0, 2), (2, 0), (0, 1)],
        Letter::O => [(0, 0), (0, 1), (1, 1), (1, 0)],
        _ => [(1, 0), (0, 1), (1, 1), (1, 1)],
    };
    centres[orientation as usize]
}
