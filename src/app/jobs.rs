//! Slow work, done on other threads so that it never delays a key.
//!
//! Whoever asks for a job keeps its [`Task`], and so is the only one to get the result.

use std::sync::mpsc::{self, Receiver};

use crate::budget::Budget;
use crate::game::{Ticks, Uptime};
use crate::store::Store;

/// The thread that a job runs on. Each does its jobs in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worker {
    Files,
    Search,
    /// A room that is slow to answer must not hold up a save, so sockets have their own thread.
    #[cfg(unix)]
    Network,
    /// The job has a thread to itself, for as long as it takes.
    Listener,
}

type Work = dyn FnOnce(&mut Store, &dyn Fn()) + Send;

pub struct Job {
    pub worker: Worker,
    work: Box<Work>,
}

impl Job {
    /// `wake` is called whenever there is something for the app to find.
    pub fn run(self, store: &mut Store, wake: &dyn Fn()) {
        (self.work)(store, wake);
    }
}

/// The asker's end of a job. Dropping it cancels the job, unless the job writes.
///
/// A result to act on is taken. One that stays on show is polled for, and then got.
pub struct Task<T> {
    job: Option<Started<T>>,
    polled: Option<T>,
}

struct Started<T> {
    results: Receiver<T>,
    budget: Budget,
    at: Uptime,
    has_answered: bool,
}

impl<T> Drop for Started<T> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

/// The default task has no job, and so never has a result.
impl<T> Default for Task<T> {
    fn default() -> Self {
        Self { job: None, polled: None }
    }
}

impl<T> Task<T> {
    /// Gives each result once.
    pub(super) fn take(&mut self) -> Option<T> {
        let job = self.job.as_mut()?;
        let result = job.results.try_recv().ok()?;
        job.has_answered = true;
        Some(result)
    }

    /// Keeps any new result for [`Self::get`].
    pub(super) fn poll(&mut self) {
        if let Some(result) = self.take() {
            self.polled = Some(result);
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.polled.as_ref()
    }

    pub fn is_pending(&self) -> bool {
        self.job.as_ref().is_some_and(|job| !job.has_answered)
    }

    /// Waits for another job instead, and keeps the last result until that one is done.
    pub(super) fn renew(&mut self, next: Self) {
        self.job = next.job;
    }

    /// When to renew a task that is repeated so often. It is never due while it is pending.
    pub(super) fn next_due(&self, every: Ticks) -> Option<Uptime> {
        let Some(job) = &self.job else { return Some(Uptime::default()) };
        job.has_answered.then_some(job.at + every)
    }

    pub(super) fn is_due(&self, every: Ticks, now: Uptime) -> bool {
        self.next_due(every).is_some_and(|due| due <= now)
    }
}

/// The jobs that have been asked for, and not yet handed to a worker.
#[derive(Default)]
pub struct Jobs {
    waiting: Vec<Job>,
    pub(super) now: Uptime,
}

impl Jobs {
    pub fn take(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.waiting)
    }

    pub fn read<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> T + Send + 'static,
    ) -> Task<T> {
        self.add_unless_cancelled(Worker::Files, |store, _| work(store))
    }

    pub fn write<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> T + Send + 'static,
    ) -> Task<T> {
        self.add(Worker::Files, |store, _, send| _ = send(work(store)))
    }

    pub fn think<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Task<T> {
        self.add_unless_cancelled(Worker::Search, |_, budget| work(budget))
    }

    fn add_unless_cancelled<T: Send + 'static>(
        &mut self,
        worker: Worker,
        work: impl FnOnce(&mut Store, &Budget) -> T + Send + 'static,
    ) -> Task<T> {
        self.add(worker, |store, budget, send| {
            if !budget.is_spent() {
                send(work(store, budget));
            }
        })
    }

    fn add<T: Send + 'static>(
        &mut self,
        worker: Worker,
        work: impl FnOnce(&mut Store, &Budget, &dyn Fn(T) -> bool) + Send + 'static,
    ) -> Task<T> {
        let (sender, results) = mpsc::channel();
        let budget = Budget::unlimited();
        let started =
            Started { results, budget: budget.clone(), at: self.now, has_answered: false };
        let work = move |store: &mut Store, wake: &dyn Fn()| {
            let send = |result| {
                let is_wanted = sender.send(result).is_ok();
                // Even an unwanted result may have left a warning to show.
                wake();
                is_wanted
            };
            work(store, &budget, &send);
        };
        self.waiting.push(Job { worker, work: Box::new(work) });
        Task { job: Some(started), polled: None }
    }
}

#[cfg(unix)]
impl Jobs {
    pub fn connect<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> T + Send + 'static,
    ) -> Task<T> {
        self.add_unless_cancelled(Worker::Network, |store, _| work(store))
    }

    /// Sends something, whether or not the asker stays to see it go.
    pub fn send(&mut self, work: impl FnOnce(&mut Store) + Send + 'static) {
        self.add(Worker::Network, |store, _, done| {
            work(store);
            done(());
        });
    }

    /// Closing a connection may have to wait for the far end.
    pub fn disconnect(&mut self, connection: impl Send + 'static) {
        self.send(|_| drop(connection));
    }

    /// Starts work that has result after result. The work's argument sends one, and says whether
    /// anyone is still listening.
    pub fn listen<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static,
    ) -> Task<T> {
        self.add(Worker::Listener, |_, _, send| work(send))
    }
}
