//! Perfect-clear deals, the training modes, and the helper that plays any exercise in a real game.

use super::*;
use crate::budget::Budget;
use crate::game::{Event, Game, LineClear, Outcome, Random};
use crate::replay::Recording;
use crate::settings::{Origin, Setting, resolve};
use crate::testing::{layer, played, settings};

pub struct Played {
    pub game: Game,
    pub clears: Vec<LineClear>,
}

pub fn play_through(exercise: Exercise) -> Played {
    let mut game = exercise.played_out().unwrap();
    let clear = |(_, event)| {
        if let Event::Scored { line_clear, .. } = event { Some(line_clear) } else { None }
    };
    Played { clears: game.take_events().filter_map(clear).collect(), game }
}

fn deal(flags: &str, seed: u64) -> Option<Exercise> {
    perfect::Dealer::new(&settings(flags)).deal(&mut Random::new(seed), &Budget::unlimited())
}

#[test]
fn every_deal_for_a_perfect_clear_ends_in_one() {
    let starts = [
        ("", 4),
        ("hold=false", 4),
        ("start=empty", 10),
        ("start=empty lines=2", 5),
        ("board=######..../######..../######..../######.... queue=T", 4),
        ("width=6 rotation=ars", 6),
        ("width=6 pieces=tromino clear=cascade", 8),
    ];
    for (flags, most) in starts {
        for seed in 0..8 {
            let deal = deal(flags, seed);
            let game = play_through(deal.expect(flags)).game;
            assert_eq!(
                (game.stats().perfect_clears, game.board().stack().top()),
                (1, 0),
                "{flags}"
            );
            assert!(game.stats().pieces <= most, "{flags}");
        }
    }
}

#[test]
fn a_board_that_nothing_clears_gets_no_deal() {
    assert!(deal("board=.#########", 0).is_none());
}

#[test]
fn a_queue_that_is_too_hard_is_tried_once_and_gets_no_deal() {
    let budget = Budget::unlimited().at_most(20_000);
    let dealer = perfect::Dealer::new(&settings("lines=6 start=empty queue=SZOSZOSZOSZOSZOS"));
    assert!(dealer.deal(&mut Random::new(0), &budget).is_none());
    assert!(!budget.is_spent());
}

fn bot_game(flags: &str, pieces: u32) -> Recording {
    let mut recording = played(flags, "");
    let bot = crate::bot::Demo::DEFAULT.bot(recording.setup().rules.mode);
    crate::bot::play_out(&mut recording.games, &mut [bot], pieces, |_, search| {
        Some(search.think())
    });
    recording
}

#[test]
fn the_bot_keeps_a_combo_going() {
    assert!(bot_game("mode=combo seed=1", 30).game().stats().best_combo >= 20);
}

#[test]
fn a_combo_game_ends_with_the_first_piece_that_breaks_the_combo() {
    let recording = played("mode=combo board=##../##.. queue=OIO", "right hard-drop hard-drop");
    assert_eq!((recording.game().stats().best_combo, recording.game().is_over()), (1, false));
    let recording =
        played("mode=combo board=##../##.. queue=OIO", "right hard-drop hard-drop hard-drop");
    assert_eq!(recording.game().outcome(), Outcome::Failed);
}

#[test]
fn survival_sends_garbage_ever_faster_and_buries_a_player_who_waits() {
    let waiting = |time| played("mode=survival gravity=off", time).game().incoming();
    assert_eq!(["3999", "4000", "7901", "7902"].map(waiting), [0, 1, 1, 2]);
    assert_eq!(
        played("mode=survival", "4000 hard-drop").game().board().stack().row(0).count_ones(),
        9
    );
    assert_eq!(played("mode=survival gravity=off", "70000").game().outcome(), Outcome::ToppedOut);
}

#[test]
fn a_fumen_gives_its_page_and_its_height_and_a_pattern_one_of_its_queues() {
    let tall = crate::notation::fumen::encode(&vec!["#.........".into(); 22]).unwrap();
    let rules = |board: &str, more: &str| {
        let mut flags = layer(more);
        flags.set(Setting::Board.read(board).unwrap(), Origin::Flag);
        resolve(&[&flags]).map(|settings| settings.setup.rules)
    };
    assert_eq!(rules(&tall, "").unwrap().height, 26);
    assert!(rules(&tall, "height=20").is_err());
    assert_eq!(
        rules("v115@vhD/MJTtBKpBRwB", "page=last").unwrap().board.unwrap().blocks().count(),
        12
    );
    let first = |seed| {
        played(&format!("queue=[SZ]p2 seed={seed}"), "").game().piece().unwrap().kind.index()
    };
    assert_eq!(std::collections::BTreeSet::from_iter((0..20).map(first)), [3, 4].into());
}
