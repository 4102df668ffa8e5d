//! A seat's log as a stream of small steps, and a position in that stream.

use serde::{Deserialize, Serialize};

use super::malformed::Malformed;
use crate::arena::{Logged, MAX_TIME, Seat};
use crate::game::{Action, Input, Ticks};

/// Time alone is sent no more often than this.
pub const TIME_STEP: Ticks = Ticks(100);

const NO_INPUT: u16 = 0;
const WIN: u16 = 1;
const FORFEIT: u16 = 2;
const TIME_UP: u16 = 3;
const FIRST_KEY: u16 = 4;
/// An attack's code is this plus its rows.
const GARBAGE: u16 = 100;
const MAX_GARBAGE: u16 = 1000;

/// The ticks since the last step, and the code of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step(pub u64, pub u16);

/// Every key input, in the order of its code.
fn keys() -> impl Iterator<Item = Input> {
    let drops = [Action::SoftDrop, Action::SonicDrop, Action::HardDrop, Action::Hold];
    let actions = Action::STEERING.into_iter().chain(drops);
    actions.flat_map(|action| [Input::Tap(action), Input::Press(action), Input::Release(action)])
}

impl Step {
    pub fn new(wait: Ticks, input: Option<Input>) -> Self {
        let code = match input {
            None => NO_INPUT,
            Some(Input::Win) => WIN,
            Some(Input::Forfeit) => FORFEIT,
            Some(Input::TimeUp) => TIME_UP,
            Some(Input::Garbage(rows)) => GARBAGE + rows as u16,
            Some(key) => FIRST_KEY + keys().take_while(|&other| other != key).count() as u16,
        };
        Self(wait.0, code)
    }

    /// The tick that this step takes a seat to, and its input.
    pub fn read(self, seat: &Seat) -> Result<(Ticks, Option<Input>), Malformed> {
        let Self(wait, code) = self;
        let input = match code {
            NO_INPUT => None,
            WIN => Some(Input::Win),
            FORFEIT => Some(Input::Forfeit),
            TIME_UP => Some(Input::TimeUp),
            FIRST_KEY..=GARBAGE => {
                Some(keys().nth(usize::from(code - FIRST_KEY)).ok_or(Malformed)?)
            }
            _ => Some(Input::Garbage((code - GARBAGE).min(MAX_GARBAGE).into())),
        };
        Ok((seat.game().now() + Ticks(wait).min(MAX_TIME), input))
    }
}

/// Plays a step that has been read.
pub fn play(seat: &mut Seat, to: Ticks, input: Option<Input>) {
    seat.advance(to);
    if let Some(input) = input {
        seat.input(input);
    }
}

/// How much of a seat's play the other side has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub inputs: usize,
    pub tick: u64,
}

impl Cursor {
    pub fn at_end_of(seat: &Seat) -> Self {
        Self { inputs: seat.log().len(), tick: seat.game().now().0 }
    }

    /// The next step to send. A step with no input is sent only once `least_time` has passed.
    pub fn next(&mut self, seat: &Seat, least_time: Ticks) -> Option<Step> {
        let (at, input) = match seat.log().get(self.inputs) {
            Some(Logged { at, input }) => (at, Some(input)),
            None => (seat.game().now(), None),
        };
        let wait = at - Ticks(self.tick);
        let least_time = if seat.has_stopped() { Ticks::ONE } else { least_time };
        if input.is_none() && wait < least_time {
            return None;
        }
        if input.is_some() {
            self.inputs += 1;
        }
        self.tick = at.0;
        Some(Step::new(wait, input))
    }
}
