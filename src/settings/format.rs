//! How each kind of value is read, written and described.

use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantArray;

use crate::game::{EntryDelay, Rate, SoftDrop, Speed, Ticks};
use crate::notation::{MILLION, decimal, show_decimal, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Switch,
    Name,
    Number,
    Time,
    Speed,
    Factor,
    /// Text has its own word that stands for it in `--help`.
    Text(&'static str),
}

impl Kind {
    /// What stands for the value in `--help`. A switch takes none.
    pub fn placeholder(self) -> Option<&'static str> {
        Some(match self {
            Self::Switch => return None,
            Self::Name => "NAME",
            Self::Number => "N",
            Self::Time => "TIME",
            Self::Speed => "SPEED",
            Self::Factor => "FACTOR",
            Self::Text(placeholder) => placeholder,
        })
    }
}

/// What a setting accepts, for `--help`, errors and the options screen.
pub struct Description {
    pub kind: Kind,
    pub allowed: String,
    /// What the options screen steps through, in order.
    pub steps: Vec<String>,
}

impl Description {
    pub fn new(kind: Kind, allowed: impl Into<String>, steps: &str) -> Self {
        let steps = steps.split_whitespace().map(String::from).collect();
        Self { kind, allowed: allowed.into(), steps }
    }
}

pub trait Format<T> {
    fn read(&self, text: &str) -> Option<T>;
    fn show(&self, value: &T) -> String;
    fn describe(&self) -> Description;

    /// How large the value is, so that one that was typed can take its place among the steps.
    fn size(&self, _: &T) -> Option<f64> {
        None
    }
}

/// A time with its unit, in millionths of a tick.
fn time_with_unit(text: &str) -> Option<u64> {
    // Minutes and seconds are written `1:30` or `1m30s`.
    if let Some((minutes, seconds)) = text.trim_end_matches('s').split_once([':', 'm'])
        && let Some((minutes, seconds)) = decimal(minutes).zip(decimal(seconds))
    {
        return minutes.checked_mul(60)?.checked_add(seconds)?.checked_mul(1000);
    }
    if let Some(frames) = text.strip_suffix('f') {
        return Some(decimal(frames)?.checked_mul(1000)? / 60);
    }
    let units = [("ms", 1), ("s", 1000), ("min", 60_000), ("m", 60_000), ("h", 3_600_000)];
    let (number, unit) =
        units.iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
    decimal(number)?.checked_mul(*unit)
}

pub struct Switch;

impl Format<bool> for Switch {
    fn read(&self, text: &str) -> Option<bool> {
        match word(text).as_str() {
            "true" | "on" | "yes" | "1" => Some(true),
            "false" | "off" | "no" | "0" => Some(false),
            _ => None,
        }
    }

    fn show(&self, value: &bool) -> String {
        value.to_string()
    }

    fn describe(&self) -> Description {
        Description::new(Kind::Switch, "true or false", "false true")
    }
}

/// The variants of an enum, by their names.
pub struct Named;

impl<T: Copy + FromStr + VariantArray + Into<&'static str>> Format<T> for Named {
    fn read(&self, text: &str) -> Option<T> {
        word(text).parse().ok()
    }

    fn show(&self, value: &T) -> String {
        (*value).into().into()
    }

    fn describe(&self) -> Description {
        let names: Vec<_> = T::VARIANTS.iter().map(|&variant| variant.into()).collect();
        Description::new(Kind::Name, names.join(", "), &names.join(" "))
    }
}

/// A whole number between two others, which are allowed too.
pub struct Number(pub RangeInclusive<u64>);

impl<T: Copy + TryFrom<u64> + TryInto<u64> + ToString> Format<T> for Number {
    fn read(&self, text: &str) -> Option<T> {
        let number = text.trim().parse().ok().filter(|number| self.0.contains(number))?;
        T::try_from(number).ok()
    }

    fn show(&self, value: &T) -> String {
        value.to_string()
    }

    fn describe(&self) -> Description {
        let least = self.0.start();
        let most = self.0.end();
        let steps = match most {
            ..=100 => self.0.clone().map(|step| step.to_string()).collect(),
            _ => [5, 10, 20, 40, 100, 150, 200, 500, 1000].map(|step| step.to_string()).into(),
        };
        Description { steps, ..Description::new(Kind::Number, format!("{least} to {most}"), "") }
    }

    fn size(&self, &value: &T) -> Option<f64> {
        value.try_into().ok().map(|number: u64| number as f64)
    }
}

/// A time. A bare number is milliseconds.
pub struct Duration {
    least: Ticks,
    most: Ticks,
    steps: &'static str,
}

impl Duration {
    /// Takes the range in seconds.
    pub const fn new(range: RangeInclusive<u64>, steps: &'static str) -> Self {
        Self { least: Ticks::seconds(*range.start()), most: Ticks::seconds(*range.end()), steps }
    }
}

impl Format<Ticks> for Duration {
    fn read(&self, text: &str) -> Option<Ticks> {
        let text = text.trim().to_lowercase();
        let millionths = time_with_unit(&text).or_else(|| decimal(&text))?;
        let ticks = Ticks(millionths.checked_add(MILLION / 2)? / MILLION);
        (self.least..=self.most).contains(&ticks).then_some(ticks)
    }

    fn show(&self, &Ticks(ticks): &Ticks) -> String {
        let units = [("h", 3_600_000), ("m", 60_000), ("s", 1000)];
        let whole = units.into_iter().find(|&(_, unit)| ticks > 0 && ticks.is_multiple_of(unit));
        let (name, unit) = whole.unwrap_or(("ms", 1));
        format!("{}{name}", ticks / unit)
    }

    fn describe(&self) -> Description {
        let allowed = format!("{} to {}", self.show(&self.least), self.show(&self.most));
        Description::new(Kind::Time, allowed, self.steps)
    }

    fn size(&self, ticks: &Ticks) -> Option<f64> {
        Some(ticks.0 as f64)
    }
}

/// Another format, or `auto`.
pub struct Auto<F>(pub F);

impl<T, F: Format<T>> Format<Option<T>> for Auto<F> {
    fn read(&self, text: &str) -> Option<Option<T>> {
        if word(text) == "auto" { Some(None) } else { self.0.read(text).map(Some) }
    }

    fn show(&self, value: &Option<T>) -> String {
        value.as_ref().map_or("auto".into(), |value| self.0.show(value))
    }

    fn describe(&self) -> Description {
        let mut description = self.0.describe();
        description.allowed.insert_str(0, "auto, ");
        description.steps.insert(0, "auto".into());
        description
    }

    fn size(&self, value: &Option<T>) -> Option<f64> {
        self.0.size(value.as_ref()?)
    }
}

pub struct Gravity;

impl Format<Speed> for Gravity {
    fn read(&self, text: &str) -> Option<Speed> {
        let text = text.trim().to_lowercase();
        match text.as_str() {
            "off" => return Some(Speed::Still),
            "instant" => return Some(Speed::Instant),
            _ => {}
        }
        // Both figures are in millionths.
        let (rows, ticks) = if let Some(rows_a_frame) = text.strip_suffix('g') {
            (decimal(rows_a_frame)?.checked_mul(60)?, 1000 * MILLION)
        } else if let Some(time_per_row) = time_with_unit(&text) {
            (MILLION, time_per_row)
        } else {
            (decimal(&text)?, 1000 * MILLION)
        };
        if rows == 0 {
            return Some(Speed::Still);
        }
        if ticks == 0 {
            return None;
        }
        let rate = Rate::new(rows, ticks);
        let slowest = Rate::new(1, 3_600_000);
        let fastest = Rate::per_second(6000);
        (!slowest.exceeds(rate) && !rate.exceeds(fastest)).then_some(Speed::Steady(rate))
    }

    /// Each speed has one spelling, so that `2` and `500ms` share a table of scores.
    fn show(&self, value: &Speed) -> String {
        let Speed::Steady(Rate { rows, ticks }) = *value else {
            return if *value == Speed::Still { "off" } else { "instant" }.into();
        };
        let scaled = u128::from(rows) * 1000 * u128::from(MILLION);
        let per_second = (scaled / u128::from(ticks)) as u64;
        if !scaled.is_multiple_of(ticks.into()) {
            format!("{}ms", show_decimal(ticks * (MILLION / rows)))
        } else if per_second.is_multiple_of(60 * MILLION) {
            format!("{}G", per_second / (60 * MILLION))
        } else {
            show_decimal(per_second)
        }
    }

    fn describe(&self) -> Description {
        let allowed = "off, instant, rows a second (2, 0.5), time per row (500ms, 1.5s, up to 1h) \
                       or rows a frame (1G, up to 100G)";
        let steps = "off 0.25 0.5 1 1.5 2 3 4 5 7 10 15 20 30 1G 2G 5G 20G instant";
        Description::new(Kind::Speed, allowed, steps)
    }

    fn size(&self, speed: &Speed) -> Option<f64> {
        Some(speed.per_second())
    }
}

pub struct SoftDropSpeed;

impl Format<SoftDrop> for SoftDropSpeed {
    fn read(&self, text: &str) -> Option<SoftDrop> {
        match word(text).as_str() {
            "instant" => Some(SoftDrop::Instant),
            "nes" => Some(SoftDrop::Nes),
            factor => Number(1..=1000).read(factor.trim_end_matches('x')).map(SoftDrop::Factor),
        }
    }

    fn show(&self, value: &SoftDrop) -> String {
        match value {
            SoftDrop::Factor(factor) => factor.to_string(),
            SoftDrop::Nes => "nes".into(),
            SoftDrop::Master => "master".into(),
            SoftDrop::Instant => "instant".into(),
        }
    }

    fn describe(&self) -> Description {
        Description::new(Kind::Factor, "1 to 1000, instant, nes", "nes 2 5 10 15 20 30 40 instant")
    }

    fn size(&self, value: &SoftDrop) -> Option<f64> {
        let SoftDrop::Factor(factor) = *value else { return None };
        Some(factor as f64)
    }
}

pub const DELAY: Duration =
    Duration::new(0..=10, "0ms 50ms 100ms 200ms 300ms 400ms 500ms 750ms 1s");

pub struct DelayOrNes;

impl Format<EntryDelay> for DelayOrNes {
    fn read(&self, text: &str) -> Option<EntryDelay> {
        match word(text).as_str() {
            "nes" => Some(EntryDelay::Nes),
            _ => DELAY.read(text).map(EntryDelay::Fixed),
        }
    }

    fn show(&self, value: &EntryDelay) -> String {
        match value {
            EntryDelay::Fixed(delay) => DELAY.show(delay),
            EntryDelay::Nes => "nes".into(),
        }
    }

    fn describe(&self) -> Description {
        let mut description = DELAY.describe();
        description.allowed.push_str(", nes");
        description.steps.push("nes".into());
        description
    }

    fn size(&self, value: &EntryDelay) -> Option<f64> {
        let EntryDelay::Fixed(delay) = value else { return None };
        DELAY.size(delay)
    }
}

/// Text that is kept as it was typed, and read by whatever uses it.
pub struct Text {
    pub placeholder: &'static str,
    pub allowed: &'static str,
    pub read: fn(&str) -> Option<&str>,
}

impl Text {
    pub const fn new(placeholder: &'static str, allowed: &'static str) -> Self {
        Self { placeholder, allowed, read: |text| Some(text) }
    }
}

impl Format<String> for Text {
    fn read(&self, text: &str) -> Option<String> {
        (self.read)(text).map(String::from)
    }

    fn show(&self, value: &String) -> String {
        value.clone()
    }

    fn describe(&self) -> Description {
        Description::new(Kind::Text(self.placeholder), self.allowed, "")
    }
}
