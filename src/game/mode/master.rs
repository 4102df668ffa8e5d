//! Master: from level 0 to 999 for a grade, by the rules of the first Tetris The Grand Master.

use super::FigureKind::{self, Level, NextGrade, Score, Time};
use super::{ColumnKind, DEFAULT, ModeRow, Tactic};
use crate::board::{Rotation, Turn};
use crate::game::{
    Action, EntryDelay, Goal, Grade, Input, LineClear, Lock, Randomizer, RankedBy, Rate, Rules,
    Scoring, Speed, Ticks,
};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Level(LAST_LEVEL),
    ranked_by: Some(RankedBy::Grade),
    fixed_rules: Some(rules),
    about: " for a grade from 9 to GM, by the arcade's rules",
    figures: &[FigureKind::Grade, Level, Score, NextGrade, Time],
    columns: &[ColumnKind::Level, ColumnKind::Time, ColumnKind::Score],
    tactic: Tactic::Either,
    ..DEFAULT
};

const LAST_LEVEL: u32 = 999;
/// The levels in a section. Only a clear leads from one into the next.
const SECTION: u32 = 100;

/// From each of these levels on, a piece falls so many 256ths of a row a frame.
#[rustfmt::skip]
const GRAVITY: [(u32, u64); 30] = [
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64), (100, 80),
    (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64), (233, 96),
    (236, 128), (239, 160), (243, 192), (247, 224), (251, 256), (300, 512), (330, 768), (360, 1024),
    (400, 1280), (420, 1024), (450, 768), (500, TWENTY_G),
];
const TWENTY_G: u64 = 20 * 256;

/// A level that a grand master reaches with this score, and by this time.
struct Checkpoint {
    level: u32,
    score: u64,
    time: Ticks,
}

const CHECKPOINTS: [Checkpoint; 3] = [
    Checkpoint { level: 300, score: 12_000, time: Ticks::seconds(4 * 60 + 15) },
    Checkpoint { level: 500, score: 40_000, time: Ticks::seconds(7 * 60 + 30) },
    Checkpoint { level: LAST_LEVEL, score: 126_000, time: Ticks::seconds(13 * 60 + 30) },
];

/// Only the position that the player starts from is kept, with their smaller habits.
fn rules(chosen: Rules) -> Rules {
    Rules {
        rotation: Rotation::Ars,
        randomizer: Randomizer::History,
        history_draws: 4,
        // Drops score nothing by themselves, and `Master::clear` scores the rest.
        scoring: Scoring::Flat,
        lock: Lock::Step,
        lock_delay: Ticks::frames(30),
        next: 1,
        hold: false,
        hard_drop: false,
        das: Ticks::frames(15),
        arr: Ticks::frames(1),
        entry_delay: EntryDelay::Fixed(Ticks::frames(30)),
        // A clear takes 44 frames, and the entry after it is 3 shorter than usual.
        clear_delay: Some(Ticks::frames(44 - 3)),
        mode: chosen.mode,
        lines: chosen.lines,
        time: chosen.time,
        das_cut: chosen.das_cut,
        soft_drop: chosen.soft_drop,
        fresh_soft_drop: chosen.fresh_soft_drop,
        finite_queue: chosen.finite_queue,
        ..Rules::default()
    }
}

/// What a game of master keeps track of.
#[derive(Clone, Debug, Default)]
pub struct Master {
    level: u32,
    /// What a run of clears has added to the score's multiplier.
    combo: u64,
    /// The rows that soft drop has moved this piece.
    soft_rows: u64,
    /// When each section ended.
    sections: Vec<Ticks>,
    has_missed_a_checkpoint: bool,
    held_turn: Option<Turn>,
    /// Where keys have no release, a tap between two pieces stands for a held turn.
    tapped_turn: Option<Turn>,
}

impl Master {
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The level at which the section of this number, from 0, ends.
    pub fn section_end(section: usize) -> u32 {
        ((section as u32 + 1) * SECTION).min(LAST_LEVEL)
    }

    /// When each finished section ended.
    pub fn sections(&self) -> &[Ticks] {
        &self.sections
    }

    pub fn grade(&self, score: u64) -> Grade {
        let has_passed_all = self.level == LAST_LEVEL && !self.has_missed_a_checkpoint;
        if has_passed_all { Grade::GRAND_MASTER } else { Grade::of_score(score) }
    }

    /// The score that the next grade needs, unless there is none to be had.
    pub fn next_grade_score(&self, score: u64) -> Option<u64> {
        let [.., last] = CHECKPOINTS;
        let is_in_reach = self.level < LAST_LEVEL && !self.has_missed_a_checkpoint;
        Grade::of_score(score).next_score().or(is_in_reach.then_some(last.score))
    }

    pub fn has_ghost(&self) -> bool {
        self.level < SECTION
    }

    /// The fraction is not reduced, so a piece's progress is counted alike at every level.
    pub(in crate::game) fn gravity(&self) -> Speed {
        let (_, gravity) = GRAVITY[GRAVITY.partition_point(|&(from, _)| from <= self.level) - 1];
        let rate = Rate { rows: 60 * gravity, ticks: 1000 * 256 };
        if gravity == TWENTY_G { Speed::Instant } else { Speed::Steady(rate) }
    }

    pub(in crate::game) fn held_turn(&self) -> Option<Turn> {
        self.held_turn
    }

    pub(in crate::game) fn note_turn(&mut self, input: Input, has_piece: bool) {
        match input {
            Input::Press(Action::Turn(turn)) => self.held_turn = Some(turn),
            Input::Release(Action::Turn(turn)) if self.held_turn == Some(turn) => {
                self.held_turn = None;
            }
            Input::Tap(Action::Turn(turn)) if !has_piece => self.tapped_turn = Some(turn),
            _ => {}
        }
    }

    pub(in crate::game) fn note_soft_drop(&mut self, rows: i32) {
        self.soft_rows += rows as u64;
    }

    /// Takes in a piece that follows another, and returns the turn that it appears with.
    pub(in crate::game) fn next_piece(&mut self, follows_a_clear: bool) -> Option<Turn> {
        if self.level + 1 < Self::section_end(self.sections.len()) {
            self.level += 1;
        }
        if !follows_a_clear {
            self.combo = 0;
        }
        self.soft_rows = 0;
        self.tapped_turn.take().or(self.held_turn)
    }

    /// Takes in a clear that is made with this score, and returns its points.
    pub(in crate::game) fn clear(&mut self, clear: LineClear, score: u64, now: Ticks) -> u64 {
        let rows = u64::from(clear.rows);
        self.combo += 2 * rows.saturating_sub(1);
        let base = (u64::from(self.level) + rows).div_ceil(4) + self.soft_rows;
        let points = base * rows * (1 + self.combo) * if clear.perfect { 4 } else { 1 };

        self.level = (self.level + clear.rows).min(LAST_LEVEL);
        let end = Self::section_end(self.sections.len());
        if self.level >= end {
            self.sections.push(now);
            let is_missed = |goal: &Checkpoint| score + points < goal.score || now > goal.time;
            let checkpoint = CHECKPOINTS.iter().find(|goal| goal.level == end);
            self.has_missed_a_checkpoint |= checkpoint.is_some_and(is_missed);
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Outcome};
    use crate::testing::played;

    fn game(flags: &str, script: &str) -> Game {
        played(&format!("mode=master {flags}"), script).game().clone()
    }

    fn at_level(level: u32) -> Master {
        let sections = vec![Ticks::ZERO; (level / SECTION) as usize];
        Master { level, sections, ..Master::default() }
    }

    fn rows(count: u32) -> LineClear {
        LineClear::of(count, None)
    }

    #[test]
    fn each_piece_after_the_first_adds_a_level_but_not_at_a_stop() {
        assert_eq!(game("", "").level(), 0);
        assert_eq!(game("", "sonic-drop soft-drop 499").level(), 0);
        assert_eq!(game("", "sonic-drop soft-drop 500").level(), 1);
        for (before, after) in [(98, 99), (99, 99), (100, 101), (899, 899), (997, 998), (998, 998)] {
            let mut master = at_level(before);
            master.next_piece(false);
            assert_eq!(master.level, after);
        }
    }

    #[test]
    fn a_clear_passes_a_stop_and_ends_the_section() {
        let mut master = at_level(99);
        assert!(master.has_ghost());
        master.clear(rows(2), 0, Ticks(61_000));
        assert_eq!((master.level, master.sections()), (101, &[Ticks(61_000)][..]));
        assert!(!master.has_ghost());
    }

    #[test]
    fn a_clear_scores_by_the_level_the_soft_drop_and_the_combo() {
        let mut master = at_level(41);
        master.note_soft_drop(5);
        assert_eq!(master.clear(rows(4), 0, Ticks::ZERO), (12 + 5) * 4 * 7);
        master.next_piece(true);
        assert_eq!(master.clear(rows(2), 0, Ticks::ZERO), 12 * 2 * 9);
        master.next_piece(true);
        master.next_piece(false);
        assert_eq!(master.clear(LineClear { perfect: true, ..rows(1) }, 0, Ticks::ZERO), 13 * 4);
    }

    #[test]
    fn a_held_soft_drop_falls_a_row_a_frame_scores_its_rows_and_locks() {
        let flags = "queue=IT board=#........./###....###";
        let top = game(flags, "").piece().unwrap().y;
        assert_eq!(game(flags, "+soft-drop 100").piece().unwrap().y, top - 7);
        let flags = "queue=IT board=#........./###....### soft-drop=instant";
        let landed = game(flags, "+soft-drop 320");
        assert_eq!((landed.stats().lines, landed.stats().score), (1, 1 + top as u64));
    }

    #[test]
    fn the_piece_after_a_clear_comes_71_frames_later() {
        let has_piece = |wait: u32| {
            let script = format!("sonic-drop soft-drop {wait}");
            game("queue=IT board=#........./###....###", &script).piece().is_some()
        };
        assert_eq!([1182, 1183].map(has_piece), [false, true]);
    }

    #[test]
    fn a_turn_that_is_held_or_tapped_between_pieces_turns_the_next_once() {
        let facing = |keys: &str| {
            let script = format!("sonic-drop soft-drop 100 {keys} 400");
            game("queue=OT", &script).piece().unwrap().facing
        };
        let turned = game("queue=T", "cw").piece().unwrap().facing;
        assert_eq!(["+cw", "cw", "cw cw cw", "ccw cw"].map(facing), [turned; 4]);
        assert_eq!(facing("+cw -cw"), facing(""));
        assert_ne!(facing(""), turned);
        let held_on = game("queue=OT", "+cw sonic-drop soft-drop 500");
        assert_eq!(held_on.piece().unwrap().facing, turned);
    }

    #[test]
    fn gravity_dips_at_200_and_is_instant_from_500() {
        let speed = |level| at_level(level).gravity().per_second();
        assert_eq!([0, 199, 200, 251, 419, 499].map(speed), [0.9375, 33.75, 0.9375, 60.0, 300.0, 180.0]);
        assert_eq!(at_level(500).gravity(), Speed::Instant);
    }

    #[test]
    fn a_grand_master_passes_all_three_checkpoints() {
        let grade = |late: Option<u32>, poor: Option<u32>| {
            let mut master = Master::default();
            for goal in CHECKPOINTS {
                master.level = goal.level - 1;
                master.sections = at_level(master.level).sections;
                let points = master.clone().clear(rows(1), 0, Ticks::ZERO);
                let score = goal.score - points - u64::from(poor == Some(goal.level));
                master.clear(rows(1), score, goal.time + Ticks((late == Some(goal.level)).into()));
            }
            master.grade(130_000).name()
        };
        assert_eq!(grade(None, None), "GM");
        for level in [300, 500, 999].map(Some) {
            assert_eq!([grade(level, None), grade(None, level)], ["S9"; 2]);
        }
    }

    #[test]
    fn level_999_wins() {
        let mut game = game("queue=I board=#........./###....###", "");
        game.master = Some(at_level(998));
        game.input(Input::Tap(Action::SonicDrop));
        game.input(Input::Tap(Action::SoftDrop));
        assert_eq!((game.level(), game.outcome()), (999, Outcome::Won));
    }

    #[test]
    fn the_players_rules_do_not_apply_but_their_own_speeds_do() {
        let game = game("width=4 rules=classic pieces=tromino hold=true gravity=off das=100", "");
        let rules = game.rules();
        assert_eq!((rules.width, rules.hold, rules.das, rules.arr), (10, false, Ticks(100), Ticks(17)));
        assert!(rules.pieces.is_tetrominoes() && game.gravity() != Speed::Still);
    }
}
