//! What the mouse can point at. The screen is drawn to find that, so the app knows no layout.

use super::MenuTarget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Menu(MenuTarget),
    /// A line of a list, counted from the list's start.
    Row(usize),
}
