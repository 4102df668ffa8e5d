//! The accuracy of the ranked games that have been reviewed, kept beside a player's progress.

use super::{Leaderboard, Score, Store};
use crate::replay::{Date, Recording};

/// What tells a game from the others in its table, whether it comes from a score or a replay.
fn game_key(game: &Score) -> String {
    format!("{} ms, {} pieces, {} points", game.time_ms, game.pieces, game.score)
}

impl Store {
    /// Keeps a review's figure, in percent, if the game is one of the player's recent ranked ones.
    pub fn keep_accuracy(&self, reviewed: &Recording, accuracy: f64) {
        let Some(game) = Score::of(reviewed, Date::default()) else { return };
        let recent = Vec::from_iter(self.leaderboard(&game.key).recent.iter().map(game_key));
        if !recent.contains(&game_key(&game)) {
            return;
        }
        self.change_progress(self.progress(), |progress| {
            let table = progress.accuracy.entry(game.key.clone()).or_default();
            table.insert(game_key(&game), (accuracy * 10.0).round() as u16);
            table.retain(|key, _| recent.contains(key));
        });
    }

    pub fn leaderboard_with_accuracy(&self, key: &str) -> Leaderboard {
        let mut leaderboard = self.leaderboard(key);
        let table = self.progress().accuracy.remove(key).unwrap_or_default();
        let kept = leaderboard.recent.iter().filter_map(|game| table.get(&game_key(game)));
        leaderboard.accuracy = kept.map(|&per_mille| f64::from(per_mille) / 10.0).collect();
        leaderboard
    }
}
