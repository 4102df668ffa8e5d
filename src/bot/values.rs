//! What a placement has lost against the best that the bot can find, for a review.

use super::Profile;
use super::judge::Style;
use super::search::{Beam, Limit, Plan, WORK_LIMIT};
use crate::budget::Budget;
use crate::game::{Random, Tactic};
use crate::moves::{Placement, View};

/// The pieces that a plan places, and the plans that a search keeps after each.
const DEPTH: usize = 6;
const WIDTH: u64 = 16;
/// Safe stacking needs less foresight than attack does.
const SURVIVAL_DEPTH: usize = 3;
/// The search that finishes what the player began keeps only so many plans.
const FINISHING_WIDTH: usize = 3;
/// The loss of a placement after which every plan ends the game.
const FATAL: i32 = 10_000;

/// The best plan, against the best one that starts as the player did.
#[derive(Clone, Debug)]
pub struct Appraisal {
    /// 100 is about the cost of a needless hole.
    pub loss: i32,
    pub best: Vec<Placement>,
    pub played: Vec<Placement>,
}

impl Appraisal {
    pub fn is_fatal(&self) -> bool {
        self.loss == FATAL
    }
}

impl View {
    /// Values the first of the placements that the player made in turn from this view. With
    /// `advice`, the best plan starts with that. `None` if every placement ends the game.
    pub fn appraise(
        &self,
        played: &[Placement],
        advice: Option<Placement>,
        budget: &Budget,
    ) -> Option<Appraisal> {
        if let Some(appraisal) = self.appraise_combo(played) {
            return Some(appraisal);
        }
        let attack = Profile { depth: DEPTH, ..Profile::attacker().suited_to(self) };
        let survival = Profile { depth: SURVIVAL_DEPTH, ..Profile::SURVIVOR };
        let by = |profile| Appraiser::new(self, profile, budget).appraise(played, advice);
        let tactic = self.rules.mode.row().tactic;
        if tactic == Tactic::Attack {
            return by(attack);
        }
        // Stacking low and stacking for big clears are both good play here, so the kinder view counts.
        let safe = by(survival)?;
        if safe.loss == 0 {
            return Some(safe);
        }
        Some(match by(attack).filter(|bold| bold.loss < safe.loss) {
            // Where attack earns nothing, the advice is still how to stack low.
            Some(Appraisal { loss, .. }) if tactic == Tactic::Survive => Appraisal { loss, ..safe },
            kinder => kinder.unwrap_or(safe),
        })
    }

    fn appraise_combo(&self, played: &[Placement]) -> Option<Appraisal> {
        let values = self.combo_values()?;
        let best = values.first()?;
        let kept = values.iter().find(|one| Some(&one.placement) == played.first());
        let loss = best.value - kept.map_or(0, |kept| kept.value);
        Some(Appraisal { loss, best: vec![best.placement], played: played.to_vec() })
    }
}

struct Appraiser<'a> {
    view: &'a View,
    profile: Profile<'static>,
    budget: &'a Budget,
}

impl<'a> Appraiser<'a> {
    /// Plans can be compared only if they are equally long. So on a board too large for a whole
    /// search, the search is made narrower, and in the end one piece deep.
    fn new(view: &'a View, mut profile: Profile<'static>, budget: &'a Budget) -> Self {
        let mut beam = Beam::new(view, profile, Limit::Work(budget.clone()), Random::new(0));
        beam.at_a_glance();
        let plans_afforded = WORK_LIMIT / 4 / (beam.work * profile.depth as u64).max(1);
        profile.depth = if plans_afforded == 0 { 1 } else { beam.depth() };
        profile.width = plans_afforded.clamp(1, WIDTH) as usize;
        Self { view, profile, budget }
    }

    fn appraise(&self, played: &[Placement], advice: Option<Placement>) -> Option<Appraisal> {
        let Profile { depth, width, style, .. } = self.profile;
        let best = self.best_after(advice.as_slice(), width)?;
        let &first_best = best.placements.first()?;
        let kept = if played.first() == Some(&first_best) {
            Some(best.clone())
        } else {
            // A placement is worth what the bot can make of it, or what the player did if that is more.
            let width_after = |pieces| if pieces == 1 { width } else { width.min(FINISHING_WIDTH) };
            let lengths = 1..=played.len().min(depth);
            let plans = lengths
                .filter_map(|pieces| self.best_after(&played[..pieces], width_after(pieces)));
            plans.max_by_key(|plan| (plan.pieces, plan.value))
        };
        let loss = match &kept {
            Some(kept) if kept.pieces > best.pieces => 0,
            Some(kept) if kept.pieces == best.pieces => in_holes(best.value - kept.value, style),
            _ => FATAL,
        };
        let played = kept.map(|kept| kept.placements).unwrap_or_default();
        Some(Appraisal { loss, best: best.placements, played })
    }

    /// The best plan that starts with these placements, unless one of them ends the game.
    fn best_after(&self, start: &[Placement], width: usize) -> Option<Plan> {
        let profile = Profile { width, ..self.profile };
        let limit = Limit::Work(self.budget.clone());
        let mut beam = Beam::new(self.view, profile, limit, Random::new(0));
        let mut plan = beam.root();
        for &placement in start {
            let mut candidates = Vec::new();
            beam.expand(&plan, 0, &mut candidates);
            plan = beam.follow(&plan, candidates.iter().find(|one| one.placement == placement)?);
        }
        Some(beam.search(plan, profile.depth))
    }
}

/// A difference in value, in hundredths of a hole.
fn in_holes(difference: i32, style: Style) -> i32 {
    (i64::from(difference.max(0)) * 100 / i64::from(style.hole())) as i32
}
