//! What the tests of several modules share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::game::Ticks;
use crate::replay::{Header, Recording, read_input};
use crate::settings::{self, Assignment, Layer, Origin, Refusal, Setting, Setup};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Flags written as `width=4 board=.###/#.##`.
pub fn try_layer(flags: &str) -> Result<Layer, Refusal> {
    let mut layer = Layer::default();
    for (key, text) in flags.split_whitespace().map(|flag| flag.split_once('=').unwrap()) {
        let setting = Setting::named(key).unwrap();
        layer.assign(Assignment::read(setting, &text.replace('/', "\n"), Origin::Flag)?);
    }
    Ok(layer)
}

pub fn layer(flags: &str) -> Layer {
    try_layer(flags).unwrap()
}

/// The set-up that these flags give.
pub fn settings(flags: &str) -> Setup {
    settings::resolve(&[&layer(flags)]).unwrap().setup
}

/// Plays on by a script such as `left +right 200 -right hard-drop`, where a number is a wait.
pub fn play_on(recording: &mut Recording, script: &str) {
    for word in script.split_whitespace() {
        match word.parse() {
            Ok(wait) => recording.games.advance(recording.games.now() + Ticks(wait)),
            Err(_) => recording.games.input(recording.own(), read_input(word).unwrap()),
        }
    }
}

pub fn played(flags: &str, script: &str) -> Recording {
    let mut recording = Recording::new(Header::local(settings(flags)));
    play_on(&mut recording, script);
    recording
}

/// Flags for any combination of the rules that can be played.
pub fn any_rules() -> impl Strategy<Value = String> {
    let choices = [
        "rules=modern,modern,classic,arcade,tetrio",
        "mode=marathon,marathon,sprint,ultra,dig,zen,versus",
        "opponent=1,2,3",
        "width=4,4,5,7,10,13,64",
        "height=4,6,11,20,100",
        "gravity=auto,off,3,1G,20G,instant",
        "pieces=tetromino,tetromino,tromino,pentomino",
        "rotation=srs,srs-plus,wall,plain,nes,ars",
        "spins=t,t,t-tetrio,all",
        "attack=guideline,tetrio,tetrio-s1",
        "clear=naive,clump,sticky,cascade,loose",
        "randomizer=bag,uniform,weighted,nes,history",
        "scoring=guideline,nes,flat",
        "lock=move,step,fall",
        "lock-delay=0,100,500",
        "top-out=guideline,strict,blocked",
        "next=0,1,5,6",
        "hold=true,false",
        "das=0,167",
        "arr=0,33",
        "das-cut=0,2f",
        "soft-drop=20,instant,nes",
        "entry-delay=0,0,100,nes",
        "clear-delay=auto,0,300",
    ];
    let flag = |choice: &'static str| {
        let (key, values) = choice.split_once('=').unwrap();
        select(values.split(',').collect::<Vec<_>>())
            .prop_map(move |value| format!("{key}={value}"))
    };
    (choices.map(flag), any::<u32>())
        .prop_map(|(flags, seed)| format!("{} seed={seed}", flags.join(" ")))
        .prop_filter("cannot be played", |flags| settings::resolve(&[&layer(flags)]).is_ok())
}

pub fn any_script() -> impl Strategy<Value = Vec<String>> {
    let keys = "left right +left -left +right -right +soft-drop -soft-drop soft-drop sonic-drop \
                wall-left wall-right cw ccw flip hold hard-drop hard-drop";
    let key = select(keys.split(' ').collect::<Vec<_>>()).prop_map(String::from);
    prop::collection::vec(
        prop_oneof![3 => key, 1 => (0..900_u32).prop_map(|wait| wait.to_string())],
        0..250,
    )
}

/// The text with a few stretches cut out, repeated or replaced.
pub fn mangled(text: &str) -> impl Strategy<Value = String> + use<> {
    let junk = [
        "",
        "\"",
        "\n",
        "[",
        "]]",
        "=",
        "-1",
        "0",
        "99999999999999999999",
        "é",
        "\x1b[2J",
        "\r",
        "#",
        "1e999",
        "true",
    ];
    let text: Vec<char> = text.chars().collect();
    let change = (any::<Index>(), 0..12_usize, select(junk.to_vec()), any::<bool>());
    prop::collection::vec(change, 1..4).prop_map(move |changes| {
        let mut text = text.clone();
        for (place, length, junk, repeats) in changes {
            let start = place.index(text.len() + 1);
            let stretch = start..(start + length).min(text.len());
            let new =
                if repeats { text[stretch.clone()].repeat(2) } else { junk.chars().collect() };
            text.splice(stretch, new);
        }
        text.into_iter().collect()
    })
}
