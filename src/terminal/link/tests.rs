use super::*;

/// A link on a turned clock, with a player whose keys each change some bytes of the picture.
#[derive(Default)]
struct Wire {
    link: Link,
    now: Uptime,
    /// The delay each way.
    delay: u64,
    bytes_a_second: u64,
    is_cut: bool,
    free_at: u64,
    replies: VecDeque<Uptime>,
    changed: usize,
    /// When each key that is not yet drawn was pressed, and how long the others took to show.
    unshown: Vec<Uptime>,
    lags: Vec<u64>,
    stalls: Vec<Uptime>,
}

impl Wire {
    /// After a first frame, and time for it to arrive.
    fn new(delay: u64, bytes_a_second: u64) -> Self {
        let mut wire = Self { delay, bytes_a_second, changed: 1500, ..Self::default() };
        wire.wait(3000);
        wire
    }

    fn send(&mut self, bytes: usize) -> Uptime {
        self.free_at = self.free_at.max(self.now.0) + bytes as u64 * 1000 / self.bytes_a_second;
        self.replies.push_back(Uptime(self.free_at + 2 * self.delay));
        Uptime(self.free_at + self.delay)
    }

    fn wait(&mut self, time: u64) {
        for _ in 0..time {
            let now = self.now;
            while !self.is_cut && self.replies.pop_front_if(|due| *due <= now).is_some() {
                self.link.reply(now);
            }
            self.stalls.extend(self.link.advance(now).then_some(now));
            if self.link.probe(now) {
                self.send(0);
            }
            if self.changed > 0 && self.link.free_at(now) == Some(now) {
                let bytes = std::mem::take(&mut self.changed);
                assert!(self.link.frame(bytes, true, now));
                let shown = self.send(bytes);
                self.lags.extend(self.unshown.drain(..).map(|pressed| (shown - pressed).0));
            }
            self.now = now + Ticks::ONE;
        }
    }

    /// Twelve keys a second, of which each fifth is a drop. Returns their lags, in order of size.
    fn play(&mut self, keys: usize, bytes: usize) -> Vec<u64> {
        for key in 0..keys {
            // Changes to the same cells cancel out, so a late frame is not their sum.
            self.changed = self.changed.max(if key % 5 == 4 { 3 * bytes } else { bytes });
            self.unshown.push(self.now);
            self.wait(83);
        }
        self.wait(1000);
        assert!(self.unshown.is_empty() || self.is_cut);
        let mut lags = std::mem::take(&mut self.lags);
        lags.sort();
        lags
    }
}

#[test]
fn no_lag_builds_up_on_a_thin_link() {
    for (rate, bytes) in [(1200, 100), (4000, 350)] {
        let mut wire = Wire::new(50, rate);
        let lags = wire.play(600, bytes);
        assert!(lags[300] < 300 && lags[599] < 700, "{rate}: {} and {}", lags[300], lags[599]);
        assert!(wire.link.is_thin() && wire.stalls.is_empty());
        assert_eq!(wire.link.round_trip(), Ticks(100));
    }
}

#[test]
fn a_long_fat_link_gets_every_frame_at_once() {
    for delay in [0, 4, 8, 30, 150, 400] {
        let mut wire = Wire::new(delay, u64::MAX);
        assert_eq!(wire.play(100, 100), [delay; 100]);
        assert!(!wire.link.is_thin());
        assert!(2 * delay - wire.link.round_trip().0 <= JITTER.0);
    }
}

#[test]
fn a_link_that_changes_is_followed() {
    let mut wire = Wire::new(0, u64::MAX);
    wire.play(20, 100);
    wire.delay = 150;
    wire.play(20, 100);
    assert_eq!(wire.play(50, 100), [150; 50]);
    wire.delay = 50;
    wire.bytes_a_second = 1200;
    wire.play(30, 100);
    assert!(wire.play(50, 100)[25] < 300 && wire.link.is_thin());
    wire.bytes_a_second = u64::MAX;
    wire.play(10, 100);
    assert_eq!(wire.play(50, 100), [50; 50]);
    assert!(!wire.link.is_thin() && wire.stalls.is_empty());
}

#[test]
fn a_frame_that_takes_seconds_on_a_thin_link_is_no_stall() {
    let mut wire = Wire::new(50, 1200);
    wire.changed = 5000;
    wire.wait(6000);
    assert_eq!(wire.stalls, []);
}

#[test]
fn a_stall_is_found_after_a_second_and_lasts_until_every_reply_has_come() {
    let mut wire = Wire::new(10, u64::MAX);
    let confirmed = wire.now;
    wire.play(1, 100);
    wire.is_cut = true;
    let cut = wire.now;
    wire.play(100, 100);
    assert_eq!((&wire.stalls[..], wire.link.seen()), (&[cut + Ticks(1020)][..], confirmed));
    assert_eq!((wire.link.next_due(), wire.replies.len()), (None, 3));
    let flowing = [(); 3].map(|()| {
        wire.link.reply(wire.now);
        !wire.link.is_stalled()
    });
    assert_eq!(flowing, [false, false, true]);
}

#[test]
fn replies_that_were_lost_are_given_up_once_a_key_brings_a_new_one() {
    let mut wire = Wire::new(10, u64::MAX);
    wire.is_cut = true;
    wire.play(20, 100);
    wire.replies.clear();
    wire.is_cut = false;
    wire.link.key(wire.now);
    wire.wait(2000);
    assert!(!wire.link.is_stalled());
    assert_eq!(wire.play(20, 100)[10], 10);
}

#[test]
fn a_terminal_that_never_replies_is_never_held_back_or_waited_for() {
    let mut link = Link::default();
    let asked = (0..100).map(|second| Uptime(1000 * second)).filter(|&now| {
        assert_eq!((link.advance(now), link.free_at(now)), (false, Some(now)));
        link.frame(100, true, now)
    });
    assert_eq!(asked.count(), TRIES);
    assert_eq!((link.seen(), link.next_due()), (Uptime(99_000), None));
    assert_eq!(link.owed_until(Uptime(99_000)), Some(Uptime(1000)));
}

#[test]
fn a_picture_that_does_not_change_is_asked_about_only_while_things_move() {
    let Wire { mut link, now, .. } = Wire::new(10, u64::MAX);
    assert_eq!((link.frame(0, false, now), link.next_due()), (false, None));
    assert!(link.frame(0, true, now));
}

#[test]
fn a_partial_write_is_progress_and_none_for_a_second_is_a_stall() {
    let mut link = Link::default();
    for time in [0, 900, 1800] {
        assert!(!link.advance(Uptime(time)));
        link.wrote(false, Uptime(time));
    }
    assert!(link.advance(Uptime(2800)));
    link.wrote(true, Uptime(5000));
    assert!(!link.is_stalled());
}
