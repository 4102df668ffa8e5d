//! What each placement of a piece is worth, for a review.

use std::cmp::Reverse;

use super::Profile;
use super::judge::Style;
use super::search::{Beam, Candidate, Limit, WORK_LIMIT};
use crate::budget::Budget;
use crate::game::{Random, Tactic};
use crate::moves::{Placement, View};

/// A placement with what it is worth. 100 is about the cost of a needless hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valued {
    pub placement: Placement,
    pub by_hold: bool,
    pub value: i32,
}

/// The placements that a review looks ahead from, besides those that it asks about.
const SHORTLIST: usize = 12;

impl View {
    /// The placements that look best, hold included, and those that are `wanted`, the best first.
    /// Empty if it is cancelled.
    pub fn values(&self, wanted: &dyn Fn(Placement) -> bool, budget: &Budget) -> Vec<Valued> {
        let by = |style| self.values_by(style, wanted, budget);
        let attacker = Profile::attacker().suited_to(self).style;
        let mut values = match self.rules.mode.row().tactic {
            _ if let Some(values) = self.combo_values() => values,
            Tactic::Attack => by(attacker),
            // Safe stacking and T-spins are both good play here, so the kinder view counts.
            Tactic::Either => {
                let mut values = by(Style::Survive);
                for other in by(attacker) {
                    if let Some(own) =
                        values.iter_mut().find(|own| own.placement == other.placement)
                    {
                        own.value = own.value.max(other.value);
                    }
                }
                values
            }
            Tactic::Survive => by(Style::Survive),
        };
        values.sort_by_key(|one| Reverse(one.value));
        if budget.is_spent() { Vec::new() } else { values }
    }

    /// The best placement comes first, and has the value 0.
    fn values_by(
        &self,
        style: Style<'static>,
        wanted: &dyn Fn(Placement) -> bool,
        budget: &Budget,
    ) -> Vec<Valued> {
        let profile = Profile { style, depth: 3, width: 2, ..Profile::SURVIVOR };
        let mut beam = Beam::new(self, profile, Limit::Work(budget.clone()), Random::new(0));
        let (root, mut candidates) = (beam.root(), Vec::new());
        beam.expand(&root, 0, &mut candidates);
        candidates.sort_by_key(|one| Reverse(one.value));
        let mut places = 0..SHORTLIST;
        candidates.retain(|one| places.next().is_some() || wanted(one.placement));
        // The values can be compared only if all have the same depth, so a huge board gets less.
        let is_small = beam.work * candidates.len() as u64 <= WORK_LIMIT / 4;
        let depth = if is_small { beam.depth() } else { 1 };
        let valued = |candidate: &Candidate| {
            beam.work = 0;
            let best = beam.search(beam.follow(&root, candidate), depth);
            let doom = if best.pieces < depth { 10_000 } else { 0 };
            let by_hold = candidate.placement.piece.kind != self.piece.kind;
            let value = best.value.saturating_mul(4) / (style.hole() / 25) - doom;
            Valued { placement: candidate.placement, by_hold, value }
        };
        let mut values: Vec<_> = candidates.iter().map(valued).collect();
        values.sort_by_key(|one| Reverse(one.value));
        let best = values.first().map_or(0, |best| best.value);
        values.iter_mut().for_each(|one| one.value = one.value.saturating_sub(best));
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Spin;
    use crate::testing::played;

    fn view(flags: &str) -> View {
        View::of(played(flags, "").game()).unwrap()
    }

    #[test]
    fn every_placement_has_a_value_and_the_t_spin_from_hold_is_among_the_best() {
        let values = view("queue=OTSZJL board=##......../#...######/##.#######")
            .values(&|_| true, &Budget::unlimited());
        assert_eq!(values.iter().filter(|one| !one.by_hold).count(), 9);
        let spin = values.iter().find(|one| one.placement.spin == Some(Spin::Full)).unwrap();
        assert!(spin.by_hold && values[0].value - spin.value < 50);
        assert!(spin.value - values.last().unwrap().value > 200);
    }

    #[test]
    fn a_cancelled_search_has_no_values() {
        assert_eq!(view("seed=1").values(&|_| true, &Budget::unlimited().at_most(0)), []);
    }
}
