//! Keeping a game on the disk as it goes, and filing it when it ends.

use std::sync::{Arc, Mutex, PoisonError};

use crate::app::Context;
use crate::app::jobs::Task;
use crate::game::{Ticks, Uptime};
use crate::replay::Recording;
use crate::store::{Filed, SaveFile, SaveSummary, Saved, Score, Store, Taken};

const SAVE_EVERY: Ticks = Ticks::seconds(5);
const LOOK_EVERY: Ticks = Ticks(500);

pub struct Saving {
    id: String,
    /// Only jobs use the file, so the loop never waits for it.
    file: Arc<Mutex<SaveFile>>,
    /// The game time at which the next autosave is due.
    next_save: Ticks,
    is_taken: Task<bool>,
}

/// A game that the player has left unfinished.
pub struct LeftGame {
    pub summary: SaveSummary,
    pub is_on_disk: Task<bool>,
}

impl Saving {
    pub fn new(file: SaveFile) -> Self {
        Self {
            id: file.id().into(),
            file: Arc::new(file.into()),
            next_save: Ticks::ZERO,
            is_taken: Task::default(),
        }
    }

    fn with_file<T: Send + 'static>(
        &self,
        cx: &mut Context,
        work: impl FnOnce(&mut SaveFile, &Store) -> T + Send + 'static,
    ) -> Task<T> {
        let file = self.file.clone();
        cx.jobs.write(move |store| {
            work(&mut file.lock().unwrap_or_else(PoisonError::into_inner), store)
        })
    }

    pub fn claim(&self, cx: &mut Context) -> Task<Result<(), Taken>> {
        self.with_file(cx, SaveFile::claim)
    }

    /// Looks now and then whether another `tetris` has claimed the game.
    pub fn is_taken(&mut self, cx: &mut Context) -> bool {
        if self.is_taken.is_due(LOOK_EVERY, cx.now()) {
            self.is_taken = self.with_file(cx, |file, store| file.is_taken(store));
        }
        self.is_taken.take() == Some(true)
    }

    pub fn next_look(&self) -> Option<Uptime> {
        self.is_taken.next_due(LOOK_EVERY)
    }

    /// Saves a game that is in play, if it is time to.
    pub fn autosave(&mut self, recording: &Recording, cx: &mut Context) {
        let now = recording.games.now();
        if now >= self.next_save {
            self.save(recording, true, cx);
            // This rounds down to a whole second, when the clock wakes the loop anyway.
            self.next_save = Ticks::seconds((now + SAVE_EVERY).0 / 1000);
        }
    }

    pub fn save_paused(&mut self, recording: &Recording, cx: &mut Context) {
        self.save(recording, false, cx);
        // The file is marked as in play again as soon as play resumes.
        self.next_save = Ticks::ZERO;
    }

    fn save(&mut self, recording: &Recording, in_play: bool, cx: &mut Context) {
        let replay = recording.replay();
        let date = cx.date;
        self.with_file(cx, move |file, store| file.save(store, replay, date, in_play));
    }

    pub fn put_away(self, recording: Recording, cx: &mut Context) -> LeftGame {
        let summary = SaveSummary::new(&self.id, &recording);
        let date = cx.date;
        let is_on_disk = self.with_file(cx, move |file, store| {
            store.put_away(Saved { recording, file: std::mem::take(file) }, date)
        });
        LeftGame { summary, is_on_disk }
    }

    pub fn finish(
        &mut self,
        recording: &Recording,
        score: Option<Score>,
        cx: &mut Context,
    ) -> Task<Filed> {
        let replay = recording.replay();
        let date = cx.date;
        self.next_save = Ticks::ZERO;
        self.with_file(cx, move |file, store| file.finish(store, replay, date, score))
    }
}
