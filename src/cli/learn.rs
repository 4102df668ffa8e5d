//! `tetris learn` and `--puzzle`: the training that the command line opens.

use std::panic::resume_unwind;
use std::path::Path;
use std::thread;

use anyhow::{Context, Error, Result, bail};
use clap::Args;

use super::flags::{SettingFlags, is_personal};
use super::launch::{Request, open, read_layers};
use crate::app::Opening;
use crate::board::PieceSet;
use crate::budget::Budget;
use crate::engine;
use crate::notation::{fumen, quoted, word};
use crate::settings::{Group, Layer, Setting};
use crate::store::{self, Store};
use crate::terminal;
use crate::training::lesson::Lesson;
use crate::training::puzzle::{self, Puzzle};

#[derive(Args)]
#[command(settings = is_for_lessons)]
pub struct Learn {
    #[arg(value_name = "OPENER|FUMEN")]
    #[arg(help = format!("{}, or a fumen with pieces [default: a list to choose from]", names()))]
    lesson: Vec<String>,
}

fn is_for_lessons(setting: Setting) -> bool {
    is_personal(setting)
        || setting.group() == Group::Handling
        || matches!(setting, Setting::Ghost | Setting::Seed | Setting::Daily)
}

fn names() -> String {
    Vec::from_iter(Lesson::openers().into_iter().map(|opener| opener.name)).join(", ")
}

impl Learn {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        let opening = match &self.lesson[..] {
            [] if terminal::require().is_err() => return Ok(Request::Print(list_of_openers())),
            [] => Opening::Openers,
            words => Opening::Lesson(find_lesson(&words.join(" "))?.into()),
        };
        open(opening, read_layers(flags, store)?, store)
    }
}

fn list_of_openers() -> String {
    let set = PieceSet::tetrominoes();
    let entry = |Lesson { name, title, about, picture, .. }| {
        let rows = picture.map(|picture| picture.picture(&set)).unwrap_or_default();
        format!("{name}: {title}. {about}.\n  {}\n", rows.join("\n  "))
    };
    Vec::from_iter(Lesson::openers().into_iter().map(entry)).join("\n")
}

fn find_lesson(text: &str) -> Result<Lesson> {
    let typed = word(text);
    let is_meant = |Lesson { name, title, .. }: &Lesson| {
        *name == typed || word(title) == typed || name.starts_with(&format!("{typed}-"))
    };
    match Lesson::openers().into_iter().find(is_meant) {
        Some(opener) => Ok(opener),
        None if fumen::is_meant(text) => lesson_of_fumen(text).map_err(Error::msg),
        None => bail!("{} is not an opener; use {}, or a fumen", quoted(text), names()),
    }
}

/// The search has a thread of its own at low priority, so that it slows no game on this machine.
fn lesson_of_fumen(text: &str) -> Result<Lesson, String> {
    let search = || {
        engine::lower_priority();
        Lesson::of_fumen(text, &Budget::unlimited())
    };
    thread::scope(|scope| scope.spawn(search).join()).unwrap_or_else(|panic| resume_unwind(panic))
}

pub fn read_puzzles(path: &Path) -> Result<Vec<Puzzle>> {
    puzzle::read(&path.display().to_string(), &store::read_text(path).context("--puzzle")?)
}
