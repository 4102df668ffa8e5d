//! Looking ahead: a beam search through the pieces that a player can see.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Profile;
use super::judge::Style;
use crate::board::Spin;
use crate::budget::Budget;
use crate::game::Random;
use crate::moves::{Placement, Position, View};

/// The most cells that a search judges, unless it is given time instead. No level comes near this
/// on the standard board; on a huge one, it keeps the bot to its pace.
pub const WORK_LIMIT: u64 = 16_000_000;

/// Letting the blocks fall after a clear is about this many times the work of judging them.
const FALL_WORK: u64 = 30;

/// What ends a search, beside its profile's depth.
pub enum Limit<'a> {
    /// The profile's width and a limit of work, so that the result never varies. The search also
    /// ends once the budget is spent.
    Work(Budget),
    /// The function gives the share of the time that is gone.
    Time(&'a dyn Fn() -> f32),
}

/// A line of play, as far as its last piece.
#[derive(Clone)]
pub struct Line {
    pub first: Option<Placement>,
    pub position: Position,
    pub pieces: usize,
    /// What its moves earned, and that with the worth of its position.
    reward: i32,
    pub value: i32,
}

/// One more piece on a line. Few of these are followed, so their positions are not kept.
pub struct Candidate {
    parent: usize,
    pub placement: Placement,
    reward: i32,
    pub value: i32,
}

pub struct Beam<'a> {
    view: &'a View,
    profile: Profile<'a>,
    limit: Limit<'a>,
    random: Random,
    pub work: u64,
}

impl<'a> Beam<'a> {
    pub fn new(view: &'a View, profile: Profile<'a>, limit: Limit<'a>, random: Random) -> Self {
        Self { view, profile: profile.suited_to(view), limit, random, work: 0 }
    }

    /// The best line. It is shorter than [`Self::depth`] if every line ends the game.
    pub fn best(&mut self) -> Line {
        self.search(self.root(), self.depth())
    }

    /// The next placements, the best first, with no look ahead.
    pub fn at_a_glance(&mut self) -> Vec<Placement> {
        let mut candidates = Vec::new();
        self.expand(&self.root(), 0, &mut candidates);
        candidates.sort_by_key(|one| Reverse(one.value));
        candidates.iter().map(|one| one.placement).collect()
    }

    /// The pieces that it places: all that it sees, but for one to put in an empty hold.
    pub fn depth(&self) -> usize {
        let View { rules, position, queue, .. } = self.view;
        let spare = usize::from(self.profile.holds && rules.hold && position.in_hold.is_none());
        let most = if matches!(self.limit, Limit::Time(_)) { 7 } else { self.profile.depth };
        most.min(queue.len() - spare).max(1)
    }

    pub fn root(&self) -> Line {
        Line { first: None, position: self.view.position.clone(), pieces: 0, reward: 0, value: 0 }
    }

    pub fn search(&mut self, from: Line, depth: usize) -> Line {
        let mut candidates = Vec::with_capacity(128);
        if from.pieces < depth {
            self.expand(&from, 0, &mut candidates);
        }
        let mut lines = vec![from];
        while !candidates.is_empty() && lines[0].pieces + 1 < depth && !self.is_exhausted() {
            let share = (lines[0].pieces + 1) as f32 / (depth - 1) as f32;
            (lines, candidates) = self.deepen(&lines, &candidates, share);
        }
        let noise = self.profile.noise;
        let misjudged = |one: &&Candidate| Reverse(one.value + self.random.below(noise) as i32);
        match candidates.iter().min_by_key(misjudged) {
            Some(best) => self.follow(&lines[best.parent], best),
            None => lines.swap_remove(0),
        }
    }

    /// Follows the best candidates and expands them, until this `share` of the limit is reached.
    fn deepen(
        &mut self,
        parents: &[Line],
        candidates: &[Candidate],
        share: f32,
    ) -> (Vec<Line>, Vec<Candidate>) {
        let mut ranking: BinaryHeap<_> =
            candidates.iter().enumerate().map(|(index, one)| (one.value, Reverse(index))).collect();
        let (mut lines, mut children) = (Vec::new(), Vec::with_capacity(candidates.len()));
        let mut seen = HashSet::new();
        while let Some((_, Reverse(index))) = ranking.pop() {
            let candidate = &candidates[index];
            let line = self.follow(&parents[candidate.parent], candidate);
            // Equal values mostly mean one position, reached in two orders.
            if seen.insert((self.likeness(&line), line.position.in_hold.map(|kind| kind.index()))) {
                self.expand(&line, lines.len(), &mut children);
                lines.push(line);
                if self.has_enough(lines.len(), share) {
                    break;
                }
            }
        }
        (lines, children)
    }

    /// Under a discount, the order of the moves changes their reward but not the position's worth.
    fn likeness(&self, line: &Line) -> i32 {
        if self.profile.style.discount() < 1.0 { line.value - line.reward } else { line.value }
    }

    fn has_enough(&self, lines: usize, share: f32) -> bool {
        match &self.limit {
            Limit::Work(budget) => {
                lines >= self.profile.width
                    || self.work as f32 >= share * WORK_LIMIT as f32
                    || budget.is_spent()
            }
            Limit::Time(spent) => lines >= Profile::MAX_WIDTH || spent() >= share,
        }
    }

    fn is_exhausted(&self) -> bool {
        match &self.limit {
            Limit::Work(budget) => self.work >= WORK_LIMIT || budget.is_spent(),
            Limit::Time(spent) => spent() >= 1.0 && self.work >= WORK_LIMIT,
        }
    }

    pub fn follow(
        &self,
        parent: &Line,
        &Candidate { placement, reward, value, .. }: &Candidate,
    ) -> Line {
        Line {
            first: parent.first.or(Some(placement)),
            position: self.view.after(&parent.position, placement),
            pieces: parent.pieces + 1,
            reward,
            value,
        }
    }

    /// Values every placement that can come next.
    pub fn expand(&mut self, line: &Line, parent: usize, into: &mut Vec<Candidate>) {
        let (view, from, Profile { style, holds, .. }) = (self.view, &line.position, self.profile);
        // Only the network knows mini spins, and what garbage will do.
        let is_learned = matches!(style, Style::Learned(_));
        let lifted = if is_learned { from.risen } else { 0 };
        let discount = (0..line.pieces).fold(1.0, |so_far, _| so_far * style.discount());
        let discounted = |worth, by: f32| (f64::from(worth) * f64::from(by)) as i32;
        let cells = (from.stack.width() * (from.stack.top() + 4)) as u64;
        let mut to = Position::new(from.stack.clone(), from.streak, None);
        let starts = view.starts(from, view.rules.height - lifted);
        for start in starts.into_iter().take(if holds { 2 } else { 1 }).flatten() {
            for placement in view.placements(&from.stack, start, lifted) {
                let spin = placement.spin.filter(|&spin| is_learned || spin == Spin::Full);
                let landing = view.land(from, Placement { spin, ..placement }, &mut to);
                let reward = line.reward + discounted(style.reward(view, &landing), discount);
                let value =
                    reward + discounted(style.value(view, &mut to), discount * style.discount());
                let falls = from.board.is_some() && landing.line_clear.rows > 0;
                self.work += if falls { FALL_WORK * cells } else { cells };
                into.push(Candidate { parent, placement, reward, value });
            }
        }
    }
}
