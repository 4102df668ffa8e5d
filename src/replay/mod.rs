//! A match and its input logs, so that no input can skip the record.
//!
//! A [`Replay`] is the record alone. A [`Recording`] is a match in progress that keeps one, and a
//! [`Playback`] is one that has been played to its end.

mod date;
mod header;
mod inputs;
mod playback;
mod read;
mod record;
mod recording;
mod report;
mod tables;
#[cfg(test)]
mod tests;
mod tetrio;
mod totals;
mod version1;
mod write;

pub use date::Date;
pub use header::Header;
#[cfg(any(unix, test))]
pub use header::Player;
#[cfg(test)]
pub use inputs::read_input;
pub use playback::Playback;
pub use read::{Damaged, Save};
pub use record::{Label, Replay, Silence};
pub use recording::{Recording, Unranked};
pub use report::{PieceReport, Report};
pub use tetrio::TetrioMatch;
pub use totals::Totals;
