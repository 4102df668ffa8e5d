use super::*;
use crate::game::{Input, Random};
use crate::replay::{Header, Recording};
use crate::testing::{play_on, played, settings};
use crate::training::lesson::Lesson;
use crate::training::{Exercise, Solution};

pub fn reviewed(recording: &Recording) -> Review {
    review(&recording.games[recording.own()], &Thinker::Bot(None), &Budget::unlimited(), || {})
}

pub fn make(recording: &mut Recording, placement: Placement) {
    for key in View::of(recording.game()).unwrap().keys_to(placement).unwrap() {
        recording.games.input(recording.own(), Input::Tap(key));
    }
}

/// An exercise followed to its end in an ordinary game, which has previews and more pieces.
pub fn game_of(mut exercise: Exercise, mode: &str) -> Recording {
    let mut setup = settings(&format!("mode={mode} gravity=off seed=1"));
    let start = exercise.game_rules(&setup.rules);
    setup.rules.board = start.board;
    setup.rules.queue = start.queue;
    setup.rules.in_hold = start.in_hold;
    let mut recording = Recording::new(Header::local(setup));
    while let Solution::Found(next) = exercise.solve(&Budget::unlimited()) {
        make(&mut recording, next);
        exercise = exercise.after(next);
    }
    recording
}

fn first(flags: &str, script: &str) -> Graded {
    reviewed(&played(&format!("gravity=off {flags}"), script)).graded.remove(0)
}

#[test]
fn a_needless_hole_is_a_mistake_and_the_better_move_makes_none() {
    for mode in ["marathon", "sprint", "ultra", "zen"] {
        // The O lands half on the I, with the rest of the floor free.
        let recording =
            played(&format!("mode={mode} queue=IOJLTSZ"), "hard-drop 100 right right hard-drop");
        let [first, second] = &reviewed(&recording).graded[..] else { panic!("two pieces") };
        assert!(first.grade < Grade::Mistake && second.grade >= Grade::Mistake, "{mode}");
        assert_eq!((second.reason, second.at), (Some(Reason::CoversHole), Ticks::ZERO), "{mode}");
        assert!(second.best() != second.played && second.line.len() >= 3, "{mode}");
    }
}

#[test]
fn a_finesse_fault_has_the_shortest_keys() {
    let mut recording = played("queue=IO", "hard-drop");
    play_on(&mut recording, "left right left hard-drop");
    let faults = Vec::from_iter(reviewed(&recording).graded.into_iter().map(|one| one.fault));
    assert_eq!(faults, [None, Some(vec![Action::Shift(crate::game::Side::Left)])]);
}

#[test]
fn each_reason_is_true_of_its_picture() {
    let well = ["#########."; 4].join("/");
    let tall = ["####..###."; 19].join("/");
    let cases = [
        (format!("queue=OIJLTSZ board={well}"), "wall-right hard-drop", Reason::BlocksWell),
        ("queue=OIJLTSZ board=####..####".into(), "left hard-drop", Reason::CoversHole),
        (
            "queue=OSZSZJ board=########../########..".into(),
            "wall-left hard-drop",
            Reason::MissesPerfectClear,
        ),
        (
            "mode=ultra hold=false queue=TOOIJL board=##......../#...######/##.#######".into(),
            "wall-right hard-drop",
            Reason::MissesTSpin { rows: 2 },
        ),
        (
            format!("mode=ultra hold=false queue=IOOJLT board=##......../{well}"),
            "cw wall-left hard-drop",
            Reason::MissesTetris,
        ),
        (format!("hold=false queue=JOOOOO board={tall}"), "hard-drop", Reason::TopsOut),
        (
            "mode=dig hold=false queue=JOOOOO board=##.##.#.##/##.##.####".into(),
            "wall-left hard-drop",
            Reason::CoversHole,
        ),
    ];
    for (flags, script, reason) in cases {
        assert_eq!(first(&flags, script).reason, Some(reason), "{flags}");
    }
}

#[test]
fn every_opener_is_book_and_at_least_good_to_its_end() {
    let mut random = Random::new(1);
    for (opener, mode) in
        Lesson::openers().iter().zip(["marathon", "ultra", "sprint"].iter().cycle())
    {
        let deal = opener.deal(0, &mut random, &Budget::unlimited()).unwrap();
        let review = reviewed(&game_of(deal, mode));
        let is_fine = |graded: &Graded| graded.is_book && graded.grade <= Grade::Good;
        assert!(review.graded.iter().all(is_fine), "{}", opener.name);
    }
}

#[test]
fn a_placement_that_leaves_the_book_is_not_book_and_nor_are_those_after_it() {
    let recording = played("queue=IOL", "hard-drop hard-drop cw wall-left hard-drop");
    let book = Vec::from_iter(reviewed(&recording).graded.iter().map(|graded| graded.is_book));
    assert_eq!(book, [true, false, false]);
}

#[test]
fn every_piece_of_a_perfect_clear_that_is_in_no_book_is_at_least_good() {
    let dealer = crate::training::perfect::Dealer::new(&settings("start=empty"));
    let deal = dealer.deal(&mut Random::new(2), &Budget::unlimited()).unwrap();
    let review = reviewed(&game_of(deal, "marathon"));
    assert_eq!(review.count(Grade::Best) + review.count(Grade::Good), 10);
}

#[test]
fn the_roof_of_a_t_slot_is_no_needless_hole() {
    let graded = first("board=##...#####/###.###### queue=STIOJL", "right hard-drop");
    assert!(graded.grade <= Grade::Good, "{graded:?}");
}

#[test]
fn pieces_that_lock_by_themselves_are_graded_too() {
    let recording = played("gravity=20G lock-delay=0 entry-delay=100", "60000");
    assert_eq!(reviewed(&recording).graded.len() as u32, recording.game().stats().pieces);
}

#[test]
fn a_grade_does_not_depend_on_pieces_that_were_out_of_sight() {
    let graded = |queue| first(&format!("next=1 hold=false queue={queue}"), "cw hard-drop");
    let [one, other] = ["TJIIII", "TJSZSZ"].map(graded);
    assert_eq!((one.loss, one.line), (other.loss, other.line));
}

#[test]
fn a_summary_has_the_dearest_moments_and_the_commonest_fault() {
    let review = reviewed(&played("seed=1", &"hard-drop ".repeat(8)));
    let losses = Vec::from_iter(review.costliest().iter().map(|&index| review.graded[index].loss));
    assert!(losses.len() == 3 && losses.iter().rev().is_sorted());
    assert_eq!(review.graded.iter().filter(|graded| graded.loss > losses[0]).count(), 0);
    assert_eq!(review.commonest_fault().unwrap().0, "covering a hole");
    assert!(review.accuracy().unwrap() < 60.0);
    assert_eq!(reviewed(&played("", "")).accuracy(), None);
}

#[test]
fn a_cancelled_review_stops() {
    let recording = played("seed=1", &"hard-drop ".repeat(8));
    let budget = Budget::unlimited();
    let seat = &recording.games[recording.own()];
    assert_eq!(review(seat, &Thinker::Bot(None), &budget, || budget.cancel()).graded.len(), 1);
}
