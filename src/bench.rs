//! Workloads for `cargo bench`. Each function sets one up, and returns the part to time.
//! This is no part of the library's interface.

#[cfg(unix)]
mod club;

use std::path::Path;

use ratatui::layout::Size;

use crate::app::{App, Launch, Opening};
use crate::arena::SeatId;
use crate::board::{Board, Clear, PieceSet, Rotation, Shapes, Turn};
use crate::bot::{self, Demo};

use crate::game::{Mode, Random, Skill, Ticks};
use crate::input::Stroke;
use crate::moves::Finder;
use crate::replay::{Date, Header, Recording};
use crate::settings::{
    self, Access, Charset, Code, Depth, Key, Layer, Layers, Preset, Setting, Setup, Value,
};
use crate::store::{Paths, SaveFile, Saved, Store};
use crate::terminal::FrameWriter;
use crate::ui::{self, Abilities};

#[cfg(unix)]
pub use club::{ladder, post_and_open};

fn setup(values: impl IntoIterator<Item = Value>) -> Setup {
    settings::resolve(&[&Layer::of(values)]).expect("settings that work").setup
}

/// Trains the bot's networks, and returns the bytes of `network.bin`.
pub fn train() -> Vec<u8> {
    bot::train(&setup([Value::Rules(Preset::Tetrio)]).rules)
}

/// Counts the ways to place these pieces on the standard board.
pub fn perft(queue: &str) -> impl Fn() -> u64 {
    let set = PieceSet::tetrominoes();
    let queue: Vec<_> = queue.chars().filter_map(|name| set.named(name)).collect();
    let finder = Finder::new(&Shapes::new(&set, Rotation::Srs).into(), 10, &Turn::QUARTERS);
    move || finder.perft(20, &queue)
}

/// Resolves a full 64×100 board, and counts the steps. Each row of T has a block hanging from
/// it, which its clear lets fall into the gap in the next row of T.
pub fn chain(clear: &str) -> impl Fn() -> usize {
    let row = |index: usize| {
        let step = index / 2;
        let hangs = index % 2 == 1;
        let mut cells = [if hangs { 'O' } else { 'T' }; 64];
        if hangs {
            cells[step % 2 * 2] = 'T';
            cells[63] = '.';
        } else if step > 0 {
            cells[(step - 1) % 2 * 2] = '.';
        }
        String::from_iter(cells) + "\n"
    };
    let board = Board::from_picture(
        &(0..100).map(row).collect::<String>(),
        64,
        100,
        &PieceSet::tetrominoes(),
    );
    let board = board.expect("a board");
    let clear = setup(Setting::Clear.read(clear)).rules.clear;
    move || {
        let mut board = board.clone();
        std::iter::from_fn(|| board.clear(clear)).count()
    }
}

/// Moves the piece over a half-full well, and counts the bytes of the frame.
pub fn frame(grid: (i32, i32), window: (u16, u16)) -> impl FnMut() -> usize {
    let dig = [
        Value::Mode(Mode::Dig),
        Value::Lines(Some(100)),
        Value::Width(grid.0),
        Value::Height(grid.1),
    ];
    let flags = Layer::like(&setup(dig).seeded(1));
    let layers = Layers::new(Layer::default(), flags, Access::Full).expect("settings that work");
    let launch = Launch::new(Opening::Menu, layers, String::new());
    let mut app = App::new(launch, &Store::default(), Date::default(), 0);
    app.key(Key::plain(Code::Enter), Stroke::Tap);
    app.advance(crate::game::Uptime(2000));
    let mut frames = FrameWriter::default();
    let mut keys = [Code::Left, Code::Right];
    move || {
        keys.reverse();
        app.key(Key::plain(keys[0]), Stroke::Tap);
        let abilities = Abilities { depth: Depth::Ansi256, charset: Charset::Unicode };
        frames.frame(Size::from(window), |buffer| ui::draw(&app, abilities, buffer)).len()
    }
}

/// Has the bot play the first seat, and the opponent any other.
pub(crate) fn bot_game(setup: Setup, demo: Demo) -> Recording {
    let bots = &mut [demo.bot(setup.rules.mode), setup.opponent.bot().in_seat(SeatId(1))];
    let mut recording = Recording::new(Header::local(setup));
    bot::play_out(&mut recording.games, bots, demo.max_pieces, |_, search| Some(search.think()));
    recording
}

/// Has the master place pieces on 85 rows of scattered blocks at 64×100, and counts them.
pub fn master_on_a_huge_board(max_pieces: u32) -> impl Fn() -> u32 {
    let mut setup =
        setup([Value::Width(64), Value::Height(100), Value::Clear(Clear::Cascade)]).seeded(1);
    let mut random = Random::new(1);
    let cell = |at| if at % 65 == 64 { '\n' } else { random.pick(&['.', '#']) };
    let picture: String = (0..85 * 65).map(cell).collect();
    setup.rules.board = Board::from_picture(&picture, 64, 100, &setup.rules.pieces).ok();
    let demo = Demo { skill: Some(Skill::Master), max_pieces, pace: None };
    move || bot_game(setup.clone(), demo).game().stats().pieces
}

/// A game at three pieces a second.
fn steady_game(max_pieces: u32) -> Recording {
    bot_game(setup(Setting::Gravity.read("1")), Demo { max_pieces, ..Demo::DEFAULT })
}

/// A game of so many hours, saved in `folder`.
pub struct LongGame {
    store: Store,
    saved: Saved,
    /// How far back from its end the last seek went.
    sought: Ticks,
}

impl LongGame {
    pub fn new(folder: &Path, hours: u32) -> Self {
        let store = Store::new(Paths::within(folder));
        let date = Date::default();
        SaveFile::new(date, 0).save(&store, steady_game(hours * 10_811).replay(), date, false);
        Self { saved: store.saved_game().expect("a save"), store, sought: Ticks::ZERO }
    }

    /// Loads the game, and gives its length in seconds.
    pub fn load(&self) -> u64 {
        self.store.saved_game().map_or(0, |saved| saved.recording.game().now().0 / 1000)
    }

    pub fn autosave(&mut self) -> bool {
        self.saved.file.save(&self.store, self.saved.recording.replay(), Date::default(), true)
    }

    pub fn undo(&mut self) -> bool {
        self.saved.recording.undo();
        self.saved.recording.assisted
    }

    /// Seeks five seconds further back than the last time, and says whether it got there. The
    /// cost depends on how far the place is from a checkpoint, so one place would not do.
    pub fn seek_back(&mut self) -> bool {
        let games = &self.saved.recording.games;
        self.sought += Ticks::seconds(5);
        let to = games.now() - self.sought;
        games.at(to).now() == to
    }
}
