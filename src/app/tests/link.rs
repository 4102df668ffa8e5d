use super::*;
use crate::replay::Unranked;

impl Rig {
    /// Nothing is seen for so long, and then the stall is found.
    fn stall(&mut self, time: u64) -> &mut Self {
        let link = LinkStatus { seen: Some(self.app.cx.now()), ..LinkStatus::default() };
        self.app.follow_link(link);
        self.keys(&time.to_string()).app.follow_link(LinkStatus { is_stalled: true, ..link });
        self.keys("1").app.follow_link(LinkStatus::default());
        self
    }

    fn time_and_pieces(&self) -> (u64, u32) {
        (self.game().now().0, self.game().stats().pieces)
    }
}

#[test]
fn a_stall_goes_back_to_the_last_frame_seen_saves_and_resumes_after_a_countdown() {
    let mut rig = Rig::new("level=20 seed=1");
    rig.keys("enter space 200").stall(1100);
    assert_eq!((rig.paused(), rig.time_and_pieces()), (Some(Reason::Stalled), (200, 1)));
    assert_eq!(rig.store.saved_game().unwrap().recording.game().now(), Ticks(200));
    assert_eq!(rig.keys("enter 1600").time_and_pieces(), (300, 1));
}

#[test]
fn a_stall_undoes_no_key() {
    let mut rig = Rig::new("seed=1");
    let link = LinkStatus { seen: Some(Uptime(0)), ..LinkStatus::default() };
    rig.keys("enter 300 space +left 100 -left 900");
    rig.app.follow_link(LinkStatus { is_stalled: true, ..link });
    assert_eq!(rig.time_and_pieces(), (400, 1));
}

#[test]
fn a_top_out_that_was_not_seen_is_undone_and_one_that_was_is_final() {
    let near_the_top = || {
        let mut rig = Rig::new("level=20 seed=1 height=4 lock-delay=100");
        rig.keys("enter left");
        rig
    };
    let mut rig = near_the_top();
    assert!(rig.keys("1400").standing().is_some());
    let mut rig = near_the_top();
    assert_eq!(rig.stall(1400).paused(), Some(Reason::Stalled));
    assert_eq!((rig.time_and_pieces(), rig.files("replays/ranked")), ((0, 0), 0));
}

#[test]
fn a_game_stays_ranked_through_three_rewinds() {
    let mut rig = Rig::new("seed=1");
    rig.keys("enter space");
    let ranked =
        [(); 4].map(|()| rig.stall(1000).keys("p 1600").play().recording().ranking().is_ok());
    assert_eq!(ranked, [true, true, true, false]);
}

#[test]
fn three_pieces_with_no_key_go_back_to_the_last_one_once() {
    let mut rig = Rig::new("level=15 seed=1");
    rig.keys("enter 100 space 60000");
    assert_eq!((rig.paused(), rig.time_and_pieces()), (Some(Reason::NoKeys), (100, 1)));
    rig.keys("+p -p 1600 left 60000");
    assert_eq!((rig.paused(), rig.time_and_pieces()), (Some(Reason::NoKeys), (200, 1)));
    assert_eq!(rig.keys("+p -p 60000").game().outcome(), Outcome::ToppedOut);
}

#[test]
fn quick_pieces_with_no_key_are_given_a_second_and_a_half() {
    let mut rig = Rig::new("level=20 lock-delay=200 seed=1");
    assert!(rig.keys("enter left 1499").game().stats().pieces > 3);
    assert_eq!(rig.keys("400").paused(), Some(Reason::NoKeys));
}

#[test]
fn a_race_is_not_ranked_after_its_keys_have_stopped() {
    let mut rig = Rig::new("mode=sprint seed=1");
    rig.keys("enter 1500 left 90000");
    assert_eq!(rig.play().recording().ranking(), Err(Unranked::Rewound));
}

#[test]
fn keys_that_stop_in_a_stall_count_as_the_stall() {
    let mut rig = Rig::new("mode=sprint gravity=instant lock-delay=400 seed=1");
    rig.keys("enter 1500 left").stall(1900);
    assert_eq!((rig.paused(), rig.time_and_pieces()), (Some(Reason::Stalled), (0, 0)));
    assert_eq!(rig.play().recording().ranking(), Err(Unranked::NotWon));
}

#[test]
fn a_direction_held_through_a_restart_starts_the_first_piece_charged() {
    let mut rig = Rig::new("mode=sprint queue=T arr=0");
    assert_eq!(rig.keys("enter 1600 +left 10 +r -r 1501").column(), 0);
    assert_eq!(rig.keys("+r -r 100 -left 1600").column(), 3);
    rig.keys("+left").app.pause(Reason::Unfocused);
    assert_eq!(rig.keys("r 1600").column(), 3);
}

#[test]
fn down_held_under_classic_rules_locks_one_piece() {
    for first in ["+down", "down"] {
        let mut rig = Rig::new("rules=classic seed=1");
        rig.keys("enter").keys(first).keys(&"30 =down ".repeat(150));
        assert_eq!(rig.game().stats().pieces, 1, "{first}");
    }
}

#[test]
fn soft_drop_can_ask_for_a_fresh_press_for_each_piece() {
    let is_on_the_floor = |flags: &str, keys| {
        let mut rig = Rig::new(&format!("soft-drop=instant seed=1 {flags}"));
        let game = rig.keys("enter +down space 25 =down 25").keys(keys).game();
        game.piece() == game.ghost()
    };
    assert!(is_on_the_floor("", ""));
    assert!(!is_on_the_floor("fresh-soft-drop=true", ""));
    assert!(is_on_the_floor("fresh-soft-drop=true", "-down +down"));
}

#[test]
fn a_thin_link_gets_no_effects() {
    let mut rig = Rig::new("");
    assert!(rig.app.cx.shows_effects());
    rig.app.follow_link(LinkStatus { is_thin: true, ..LinkStatus::default() });
    assert!(!rig.app.cx.shows_effects());
}

#[test]
fn a_stall_in_a_race_earns_one_look_as_long_as_the_default_countdown() {
    let mut rig = Rig::new("mode=sprint countdown=10s seed=1");
    rig.keys("enter 10000 space 200").stall(1100);
    assert!(rig.keys("enter 8499").is_hidden());
    assert!(!rig.keys("1").is_hidden());
    assert!(rig.stall(1000).keys("enter 9999").is_hidden());
}
