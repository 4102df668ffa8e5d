//! What sets a game apart from the default one, in a player's words.

use super::words;
use crate::board::Clear;
use crate::settings::{Setting, Setup, Value};

/// A sentence on all that is unusual about a game, but for the settings that are `shown` already.
pub fn sentence(setup: &Setup, shown: &[Setting]) -> String {
    let rules = &setup.rules;
    let mut parts = Vec::new();
    if rules.board.is_some() {
        parts.push("your board".into());
    }
    if !rules.queue.is_empty() || rules.in_hold.is_some() {
        parts.push("your pieces first".into());
    }
    let category = setup.category().omitting(shown);
    parts.extend(
        category.details_by_setting().map(|(setting, words)| phrase(setup, setting, words)),
    );
    let Some(last) = parts.pop() else { return String::new() };
    let list = if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) };
    let ending = if rules.is_setup() { "; not ranked" } else { "" };
    format!("With {list}{ending}")
}

/// The words for one setting. `in_title` is how the title of a table of scores puts it.
fn phrase(setup: &Setup, setting: Setting, in_title: &str) -> String {
    let Some(value) = setup.value(setting) else { return in_title.into() };
    let shown = words::value(&value);
    match value {
        Value::Rules(_) => format!("the {in_title} rules"),
        Value::Pieces(_) => format!("{in_title} pieces"),
        Value::Seed(_) => format!("the same pieces every time (seed {shown})"),
        Value::Daily(_) => "the day's pieces".into(),
        Value::Width(_) | Value::Height(_) => shown,
        Value::Gravity(_) if shown == "off" => "no gravity".into(),
        Value::Level(level) => format!("a start on level {level}"),
        Value::Lines(Some(lines)) => format!("{} to clear", words::counted(lines, "line")),
        Value::Time(time) => format!("{} on the clock", time.clock()),
        Value::Opponent(_) => format!("the {} bot", setup.opponent_name()),
        Value::Next(0) => "no preview".into(),
        Value::Next(count) => words::counted(count, "preview"),
        Value::Clear(Clear::Naive) => "rows that fall whole".into(),
        Value::Clear(_) => format!("blocks that fall after a clear ({shown})"),
        Value::Randomizer(_) => format!("pieces from the {shown} randomizer"),
        _ => plain_phrase(&setting.key().replace('-', " "), &shown),
    }
}

/// Any setting can be put in one of these ways, so a new one needs no words of its own.
fn plain_phrase(name: &str, value: &str) -> String {
    if value.starts_with(|first: char| first.is_ascii_digit()) {
        let article = if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        return format!("{article} {name} of {value}");
    }
    match value {
        "on" => name.into(),
        "off" => format!("no {name}"),
        _ => format!("{value} {name}"),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::settings;

    #[test]
    fn flags_are_put_into_words() {
        for (flags, words) in [
            ("", ""),
            ("hold=false next=1", "With 1 preview and no hold"),
            ("lock-delay=1s rotation=ars", "With ars rotation and a lock delay of 1s"),
            ("rules=arcade", "With the arcade rules"),
            (
                "width=4 board=#.## queue=T",
                "With your board, your pieces first and 4 columns; not ranked",
            ),
        ] {
            assert_eq!(super::sentence(&settings(flags), &[]), words);
        }
    }
}
