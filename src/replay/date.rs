//! Dates in UTC, for replays, scores, file names and the daily seed.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

const IN_A_NAME: &str = "%Y-%m-%d-%H%M%S";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(Timestamp);

impl Date {
    /// A clock that is out of all range gives 1970.
    pub fn of(time: impl TryInto<Timestamp>) -> Self {
        Self(time.try_into().unwrap_or_default())
    }

    /// The day as one number, such as 20261225.
    pub fn daily_seed(self) -> u64 {
        let day = Offset::UTC.to_datetime(self.0);
        day.year().max(0) as u64 * 10_000 + day.month() as u64 * 100 + day.day() as u64
    }

    /// Such as `2026-12-25`.
    #[cfg(unix)]
    pub fn day(self) -> String {
        Offset::UTC.to_datetime(self.0).date().to_string()
    }

    /// The seconds since 1970.
    #[cfg(unix)]
    pub fn seconds(self) -> i64 {
        self.0.as_second()
    }

    /// Such as `2026-12-25-052832`.
    pub fn for_a_name(self) -> String {
        Offset::UTC.to_datetime(self.0).strftime(IN_A_NAME).to_string()
    }

    pub fn at_start_of(name: &str) -> Option<Self> {
        let time = DateTime::strptime(IN_A_NAME, name.get(..17)?).ok()?;
        Offset::UTC.to_timestamp(time).ok().map(Self)
    }
}

impl FromStr for Date {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Such as `2026-12-25T05:28:32Z`.
impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.0}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_written_to_the_second_and_read_back_from_a_name() {
        let date: Date = "2026-12-31T23:59:59.999Z".parse().unwrap();
        assert_eq!(
            (date.daily_seed(), date.for_a_name().as_str()),
            (20_261_231, "2026-12-31-235959")
        );
        let named = Date::at_start_of("2026-12-31-235959-0000002a.toml").unwrap();
        assert_eq!([date.to_string(), named.to_string()], ["2026-12-31T23:59:59Z"; 2]);
    }
}
