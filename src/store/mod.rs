//! The only file access: the config, saved games, replays, scores, progress and a club's folder.

mod club;
mod config;
mod disk;
mod games;
mod leaderboard;
mod lines;
mod old_scores;
mod paths;
mod progress;
mod rooms;
mod save;
mod saves;
mod score;
mod scores;
#[cfg(test)]
mod tests;
mod trend;
mod warnings;

use std::sync::{Arc, Mutex, OnceLock};

pub use club::{BadName, Club, Guest, GuestId, Limit, Limits, Visit, Visitor, is_same_name};
#[cfg(unix)]
pub use disk::make_folder;
pub use disk::read_text;
pub use games::{Folder, Listing, read_replay};
pub use leaderboard::{Leaderboard, Rank};
pub use paths::Paths;
pub use progress::Progress;
pub use rooms::chance;
pub use save::{Filed, SaveFile, Taken};
pub use saves::{SaveSummary, Saved};
pub use score::Score;
#[cfg(feature = "bench")]
pub use score::line_of;
pub use scores::ScoreTable;
pub use trend::{AVERAGED, Measure, Trend};
pub use warnings::Warnings;

use crate::settings::Access;

#[derive(Clone)]
pub struct Store {
    pub paths: Paths,
    pub warnings: Warnings,
    pub access: Access,
    /// In a club, the scores are there and the player is its guest, once they have a name.
    pub club: Option<Club>,
    pub guest: Option<Guest>,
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
            guest: None,
            old_tables: Arc::default(),
            offer: Arc::default(),
        }
    }
}

/// The default has no files at all.
impl Default for Store {
    fn default() -> Self {
        Self::new(Paths::default())
    }
}
