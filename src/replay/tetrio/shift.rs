//! TETR.IO's auto-shift. Times are in frames.

use super::options::Handling;
use crate::game::Side;

#[derive(Clone, Copy, Default)]
struct ShiftKey {
    is_down: bool,
    /// How much of the delay has passed, and how much of the time to the next repeat.
    das: f64,
    arr: f64,
}

pub struct AutoShift {
    handling: Handling,
    /// Left, then right.
    keys: [ShiftKey; 2],
    latest: Side,
}

impl AutoShift {
    pub fn new(handling: Handling) -> Self {
        Self { handling, keys: Default::default(), latest: Side::Left }
    }

    pub fn side(&self) -> Side {
        self.latest
    }

    pub fn press(&mut self, side: Side, is_charged: bool) {
        let Handling { das, dcd, arr, .. } = self.handling;
        let das = if is_charged { das - dcd } else { 0.0 };
        self.keys[side as usize] = ShiftKey { is_down: true, das, arr };
        self.latest = side;
    }

    pub fn release(&mut self, side: Side) {
        self.keys[side as usize].is_down = false;
        let other_side = if side == Side::Left { Side::Right } else { Side::Left };
        let other = &mut self.keys[other_side as usize];
        if other.is_down {
            self.latest = other_side;
        }
        if self.handling.cancel {
            other.das = 0.0;
            other.arr = self.handling.arr;
        }
    }

    /// Takes back some of the charge, if the player has a DAS cut.
    pub fn cut(&mut self) {
        let Handling { das, dcd, arr, .. } = self.handling;
        if dcd != 0.0 {
            for key in &mut self.keys {
                key.das = key.das.min(das - dcd);
                key.arr = arr;
            }
        }
    }

    /// Lets time pass, and returns how many steps fall due in it.
    pub fn wait(&mut self, time: f64) -> u32 {
        let Handling { das, arr, .. } = self.handling;
        let key = &mut self.keys[self.latest as usize];
        if !key.is_down {
            return 0;
        }
        let time_charged = (time - (das - key.das).max(0.0)).max(0.0);
        key.das = das.min(key.das + time);
        if key.das < das {
            return 0;
        }
        if arr == 0.0 {
            return u32::MAX;
        }
        key.arr += time_charged;
        let steps = (key.arr / arr).floor();
        key.arr -= arr * steps;
        steps as u32
    }
}
