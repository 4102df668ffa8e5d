//! Which keys are down, whether their releases can be counted on, and which presses are repeats.
//!
//! kitty marks a repeat as one. WezTerm and win32-input-mode send another press, and Konsole sends
//! a release just before each repeat. All three must give one press, repeats, and one release.

use super::{Encoding, Stroke};
use crate::game::{Ticks, Uptime};
use crate::settings::{Code, Key};

/// No keyboard starts to repeat sooner than this after a press.
const SHORTEST_REPEAT_DELAY: Ticks = Ticks(100);
/// Every keyboard that repeats at all has started to by this time.
const LONGEST_REPEAT_DELAY: Ticks = Ticks::seconds(2);
const LONGEST_REPEAT_GAP: Ticks = Ticks::seconds(1);
/// How long a release is kept back in case it is only the first half of a repeat.
const RELEASE_WAIT: Ticks = Ticks(8);

/// The keys whose releases the terminal reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Releases {
    #[default]
    None,
    /// The arrows and the other keys that type no text. Some multiplexers pass on only these.
    Arrows,
    All,
}

impl Releases {
    fn needed_for(code: Code) -> Self {
        match code {
            Code::Char(_) | Code::Enter | Code::Tab | Code::Backspace => Self::All,
            _ => Self::Arrows,
        }
    }
}

/// How the terminal has been seen to send a repeat.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Repeats {
    #[default]
    NotSeen,
    WhileDown,
    AfterRelease,
}

#[derive(Clone, Copy)]
pub struct HeldKey {
    pub unshifted: Code,
    /// The name that the key was pressed under, which its repeats and its release keep.
    pub key: Key,
}

/// The last thing that a key did. Only the last key to be pressed repeats.
#[derive(Clone, Copy, Default)]
enum Latest {
    /// A key came up, or was tapped, so no repeat is expected.
    #[default]
    Idle,
    Pressed(Code, Uptime),
    Repeated(Code, Uptime),
    /// A key repeated when none was expected to. Windows Terminal does so once after another key
    /// comes up, so this promises no more repeats.
    Resumed(Code),
    /// A release is being kept back.
    Releasing(Code, Uptime),
}

#[derive(Default)]
pub struct HeldKeys {
    down: Vec<HeldKey>,
    releases: Releases,
    repeats: Repeats,
    latest: Latest,
}

impl HeldKeys {
    pub fn reports_releases(&self) -> bool {
        self.releases != Releases::None
    }

    /// Counts on every key's release from now on, since the terminal has promised them.
    pub fn expect_releases(&mut self) {
        self.releases = Releases::All;
    }

    pub fn down(&self) -> &[HeldKey] {
        &self.down
    }

    pub fn pressed_as(&self, unshifted: Code) -> Option<Key> {
        self.down.iter().find(|held| held.unshifted == unshifted).map(|held| held.key)
    }

    pub fn forget(&mut self) {
        self.down.clear();
        self.latest = Latest::Idle;
    }

    /// Lets through a release that was kept back, once another key shows that it was real.
    pub fn before_event_of(&mut self, unshifted: Code) -> Option<Key> {
        match self.latest {
            Latest::Releasing(code, _) if code != unshifted => self.remove(code),
            _ => None,
        }
    }

    /// Notes that a key which is not tracked has gone down, which stops another's repeats.
    pub fn expect_no_repeats(&mut self) {
        if !matches!(self.latest, Latest::Releasing(..)) {
            self.latest = Latest::Idle;
        }
    }

    /// Takes a press that the terminal did not mark as a repeat.
    pub fn press(&mut self, held: HeldKey, encoding: Encoding, now: Uptime) -> Stroke {
        let code = held.unshifted;
        if encoding != Encoding::Character && self.pressed_as(code).is_some() {
            return self.repeat(held, now);
        }
        let will_be_released = match encoding {
            Encoding::Character => false,
            // A terminal that reports a modifier as a key reports its release too.
            Encoding::Sequence => code.is_modifier() || self.releases >= Releases::needed_for(code),
            Encoding::Win32 => true,
        };
        if !will_be_released {
            self.expect_no_repeats();
            return Stroke::Tap;
        }
        self.down.push(held);
        self.latest = Latest::Pressed(code, now);
        Stroke::Press
    }

    pub fn repeat(&mut self, held: HeldKey, now: Uptime) -> Stroke {
        let code = held.unshifted;
        if self.pressed_as(code).is_none() {
            // The key was pressed before releases were counted on, and will be released too.
            self.down.push(held);
        }
        self.latest = match self.latest {
            Latest::Idle => Latest::Resumed(code),
            Latest::Releasing(..) => {
                self.repeats = Repeats::AfterRelease;
                Latest::Repeated(code, now)
            }
            Latest::Pressed(..) | Latest::Repeated(..) | Latest::Resumed(_) => {
                self.repeats = Repeats::WhileDown;
                Latest::Repeated(code, now)
            }
        };
        Stroke::Repeat
    }

    /// Returns the name of the key that has come up, unless its release is kept back.
    pub fn release(&mut self, code: Code, now: Uptime) -> Option<Key> {
        self.releases = self.releases.max(Releases::needed_for(code));
        let may_repeat = match self.latest {
            Latest::Pressed(last, at) => last == code && now - at >= SHORTEST_REPEAT_DELAY,
            Latest::Repeated(last, _) | Latest::Resumed(last) => last == code,
            Latest::Idle | Latest::Releasing(..) => false,
        };
        let is_kept_back = match self.repeats {
            Repeats::NotSeen => may_repeat,
            Repeats::WhileDown => false,
            // A key goes on repeating after an earlier one has come up, so any release may be half.
            Repeats::AfterRelease => self.pressed_as(code).is_some(),
        };
        if is_kept_back {
            self.latest = Latest::Releasing(code, now);
            return None;
        }
        self.remove(code)
    }

    fn remove(&mut self, code: Code) -> Option<Key> {
        let key = self.pressed_as(code);
        self.down.retain(|held| held.unshifted != code);
        self.latest = Latest::Idle;
        key
    }

    /// When a release that is kept back is let through, or a silent key is taken to be up.
    pub fn next_due(&self) -> Option<Uptime> {
        let does_repeat = |code: Code| self.repeats != Repeats::NotSeen && !code.is_modifier();
        match self.latest {
            Latest::Releasing(_, at) => Some(at + RELEASE_WAIT),
            Latest::Pressed(code, at) if does_repeat(code) => Some(at + LONGEST_REPEAT_DELAY),
            Latest::Repeated(code, at) if does_repeat(code) => Some(at + LONGEST_REPEAT_GAP),
            _ => None,
        }
    }

    /// Returns the keys that have come up by this time.
    pub fn advance(&mut self, now: Uptime) -> Vec<Key> {
        if self.next_due().is_none_or(|due| now < due) {
            return Vec::new();
        }
        if let Latest::Releasing(code, _) = self.latest {
            return Vec::from_iter(self.remove(code));
        }
        // A release went missing, so none is counted on until one is seen again.
        self.releases = Releases::None;
        self.latest = Latest::Idle;
        self.down.drain(..).map(|held| held.key).collect()
    }
}
