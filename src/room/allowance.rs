//! The limit on how fast one connection may send: a token bucket, in which a step costs one token.

use super::protocol::ToRoom;
use super::round::Violation;
use crate::game::Ticks;

const TOKENS_PER_SECOND: u64 = 250;
const MOST_TOKENS: u64 = 2500;
const BYTES_PER_TOKEN: u64 = 64;

pub struct Allowance {
    /// Tokens are counted in thousandths, so that every millisecond earns a whole number.
    thousandths: u64,
}

impl Allowance {
    pub const FULL: Self = Self { thousandths: 1000 * MOST_TOKENS };

    pub fn earn(&mut self, time: Ticks) {
        let earned = time.0 * TOKENS_PER_SECOND;
        self.thousandths = (self.thousandths + earned).min(Self::FULL.thousandths);
    }

    pub fn pay_for_bytes(&mut self, count: usize) -> Result<(), Violation> {
        self.pay(count as u64 / BYTES_PER_TOKEN)
    }

    pub fn pay_for_message(&mut self, message: &ToRoom) -> Result<(), Violation> {
        self.pay(match message {
            ToRoom::Step(_) | ToRoom::Pong(_) => 1,
            ToRoom::Say(_) => 100,
            // Each of these is work for everyone in the room, but a held key may repeat it.
            _ => 6,
        })
    }

    fn pay(&mut self, tokens: u64) -> Result<(), Violation> {
        self.thousandths = self.thousandths.checked_sub(1000 * tokens).ok_or(Violation::Flood)?;
        Ok(())
    }
}
