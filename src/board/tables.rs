//! The data of the rotation systems. Each table has a row for each facing, clockwise from spawn.

/// A move of the turned piece, tried in order when the turn in place is blocked.
pub type Kick = (i32, i32);

/// For each facing, the kicks of a clockwise turn and of an anticlockwise one.
pub type Quarters = [[[Kick; 4]; 2]; 4];

/// J, L, S, T and Z.
#[rustfmt::skip]
pub const SRS: Quarters = [
    [[(-1,  0), (-1,  1), ( 0, -2), (-1, -2)], [( 1,  0), ( 1,  1), ( 0, -2), ( 1, -2)]],
    [[( 1,  0), ( 1, -1), ( 0,  2), ( 1,  2)], [( 1,  0), ( 1, -1), ( 0,  2), ( 1,  2)]],
    [[( 1,  0), ( 1,  1), ( 0, -2), ( 1, -2)], [(-1,  0), (-1,  1), ( 0, -2), (-1, -2)]],
    [[(-1,  0), (-1, -1), ( 0,  2), (-1,  2)], [(-1,  0), (-1, -1), ( 0,  2), (-1,  2)]],
];

/// I.
#[rustfmt::skip]
pub const SRS_I: Quarters = [
    [[(-2,  0), ( 1,  0), (-2, -1), ( 1,  2)], [(-1,  0), ( 2,  0), (-1,  2), ( 2, -1)]],
    [[(-1,  0), ( 2,  0), (-1,  2), ( 2, -1)], [( 2,  0), (-1,  0), ( 2,  1), (-1, -2)]],
    [[( 2,  0), (-1,  0), ( 2,  1), (-1, -2)], [( 1,  0), (-2,  0), ( 1, -2), (-2,  1)]],
    [[( 1,  0), (-2,  0), ( 1, -2), (-2,  1)], [(-2,  0), ( 1,  0), (-2, -1), ( 1,  2)]],
];

/// I, the same to the left as to the right.
#[rustfmt::skip]
pub const SRS_PLUS_I: Quarters = [
    [[( 1,  0), (-2,  0), (-2, -1), ( 1,  2)], [(-1,  0), ( 2,  0), ( 2, -1), (-1,  2)]],
    [[(-1,  0), ( 2,  0), (-1,  2), ( 2, -1)], [(-1,  0), ( 2,  0), (-1, -2), ( 2,  1)]],
    [[( 2,  0), (-1,  0), ( 2,  1), (-1, -2)], [(-2,  0), ( 1,  0), (-2,  1), ( 1, -2)]],
    [[( 1,  0), (-2,  0), ( 1, -2), (-2,  1)], [( 1,  0), (-2,  0), ( 1,  2), (-2, -1)]],
];

#[rustfmt::skip]
pub const FLIP: [[Kick; 5]; 4] = [
    [( 0,  1), ( 1,  1), (-1,  1), ( 1,  0), (-1,  0)],
    [( 1,  0), ( 1,  2), ( 1,  1), ( 0,  2), ( 0,  1)],
    [( 0, -1), (-1, -1), ( 1, -1), (-1,  0), ( 1,  0)],
    [(-1,  0), (-1,  2), (-1,  1), ( 0,  2), ( 0,  1)],
];

#[rustfmt::skip]
pub const FLIP_I: [[Kick; 1]; 4] = [
    [( 0,  1)],
    [( 1,  0)],
    [( 0, -1)],
    [(-1,  0)],
];

/// The facings of I, O, T, S, Z, J and L, top row first. A short list repeats.
pub type Drawings = [&'static [&'static str]; 7];

/// The pivot is the middle of a square of three. In I's square it is right of and below the centre.
pub const NES: Drawings = [
    &["..../..../xxxx/....", "..x./..x./..x./..x."],
    &[".../xx./xx."],
    &[".../xxx/.x.", ".x./xx./.x.", ".x./xxx/...", ".x./.xx/.x."],
    &[".../.xx/xx.", ".x./.xx/..x"],
    &[".../xx./.xx", "..x/.xx/.x."],
    &[".../xxx/..x", ".x./.x./xx.", "x../xxx/...", ".xx/.x./.x."],
    &[".../xxx/x..", "xx./.x./.x.", "..x/xxx/...", ".x./.x./.xx"],
];

pub const ARS: Drawings = [
    &["..../xxxx/..../....", "..x./..x./..x./..x."],
    &[".../.xx/.xx"],
    &[".../xxx/.x.", ".x./xx./.x.", ".../.x./xxx", ".x./.xx/.x."],
    &[".../.xx/xx.", "x../xx./.x."],
    &[".../xx./.xx", "..x/.xx/.x."],
    &[".../xxx/..x", ".x./.x./xx.", ".../x../xxx", ".xx/.x./.x."],
    &[".../xxx/x..", "xx./.x./.x.", ".../..x/xxx", ".x./.x./.xx"],
];
