//! What the mouse can point at. The screen is drawn to find that, so the app knows no layout.

use super::{Cell, MenuTarget};
use crate::board::Paint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Menu(MenuTarget),
    /// A line of a list, counted from the list's start.
    Row(usize),
    /// A cell of the editor's well, and one of its colours.
    Cell(Cell),
    Brush(Paint),
}
