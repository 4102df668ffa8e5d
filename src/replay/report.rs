//! A game in figures: what a replay file records of its result, and what `--json` prints.

use serde::Serialize;

use super::recording::Recording;
use super::totals::Totals;
use crate::arena::{SeatId, Team};
use crate::board::{Piece, PieceSet, Shapes};
use crate::game::{Game, Grade};
use crate::notation::fumen;

#[derive(Debug, PartialEq, Serialize)]
pub struct Report {
    pub board: Vec<String>,
    pub piece: Option<PieceReport>,
    pub hold: Option<char>,
    pub next: String,
    #[serde(flatten)]
    pub totals: Totals,
    pub level: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<&'static str>,
    /// In master, when each section ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sections_ms: Option<Vec<u64>>,
    pub time_ms: u64,
    pub mode: String,
    pub seed: u64,
    pub practice: bool,
    pub pieces_per_second: f64,
    pub keys_per_piece: f64,
    pub finesse: Finesse,
    pub clears: Clears,
    pub best_combo: u32,
    pub best_chain: u32,
    #[serde(flatten)]
    pub attack: Attack,
    pub garbage_sent: u32,
    pub splits_ms: Vec<u64>,
    /// Pieces a second over each equal stretch of the game.
    pub pace: Vec<f64>,
    pub fumen: Option<String>,
    /// Whether the result that the file records, if any, is that of its inputs.
    pub verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Totals>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<SeatReport>,
    /// How many times a silent link had time given back.
    pub rewinds: usize,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct SeatReport {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    pub place: usize,
    #[serde(flatten)]
    pub totals: Totals,
    #[serde(flatten)]
    pub attack: Attack,
    pub garbage_sent: u32,
    pub board: Vec<String>,
}

impl SeatReport {
    fn of(recording: &Recording, seat: SeatId) -> Self {
        let game = recording.games.game(seat);
        Self {
            name: recording.header.seats[seat.0].name.clone(),
            team: recording.games.team(seat).map(Team::number),
            place: recording.games.place(seat),
            totals: Totals::of(game),
            attack: Attack::of(game),
            garbage_sent: game.stats().sent,
            board: game.board().picture(&game.rules().pieces),
        }
    }
}

/// The rows of garbage that a game's clears were worth, before any were cancelled.
#[derive(Debug, PartialEq, Serialize)]
pub struct Attack {
    pub attack: u32,
    pub attack_per_piece: f64,
    pub vs_score: f64,
}

impl Attack {
    fn of(game: &Game) -> Self {
        let stats = game.stats();
        Self {
            attack: stats.attack,
            attack_per_piece: rounded(stats.attack_per_piece()),
            vs_score: rounded(stats.vs_score(game.now())),
        }
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct PieceReport {
    pub name: char,
    pub cells: Vec<(i32, i32)>,
}

impl PieceReport {
    pub fn of(piece: Piece, set: &PieceSet, shapes: &Shapes) -> Self {
        let mut cells: Vec<_> = shapes.cells(piece).collect();
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        Self { name: set[piece.kind].name, cells }
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Finesse {
    pub judged: u32,
    pub faults: u32,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Clears {
    pub singles: u32,
    pub doubles: u32,
    pub triples: u32,
    pub tetrises: u32,
    pub t_spins: u32,
    /// Those of any piece.
    pub spins: u32,
    pub perfect: u32,
}

const PACE_STRETCHES: u64 = 23;

impl Report {
    pub fn of(recording: &Recording) -> Self {
        let game = recording.game();
        let games = &recording.games;
        let stats = game.stats();
        let set = &game.rules().pieces;
        let board = game.board().picture(set);
        let [singles, doubles, triples, tetrises] = stats.clears;
        let pace = stats.pace(game.now(), PACE_STRETCHES);
        let opponent = games.ids().find(|&seat| seat != recording.own());
        let seats = games.ids().filter(|_| opponent.is_some());
        Self {
            fumen: fumen::encode(&board).filter(|_| game.rules().width == fumen::WIDTH),
            board,
            piece: game.piece().map(|piece| PieceReport::of(piece, set, game.shapes())),
            hold: game.in_hold().map(|kind| set[kind].name),
            next: game.previews().map(|kind| set[kind].name).collect(),
            totals: Totals::of(game),
            level: game.level(),
            grade: game.grade().map(Grade::name),
            sections_ms: game
                .master()
                .map(|master| Vec::from_iter(master.sections().iter().map(|end| end.0))),
            time_ms: game.now().0,
            mode: game.rules().mode.name().into(),
            seed: recording.setup().seed.unwrap_or(0),
            practice: recording.is_practice(),
            pieces_per_second: ratio(u64::from(stats.pieces) * 1000, game.now().0),
            keys_per_piece: ratio(stats.keys.into(), stats.pieces.into()),
            finesse: Finesse { judged: stats.judged, faults: stats.faults },
            clears: Clears {
                singles,
                doubles,
                triples,
                tetrises,
                t_spins: stats.t_spins,
                spins: stats.spins,
                perfect: stats.perfect_clears,
            },
            best_combo: stats.best_combo,
            best_chain: stats.best_chain,
            attack: Attack::of(game),
            garbage_sent: stats.sent,
            splits_ms: stats.splits.iter().map(|split| split.0).collect(),
            pace: pace.map(|part| ratio(u64::from(part.pieces) * 1000, part.time.0)).collect(),
            verified: None,
            opponent: opponent.map(|seat| Totals::of(games.game(seat))),
            seats: seats.map(|seat| SeatReport::of(recording, seat)).collect(),
            rewinds: recording.rewinds.len(),
        }
    }
}

/// It is zero if there is nothing to divide by.
fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { rounded(part as f64 / whole as f64) }
}

/// To two places.
fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
