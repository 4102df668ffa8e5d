//! Who attacks whom: each seat takes the others in turn.

use super::SeatId;

#[derive(Clone, Debug)]
pub struct Targets {
    /// For each seat, the one that it attacked last. That is itself at first.
    last: Vec<SeatId>,
}

impl Targets {
    pub fn new(seats: usize) -> Self {
        Self { last: (0..seats).map(SeatId).collect() }
    }

    /// All the seats, starting with the one whose turn it is to be attacked.
    pub fn in_turn(&self, attacker: SeatId) -> impl Iterator<Item = SeatId> {
        let seats = self.last.len();
        let last = self.last[attacker.0];
        (1..=seats).map(move |step| SeatId((last.0 + step) % seats))
    }

    pub fn note(&mut self, attacker: SeatId, target: SeatId) {
        self.last[attacker.0] = target;
    }
}
