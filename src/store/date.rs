//! Dates in UTC, for scores, file names and the daily seed.

use std::fmt;
use std::time::SystemTime;

const DAY: u64 = 86_400_000;

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub u64);

impl From<SystemTime> for Date {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64)
    }
}

impl Date {
    /// The day as one number, such as 20261225.
    pub fn daily_seed(self) -> u64 {
        let (year, month, day) = self.calendar();
        year * 10_000 + month * 100 + day
    }

    fn calendar(self) -> (u64, u64, u64) {
        let (mut year, mut month, mut days) = (1970_u64, 1, self.0 / DAY);
        loop {
            let leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
            let length = match month {
                2 => 28 + u64::from(leap),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if days < length {
                return (year, month, days + 1);
            }
            (year, month, days) = (year + month / 12, month % 12 + 1, days - length);
        }
    }
}

/// `2026-12-25T05:28:32Z`.
impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ((year, month, day), seconds) = (self.calendar(), self.0 % DAY / 1000);
        let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        write!(out, "{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_the_calendar_through_leap_years() {
        assert_eq!(Date(0).to_string(), "1970-01-01T00:00:00Z");
        assert_eq!(Date(951_868_799_000).to_string(), "2000-02-29T23:59:59Z");
        assert_eq!(Date(4_107_542_400_000).to_string(), "2100-03-01T00:00:00Z");
        assert_eq!(Date(1_798_761_599_999).daily_seed(), 20_261_231);
        assert_eq!(Date(1_798_761_600_000).daily_seed(), 20_270_101);
    }
}
