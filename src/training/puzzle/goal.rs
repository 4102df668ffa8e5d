//! What a puzzle asks for: a list of tasks, such as `t-spin double, t-spin triple`.

use std::fmt;

use crate::board::Spin;
use crate::game::LineClear;
use crate::notation::{quoted, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// This many in all.
    Lines(u32),
    Tetris,
    MiniSpin,
    /// A full T-spin that clears this many rows.
    Spin(u32),
    /// As the game counts it: the second piece in a row that clears makes a combo of 1.
    Combo(u32),
    Chain(u32),
    Perfect,
}

const NAMED: [(&str, Task); 6] = [
    ("tetris", Task::Tetris),
    ("mini T-spin", Task::MiniSpin),
    ("T-spin single", Task::Spin(1)),
    ("T-spin double", Task::Spin(2)),
    ("T-spin triple", Task::Spin(3)),
    ("perfect clear", Task::Perfect),
];

impl Task {
    fn read(text: &str) -> Result<Self, String> {
        let typed = word(text);
        let digits = typed.trim_matches(|c: char| !c.is_ascii_digit());
        let number = digits.parse().ok().filter(|number| (1..=1000).contains(number));
        let counted = match typed.replace(digits, "").trim_matches('-') {
            "line" | "lines" => number.map(Self::Lines),
            "combo" => number.map(Self::Combo),
            "chain" => number.map(Self::Chain),
            _ => None,
        };
        let named = NAMED.iter().find_map(|&(name, task)| (word(name) == typed).then_some(task));
        named.or(counted).ok_or_else(|| {
            let names = NAMED.map(|(name, _)| name).join(", ");
            format!("{} is not a goal; use 2 lines, combo 3, chain 2, {names}", quoted(text.trim()))
        })
    }

    /// What is left of the task after a clear.
    fn after(self, clear: LineClear) -> Option<Self> {
        let done = match self {
            Self::Lines(lines) => {
                return (lines > clear.rows).then(|| Self::Lines(lines - clear.rows));
            }
            Self::Tetris => clear.rows >= 4,
            Self::MiniSpin => clear.spin == Some(Spin::Mini) && clear.rows > 0,
            Self::Spin(rows) => clear.spin == Some(Spin::Full) && clear.rows == rows,
            Self::Combo(length) => clear.combo >= length,
            Self::Chain(length) => clear.chain >= length,
            Self::Perfect => clear.perfect,
        };
        (!done).then_some(self)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Lines(1) => write!(out, "1 line"),
            Self::Lines(lines) => write!(out, "{lines} lines"),
            Self::Combo(length) => write!(out, "combo {length}"),
            Self::Chain(length) => write!(out, "chain {length}"),
            _ => out.write_str(
                NAMED.iter().find(|(_, task)| task == self).map_or("", |(name, _)| name),
            ),
        }
    }
}

/// The tasks that are still to do, in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub tasks: Vec<Task>,
}

impl Goal {
    pub fn read(text: &str) -> Result<Self, String> {
        text.split(',').map(Task::read).collect::<Result<_, _>>().map(|tasks| Self { tasks })
    }

    /// One clear counts for each different task, but for only one of two that are the same.
    pub fn count(&mut self, clear: LineClear) {
        let mut left = Vec::new();
        for (index, &task) in self.tasks.iter().enumerate() {
            let is_a_repeat = self.tasks[..index].contains(&task);
            left.extend(if is_a_repeat { Some(task) } else { task.after(clear) });
        }
        self.tasks = left;
    }

    pub fn is_met(&self) -> bool {
        self.tasks.is_empty()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.tasks.iter().map(Task::to_string).collect::<Vec<_>>().join(", "))
    }
}
