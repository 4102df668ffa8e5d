//! Cuts a terminal's bytes into sequences. A stream means the same wherever it is split.

use super::Report;
use super::sequences::{ESC, decode};
use super::win32::Win32Key;
use crate::game::{Ticks, Uptime};

const BELL: u8 = 0x07;
/// How long an Esc is kept back in case it starts a sequence.
const ESC_WAIT: Ticks = Ticks(50);
/// How long the rest of a sequence may lag behind its start.
const SEQUENCE_WAIT: Ticks = Ticks::seconds(1);
/// No key's sequence is this long, so the bytes beyond are not kept.
const LONGEST: usize = 64;

#[derive(Default)]
pub struct Decoder {
    stream: Splitter,
    /// In win32-input-mode a terminal may wrap other sequences, a character to an event. Those
    /// characters make a second stream.
    wrapped: Splitter,
    /// The first half of a wrapped character that takes two UTF-16 units.
    high_surrogate: Option<u16>,
}

impl Decoder {
    pub fn read(&mut self, bytes: &[u8], now: Uptime) -> Vec<Report> {
        let mut reports = Vec::new();
        for sequence in self.stream.split(bytes, now) {
            match Win32Key::parse(&sequence) {
                Some(key) if key.is_wrapped_text() => reports.extend(self.unwrap(key, now)),
                Some(key) => reports.extend(key.report().map(Report::Key)),
                None => reports.extend(decode(&sequence)),
            }
        }
        reports
    }

    fn unwrap(&mut self, key: Win32Key, now: Uptime) -> Vec<Report> {
        const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;
        if !key.is_down {
            return Vec::new();
        }
        if HIGH_SURROGATES.contains(&key.unit) {
            self.high_surrogate = Some(key.unit);
            return Vec::new();
        }
        let units = Vec::from_iter(self.high_surrogate.take().into_iter().chain([key.unit]));
        let text = String::from_utf16_lossy(&units);
        decode_all(self.wrapped.split(text.as_bytes(), now))
    }

    /// When an Esc that is being kept back becomes the Esc key.
    pub fn next_due(&self) -> Option<Uptime> {
        [self.stream.next_due(), self.wrapped.next_due()].into_iter().flatten().min()
    }

    pub fn advance(&mut self, now: Uptime) -> Vec<Report> {
        decode_all([self.stream.advance(now), self.wrapped.advance(now)].concat())
    }
}

type Sequence = Vec<u8>;

fn decode_all(sequences: Vec<Sequence>) -> Vec<Report> {
    sequences.iter().filter_map(|sequence| decode(sequence)).collect()
}

/// Finds where each escape sequence or character ends.
#[derive(Default)]
struct Splitter {
    /// The start of a sequence, or of a character of several bytes.
    partial: Sequence,
    last_byte: Uptime,
}

/// What one more byte does to a sequence.
enum Scan {
    Continues,
    Ends,
    /// The byte is no part of the sequence, and starts afresh.
    Breaks,
}

impl Splitter {
    fn split(&mut self, bytes: &[u8], now: Uptime) -> Vec<Sequence> {
        let mut sequences = Vec::new();
        if now - self.last_byte >= SEQUENCE_WAIT {
            sequences = self.abandon();
        }
        self.last_byte = now;
        for &byte in bytes {
            self.push(byte, &mut sequences);
        }
        sequences
    }

    fn push(&mut self, byte: u8, sequences: &mut Vec<Sequence>) {
        let has_room = self.partial.len() < LONGEST;
        match scan(&self.partial, byte) {
            Scan::Continues if has_room => self.partial.push(byte),
            Scan::Continues => {}
            Scan::Ends if has_room => {
                self.partial.push(byte);
                sequences.push(std::mem::take(&mut self.partial));
            }
            Scan::Ends => self.partial.clear(),
            Scan::Breaks => {
                sequences.extend(self.abandon());
                self.push(byte, sequences);
            }
        }
    }

    fn next_due(&self) -> Option<Uptime> {
        self.may_be_keys().then_some(self.last_byte + ESC_WAIT)
    }

    fn advance(&mut self, now: Uptime) -> Vec<Sequence> {
        if self.next_due().is_some_and(|due| due <= now) { self.abandon() } else { Vec::new() }
    }

    /// Whether a player could have typed the bytes so far.
    fn may_be_keys(&self) -> bool {
        matches!(self.partial[..], [ESC] | [ESC, b'P' | b']'])
    }

    /// Drops the unfinished sequence, and returns its bytes singly if they may have been keys.
    fn abandon(&mut self) -> Vec<Sequence> {
        let mut keys = Vec::new();
        if self.may_be_keys() {
            keys.extend(self.partial.iter().map(|&byte| vec![byte]));
        }
        self.partial.clear();
        keys
    }
}

fn scan(partial: &[u8], byte: u8) -> Scan {
    match (partial, byte) {
        ([], ESC | 0xc2..=0xf4) => Scan::Continues,
        ([], _) => Scan::Ends,
        ([ESC, b']', _, ..], BELL) | ([ESC], b'\\') => Scan::Ends,
        (_, 0..=0x1f) => Scan::Breaks,
        ([ESC], b'[' | b'O' | b'P' | b']') => Scan::Continues,
        // A string that answers another program's query starts with a number or a sign.
        ([ESC, b'P' | b']'], b'0'..=b'?' | b'!') | ([ESC, b'P' | b']', _, ..], _) => {
            Scan::Continues
        }
        // A mouse report in its oldest form has three bytes after the M.
        ([ESC, b'[', b'M', _, _], _) => Scan::Ends,
        ([ESC, b'[', b'M', ..], _) | ([ESC, b'['], b'M' | b'[') => Scan::Continues,
        // rxvt ends a shifted key with a dollar, which elsewhere comes before the final letter.
        ([ESC, b'[', number @ ..], b'$') if number.iter().all(u8::is_ascii_digit) => Scan::Ends,
        ([ESC, b'[', ..], b' '..=b'?') | ([ESC, b'O', ..], b'0'..=b';') => Scan::Continues,
        ([ESC, b'[' | b'O', ..], b'@'..=b'~') => Scan::Ends,
        ([first @ 0xc2..=0xf4, ..], 0x80..=0xbf) => {
            let utf8_length = first.leading_ones() as usize;
            if partial.len() + 1 == utf8_length { Scan::Ends } else { Scan::Continues }
        }
        _ => Scan::Breaks,
    }
}
