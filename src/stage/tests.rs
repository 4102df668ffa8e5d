use proptest::prelude::*;

use super::*;
use crate::game::Side;
use crate::replay::Report;
use crate::testing::{any_rules, any_script, played, seeded};

const LEFT: Action = Action::Shift(Side::Left);

fn column(stage: &Stage) -> i32 {
    stage.game().piece().unwrap().x
}

#[test]
fn a_key_plays_only_while_the_clock_runs() {
    let mut stage = Stage::new(played("queue=T", ""), |_| Driver::keys());
    assert!(!stage.steer(SeatId::FIRST, LEFT, Stroke::Tap));
    stage.count_down(Uptime(0), Ticks(1500));
    stage.advance(Uptime(1499));
    assert!(!stage.steer(SeatId::FIRST, LEFT, Stroke::Tap));
    stage.advance(Uptime(1600));
    assert!(stage.steer(SeatId::FIRST, LEFT, Stroke::Tap));
    assert_eq!((column(&stage), stage.position()), (2, Ticks(100)));
}

#[test]
fn a_key_held_through_a_countdown_is_charged_however_late_the_stage_wakes() {
    let mut stage = Stage::new(played("mode=sprint queue=T arr=0", ""), |_| Driver::keys());
    stage.count_down(Uptime(0), Ticks(1500));
    stage.set_held_keys(vec![(SeatId::FIRST, LEFT)]);
    stage.advance(Uptime(1510));
    assert_eq!(column(&stage), 0);
}

#[test]
fn a_replay_at_half_speed_wakes_for_each_input_and_rests_at_its_end() {
    let mut stage = Stage::replaying(&played("gravity=off", "100 left 50"));
    stage.set_tempo(stage.clock().tempo().slower(), Uptime(0));
    stage.resume(Uptime(0));
    assert_eq!(stage.next_due(Uptime(0)), Some(Uptime(200)));
    stage.advance(Uptime(200));
    assert_eq!(stage.next_due(Uptime(200)), Some(Uptime(300)));
    stage.advance(Uptime(300));
    assert_eq!(stage.next_due(Uptime(300)), None);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_replay_equals_the_live_game_however_it_is_wound(rules in any_rules(), script in any_script(), at in 0..9000_u64) {
        let live = played(&rules, &script.join(" "));
        let mut stage = Stage::replaying(&live);
        stage.resume(Uptime(0));
        stage.advance(Uptime(at));
        stage.jump(Uptime(at), |shown| shown.games = live.games.at(Ticks(at / 2)));
        stage.advance(Uptime(at) + live.games.now());
        prop_assert!(stage.has_ended());
        prop_assert_eq!(Report::of(&stage.recording), Report::of(&live));
    }
}
