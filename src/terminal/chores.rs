//! The two threads that do the app's chores: one for files, in order, and one for the bot.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::Message;
use crate::app::Chore;
use crate::store::Store;

/// A disk that takes longer than this is not coming back.
const PATIENCE: Duration = Duration::from_secs(10);

enum Job {
    Chore(Box<Chore>),
    /// Dropped when its turn comes, which tells that all before it are done.
    Mark(Sender<()>),
}

pub struct Helpers {
    files: Sender<Job>,
    bot: Sender<Job>,
}

impl Helpers {
    pub fn start(store: Store, replies: &Sender<Message>) -> Self {
        Self { files: start(store, replies.clone()), bot: start(Store::default(), replies.clone()) }
    }

    pub fn give(&self, chores: Vec<Chore>) {
        for chore in chores {
            let helper = if matches!(chore, Chore::Think(_)) { &self.bot } else { &self.files };
            let _ = helper.send(Job::Chore(chore.into()));
        }
    }

    /// Waits until all that has been asked for is on the disk.
    pub fn catch_up(&self) {
        let (mark, reached) = mpsc::channel();
        let _ = self.files.send(Job::Mark(mark));
        let _ = reached.recv_timeout(PATIENCE);
    }
}

fn start(mut store: Store, replies: Sender<Message>) -> Sender<Job> {
    let (helper, jobs) = mpsc::channel();
    thread::spawn(move || {
        for job in jobs {
            match job {
                Job::Chore(chore) => chore
                    .carry_out(&mut store)
                    .for_each(|reply| drop(replies.send(Message::Reply(reply)))),
                Job::Mark(mark) => drop(mark),
            }
        }
    });
    helper
}
