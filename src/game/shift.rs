//! Auto-shift: which held direction moves the piece, and when.

use super::{Side, Ticks};

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub side: Side,
    /// The time of its next shift. One in the past means that it is charged, and was blocked.
    pub due: Ticks,
}

#[derive(Clone, Debug, Default)]
pub struct AutoShift {
    /// The directions that are down, in the order of their presses.
    pressed: Vec<Slide>,
}

impl AutoShift {
    pub fn press(&mut self, side: Side, first_repeat: Ticks) {
        self.release(side);
        self.pressed.push(Slide { side, due: first_repeat });
    }

    pub fn release(&mut self, side: Side) {
        self.pressed.retain(|slide| slide.side != side);
    }

    /// The later of two directions wins.
    pub fn winner(&self) -> Option<Slide> {
        self.pressed.last().copied()
    }

    pub fn repeat_at(&mut self, time: Ticks) {
        if let Some(winner) = self.pressed.last_mut() {
            winner.due = time;
        }
    }

    /// No held direction shifts before this time.
    pub fn pause_until(&mut self, time: Ticks) {
        for slide in &mut self.pressed {
            slide.due = slide.due.max(time);
        }
    }

    pub fn pressed(&self) -> impl Iterator<Item = Side> {
        self.pressed.iter().map(|slide| slide.side)
    }
}
