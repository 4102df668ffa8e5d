//! The modes. Each is a file with one [`ModeRow`], and a line in the list below.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Goal, RankedBy, Rules};

/// Makes a module, and a variant of [`Mode`], of each line.
macro_rules! modes {
    ($($variant:ident in $file:ident,)*) => {
        $(pub(super) mod $file;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Mode {
            $($variant,)*
        }

        impl Mode {
            pub fn row(self) -> &'static ModeRow {
                match self {
                    $(Self::$variant => &$file::ROW,)*
                }
            }
        }
    };
}

// The title offers them in this order. The first is the default.
modes! {
    Marathon in marathon,
    Sprint in sprint,
    Ultra in ultra,
    Dig in dig,
    Zen in zen,
    Versus in versus,
    Master in master,
    Combo in combo,
    Survival in survival,
    Perfect in perfect,
    Puzzle in puzzle,
}

/// All that sets a mode apart.
pub struct ModeRow {
    /// What it plays for, unless `lines` or `time` says otherwise.
    pub goal: Goal,
    pub ranked_by: Option<RankedBy>,
    pub has_countdown: bool,
    /// Cleared lines raise the level.
    pub levels_up: bool,
    /// Otherwise a top-out only empties the board.
    pub tops_out: bool,
    /// The width of its well, whatever width the player has for other games.
    pub width: Option<i32>,
    /// Gives the rules of a mode that has its own, in place of those that the player chose.
    pub fixed_rules: Option<fn(Rules) -> Rules>,
    pub drill: Option<DrillKind>,
    /// It trains one skill, and so is under Train and not on the title.
    pub is_training: bool,
    /// The words for a goal that has no number in it.
    pub aim: &'static str,
    /// What follows the goal where the mode is described.
    pub about: &'static str,
    /// What is shown beside the well, the most telling first.
    pub figures: &'static [FigureKind],
    /// Finesse is shown even without the coach.
    pub shows_finesse: bool,
    /// What its table of scores shows, after the figure that it is ranked by.
    pub columns: &'static [ColumnKind],
    pub tactic: Tactic,
}

/// What a mode is, in all that its file does not mention.
const DEFAULT: ModeRow = ModeRow {
    goal: Goal::Endless,
    ranked_by: None,
    has_countdown: true,
    levels_up: false,
    tops_out: true,
    width: None,
    fixed_rules: None,
    drill: None,
    is_training: false,
    aim: "Last as long as you can",
    about: "",
    figures: &[FigureKind::Lines, FigureKind::Score, FigureKind::Time],
    shows_finesse: false,
    columns: &[ColumnKind::Lines, ColumnKind::Pace],
    tactic: Tactic::Survive,
};

/// A drill is played deal by deal on a screen of its own, and leaves no replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrillKind {
    PerfectClear,
    Puzzle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    /// The lines, rows or time that are left until the goal.
    Left,
    Score,
    Level,
    /// The lines that are left until the next level.
    NextLevel,
    Lines,
    Time,
    Pieces,
    Pace,
    Sent,
    Attack,
    Combo,
    Grade,
    /// The score that the next grade needs.
    NextGrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Score,
    Lines,
    Level,
    Time,
    Pieces,
    Pace,
}

/// How the bot plays a mode, and so what a review takes for good play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// Stay low and clean.
    Survive,
    /// Build for tetrises, spins and combos.
    Attack,
    /// The bot stays low and clean, but building for attacks is good play too.
    Either,
}

impl Default for Mode {
    fn default() -> Self {
        Self::VARIANTS[0]
    }
}

impl Mode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_race(self) -> bool {
        self.row().ranked_by == Some(RankedBy::Time)
    }

    /// Whether clears send garbage to other seats.
    pub fn is_battle(self) -> bool {
        self.row().goal == Goal::Outlast
    }

    pub fn drill(self) -> Option<DrillKind> {
        self.row().drill
    }

    pub fn is_drill(self) -> bool {
        self.drill().is_some()
    }

    pub fn is_timed(self) -> bool {
        matches!(self.row().goal, Goal::Time(_))
    }

    pub fn counts_lines(self) -> bool {
        matches!(self.row().goal, Goal::Endless | Goal::Lines(_) | Goal::Garbage(_))
    }

    /// Whether it starts with garbage of its own, in place of a player's board.
    pub fn makes_its_board(self) -> bool {
        matches!(self.row().goal, Goal::Garbage(_))
    }

    pub fn has_fixed_rules(self) -> bool {
        self.row().fixed_rules.is_some()
    }
}

impl Rules {
    /// Overrides the rules that the mode decides for itself.
    pub fn fit_to_mode(&mut self) {
        if let Some(width) = self.mode.row().width {
            self.width = width;
        }
        if let Some(fixed_rules) = self.mode.row().fixed_rules {
            *self = fixed_rules(std::mem::take(self));
        }
    }
}
