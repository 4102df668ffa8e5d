//! The one fault that a room's messages can have.

/// A message that cannot be read, or that makes no sense where it came.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed;
