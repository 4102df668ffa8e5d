//! What a player may set. Whoever starts the game decides, and every change is held to that.

use super::{Assignment, Layer, Refusal};

/// There is no default, so each place that makes settings has to say which it means.
#[derive(Clone, Copy)]
pub enum Access {
    Full,
    /// No file that a value names is read, and the function says why any value is refused.
    #[cfg(unix)]
    Restricted(fn(&super::Value) -> Result<(), &'static str>),
}

impl Access {
    pub fn reads_files(self) -> bool {
        matches!(self, Self::Full)
    }

    pub fn check(self, assigned: &Assignment) -> Result<(), Refusal> {
        let checked: Result<(), &str> = match self {
            Self::Full => Ok(()),
            #[cfg(unix)]
            Self::Restricted(check) => check(&assigned.value),
        };
        checked.map_err(|why| assigned.error(why))
    }

    pub fn check_all(self, layer: &Layer) -> Result<(), Refusal> {
        layer.assignments.iter().try_for_each(|assigned| self.check(assigned))
    }
}
