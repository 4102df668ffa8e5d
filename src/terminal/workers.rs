//! The threads that do the app's jobs, one for each kind of [`Worker`].

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::{Message, Sender};
use crate::app::{Job, Worker};
use crate::engine::lower_priority;
use crate::store::Store;

/// A disk that takes longer than this is not coming back.
const PATIENCE: Duration = Duration::from_secs(10);

enum Order {
    Job(Job),
    /// The sender is dropped when its turn comes, which tells that all before it are done.
    Mark(mpsc::Sender<()>),
}

pub struct Workers {
    /// Each thread starts with its first job, since a solo game needs only one of them.
    threads: Vec<(Worker, mpsc::Sender<Order>)>,
    store: Store,
    done: Sender,
}

impl Workers {
    pub fn start(store: Store, done: Sender) -> Self {
        Self { threads: Vec::new(), store, done }
    }

    pub fn give(&mut self, jobs: Vec<Job>) {
        for job in jobs {
            let _ = self.thread(job.worker).send(Order::Job(job));
        }
    }

    fn thread(&mut self, worker: Worker) -> mpsc::Sender<Order> {
        if let Some((_, thread)) = self.threads.iter().find(|(known, _)| *known == worker) {
            return thread.clone();
        }
        // On a shared machine, a search must not hold up another player's keys.
        let has_low_priority = worker == Worker::Search && self.store.shares_its_machine();
        let thread = spawn(self.store.clone(), self.done.clone(), has_low_priority);
        if worker != Worker::Listener {
            self.threads.push((worker, thread.clone()));
        }
        thread
    }

    /// Waits until all that has been asked for is on the disk, and every connection is closed.
    pub fn catch_up(&self) {
        let (mark, reached) = mpsc::channel();
        for (_, thread) in self.threads.iter().filter(|(worker, _)| *worker != Worker::Search) {
            let _ = thread.send(Order::Mark(mark.clone()));
        }
        drop(mark);
        let _ = reached.recv_timeout(PATIENCE);
    }
}

fn spawn(mut store: Store, done: Sender, has_low_priority: bool) -> mpsc::Sender<Order> {
    let (thread, orders) = mpsc::channel();
    thread::spawn(move || {
        if has_low_priority {
            lower_priority();
        }
        for order in orders {
            match order {
                Order::Job(job) => job.run(&mut store, &|| done.send(Message::JobDone)),
                Order::Mark(mark) => drop(mark),
            }
        }
    });
    thread
}
