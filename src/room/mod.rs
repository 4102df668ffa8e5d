//! Playing together: the protocol, the referee and a player's side of it. Bytes and the time go
//! in, and bytes come out.
//!
//! Each player runs their game, and sends its inputs. The referee plays every log itself,
//! issues the garbage, and passes the logs on.

mod allowance;
mod barred;
mod client;
mod cursor;
mod lobby;
mod malformed;
mod member;
mod peer;
mod playing;
pub mod protocol;
mod referee;
mod round;
pub mod rules;
mod stakes;
#[cfg(test)]
mod tests;

pub use client::{ChatLine, Client};
pub use member::free_name;
pub use playing::{LiveRound, Motion};
pub use referee::{PeerId, Referee};
pub use round::BotTurn;
pub use stakes::{RatedRound, RatedSeat};
