//! What went wrong without stopping anything.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

/// Gives other words for a fault, if its own will not do for this player.
type Reword = dyn Fn(&str) -> Option<String> + Send + Sync;

/// Copies share one list, so a warning given on any thread reaches the screen and is printed at exit.
#[derive(Clone, Default)]
pub struct Warnings {
    list: Arc<Mutex<Vec<Warning>>>,
    reword: Option<Arc<Reword>>,
}

struct Warning {
    /// The fault in its own words. A passing notice has none.
    fault: Option<String>,
    shown: String,
}

impl Warnings {
    #[cfg(unix)]
    pub fn reworded_by(reword: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Self {
        Self { reword: Some(Arc::new(reword)), ..Self::default() }
    }

    /// A fault as this player is to be told of it.
    pub fn reworded(&self, fault: &str) -> String {
        self.reword.as_ref().and_then(|reword| reword(fault)).unwrap_or_else(|| fault.into())
    }

    /// A fault is told once, however often it comes.
    pub fn add(&self, fault: impl Into<String>) {
        let fault = fault.into();
        let mut list = self.list();
        if !list.iter().any(|known| known.fault.as_ref() == Some(&fault)) {
            list.push(Warning { shown: self.reworded(&fault), fault: Some(fault) });
        }
    }

    /// Shows a notice that is not worth printing at exit.
    #[cfg(unix)]
    pub fn flash(&self, notice: String) {
        self.list().push(Warning { fault: None, shown: notice });
    }

    /// Warns of what an error has cost.
    pub fn unless_ok<T>(&self, loss: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(format!("{loss}: {error:#}"))).ok()
    }

    /// The warnings that came after the first `seen`.
    pub fn after(&self, seen: usize) -> Vec<String> {
        self.list()[seen..].iter().map(|warning| warning.shown.clone()).collect()
    }

    /// The warnings to print at exit.
    pub fn lasting(&self) -> Vec<String> {
        let list = self.list();
        let faults = list.iter().filter(|warning| warning.fault.is_some());
        faults.map(|warning| warning.shown.clone()).collect()
    }

    fn list(&self) -> MutexGuard<'_, Vec<Warning>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
