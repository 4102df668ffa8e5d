//! The text that players share: boards as fumen, piece files, and the TOML that they are in.

pub mod color;
mod fields;
pub mod fumen;
pub mod job;
pub mod pattern;
pub mod piece_file;
mod source;
mod text;

pub use fields::Fields;
pub use source::{Entry, Source, entries, toml_value};
pub use text::{
    MILLION, ambiguity, decimal, is_a_name, is_printable, lasting_hash, one_line, printable,
    quoted, show_decimal, suggestion, word,
};
