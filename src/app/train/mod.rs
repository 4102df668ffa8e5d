//! The screens under Train: lists to choose from, and the drill that plays them.

mod attempt;
mod chooser;
mod drill;
#[cfg(test)]
mod tests;

pub use attempt::Attempt;
pub use chooser::{Choices, Chooser, Topic};
pub use drill::{Drill, Outlines, Subject};
