//! The app with a home of its own and a clock that tests turn.

use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;

use super::*;
use crate::game::{Game, Ticks};
use crate::store::Paths;
use crate::testing::layer;

pub struct Rig {
    pub app: App,
    pub store: Store,
    home: Rc<TempDir>,
    launches: u64,
}

impl Rig {
    pub fn new(flags: &str) -> Self {
        Self::launch(TempDir::new().unwrap().into(), flags, 0)
    }

    /// Quits, and starts again in the same home.
    pub fn relaunch(mut self, flags: &str) -> Self {
        self.app.quit();
        self.do_jobs();
        Self::launch(self.home, flags, self.launches + 1)
    }

    fn launch(home: Rc<TempDir>, flags: &str, launches: u64) -> Self {
        let store = Store::new(Paths::within(home.path()));
        let layers = Layers::new(store.read_config().unwrap(), layer(flags), store.access).unwrap();
        let launch = Launch::new(Opening::Menu, layers, "player".into());
        let app = App::new(launch, &store, "2026-12-25T12:00:00Z".parse().unwrap(), launches);
        let mut rig = Self { app, store, home, launches };
        rig.do_jobs();
        rig
    }

    /// Starts a second `tetris` in the same home.
    pub fn another(&self, flags: &str) -> Self {
        Self::launch(self.home.clone(), flags, self.launches + 100)
    }

    pub fn home(&self) -> &Path {
        TempDir::path(&self.home)
    }

    /// Follows a script such as `enter 100 +left =left -left`: a tap, a wait, a press, a repeat
    /// and a release. `@scores` moves to the item of that name, and `@scores!` opens it too.
    /// `'text` is typed. Jobs are done after each word.
    pub fn keys(&mut self, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            self.word(word);
            self.do_jobs();
        }
        self
    }

    /// Follows a script whose keys come in one packet, before any job is done.
    pub fn packet(&mut self, script: &str) -> &mut Self {
        script.split_whitespace().for_each(|word| self.word(word));
        self.do_jobs();
        self
    }

    fn word(&mut self, word: &str) {
        let (stroke, name) = match word.split_at_checked(1) {
            Some(("@", item)) => return self.go_to(item),
            Some(("'", text)) => {
                return text.chars().for_each(|typed| _ = self.app.type_text(typed));
            }
            Some(("+", name)) => (Stroke::Press, name),
            Some(("=", name)) => (Stroke::Repeat, name),
            Some(("-", name)) => (Stroke::Release, name),
            _ => (Stroke::Tap, word),
        };
        self.app.cx.releases |= stroke != Stroke::Tap;
        match word.parse() {
            Ok(time) => self.wait(Ticks(time)),
            Err(_) => _ = self.app.key(Key::named(name).unwrap(), stroke),
        }
    }

    fn go_to(&mut self, item: &str) {
        let name = item.trim_end_matches('!');
        if let Some(Screen::Menu(menu)) = self.app.screens.last_mut() {
            let is_named = |item: &Item| match item {
                Item::Setting(setting) => setting.key() == name,
                item => format!("{item:?}").eq_ignore_ascii_case(name),
            };
            let items = menu.arrangement(&self.app.cx).columns.concat();
            menu.select(items.into_iter().find(is_named).expect(name));
            if name != item {
                self.word("enter");
            }
            return;
        }
        for _ in 0..200 {
            if self.selection().eq_ignore_ascii_case(name) {
                if name != item {
                    self.word("enter");
                }
                return;
            }
            self.word("down");
        }
        panic!("no item is called {name}");
    }

    /// The name of what is selected. That of a binding starts with `key-`.
    fn selection(&self) -> String {
        match self.app.screen() {
            Some(Screen::Options(options)) => match Row::all()[options.selected] {
                Row::Setting(setting) => setting.key().into(),
                Row::Binding(command) => format!("key-{}", command.name()),
            },
            Some(Screen::Play(play)) => match &play.status {
                Status::Paused(pause) => format!("{:?}", play.choices()[pause.selected]),
                _ => panic!("the game is not paused"),
            },
            Some(Screen::Train(chooser)) => {
                format!("{:?}", <Topic as strum::VariantArray>::VARIANTS[chooser.selected])
            }
            _ => panic!("no menu is in view"),
        }
    }

    /// Wakes only when the app asks to, as the real loop does.
    fn wait(&mut self, time: Ticks) {
        let end = self.app.cx.now() + time;
        while self.app.cx.now() < end {
            let soon = self.app.cx.now() + Ticks::ONE;
            self.app.advance(self.app.next_due().map_or(end, |due| due.clamp(soon, end)));
            self.do_jobs();
        }
    }

    fn do_jobs(&mut self) {
        while let jobs = self.app.take_jobs()
            && !jobs.is_empty()
        {
            // A job with its own thread waits for the world outside, and would never end here.
            for job in jobs.into_iter().filter(|job| job.worker != Worker::Listener) {
                job.run(&mut self.store, &|| {});
                self.app.advance(self.app.cx.now());
            }
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.store.warnings.after(0)
    }

    pub fn play(&self) -> &Play {
        let Some(Screen::Play(play)) = self.app.screen() else { panic!("no game is in view") };
        play
    }

    pub fn game(&self) -> &Game {
        self.play().recording().game()
    }
}
