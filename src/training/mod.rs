//! Getting better: the perfect-clear solver, puzzles, lessons and review.
//!
//! A deal for a perfect clear, a puzzle and a lesson each come down to an [`Exercise`].

mod exercise;
pub mod lesson;
mod pages;
pub mod perfect;
pub mod puzzle;
pub mod review;
pub mod solver;
mod starting_board;
#[cfg(test)]
mod tests;
mod turns;

pub use exercise::{Aim, Exercise, Solution};
pub use pages::fumen_pages;
pub use starting_board::StartingBoard;
pub use turns::{Turn, turns};
