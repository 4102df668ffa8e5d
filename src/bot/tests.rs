use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::bench;
use crate::game::{Input, Outcome};
use crate::replay::{Recording, Replay, Report};
use crate::testing::{any_rules, played, seeded, settings};

fn bot_game(flags: &str, demo: Demo) -> Recording {
    bench::bot_game(settings(flags), demo)
}

fn pieces(max_pieces: u32) -> Demo {
    Demo { max_pieces, ..Demo::DEFAULT }
}

#[test]
fn the_bot_spins_a_t_into_a_slot() {
    let games = bot_game(
        "mode=ultra hold=false next=0 queue=T board=##......../#...######/##.#######",
        pieces(1),
    );
    assert_eq!((games.game().stats().t_spins, games.game().stats().lines), (1, 2));
}

#[test]
fn the_bot_lasts_under_each_preset_and_wins_each_race() {
    for flags in
        ["gravity=1", "rules=classic", "rules=arcade", "clear=cascade", "pieces=pentomino width=12"]
    {
        assert_eq!(bot_game(flags, pieces(300)).game().outcome(), Outcome::Unfinished, "{flags}");
    }
    for flags in ["mode=sprint", "mode=dig lines=25", "mode=master"] {
        assert_eq!(bot_game(flags, pieces(1000)).game().outcome(), Outcome::Won, "{flags}");
    }
}

#[test]
fn the_bot_cannot_see_past_the_previews() {
    let first_move =
        |queue| Search::hint(played(&format!("next=1 queue={queue}"), "").game()).unwrap().think();
    assert!(
        ["SZOOO", "SZIII", "SZTLJ"]
            .map(first_move)
            .iter()
            .all(|&answer| answer == first_move("SZSZS"))
    );
}

#[test]
fn each_level_beats_the_one_below() {
    for (below, skill) in (1..).zip(&Skill::VARIANTS[1..]) {
        let demo = Demo { skill: Some(*skill), ..pieces(2000) };
        let wins = |seed: &u32| {
            bot_game(&format!("mode=versus opponent={below} seed={seed}"), demo).game().outcome()
                == Outcome::Won
        };
        let games = if *skill == Skill::Grandmaster { 1 } else { 3 };
        assert!((0..games).all(|seed| wins(&seed)), "{skill:?}");
    }
}

#[test]
fn the_master_makes_tetrises_and_t_spins_at_three_pieces_a_second() {
    let games = bot_game("gravity=1", Demo { skill: Some(Skill::Master), ..pieces(120) });
    let stats = games.game().stats();
    assert!(stats.clears[3] >= 2 && stats.t_spins >= 5, "{stats:?}");
    assert_eq!(games.game().now(), Ticks(120 * 333));
}

#[test]
fn the_grandmaster_sends_seven_rows_for_every_ten_pieces() {
    let games =
        bot_game("gravity=1 seed=1", Demo { skill: Some(Skill::Grandmaster), ..pieces(80) });
    assert!(games.game().stats().attack >= 56, "{:?}", games.game().stats());
}

#[test]
fn under_tetrios_rules_the_grandmaster_spins_other_pieces_too() {
    let demo = Demo { skill: Some(Skill::Grandmaster), ..pieces(100) };
    let games = bot_game("rules=tetrio gravity=1 next=1 seed=1", demo);
    let stats = games.game().stats();
    assert!(stats.spins > stats.t_spins && stats.t_spins >= 2, "{stats:?}");
}

#[test]
fn under_tetrios_rules_the_grandmaster_stores_a_large_surge() {
    let demo = Demo { skill: Some(Skill::Grandmaster), ..pieces(70) };
    let games = bot_game("rules=tetrio gravity=1 seed=1", demo);
    assert!(games.game().streak().back_to_backs() >= 12, "{:?}", games.game().streak());
}

#[test]
fn a_bot_that_is_blind_to_garbage_digs_down_sooner() {
    let board = ["##.#######", "##.#######", "#######.##"].repeat(4).join("/");
    let summed_heights = |is_blind| {
        let profile = Profile { is_blind, width: 8, ..Profile::attacker() };
        let mut heights = 0;
        for seed in 0..4 {
            let bots = &mut [Bot::new(profile, Skill::Grandmaster.pace())];
            let mut recording = played(&format!("gravity=1 seed={seed} board={board}"), "");
            play_out(&mut recording.games, bots, 40, |_, search| {
                heights += search.view().position.stack.top();
                Some(search.think())
            });
        }
        heights
    };
    let [blind, seeing] = [true, false].map(summed_heights);
    assert!(blind < seeing * 9 / 10, "{blind} against {seeing}");
}

#[test]
fn the_grandmaster_takes_a_perfect_clear_that_needs_three_pieces() {
    let flags = "mode=versus queue=OIISZZS board=####....../####......";
    let games = bot_game(flags, Demo { skill: Some(Skill::Grandmaster), ..pieces(3) });
    assert_eq!(games.game().stats().perfect_clears, 1);
}

#[test]
fn the_grandmaster_cancels_garbage_that_would_bury_it() {
    let flags = format!("mode=versus queue=OISZSZO board={}", ["#########."; 14].join("/"));
    let mut game = played(&flags, "").game().clone();
    game.input(Input::Garbage(8));
    let Decision::Place(first) = Skill::Grandmaster.bot().question(&game).unwrap().think().best
    else {
        panic!("a placement")
    };
    assert_eq!((first.piece.x, first.piece.y), (9, 0));
}

#[test]
fn equal_bots_do_not_mirror_each_other_but_a_seed_repeats_its_game() {
    for skill in [Skill::Beginner, Skill::Steady, Skill::Grandmaster] {
        let boards = || {
            let flags = format!("mode=versus opponent={} seed=3", skill.name());
            let recording = bot_game(&flags, Demo { skill: Some(skill), ..pieces(10) });
            recording.games.games().map(|game| game.board().stack().clone()).collect::<Vec<_>>()
        };
        assert_ne!(boards()[0], boards()[1], "{skill:?}");
        assert_eq!(boards(), boards(), "{skill:?}");
    }
}

#[test]
fn a_timed_search_goes_on_until_its_time_is_gone() {
    let looks = std::cell::Cell::new(0);
    let spent = || {
        looks.set(looks.get() + 1);
        looks.get() as f32 / 1000.0
    };
    Search::hint(played("mode=versus seed=1", "").game()).unwrap().think_for(&spent);
    assert!((1000..1010).contains(&looks.get()), "{looks:?}");
}

/// Plays a game, and checks it against its own replay file. Returns the pieces played.
fn soak(rules: &str, max_pieces: u32) -> u32 {
    let skill = rules
        .contains("ultra")
        .then_some(Skill::Steady)
        .or(rules.contains("versus").then_some(Skill::Casual));
    let games = bot_game(rules, Demo { skill, ..pieces(max_pieces) });
    let replay = games.replay();
    let again = Replay::read("r", &replay.to_string()).unwrap().play().unwrap();
    assert_eq!(replay.mismatch(&again), None, "{rules}");
    assert_eq!(Report::of(&again), Report::of(&games), "{rules}");
    games.game().stats().pieces
}

#[test]
#[ignore = "takes minutes"]
fn a_million_pieces_equal_their_replays() {
    use proptest::strategy::ValueTree;
    let (mut runner, mut pieces, mut games) =
        (proptest::test_runner::TestRunner::new(seeded(1)), 0, 0);
    while pieces < 1_000_000 {
        pieces += soak(&any_rules().new_tree(&mut runner).unwrap().current(), 500);
        games += 1;
    }
    println!("{pieces} pieces in {games} games");
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_bot_game_under_any_rules_equals_its_replay(rules in any_rules()) {
        soak(&rules, 25);
    }
}
