//! The attacks on one player of TETR.IO: when each row rises, and where its hole is.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::options::GarbageOptions;
use super::random::Random;

const WIDTH: usize = 10;
/// No real attack has more rows, and no more attacks wait at once.
const MOST: u32 = 1000;

/// An attack as the server tells of it. Each player numbers their own.
#[derive(Clone, Copy, Deserialize)]
pub struct Attack {
    #[serde(rename = "amt")]
    rows: u32,
    #[serde(rename = "iid")]
    number: u64,
    /// The last of our attacks that the sender knew of.
    #[serde(rename = "ackiid", default)]
    seen: u64,
}

impl Attack {
    /// `None` if the message is about something else.
    pub fn read(details: &Value) -> Result<Option<Self>> {
        if details["type"] != "garbage" {
            return Ok(None);
        }
        let attack = Self::deserialize(details).ok().filter(|attack| attack.rows <= MOST);
        attack.map(Some).context("an attack in it is damaged")
    }
}

struct Waiting {
    attack: Attack,
    /// The frame from which it can rise. There is none until the server confirms the attack.
    ready: Option<u64>,
}

pub struct Garbage {
    options: GarbageOptions,
    /// Whether cancelling an attack moves the hole, as it has since May 2025.
    cancelling_moves_hole: bool,
    random: Random,
    waiting: VecDeque<Waiting>,
    hole: Option<u8>,
    /// Whether the hole has moved since a row last rose.
    has_moved: bool,
    /// Our own attacks that may yet cross one of the rival's.
    on_their_way: VecDeque<Attack>,
    attacks_sent: u64,
}

impl Garbage {
    pub fn new(options: GarbageOptions, seed: i64, cancelling_moves_hole: bool) -> Self {
        Self {
            options,
            cancelling_moves_hole,
            random: Random::new(seed),
            waiting: VecDeque::new(),
            hole: None,
            has_moved: false,
            on_their_way: VecDeque::new(),
            attacks_sent: 0,
        }
    }

    pub fn send(&mut self, rows: u32) {
        self.attacks_sent += 1;
        self.on_their_way.push_back(Attack { rows, number: self.attacks_sent, seen: 0 });
    }

    /// Returns the rows that are left once it has met the attacks that it crossed.
    pub fn receive(&mut self, mut attack: Attack) -> Result<u32> {
        while let Some(ours) = self.on_their_way.front_mut() {
            if ours.number > attack.seen {
                let met = ours.rows.min(attack.rows);
                ours.rows -= met;
                attack.rows -= met;
                if ours.rows > 0 {
                    break;
                }
            }
            self.on_their_way.pop_front();
        }
        if attack.rows > 0 {
            ensure!(self.waiting.len() < MOST as usize, "more than {MOST} attacks wait in it");
            self.waiting.push_back(Waiting { attack, ready: None });
        }
        Ok(attack.rows)
    }

    pub fn confirm(&mut self, attack: Attack, frame: u64) {
        if let Some(one) = self.waiting.iter_mut().find(|one| one.attack.number == attack.number) {
            one.ready = Some(frame + self.options.delay);
        }
    }

    pub fn cancel(&mut self, rows: u32) {
        for _ in 0..rows {
            let is_used_up = self.take_a_row();
            if is_used_up && self.cancelling_moves_hole {
                self.end_attack();
            }
        }
    }

    /// The holes of the rows that rise at a lock in this frame, in turn.
    pub fn rise(&mut self, frame: u64) -> Vec<u8> {
        self.waiting.make_contiguous().sort_by_key(|one| one.ready.unwrap_or(u64::MAX));
        let is_ready = |one: &Waiting| one.ready.is_some_and(|ready| ready <= frame);
        let mut holes = Vec::new();
        while holes.len() < self.options.cap as usize && self.waiting.front().is_some_and(is_ready)
        {
            holes.push(self.next_hole());
            let is_used_up = self.take_a_row();
            if is_used_up {
                self.end_attack();
            }
        }
        holes
    }

    fn next_hole(&mut self) -> u8 {
        let has_moved = std::mem::take(&mut self.has_moved);
        let Some(hole) = self.hole else { return self.move_hole() };
        // The draw is made even if the hole has just moved.
        let moves = self.random.fraction() < self.options.moves_within;
        if moves && !has_moved { self.move_hole() } else { hole }
    }

    /// Says whether the row was the last of its attack.
    fn take_a_row(&mut self) -> bool {
        let Some(oldest) = self.waiting.front_mut() else { return false };
        oldest.attack.rows -= 1;
        self.waiting.pop_front_if(|oldest| oldest.attack.rows == 0).is_some()
    }

    fn end_attack(&mut self) {
        let draw = self.random.fraction();
        if draw < self.options.moves_between {
            self.move_hole();
            self.has_moved = true;
        }
    }

    fn move_hole(&mut self) -> u8 {
        *self.hole.insert(self.random.below(WIDTH) as u8)
    }
}
