//! What a screen says of one seat, for the well, the panels and the call-outs to draw.

use ratatui::prelude::*;

use super::well::Well;
use crate::store::Score;

pub struct SeatView<'a> {
    /// The well's label starts as the player's name.
    pub well: Well<'a>,
    /// A word or two on how the seat stands, such as "away" or "2nd".
    pub caption: String,
    pub is_ally: bool,
    /// The score to beat.
    pub best: Option<&'a Score>,
    /// Whether a person is at the keys, so that finesse is worth showing.
    pub is_coached: bool,
    /// These take the place of the mode's own figures.
    pub figures: Option<Vec<Figure>>,
}

/// A number in a panel, with its name.
#[derive(Clone)]
pub struct Figure {
    pub label: String,
    /// The label for a narrow panel.
    pub short: &'static str,
    pub value: Span<'static>,
}
