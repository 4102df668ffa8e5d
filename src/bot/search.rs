//! Looking ahead: a beam search through the pieces that a player can see.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Profile;
use super::judge::{self, Style};
use crate::board::{Kind, Spin};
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

/// Some placements in turn, and where they lead.
#[derive(Clone)]
pub struct Plan {
    pub first: Option<Placement>,
    pub placements: Vec<Placement>,
    pub position: Position,
    pub pieces: usize,
    /// Which of the last layer's candidates it followed. Only training reads this.
    #[cfg(feature = "bench")]
    pub candidate: usize,
    /// What its moves earned, and that with the worth of its position.
    pub reward: i32,
    pub value: i32,
}

/// One more piece on a plan. Few of these are followed, so their positions are not kept.
pub struct Candidate {
    pub parent: usize,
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
    /// The profile must be one that suits the view.
    pub fn new(view: &'a View, profile: Profile<'a>, limit: Limit<'a>, random: Random) -> Self {
        Self { view, profile, limit, random, work: 0 }
    }

    /// The best plan. It is shorter than [`Self::depth`] if every plan ends the game.
    pub fn best(&mut self) -> Plan {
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
        let spare = usize::from(self.profile.uses_hold && rules.hold && position.in_hold.is_none());
        let most = if matches!(self.limit, Limit::Time(_)) { 7 } else { self.profile.depth };
        most.min(queue.len() - spare).max(1)
    }

    pub fn root(&self) -> Plan {
        Plan {
            first: None,
            placements: Vec::new(),
            position: self.view.position.clone(),
            pieces: 0,
            #[cfg(feature = "bench")]
            candidate: 0,
            reward: 0,
            value: 0,
        }
    }

    pub fn search(&mut self, from: Plan, depth: usize) -> Plan {
        let mut candidates = Vec::with_capacity(128);
        if from.pieces < depth {
            self.expand(&from, 0, &mut candidates);
        }
        let mut plans = vec![from];
        while !candidates.is_empty() && plans[0].pieces + 1 < depth && !self.is_exhausted() {
            let share = (plans[0].pieces + 1) as f32 / (depth - 1) as f32;
            (plans, candidates) = self.deepen(&plans, &candidates, share);
        }
        let noise = self.profile.noise;
        let misjudged = |one: &&Candidate| Reverse(one.value + self.random.below(noise) as i32);
        match candidates.iter().min_by_key(misjudged) {
            Some(best) => self.follow(&plans[best.parent], best),
            None => plans.swap_remove(0),
        }
    }

    /// Follows the best candidates and expands them, until this `share` of the limit is reached.
    pub fn deepen(
        &mut self,
        parents: &[Plan],
        candidates: &[Candidate],
        share: f32,
    ) -> (Vec<Plan>, Vec<Candidate>) {
        let mut ranking: BinaryHeap<_> =
            candidates.iter().enumerate().map(|(index, one)| (one.value, Reverse(index))).collect();
        let mut plans = Vec::new();
        let mut children = Vec::with_capacity(candidates.len());
        let mut seen = HashSet::new();
        while let Some((_, Reverse(index))) = ranking.pop() {
            let candidate = &candidates[index];
            let plan = Plan {
                #[cfg(feature = "bench")]
                candidate: index,
                ..self.follow(&parents[candidate.parent], candidate)
            };
            // Equal values mostly mean one position, reached in two orders.
            let is_new =
                seen.insert((self.likeness(&plan), plan.position.in_hold.map(Kind::index)));
            if is_new {
                self.expand(&plan, plans.len(), &mut children);
                plans.push(plan);
                if self.has_enough(plans.len(), share) {
                    break;
                }
            }
        }
        (plans, children)
    }

    /// Under a discount, the order of the moves changes their reward but not the position's worth.
    fn likeness(&self, plan: &Plan) -> i32 {
        if self.profile.style.discount() < 1.0 { plan.value - plan.reward } else { plan.value }
    }

    fn has_enough(&self, plans: usize, share: f32) -> bool {
        match &self.limit {
            Limit::Work(budget) => {
                plans >= self.profile.width
                    || self.work as f32 >= share * WORK_LIMIT as f32
                    || budget.is_spent()
            }
            Limit::Time(spent) => plans >= Profile::MAX_WIDTH || spent() >= share,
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
        parent: &Plan,
        &Candidate { placement, reward, value, .. }: &Candidate,
    ) -> Plan {
        Plan {
            first: parent.first.or(Some(placement)),
            placements: [&parent.placements[..], &[placement]].concat(),
            position: self.view.after(&parent.position, placement),
            pieces: parent.pieces + 1,
            #[cfg(feature = "bench")]
            candidate: 0,
            reward,
            value,
        }
    }

    /// Values every placement that can come next.
    pub fn expand(&mut self, plan: &Plan, parent: usize, into: &mut Vec<Candidate>) {
        let view = self.view;
        let from = &plan.position;
        let Profile { style, uses_hold, is_blind, .. } = self.profile;
        // Only the network knows mini spins, and what garbage will do.
        let is_learned = matches!(style, Style::Learned(_));
        let lifted = if is_learned { from.risen } else { 0 };
        let discount = style.discount_after(plan.pieces);
        let discounted = |worth, by: f32| (f64::from(worth) * f64::from(by)) as i32;
        let cells = (from.stack.width() * (from.stack.top() + 4)) as u64;
        let mut to = Position::new(from.stack.clone(), from.streak, None);
        let starts = view.starts(from, view.rules.height - lifted);
        for start in starts.into_iter().take(if uses_hold { 2 } else { 1 }).flatten() {
            for placement in view.placements(&from.stack, start, lifted) {
                let spin = placement.spin.filter(|&spin| is_learned || spin == Spin::Full);
                let landing = view.land(from, Placement { spin, ..placement }, &mut to);
                let risk = if is_blind { judge::exposure(&landing, &to) } else { 0 };
                let reward =
                    plan.reward + discounted(style.reward(view, &landing) - risk, discount);
                let value =
                    reward + discounted(style.value(view, &mut to), discount * style.discount());
                let falls = from.board.is_some() && landing.line_clear.rows > 0;
                self.work += if falls { FALL_WORK * cells } else { cells };
                into.push(Candidate { parent, placement, reward, value });
            }
        }
    }
}
