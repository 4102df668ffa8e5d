//! Ratings by Weng and Lin's method, which takes teams and any number of sides.

use rustc_hash::FxHashMap;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin, weng_lin_multi_team};
use skillratings::{MultiTeamOutcome, Outcomes};

use super::rounds::Placing;
use crate::store::PlayerId;

const FIRST_RATING: f64 = 1500.0;
/// The method's unit is worth so many points, which makes a gap mean about what it does in Elo.
const POINTS_PER_UNIT: f64 = 25.0;
/// The method grows ever surer of a player. This floor lets a rating follow one who improves.
const LEAST_UNCERTAINTY: f64 = 2.0;

/// All that is kept of a guest while the log is read.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    skill: WengLinRating,
    pub rounds: u32,
    pub wins: u32,
    pub losses: u32,
}

impl Tally {
    pub fn rating(&self) -> f64 {
        FIRST_RATING + (self.skill.rating - WengLinRating::new().rating) * POINTS_PER_UNIT
    }
}

#[derive(Default)]
pub struct Ratings {
    pub tallies: FxHashMap<PlayerId, Tally>,
}

impl Ratings {
    pub fn add(&mut self, seats: &[Placing]) {
        match seats {
            // Most rounds are duels, and this way gives the same figures several times faster.
            [one, other] => self.count(seats, &self.after_duel(one, other)),
            _ => self.count(seats, &self.after_round(seats)),
        }
    }

    /// First place is a win, unless everyone shares it. Any other place is a loss.
    fn count(&mut self, seats: &[Placing], skills: &[WengLinRating]) {
        let is_a_draw = seats.iter().all(|seat| seat.place == 1);
        for (seat, skill) in seats.iter().zip(skills) {
            let tally = self.tallies.entry(seat.guest).or_default();
            tally.skill.rating = skill.rating;
            tally.skill.uncertainty = skill.uncertainty.max(LEAST_UNCERTAINTY);
            tally.rounds += 1;
            if seat.place > 1 {
                tally.losses += 1;
            } else if !is_a_draw {
                tally.wins += 1;
            }
        }
    }

    fn skill(&self, seat: &Placing) -> WengLinRating {
        self.tallies.get(&seat.guest).map(|tally| tally.skill).unwrap_or_default()
    }

    fn after_duel(&self, one: &Placing, other: &Placing) -> [WengLinRating; 2] {
        let outcome = match one.place.cmp(&other.place) {
            std::cmp::Ordering::Less => Outcomes::WIN,
            std::cmp::Ordering::Equal => Outcomes::DRAW,
            std::cmp::Ordering::Greater => Outcomes::LOSS,
        };
        weng_lin(&self.skill(one), &self.skill(other), &outcome, &WengLinConfig::new()).into()
    }

    /// Each seat is rated as though its whole side had taken that seat's place. So someone who
    /// left a winning team loses, and their allies still win.
    fn after_round(&self, seats: &[Placing]) -> Vec<WengLinRating> {
        let after = |seat: &Placing| {
            let mut own = Side { skills: vec![self.skill(seat)], place: seat.place };
            let mut others: Vec<(&Placing, Side)> = Vec::new();
            for other in seats.iter().filter(|other| other.guest != seat.guest) {
                let skill = self.skill(other);
                if !seat.opposes(other) {
                    own.skills.push(skill);
                } else if let Some((_, side)) = others.iter_mut().find(|(by, _)| !by.opposes(other))
                {
                    side.skills.push(skill);
                    side.place = side.place.min(other.place);
                } else {
                    others.push((other, Side { skills: vec![skill], place: other.place }));
                }
            }
            let sides = [&own].into_iter().chain(others.iter().map(|(_, side)| side));
            let ranked = Vec::from_iter(sides.map(Side::ranked));
            weng_lin_multi_team(&ranked, &WengLinConfig::new())[0][0]
        };
        seats.iter().map(after).collect()
    }
}

/// A team, or a player who has none.
struct Side {
    skills: Vec<WengLinRating>,
    place: usize,
}

impl Side {
    fn ranked(&self) -> (&[WengLinRating], MultiTeamOutcome) {
        (&self.skills, MultiTeamOutcome::new(self.place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;

    fn seat(guest: u32, place: usize, team: Option<usize>) -> Placing {
        Placing { guest: PlayerId(guest), place, team }
    }

    /// Each seat's change of rating, wins and losses, after one round among newcomers.
    fn after(seats: &[Placing]) -> Vec<(i32, u32, u32)> {
        let mut ratings = Ratings::default();
        ratings.add(seats);
        let tallies = seats.iter().map(|seat| ratings.tallies[&seat.guest]);
        tallies
            .map(|tally| ((tally.rating() - FIRST_RATING) as i32, tally.wins, tally.losses))
            .collect()
    }

    #[test]
    fn a_duel_moves_both_and_a_draw_moves_neither() {
        assert_eq!(after(&[seat(0, 2, None), seat(1, 1, None)]), [(-65, 0, 1), (65, 1, 0)]);
        assert_eq!(after(&[seat(0, 1, None), seat(1, 1, None)]), [(0, 0, 0); 2]);
    }

    #[test]
    fn the_quick_way_for_a_duel_agrees_with_the_general_one() {
        let mut ratings = Ratings::default();
        for places in [[1, 2], [1, 2], [2, 1], [1, 1]] {
            let seats = [seat(0, places[0], None), seat(1, places[1], None)];
            let quick = ratings.after_duel(&seats[0], &seats[1]);
            for (quick, general) in quick.iter().zip(ratings.after_round(&seats)) {
                assert!((quick.rating - general.rating).abs() < 1e-9);
                assert!((quick.uncertainty - general.uncertainty).abs() < 1e-9);
            }
            ratings.add(&seats);
        }
    }

    #[test]
    fn among_three_each_place_counts_but_only_the_first_is_a_win() {
        let seats = [seat(0, 3, None), seat(1, 1, None), seat(2, 2, None)];
        assert_eq!(after(&seats), [(-131, 0, 1), (131, 1, 0), (0, 0, 1)]);
    }

    #[test]
    fn allies_share_a_result_except_for_one_who_left() {
        let round = |places: [usize; 4]| {
            after(&[0, 1, 2, 3].map(|n| seat(n as u32, places[n], Some(n % 2 + 1))))
        };
        assert_eq!(round([1, 2, 1, 2]), [(49, 1, 0), (-49, 0, 1), (49, 1, 0), (-49, 0, 1)]);
        assert_eq!(round([1, 2, 4, 2]), [(49, 1, 0), (-49, 0, 1), (-49, 0, 1), (-49, 0, 1)]);
    }

    fn fraction(random: &mut Random) -> f64 {
        (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
    }

    /// A draw from the standard normal distribution, by Box and Muller's transform.
    fn normal(random: &mut Random) -> f64 {
        (-2.0 * fraction(random).ln()).sqrt() * (std::f64::consts::TAU * fraction(random)).cos()
    }

    /// Spearman's correlation of rating and skill, in a club whose rounds follow Elo's odds.
    fn simulated_correlation(random: &mut Random) -> f64 {
        const GUESTS: usize = 50;
        let skills = [(); GUESTS].map(|()| 300.0 * normal(random));
        let mut ratings = Ratings::default();
        for _ in 0..30 {
            let mut order = Vec::from_iter(0..GUESTS);
            order.sort_by_cached_key(|_| random.below(1 << 30));
            for pair in order.chunks(2) {
                let odds = 1.0 / (1.0 + 10_f64.powf((skills[pair[1]] - skills[pair[0]]) / 400.0));
                let places = if fraction(random) < odds { [1, 2] } else { [2, 1] };
                ratings.add(&[0, 1].map(|n| seat(pair[n] as u32, places[n], None)));
            }
        }
        let rated = std::array::from_fn(|guest| ratings.tallies[&PlayerId(guest as u32)].rating());
        let rank =
            |all: &[f64; GUESTS], guest: usize| all.iter().filter(|&&x| x < all[guest]).count();
        let gaps = (0..GUESTS).map(|guest| rank(&skills, guest).abs_diff(rank(&rated, guest)));
        let squares: usize = gaps.map(|gap| gap * gap).sum();
        1.0 - 6.0 * squares as f64 / (GUESTS * (GUESTS * GUESTS - 1)) as f64
    }

    #[test]
    fn thirty_rounds_each_put_a_club_in_order_of_skill() {
        let mut random = Random::new(1);
        let clubs = [(); 20].map(|()| simulated_correlation(&mut random));
        let mean = clubs.iter().sum::<f64>() / 20.0;
        println!("mean {mean:.3}, least {:.3}", clubs.into_iter().fold(1.0, f64::min));
        assert!(mean >= 0.9, "{clubs:?}");
    }
}
