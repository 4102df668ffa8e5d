//! The one table of settings. Flags, help, config keys, options and replay headers come from it.

use super::format::*;
use super::resolve::Assigned;
use super::setting::{Group, PLAIN, Row, Scope, settings};
use super::start::{BoardOrFumen, BoardText, PageChoice, PageNumber, PieceName, Pieces};
use super::{
    Assignment, Charset, Deal, Depth, KeyPreset, PieceChoice, Preset, Refusal, Settings, Start,
    Theme, category, command_words, preset, start,
};
use crate::board::{Clear, Rotation, Spins};
use crate::game::{
    AttackTable, Curve, DrillKind, EntryDelay, Handling, Lock, Mode, Randomizer, Scoring, Skill,
    SoftDrop, Speed, Ticks, TopOut,
};
use crate::notation::{is_a_name, piece_file};

const NAME: Text = Text {
    read: |text| Some(text.trim()).filter(|name| name.is_empty() || is_a_name(name)),
    ..Text::new("NAME", "up to 20 characters, with no control codes")
};
const COMMAND: Text = Text {
    read: |text| command_words(text).and(Some(text.trim())),
    ..Text::new("COMMAND", "a program and its arguments, with quotes in pairs")
};

// A row has: the name and type, the group in the help, the scope (which says whether replays keep
// it and scores are ranked apart by it), its field, its format, and its help. `Row` has the rest.
settings! {
    Mode(Mode), Game, Ranked, setup.rules.mode, Named,
        "What to play for";
    Width(i32), Game, Ranked, setup.rules.width, Number(4..=64),
        "Columns in the well";
    Height(i32), Game, Ranked, setup.rules.height, Number(4..=100),
        "Rows in the well";
    Gravity(Option<Speed>), Game, Ranked, setup.rules.gravity, Auto(Gravity),
        "How fast pieces fall, in rows a second; auto speeds up with the level";
    Level(u32), Game, Ranked, setup.rules.level, Number(0..=99),
        "The level to start on";
    Lines(Option<u32>), Game, Ranked, setup.rules.lines, Auto(Number(1..=100_000)),
        "Lines to win; auto is 40 in sprint, 10 in dig and no end otherwise",
        used_in: Mode::counts_lines, is_per_mode: true, canonical: Some(category::goal_lines);
    Time(Ticks), Game, Ranked, setup.rules.time, Duration::new(1..=86_400, "30s 1m 2m 3m 5m 10m"),
        "The length of an ultra game",
        used_in: Mode::is_timed;
    Opponent(Skill), Game, Ranked, setup.opponent, Named,
        "The bot's level in versus, by name or from 1 to 6",
        used_in: Mode::is_battle, is_always_named: true;
    Daily(bool), Game, Shorthand, setup.daily, Switch,
        "Play today's pieces, the same for everyone (UTC)";

    Rules(Preset), Rules, Shorthand, setup.preset, Named,
        "A whole set of rules, which other settings override";
    Pieces(PieceChoice), Rules, Ranked, setup.pieces, Pieces,
        "The set of pieces",
        finish: start::read_pieces, canonical: Some(|setup| piece_file::title(&setup.rules.pieces));
    Rotation(Rotation), Rules, Ranked, setup.rules.rotation, Named,
        "How pieces turn, and kick when blocked";
    Spins(Spins), Rules, Ranked, setup.rules.spins, Named,
        "Which turns score as spins: those of the T, or (all) of any piece that is then stuck";
    Attack(AttackTable), Rules, Ranked, setup.rules.attack, Named,
        "How much garbage a clear sends; tetrio-s1 is TETR.IO's first season";
    Clear(Clear), Rules, Ranked, setup.rules.clear, Named,
        "What falls after a line clear";
    Randomizer(Randomizer), Rules, Ranked, setup.rules.randomizer, Named,
        "How the next piece is chosen";
    Scoring(Scoring), Rules, Ranked, setup.rules.scoring, Named,
        "How points are counted";
    Curve(Curve), Rules, Ranked, setup.rules.curve, Named,
        "How lines raise the level, and the level the speed";
    Next(u32), Rules, Ranked, setup.rules.next, Number(0..=6),
        "How many coming pieces are shown";
    Hold(bool), Rules, Ranked, setup.rules.hold, Switch,
        "Keep a piece for later";
    HardDrop(bool), Rules, Ranked, setup.rules.hard_drop, Switch,
        "Drop and lock a piece with one key";
    Lock(Lock), Rules, Ranked, setup.rules.lock, Named,
        "What restarts the lock delay: any move, a step down, or (fall) there is none";
    LockDelay(Ticks), Rules, Ranked, setup.rules.lock_delay,
        Duration::new(0..=3600, "100ms 250ms 500ms 750ms 1s 2s 5s 1m"),
        "How long a piece rests before it locks";
    TopOut(TopOut), Rules, Ranked, setup.rules.top_out, Named,
        "Lose when all of a piece locks above the well, (strict) any of it, or only when blocked";
    EntryDelay(EntryDelay), Rules, Ranked, setup.rules.entry_delay, DelayOrNes,
        "The wait for the next piece";
    ClearDelay(Option<Ticks>), Rules, Ranked, setup.rules.clear_delay, Auto(DELAY),
        "The wait for each clear; auto is none under naive and 200ms otherwise",
        canonical: Some(category::clear_delay);

    Keys(KeyPreset), Handling, Personal, preferences.key_preset, Named,
        "The layout of the keys";
    Handling(Handling), Handling, Ranked, setup.rules.handling, Named,
        "How held keys move a piece; nes needs key releases, and ignores das, arr and soft-drop";
    Das(Ticks), Handling, Recorded, setup.rules.das,
        Duration::new(0..=10, "50ms 67ms 83ms 100ms 117ms 133ms 150ms 167ms 200ms 266ms 333ms"),
        "How long a direction is held before the piece slides",
        finish: preset::keep_chosen_speed;
    Arr(Ticks), Handling, Recorded, setup.rules.arr,
        Duration::new(0..=10, "0ms 8ms 17ms 25ms 33ms 50ms 67ms 83ms 100ms"),
        "The time for each column of a slide; 0 goes straight to the wall",
        finish: preset::keep_chosen_speed;
    DasCut(Ticks), Handling, Recorded, setup.rules.das_cut,
        Duration::new(0..=10, "0ms 17ms 33ms 50ms 67ms 100ms"),
        "How long a held slide pauses after a turn or a new piece";
    SoftDrop(SoftDrop), Handling, Recorded, setup.rules.soft_drop, SoftDropSpeed,
        "How many times faster a piece falls while soft drop is held",
        used_in: |mode| !mode.has_fixed_rules(), finish: preset::keep_chosen_speed;
    FreshSoftDrop(bool), Handling, Recorded, setup.rules.fresh_soft_drop, Switch,
        "Each piece needs its own press of soft drop";

    Theme(Theme), Look, Personal, preferences.look.theme, Named,
        "The colours; flat has no edges, and patterns tells pieces apart without colour";
    Ghost(bool), Look, Recorded, setup.ghost, Switch,
        "Show where the piece will land";
    Effects(bool), Look, Personal, preferences.look.effects, Switch,
        "Light up drops, clears and big moments";
    Countdown(Ticks), Look, Personal, preferences.look.countdown,
        Duration::new(0..=10, "0ms 750ms 1500ms 3s 5s"),
        "How long the count before a race or a saved game takes; 0 is none";
    Bell(bool), Look, Personal, preferences.look.bell, Switch,
        "Ring the terminal's bell on a clear and at the end";
    Color(Option<Depth>), Look, Personal, preferences.look.depth, Auto(Named),
        "How many colours the terminal shows";
    Charset(Option<Charset>), Look, Personal, preferences.look.charset, Auto(Named),
        "Which characters the terminal shows";

    Coach(bool), Practice, Personal, preferences.look.coach, Switch,
        "Show the shortest keys after a finesse fault";
    Redo(bool), Practice, Recorded, setup.redo, Switch,
        "Play a piece again after a finesse fault; the game is then not ranked";
    Seed(Option<u64>), Practice, Recorded, setup.seed, Auto(Number(0..=u64::MAX)),
        "The same seed gives the same pieces";
    Queue(String), Practice, Recorded, setup.queue,
        Text::new("PIECES", "names of pieces such as TIO, or a pattern such as T,*p4"),
        "The first pieces; the game is not ranked",
        finish: start::read_queue;
    Held(Option<char>), Practice, Recorded, setup.held, PieceName,
        "The piece that starts in hold; the game is not ranked",
        finish: start::read_held;
    FiniteQueue(bool), Practice, Recorded, setup.rules.finite_queue, Switch,
        "Deal only the queue, and lose if it runs out before the goal";
    Board(BoardText), Practice, Recorded, setup.board, BoardOrFumen,
        "The blocks to start with; the game is not ranked",
        finish: start::read_board;
    Page(Option<PageChoice>), Practice, Shorthand, setup.page, PageNumber,
        "The page of a fumen to start from",
        finish: start::check_page;
    Start(Start), Practice, Shorthand, setup.start, Named,
        "Where a perfect clear starts without a board: the usual first set-up, or an empty board",
        used_in: |mode| mode.drill() == Some(DrillKind::PerfectClear);

    Name(String), Together, Personal, preferences.name, NAME,
        "Your name in rooms and on scores; with none, your login name";
    Rooms(String), Together, Personal, preferences.rooms, Text::new("DIR", "a folder"),
        "Where rooms are, for accounts that share the folder; with none, your own";
    Players(usize), Together, Recorded, setup.players, Number(1..=2),
        "Players at this keyboard; two are not ranked",
        used_in: |mode| !mode.is_drill();

    Engine(String), Engines, Personal, preferences.engine, COMMAND,
        "An outside bot to play, give hints and review";
    OpponentEngine(String), Engines, Personal, preferences.opponent_engine, COMMAND,
        "An outside bot to play against",
        used_in: Mode::is_battle, finish: note_opponent_engine;
    Think(Option<Ticks>), Engines, Personal, preferences.think, Auto(Duration::new(0..=60, "")),
        "The time for each piece, for an engine and for the bot at its best";

    Deal(Deal), Rules, Internal, setup.deal, Named,
        "Where the seed came from";
    GarbageDelay(Ticks), Rules, Internal, setup.rules.garbage_delay, DELAY,
        "How long an attack waits before it can rise";
    GarbageCap(u32), Rules, Internal, setup.rules.garbage_cap, Number(1..=1000),
        "The most rows that rise at once";
    SolidAfter(Option<Ticks>), Rules, Internal, setup.rules.solid_after,
        Auto(Duration::new(1..=86_400, "")),
        "When solid rows start to rise";
    SprintLevelsUp(bool), Rules, Internal, setup.rules.sprint_levels_up, Switch,
        "The level rises in a sprint too";
    PiecesAsDrawn(bool), Rules, Internal, setup.pieces_as_drawn, Switch,
        "A piece file keeps its own shapes, even if they are the tetrominoes";
}

impl Setting {
    pub(super) fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

/// The set-up says that the opponent is an engine, and never which.
fn note_opponent_engine(
    _: &Assignment,
    _: &Assigned,
    settings: &mut Settings,
) -> Result<(), Refusal> {
    settings.setup.opponent_is_an_engine = !settings.preferences.opponent_engine.is_empty();
    Ok(())
}
