//! Getting better: the perfect-clear solver, puzzles, lessons and review.
//!
//! A deal for a perfect clear, a puzzle and a lesson each come down to an [`Exercise`].

mod exercise;
mod legacy;
pub mod lesson;
pub mod perfect;
pub mod puzzle;
pub mod review;
mod setup;
pub mod solver;
#[cfg(test)]
mod tests;
mod turns;

pub use exercise::{Aim, Exercise, Solution};
pub use legacy::Way;
#[cfg(test)]
pub use legacy::keys_to;
pub use setup::Setup;
pub use turns::{Turn, turns};
