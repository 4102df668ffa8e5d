//! The review measured from outside, on games of known quality. These take a minute or two:
//! `cargo test --release --lib review::trials -- --ignored --nocapture`

use strum::VariantArray;

use super::tests::{make, reviewed};
use super::*;
use crate::bench::bot_game;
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
        let games = (0..5).map(|seed| review_of_bot(Skill::Grandmaster, mode, seed));
        let graded = Vec::from_iter(games.flat_map(|review| review.graded));
        let mistakes = graded.iter().filter(|graded| graded.grade >= Grade::Mistake).count();
        println!("grandmaster, {mode}: {mistakes} mistakes and blunders in {}", graded.len());
        assert!(percent(mistakes, graded.len()) < 1.0);
    }
}

#[test]
#[ignore = "takes a minute"]
fn accuracy_rises_with_each_level() {
    const GAMES: u64 = 3;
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

/// A piece dropped at random so that it covers a cell, where some other drop covers none.
fn needless_hole(view: &View, random: &mut Random) -> Option<Placement> {
    let stack = &view.position.stack;
    let is_a_drop = |one: &Placement| {
        one.spin.is_none() && !stack.covers(view.shapes.of(one.piece), one.piece.x, one.piece.y)
    };
    let drops = view.placements(stack, view.piece, 0).into_iter().filter(is_a_drop);
    let holes_after = |one: &Placement| shape::holes(&view.after(&view.position, *one).stack).len();
    let (holed, clean): (Vec<_>, Vec<_>) =
        drops.partition(|one| holes_after(one) > shape::holes(stack).len());
    (!holed.is_empty() && !clean.is_empty()).then(|| random.pick(&holed))
}

/// The grades of the holes that are planted in every twelfth piece of a bot's game.
fn planted_grades(skill: Skill, mode: &str, seed: u64) -> Vec<Graded> {
    let mut recording = played(&format!("mode={mode} seed={seed} gravity=off"), "");
    let mut random = Random::new(seed);
    let mut planted = Vec::new();
    for index in 0..70 {
        let Some(view) = View::of(recording.game()) else { break };
        let hole = if index % 12 == 5 { needless_hole(&view, &mut random) } else { None };
        planted.extend(hole.map(|_| index));
        let answer = || skill.bot().question(recording.game()).map(|search| search.think().best);
        let Some(bot::Move::Place(placement)) = hole.map(bot::Move::Place).or_else(answer) else {
            break;
        };
        make(&mut recording, placement);
    }
    let graded = reviewed(&recording).graded;
    planted.into_iter().map(|index| graded[index].clone()).collect()
}

#[test]
#[ignore = "takes a minute"]
fn holes_that_are_planted_for_no_reason_are_mistakes() {
    let share_found = |(skill, mode): (Skill, &str)| {
        let holes = Vec::from_iter((0..10).flat_map(|seed| planted_grades(skill, mode, seed)));
        let found = holes.iter().filter(|hole| hole.grade >= Grade::Mistake).count();
        println!(
            "holes in {}'s {mode}: {found} of {} are mistakes or worse",
            skill.name(),
            holes.len()
        );
        percent(found, holes.len())
    };
    let trials =
        [(Skill::Steady, "marathon"), (Skill::Strong, "sprint"), (Skill::Grandmaster, "ultra")];
    assert!(trials.map(share_found).iter().all(|&share| share >= 95.0));
}
