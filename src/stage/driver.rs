//! What plays a seat on a stage.

use super::steering::Steering;
use crate::arena::Seat;
use crate::bot::Bot;
use crate::game::Ticks;

pub enum Driver {
    /// A person at this keyboard.
    Keys(Steering),
    /// The bot presses the keys, whether its own search, an engine or the solver chose the move.
    Bot(Box<Bot>),
    /// The seat as it stood at the end of a recorded match.
    Log(Box<Seat>),
    /// Someone elsewhere, whose moves a room passes on.
    #[cfg(unix)]
    Room,
}

impl Driver {
    pub fn keys() -> Self {
        Self::Keys(Steering::default())
    }

    /// Whether the seat's inputs are made here and now.
    pub(super) fn is_live(&self) -> bool {
        matches!(self, Self::Keys(_) | Self::Bot(_))
    }

    /// Whether the seat moves by this stage's clock.
    pub(super) fn is_timed(&self) -> bool {
        self.is_live() || matches!(self, Self::Log(_))
    }

    pub(super) fn has_ended(&self, seat: &Seat) -> bool {
        match self {
            Self::Log(whole) => {
                seat.game().now() >= whole.game().now() && seat.log().len() == whole.log().len()
            }
            _ => seat.has_stopped(),
        }
    }

    /// The tick of the next input, if that is known. The end of a log counts as one.
    pub(super) fn next_input(&self, seat: &Seat) -> Option<Ticks> {
        match self {
            Self::Bot(bot) => bot.next_due(),
            Self::Log(whole) => {
                let next = whole.log().get(seat.log().len());
                Some(next.map_or(whole.game().now(), |next| next.at))
            }
            _ => None,
        }
    }

    pub(super) fn start_over(&mut self) {
        match self {
            Self::Keys(steering) => *steering = Steering::default(),
            Self::Bot(bot) => bot.start_over(),
            _ => {}
        }
    }
}
