//! The only file access: the config, saved games, replays, scores, progress and a club's folder.

mod accuracy;
#[cfg_attr(not(unix), path = "no_club.rs")]
mod club;
mod config;
mod disk;
mod games;
mod leaderboard;
mod lines;
mod lock;
mod old_scores;
mod paths;
mod position;
mod progress;
#[cfg(unix)]
mod rooms;
mod save;
mod saves;
mod score;
mod scores;
#[cfg(test)]
mod tests;
mod trend;
mod warnings;

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, OnceLock};

pub use club::Club;
#[cfg(unix)]
pub use club::{
    Activity, BadName, ChallengeView, Challenges, DeskId, Guest, LadderStamp, Limit, Limits,
    ListStamp, LoggedRound, Placing, ROUNDS_TO_SETTLE, RecentRound, Record, Reply, Rung, Sent,
    Sign, Visit, Visitor, is_same_name,
};
#[cfg(unix)]
pub use disk::make_folder;
pub use disk::read_text;
pub use games::{Folder, Listing, Players, ReplayFile, read_replay, read_replay_file};
pub use leaderboard::{Leaderboard, Rank};
pub use paths::Paths;
pub use position::write_new;
pub use progress::Progress;
pub use save::{Filed, SaveFile, Taken};
pub use saves::{SaveSummary, Saved};
#[cfg(all(unix, feature = "bench"))]
pub use score::line_of;
pub use score::{Names, PlayerId, Score};
pub use scores::ScoreTable;
pub use trend::{AVERAGED, Measure, Trend};
pub use warnings::Warnings;

use crate::settings::Access;

#[derive(Clone)]
pub struct Store {
    pub paths: Paths,
    pub warnings: Warnings,
    /// What the player may set.
    pub access: Access,
    /// The club whose tables take the player's scores, and whose quota holds.
    pub club: Option<Club>,
    /// Who the player is in those tables, once they have a name.
    pub player: Option<PlayerId>,
    /// Where others see what the player is doing.
    #[cfg(unix)]
    pub visit: Option<Visit>,
    /// The scores of the first format, once they have been read.
    old_tables: Arc<OnceLock<old_scores::OldTables>>,
    offer: Arc<Mutex<saves::Offer>>,
}

impl Store {
    /// The store of a player on their own machine.
    pub fn new(paths: Paths) -> Self {
        Self {
            paths,
            warnings: Warnings::default(),
            access: Access::Full,
            club: None,
            player: None,
            #[cfg(unix)]
            visit: None,
            old_tables: Arc::default(),
            offer: Arc::default(),
        }
    }

    /// Whether other players' games run on this machine, so that a search must not delay them.
    pub fn shares_its_machine(&self) -> bool {
        self.club.is_some()
    }
}

/// The default has no files at all.
impl Default for Store {
    fn default() -> Self {
        Self::new(Paths::default())
    }
}

/// A different number each time, from the system's own source of randomness.
pub fn random() -> u64 {
    RandomState::new().hash_one(())
}
