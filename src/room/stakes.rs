//! Whether a round at a club is rated, and what the club is given when such a round ends.

use super::member::Member;
use super::protocol::{Stakes, Unrated};
use crate::arena::Team;
use crate::replay::Replay;
use crate::settings::{Layer, Preset, Setup, Value, resolve};
use crate::store::PlayerId;

const RATED_PRESETS: [Preset; 2] = [Preset::Modern, Preset::Tetrio];

pub struct RatedRound {
    /// The seats are in the order of the replay's.
    pub seats: Vec<RatedSeat>,
    pub replay: Replay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedSeat {
    pub player: PlayerId,
    pub team: Option<Team>,
    /// Allies share a place, but for one who has forfeited, who is last.
    pub place: usize,
}

/// What a club's room knows, besides who is going to play.
pub struct Rater {
    /// Why the room's rules are not rated. Finding that takes a while, so it is done once.
    objection: Option<Unrated>,
    /// The pairs that have had all their rated rounds for today.
    pub spent_pairs: Vec<[PlayerId; 2]>,
}

impl Rater {
    pub fn new(rules: &Setup) -> Self {
        Self { objection: objection_to(rules), spent_pairs: Vec::new() }
    }

    pub fn follow_rules(&mut self, rules: &Setup) {
        self.objection = objection_to(rules);
    }

    /// The stakes of a round between these players.
    pub fn stakes(&self, players: &[&Member], has_teams: bool) -> Stakes {
        let objection = if let Some(objection) = &self.objection {
            Some(objection.clone())
        } else if players.iter().any(|player| player.club_id().is_none()) {
            Some(Unrated::Bot)
        } else if players.iter().any(|player| player.public.handicap > 0) {
            Some(Unrated::Handicap)
        } else if has_teams && !are_teams_equal(players) {
            Some(Unrated::UnequalTeams)
        } else {
            self.spent_rivals(players, has_teams).map(Unrated::SpentPair)
        };
        objection.map_or(Stakes::Rated, Stakes::Unrated)
    }

    /// The names of two opponents who are a spent pair.
    fn spent_rivals(&self, players: &[&Member], has_teams: bool) -> Option<[String; 2]> {
        let public = |id| Some(&players.iter().find(|one| one.club_id() == Some(id))?.public);
        self.spent_pairs.iter().find_map(|&[one, other]| {
            let one = public(one)?;
            let other = public(other)?;
            let are_allies = has_teams && one.team == other.team;
            (!are_allies).then(|| [one.name.clone(), other.name.clone()])
        })
    }
}

fn objection_to(rules: &Setup) -> Option<Unrated> {
    if !rules.rules.mode.is_battle() {
        Some(Unrated::Race)
    } else if rules.seed.is_some() || rules.daily {
        Some(Unrated::Seed)
    } else if !RATED_PRESETS.into_iter().any(|preset| is_just(preset, rules)) {
        Some(Unrated::Rules)
    } else {
        None
    }
}

/// Whether these are a preset's rules with nothing changed. The bots' level is no rule.
fn is_just(preset: Preset, rules: &Setup) -> bool {
    let values =
        [Value::Mode(rules.rules.mode), Value::Rules(preset), Value::Opponent(rules.opponent)];
    let Ok(plain) = resolve(&[&Layer::of(values)]) else { return false };
    let is_practice = rules.rules.is_setup() || rules.redo;
    // The wait of garbage is in no category, since no player can set it.
    let has_same_wait = plain.setup.rules.garbage_delay == rules.rules.garbage_delay;
    !is_practice && has_same_wait && plain.setup.category().key == rules.category().key
}

/// A team that nobody is in takes no part.
fn are_teams_equal(players: &[&Member]) -> bool {
    let size = |of: &Member| players.iter().filter(|one| one.public.team == of.public.team).count();
    players.windows(2).all(|pair| size(pair[0]) == size(pair[1]))
}
