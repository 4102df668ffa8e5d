//! What a game is played for, and what its results are ranked by.

use super::{Game, Grade, Rules, Ticks, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Endless,
    Lines(u32),
    Time(Ticks),
    Garbage(u32),
    /// Only the match can say who has won.
    Outlast,
    /// Once a piece has cleared, the first that does not ends the game.
    Combo,
    /// Garbage comes by the clock.
    Survive,
    /// Pieces and cleared rows both raise the level, and the score earns a grade.
    Level(u32),
}

impl Goal {
    /// The mode's goal, with the number of lines or the time that the player has set.
    pub fn of(rules: &Rules) -> Self {
        match (rules.mode.row().goal, rules.lines) {
            (Self::Endless | Self::Lines(_), Some(lines)) => Self::Lines(lines),
            (Self::Garbage(_), Some(rows)) => Self::Garbage(rows),
            (Self::Time(_), _) => Self::Time(rules.time),
            (goal, _) => goal,
        }
    }

    pub fn deadline(self) -> Option<Ticks> {
        if let Self::Time(limit) = self { Some(limit) } else { None }
    }

    /// Whether the clock or an opponent drives the game, so that the pace changes how it goes.
    pub fn depends_on_pace(self) -> bool {
        matches!(self, Self::Time(_) | Self::Outlast | Self::Survive)
    }

    pub fn is_reached(self, game: &Game) -> bool {
        match self {
            Self::Endless | Self::Outlast | Self::Combo | Self::Survive => false,
            Self::Lines(lines) => game.stats().lines >= lines,
            Self::Time(limit) => game.now() >= limit,
            Self::Garbage(rows) => game.stats().dug >= rows,
            Self::Level(level) => game.level() >= level,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankedBy {
    Score,
    /// The quickest win is the best.
    Time,
    Combo,
    /// The longest game is the best.
    Survival,
    /// Then the higher level, and then the shorter time.
    Grade,
}

impl RankedBy {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Score => "Score",
            Self::Time | Self::Survival => "Time",
            Self::Combo => "Combo",
            Self::Grade => "Grade",
        }
    }

    pub fn is_a_time(self) -> bool {
        matches!(self, Self::Time | Self::Survival)
    }

    /// A figure that games are ranked by, as players read it.
    pub fn show(self, figure: u64) -> String {
        match self {
            Self::Score | Self::Combo => grouped(figure),
            Self::Time | Self::Survival => Ticks(figure).stopwatch(),
            Self::Grade => Grade::numbered(figure).name().into(),
        }
    }
}
