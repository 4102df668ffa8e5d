//! A match in progress: going back in it, and whether it can be ranked.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::header::Header;
use super::record::{Label, Replay, Rewind, Silence, Track};
use super::totals::Totals;
use crate::arena::{Match, Seat, SeatEvent, SeatId};
use crate::game::{Game, Outcome, RankedBy, Ticks};
use crate::settings::Setup;

/// A game stays ranked through this many rewinds.
const FREE_REWINDS: usize = 3;
pub const TOO_LONG: &str = "the game is too long to play back; the limit is about a million pieces";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Mode,
    Practice,
    NotPlayed,
    Rewound,
    NotWon,
}

#[derive(Clone, Debug)]
pub struct Recording {
    pub(super) header: Arc<Header>,
    pub games: Match,
    pub assisted: bool,
    pub(super) rewinds: Vec<Rewind>,
}

impl Recording {
    pub fn new(header: Header) -> Self {
        Self {
            games: header.new_match(),
            header: header.into(),
            assisted: false,
            rewinds: Vec::new(),
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The seat of the player whose record this is. The methods that name no seat are about it.
    pub fn own(&self) -> SeatId {
        self.header.own
    }

    pub fn seen_from(&self, seat: SeatId) -> Self {
        Self { header: self.header.seen_from(seat).into(), ..self.clone() }
    }

    pub fn setup(&self) -> &Setup {
        self.header.setup()
    }

    pub fn game(&self) -> &Game {
        self.games.game(self.own())
    }

    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        self.games.take_events()
    }

    pub fn release_keys(&mut self) {
        for seat in self.games.ids() {
            self.games.release_keys(seat);
        }
    }

    pub fn was_played(&self) -> bool {
        let has_a_key = |seat: &Seat| seat.log().iter().any(|logged| logged.input.is_key());
        self.games.seats()[self.own().0..].iter().take(self.setup().players).any(has_a_key)
    }

    pub fn is_practice(&self) -> bool {
        let rules = &self.setup().rules;
        self.assisted || rules.is_setup() || rules.mode.row().ranked_by.is_none()
    }

    /// How the game would be ranked if it ended now.
    pub fn ranking(&self) -> Result<RankedBy, Unranked> {
        let ranked_by = self.setup().rules.mode.row().ranked_by.ok_or(Unranked::Mode)?;
        let is_race = ranked_by == RankedBy::Time;
        // The player could have been studying the board while no key came.
        let had_a_look =
            is_race && self.rewinds.iter().any(|rewind| rewind.cause == Silence::NoKeys);
        if self.setup().players > 1 {
            Err(Unranked::Mode)
        } else if self.is_practice() {
            Err(Unranked::Practice)
        } else if !self.was_played() {
            Err(Unranked::NotPlayed)
        } else if self.rewinds.len() > FREE_REWINDS || had_a_look {
            Err(Unranked::Rewound)
        } else if is_race && self.game().outcome() != Outcome::Won {
            Err(Unranked::NotWon)
        } else {
            Ok(ranked_by)
        }
    }

    /// Goes back to when the last piece to lock had not been touched, if any has locked.
    pub fn undo(&mut self) {
        if let Some(kept) = self.game().stats().pieces.checked_sub(1) {
            self.go_back_to_piece(kept);
            self.assisted = true;
        }
    }

    /// Goes back to just after so many pieces had locked.
    pub fn go_back_to_piece(&mut self, pieces: u32) {
        self.go_back(self.games.after_pieces(self.own(), pieces));
    }

    /// Goes back to the end of tick `to`, even from a game that has ended, and notes that it did.
    pub fn rewind(&mut self, to: Ticks, cause: Silence) {
        if to < self.games.now() {
            self.rewinds.push(Rewind { from: self.games.now(), to, cause });
            self.go_back(self.games.at(to));
        }
    }

    fn go_back(&mut self, earlier: Match) {
        self.games = earlier;
        self.take_events();
        self.release_keys();
    }

    /// The record so far. It shares the logs, and so costs little however long they are.
    pub fn replay(&self) -> Replay {
        let track = |seat: &Seat| Track {
            log: seat.log().clone(),
            end: seat.game().now(),
            claimed: Some(Totals::of(seat.game())),
        };
        Replay {
            header: self.header.clone(),
            label: Label::default(),
            tracks: self.games.seats().iter().map(track).collect(),
            assisted: self.assisted,
            rewinds: self.rewinds.clone(),
        }
    }
}

impl Replay {
    pub fn play(&self) -> Result<Recording> {
        let mut games = self.header.new_match();
        for (id, track) in games.ids().zip(&self.tracks) {
            let seat = &mut games[id];
            seat.follow(&track.log, track.end);
            let is_whole = seat.log().len() == track.log.len() && seat.game().now() == track.end;
            ensure!(is_whole || !seat.is_full(), TOO_LONG);
        }
        games.take_events();
        Ok(Recording {
            header: self.header.clone(),
            games,
            assisted: self.assisted,
            rewinds: self.rewinds.clone(),
        })
    }

    /// How a result that the file claims differs from that of its inputs, if any does.
    pub fn mismatch(&self, played: &Recording) -> Option<String> {
        self.tracks.iter().zip(played.games.games()).find_map(|(track, game)| {
            let claimed = track.claimed?;
            let real = Totals::of(game);
            (claimed != real).then(|| {
                format!("its recorded result ({claimed}) differs from that of its inputs ({real})")
            })
        })
    }
}
