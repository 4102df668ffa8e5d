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
        assert!(first.grade < Grade::Mistake, "{mode}: {first:?}");
        assert!(second.grade >= Grade::Mistake, "{mode}: {second:?}");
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

/// The reason against one script's first placement, when another script is the better line.
fn reason(flags: &str, own: &str, better: &str) -> Reason {
    let flags = format!("gravity=off hold=false {flags}");
    let plan = |script: &str| {
        let recording = played(&flags, &format!("{script} hard-drop"));
        let placement = |turn: Turn| Placement { piece: turn.locked.piece, spin: turn.locked.spin };
        Vec::from_iter(turns(&recording.games[recording.own()]).map(placement))
    };
    let appraisal = Appraisal { loss: 100, best: plan(better), played: plan(own) };
    let view = View::of(played(&flags, "").game()).unwrap();
    Reason::of(&view, appraisal.played[0], &appraisal, false)
}

#[test]
fn each_reason_is_true_of_its_picture() {
    use Reason::*;
    let well = "#########./#########./#########./#########./.#########";
    let slot = "##......../#...######/##.#######/.#########";
    let tall = ["####..###."; 19].join("/");
    let spin = "cw left left sonic-drop cw";
    let cases = [
        ("JI", tall.as_str(), "", "cw", TopsOut),
        ("OI", "########../########..", "wall-left", "wall-right", MissesPerfectClear),
        ("TO", slot, "wall-right", spin, MissesTSpin { rows: 2 }),
        ("OI", well, "wall-right", "wall-left", BlocksWell),
        ("OI", "####..###.", "left", "", CoversHole),
        ("IO", well, "wall-left", "cw wall-right", MissesTetris),
        ("OS", "#.........", "wall-left right", "wall-right", NoPlaceFor('S')),
        ("OI", "##......../##........", "", "left left", StacksRough),
        ("OI", "###....###/#.########", "wall-left", "", BuriesHole),
        ("IO", "#.........", "cw", "", StacksHigh),
        ("OT", slot, "right", &format!("wall-right hard-drop {spin}"), MissesSetUp { rows: 2 }),
    ];
    for (queue, board, own, better, expected) in cases {
        let flags = format!("queue={queue}OOOO board={board}");
        assert_eq!(reason(&flags, own, better), expected, "{flags}");
    }
}

#[test]
fn a_placement_that_leaves_no_room_for_the_pieces_in_sight_says_so() {
    // The I could have cleared four rows. Nothing else fits the well, or clears a row over it.
    let flags = format!(
        "mode=ultra width=5 height=8 hold=false queue=IOOOOO board={}",
        ["####."; 6].join("/")
    );
    assert_eq!(first(&flags, "hard-drop").reason, Some(Reason::LeadsToTopOut));
}

#[test]
fn a_streak_is_broken_only_by_a_placement_that_could_have_kept_it() {
    let reason = |board: &str, start: &str, own: &str, better: &str| {
        let flags = format!("gravity=off hold=false queue=IIOOO board={board}/.#########");
        let view = View::of(played(&flags, start).game()).unwrap();
        let placement = |keys| {
            let recording = played(&flags, &format!("{start} {keys} hard-drop"));
            let last = turns(&recording.games[recording.own()]).last().unwrap();
            Placement { piece: last.locked.piece, spin: None }
        };
        let appraisal = Appraisal { loss: 100, best: vec![placement(better)], played: Vec::new() };
        Reason::of(&view, placement(own), &appraisal, false)
    };
    let into_well = "cw wall-right";
    let tetris = format!("{into_well} hard-drop");
    let rows = |count| vec!["#########."; count].join("/");
    assert_eq!(reason(&rows(5), &tetris, into_well, "wall-left"), Reason::BreaksBackToBack);
    assert_ne!(reason(&rows(1), "", into_well, "wall-left"), Reason::BreaksBackToBack);
}

#[test]
fn the_better_line_can_be_played_out_and_says_where_it_holds() {
    let board = format!("##......../{}/.#########", ["#########."; 4].join("/"));
    let flags = format!("mode=ultra gravity=off entry-delay=100 queue=OIJLTSZ board={board}");
    let graded = first(&flags, "wall-right hard-drop");
    let mut recording = played(&flags, "");
    let seat = &mut recording.games[crate::arena::SeatId::FIRST];
    for step in &graded.line {
        assert_eq!(step.holds, seat.game().piece().unwrap().kind != step.placement.piece.kind);
        step.play(seat);
    }
    let placed = turns(seat).map(|turn| turn.locked.piece);
    assert!(
        graded.line.len() >= 3 && placed.eq(graded.line.iter().map(|step| step.placement.piece))
    );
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
    let graded = first("board=##...#####/###.######/#.######## queue=STIOJL", "right hard-drop");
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
    let losses =
        Vec::from_iter(review.costliest().iter().map(|&(index, _)| review.graded[index].loss));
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
