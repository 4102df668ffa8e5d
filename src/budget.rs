//! How much a search may still do. Cancelling a search takes the rest of its budget away.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Work is counted rather than timed, so a search gives the same answer on every machine.
/// Clones share one count, and any thread may spend or cancel it.
#[derive(Clone, Debug)]
pub struct Budget(Arc<Account>);

#[derive(Debug)]
struct Account {
    left: AtomicU64,
    /// The budget that this one is a part of.
    whole: Option<Budget>,
}

/// The budget was used up or cancelled before the search was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

impl Budget {
    /// Only cancelling ends this budget. Each search sets its own limit with [`Self::at_most`].
    pub fn unlimited() -> Self {
        Self(Arc::new(Account { left: u64::MAX.into(), whole: None }))
    }

    /// A part of this budget. The part's work counts here too, and the part ends when this ends.
    pub fn at_most(&self, work: u64) -> Self {
        Self(Arc::new(Account { left: work.into(), whole: Some(self.clone()) }))
    }

    pub fn cancel(&self) {
        self.0.left.store(0, Relaxed);
    }

    /// Counts work that has been done, and fails if that leaves none.
    pub fn spend(&self, work: u64) -> Result<(), Spent> {
        for account in self.accounts() {
            account.left.update(Relaxed, Relaxed, |left| left.saturating_sub(work));
        }
        if self.is_spent() { Err(Spent) } else { Ok(()) }
    }

    /// True once the budget is used up or cancelled.
    pub fn is_spent(&self) -> bool {
        self.accounts().any(|account| account.left.load(Relaxed) == 0)
    }

    fn accounts(&self) -> impl Iterator<Item = &Account> {
        std::iter::successors(Some(self), |part| part.0.whole.as_ref()).map(|part| &*part.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_spends_from_the_whole_and_ends_alone() {
        let whole = Budget::unlimited().at_most(10);
        let part = whole.at_most(6);
        assert_eq!(part.spend(5), Ok(()));
        assert_eq!(part.spend(1), Err(Spent));
        assert!(!whole.is_spent());
        assert_eq!(whole.at_most(100).spend(4), Err(Spent));
    }

    #[test]
    fn cancelling_the_whole_ends_every_part() {
        let whole = Budget::unlimited();
        let part = whole.at_most(100);
        whole.cancel();
        assert!(part.is_spent());
    }
}
