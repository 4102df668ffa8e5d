//! The review measured from outside, on games of known quality. These take a minute or two:
//! `cargo test --release --lib review::trials -- --ignored --nocapture`

use strum::VariantArray;

use super::tests::{make, reviewed};
use super::*;
use crate::bench::bot_game;
use crate::board::Stack;
use crate::bot::{self, Demo};
use crate::game::{Random, Skill};
use crate::testing::{played, settings};

fn review_of_bot(skill: Skill, mode: &str, seed: u64) -> Review {
    let opponent =
        if mode == "versus" { format!("opponent={}", skill.name()) } else { String::new() };
    let demo = Demo { skill: Some(skill), pace: None, max_pieces: 100 };
    reviewed(&bot_game(settings(&format!("mode={mode} seed={seed} {opponent}")), demo))
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

#[test]
#[ignore = "takes a minute"]
fn the_grandmaster_makes_few_mistakes() {
    for mode in ["marathon", "sprint", "versus"] {
        let games = (0..4).map(|seed| review_of_bot(Skill::Grandmaster, mode, seed));
        let graded = Vec::from_iter(games.flat_map(|review| review.graded));
        let mistakes = graded.iter().filter(|graded| graded.grade >= Grade::Mistake).count();
        println!("grandmaster, {mode}: {mistakes} mistakes and blunders in {}", graded.len());
        assert!(percent(mistakes, graded.len()) < 1.0);
    }
}

#[test]
#[ignore = "takes a minute"]
fn accuracy_rises_with_each_level() {
    const GAMES: u64 = 5;
    let by_level = |mode| {
        let mean = |&skill: &Skill| {
            let games = (0..GAMES).filter_map(|seed| review_of_bot(skill, mode, seed).accuracy());
            games.sum::<f64>() / GAMES as f64
        };
        let means = Vec::from_iter(Skill::VARIANTS.iter().map(mean));
        println!("accuracy by level, {mode}: {means:.1?}");
        means
    };
    assert!(["marathon", "versus"].map(by_level).iter().all(|means| means.is_sorted()));
}

/// The holes that no piece can slide into, since a block or another hole is on each side.
fn closed_holes(stack: &Stack) -> usize {
    let is_open = |x, y| (0..stack.width()).contains(&x) && shape::height(stack, x) <= y;
    let holes = shape::holes(stack);
    let is_closed = |&&(x, y): &&(i32, i32)| {
        let run_end =
            |step: i32| (1..).map(|far| x + step * far).find(|&x| !holes.contains(&(x, y)));
        ![-1, 1].into_iter().filter_map(run_end).any(|x| is_open(x, y))
    };
    holes.iter().filter(is_closed).count()
}

fn any_holes(stack: &Stack) -> usize {
    shape::holes(stack).len()
}

type HoleCount = fn(&Stack) -> usize;

/// A piece dropped at random so that it makes a hole, where some other drop covers no cell.
fn needless_hole(view: &View, count: HoleCount, random: &mut Random) -> Option<Placement> {
    let stack = &view.position.stack;
    let is_a_drop = |one: &Placement| {
        one.spin.is_none() && !stack.covers(view.shapes.of(one.piece), one.piece.x, one.piece.y)
    };
    let adds = |count: HoleCount, one| count(&view.after(&view.position, one).stack) > count(stack);
    let mut drops = view.placements(stack, view.piece, 0);
    drops.retain(is_a_drop);
    let has_a_clean_drop = drops.iter().any(|&one| !adds(any_holes, one));
    drops.retain(|&one| adds(count, one) && adds(any_holes, one));
    (has_a_clean_drop && !drops.is_empty()).then(|| random.pick(&drops))
}

/// The grades of the holes that are planted in every twelfth piece of a bot's game.
fn planted_grades(skill: Skill, mode: &str, count: HoleCount, seed: u64) -> Vec<Graded> {
    let mut recording = played(&format!("mode={mode} seed={seed} gravity=off"), "");
    let mut random = Random::new(seed);
    let mut planted = Vec::new();
    for index in 0..70 {
        let Some(view) = View::of(recording.game()) else { break };
        let hole = if index % 12 == 5 { needless_hole(&view, count, &mut random) } else { None };
        planted.extend(hole.map(|_| index));
        let answer = || skill.bot().question(recording.game()).map(|search| search.think().best);
        let Some(bot::Decision::Place(placement)) = hole.map(bot::Decision::Place).or_else(answer)
        else {
            break;
        };
        make(&mut recording, placement);
    }
    let seat = &recording.games[recording.own()];
    let mut book = Book::new();
    let all =
        Vec::from_iter(turns(seat).map(|turn| Pending::new(turn, Ticks::ZERO, seat, &mut book)));
    let grade = |index: usize| {
        let later = all[index..].iter().take(SET_UP_PIECES).map_while(|one| one.made.as_ref());
        let mut graded = all[index].graded.clone();
        judge(&mut graded, &Vec::from_iter(later), None, &Budget::unlimited());
        graded
    };
    planted.into_iter().map(grade).collect()
}

#[test]
#[ignore = "takes a minute, and fails: the review finds under 90%"]
fn nearly_all_holes_that_are_planted_at_random_are_mistakes() {
    let share_found = |name, count| {
        let games =
            [(Skill::Casual, "marathon"), (Skill::Steady, "sprint"), (Skill::Strong, "ultra")];
        let grades =
            |(skill, mode)| (0..20).flat_map(move |seed| planted_grades(skill, mode, count, seed));
        let holes = Vec::from_iter(games.into_iter().flat_map(grades));
        let found = holes.iter().filter(|hole| hole.grade >= Grade::Mistake).count();
        println!("{name}: {found} of {} are mistakes or worse", holes.len());
        percent(found, holes.len())
    };
    let shares =
        [share_found("holes and overhangs", any_holes), share_found("closed holes", closed_holes)];
    assert!(shares.iter().all(|&share| share >= 95.0), "{shares:.0?}");
}
