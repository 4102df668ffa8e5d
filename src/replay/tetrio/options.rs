//! The options of a round: those that the importer follows, and those that it has to refuse.
//!
//! A file leaves out an option that is at its default. Times are in frames.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::board::Spins;
use crate::game::AttackTable;

const VERSION: u64 = 19;

/// The rules of which there is only one form here, as JSON. An option that is named nowhere in
/// this file is taken to change no rule. If it does, the round's totals show that.
const FIXED: &str = r#"{
    "boardwidth": 10, "boardheight": 20, "bagtype": "7-bag", "kickset": "SRS+", "nextcount": 5,
    "allow_harddrop": true, "display_hold": true, "infinite_hold": false, "no_szo": false,
    "infinite_movement": false, "are": 0, "lineclear_are": 0, "gravitymay20g": true,
    "levels": false, "clutch": true, "stock": 0, "map": "", "inverted": false, "can_undo": false,
    "room_handling": false, "survivalmode": "none", "usebombs": false, "passthrough": "zero",
    "combotable": "multiplier", "roundmode": "down", "allclears": true, "allclear_charges": false,
    "b2bextras": false, "garbagemultiplier": 1, "garbagemargin": 10800, "garbageincrease": 0.008,
    "receivemultiplier": 1, "cancelmultiplier": 1, "garbageblocking": "combo blocking",
    "garbagetargetbonus": "none", "garbageholesize": 1, "garbagecapincrease": 0,
    "garbagecapmax": 40, "garbageabsolutecap": 0, "garbageattackcap": 0, "garbagephase": 0,
    "garbagequeue": false, "garbageentry": "instant", "messiness_nosame": false,
    "messiness_center": false, "messiness_timeout": 0
}"#;

/// What each attack table stands for. Those of season 1 are the defaults.
const SEASON_1: &str = r#"{"allclear_garbage": 10, "allclear_b2b": 0, "openerphase": 0, "garbagespecialbonus": false}"#;
const LEAGUE: &str =
    r#"{"allclear_garbage": 5, "allclear_b2b": 1, "openerphase": 14, "garbagespecialbonus": true}"#;
/// How each table treats back-to-back. These matter under that table only.
const CHAINING: &str = r#"{"b2bchaining": true}"#;
const CHARGING: &str = r#"{"b2bcharge_at": 4, "b2bcharge_base": 3}"#;

pub struct Options {
    pub seed: i64,
    pub spins: Spins,
    pub attack: AttackTable,
    pub can_flip: bool,
    pub handling: Handling,
    pub gravity: Gravity,
    pub lock_time: f64,
    pub lock_resets: u32,
    pub garbage: GarbageOptions,
}

/// In rows a frame.
pub struct Gravity {
    pub start: f64,
    pub gain_a_second: f64,
    pub gains_after: u64,
}

#[derive(Clone, Copy)]
pub struct GarbageOptions {
    pub delay: u64,
    pub cap: u32,
    /// The chances that the hole moves: from one attack to the next, and within an attack.
    pub moves_between: f64,
    pub moves_within: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub struct Handling {
    pub arr: f64,
    pub das: f64,
    /// The DAS cut.
    pub dcd: f64,
    /// The soft drop factor.
    pub sdf: f64,
    /// A hard drop is ignored just after a piece has locked by itself.
    pub safelock: bool,
    /// Letting go of one direction starts the other's DAS again.
    pub cancel: bool,
    /// An instant soft drop comes before a slide.
    pub may20g: bool,
    /// When a turn, and a hold, carry over to a new piece.
    pub irs: Initial,
    pub ihs: Initial,
}

/// With no entry delay, only a key that is held down can carry over.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Initial {
    Hold,
    #[serde(other)]
    Other,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            arr: 0.0,
            das: 6.0,
            dcd: 0.0,
            sdf: Self::INSTANT_SDF,
            safelock: false,
            cancel: false,
            may20g: true,
            irs: Initial::Other,
            ihs: Initial::Other,
        }
    }
}

impl Handling {
    const INSTANT_SDF: f64 = 41.0;

    pub fn has_instant_soft_drop(&self) -> bool {
        self.sdf == Self::INSTANT_SDF
    }
}

impl Options {
    pub fn read(options: &Map<String, Value>) -> Result<Self> {
        let given = Given(options);
        let version: u64 = given.get("version")?.context("it is cut short, with no version")?;
        ensure!(
            version == VERSION,
            "it was played on version {version} of TETR.IO's engine, and only {VERSION} is known"
        );
        given.check(&table(FIXED))?;
        Ok(Self {
            seed: given.get("seed")?.context("it is cut short, with no seed")?,
            spins: given.spins()?,
            attack: given.attack()?,
            can_flip: given.get("allow180")?.unwrap_or(true),
            handling: given.get("handling")?.unwrap_or_default(),
            gravity: Gravity {
                start: given.get("g")?.unwrap_or(0.02),
                gain_a_second: given.get("gincrease")?.unwrap_or(0.0),
                gains_after: given.get("gmargin")?.unwrap_or(0),
            },
            lock_time: given.get("locktime")?.unwrap_or(30.0),
            lock_resets: given.get::<u16>("lockresets")?.unwrap_or(15).into(),
            garbage: GarbageOptions {
                delay: given.get::<u16>("garbagespeed")?.unwrap_or(20).into(),
                cap: given.get::<u32>("garbagecap")?.unwrap_or(8).min(40),
                moves_between: given.get("messiness_change")?.unwrap_or(1.0),
                moves_within: given.get("messiness_inner")?.unwrap_or(0.0),
            },
        })
    }
}

fn table(json: &str) -> Map<String, Value> {
    serde_json::from_str(json).expect("the tables above are JSON")
}

struct Given<'a>(&'a Map<String, Value>);

impl<'a> Given<'a> {
    fn get<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        let read = |value| T::deserialize(value).map_err(|_| lacking(name, value));
        self.0.get(name).map(read).transpose()
    }

    /// Refuses any option that is given with another value than it has here.
    fn check(&self, known: &Map<String, Value>) -> Result<()> {
        for (name, value) in self.0 {
            let Some(known) = known.get(name) else { continue };
            let is_the_same_number = value.is_number() && value.as_f64() == known.as_f64();
            if value != known && !is_the_same_number {
                return Err(lacking(name, value));
            }
        }
        Ok(())
    }

    fn spins(&self) -> Result<Spins> {
        match self.get("spinbonuses")? {
            None | Some("T-spins") => Ok(Spins::TTetrio),
            Some("all-mini+") => Ok(Spins::All),
            Some(other) => bail!(lacking("spinbonuses", &other.into())),
        }
    }

    fn attack(&self) -> Result<AttackTable> {
        if self.get("b2bcharging")? != Some(true) {
            self.check(&table(CHAINING))?;
            self.check(&table(SEASON_1))?;
            return Ok(AttackTable::TetrioSeason1);
        }
        self.check(&table(CHARGING))?;
        let mut with_defaults = table(SEASON_1);
        with_defaults.extend(self.0.clone());
        Given(&with_defaults).check(&table(LEAGUE)).context("with b2bcharging")?;
        Ok(AttackTable::Tetrio)
    }
}

fn lacking(name: &str, value: &Value) -> anyhow::Error {
    anyhow::anyhow!("it has a rule that this game lacks: {name} = {:.40}", value.to_string())
}
