use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::game::Outcome;
use crate::replay::{Playback, Report};
use crate::testing::{mangled, seeded};

/// Generated keys under the league's rules. Its totals and boards are those of another engine.
const SAMPLE: &str = include_str!("../../../tests/formats/tetrio-1.ttrm");

/// One player's round from a script such as `5:+moveLeft 9.5:-moveLeft 20:hardDrop 30:#4`: a press,
/// a release, a tap and a confirmed attack, each at its frame. Seed 1 deals `OJILSTZ`.
fn round(options: Value, script: &str, [pieces, lines, attack]: [u32; 3]) -> Value {
    let mut events = Vec::new();
    let mut frame = 0;
    for (number, word) in (1..).zip(script.split_whitespace()) {
        let (time, what) = word.split_once(':').unwrap();
        let time: f64 = time.parse().unwrap();
        frame = time as u64;
        let key = |kind, key| json!({"frame": frame, "type": kind, "data": {"key": key, "subframe": time.fract()}});
        let attack = |kind, rows: &str| {
            let data =
                json!({"type": "garbage", "amt": rows.parse::<u32>().unwrap(), "iid": number});
            json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": data}})
        };
        events.extend(match what.split_at(1) {
            ("+", name) => vec![key("keydown", name)],
            ("-", name) => vec![key("keyup", name)],
            ("#", rows) => vec![attack("interaction", rows), attack("interaction_confirm", rows)],
            _ => vec![key("keydown", what), key("keyup", what)],
        });
    }
    events.push(json!({"frame": frame, "type": "end", "data": {}}));
    let mut all = json!({"version": 19, "seed": 1});
    all.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    let stats = json!({"piecesplaced": pieces, "lines": lines, "garbage": {"attack": attack}});
    let replay =
        json!({"frames": frame + 1, "options": all, "events": events, "results": {"stats": stats}});
    json!([{"username": "ann", "alive": true, "replay": replay}])
}

fn file(rounds: &[Value]) -> String {
    json!({"version": 1, "replay": {"rounds": rounds}}).to_string()
}

fn import(round: Value) -> Result<Replay> {
    TetrioMatch::read(&file(&[round]))?.round(0)
}

fn board(options: Value, script: &str, pieces: u32) -> Vec<String> {
    Report::of(&import(round(options, script, [pieces, 0, 0])).unwrap().play().unwrap()).board
}

fn refusal(round: Value) -> String {
    format!("{:#}", import(round).unwrap_err())
}

#[test]
fn a_seed_deals_tetrios_bags() {
    assert_eq!(Random::new(1).deal(8), "OJILSTZTOLJSIZ");
}

#[test]
fn a_held_key_slides_after_its_delay_and_at_once_with_no_repeat_time() {
    let slid = |arr, frames| {
        let script = format!("0:+moveLeft {frames}:hardDrop");
        board(json!({"handling": {"das": 10, "arr": arr}}), &script, 1).remove(0)
    };
    assert_eq!([slid(2, 9), slid(2, 10), slid(2, 12)], ["...OO.....", "..OO......", ".OO......."]);
    assert_eq!([slid(0, 9), slid(0, 10)], ["...OO.....", "OO........"]);
}

#[test]
fn a_flip_acts_only_where_it_is_allowed() {
    let flipped = |allowed| board(json!({"allow180": allowed}), "1:hold 2:rotate180 3:hardDrop", 1);
    assert_eq!(flipped(true), ["...JJJ....", ".....J...."]);
    assert_eq!(flipped(false), ["...J......", "...JJJ...."]);
}

#[test]
fn a_piece_locks_by_itself_even_in_the_last_frame_and_safelock_ignores_the_next_drop() {
    let options = |safelock| json!({"handling": {"sdf": 41, "safelock": safelock}});
    assert_eq!(board(options(true), "0:+softDrop 29:-softDrop", 0).len(), 0);
    assert_eq!(board(options(true), "0:+softDrop 30:-softDrop", 1).len(), 2);
    assert_eq!(board(options(true), "0:+softDrop 33:hardDrop", 1).len(), 2);
    assert_eq!(board(options(false), "0:+softDrop 33:hardDrop", 2).len(), 4);
}

#[test]
fn garbage_rises_twenty_frames_after_it_is_confirmed_with_the_seeds_holes() {
    assert_eq!(board(json!({}), "0:#2 19:hardDrop", 1).len(), 2);
    assert_eq!(
        board(json!({}), "0:#2 0:#1 20:hardDrop", 1),
        ["....OO....", "....OO....", ".#########", ".#########", "####.#####"]
    );
    assert_eq!(board(json!({}), "0:#12 20:hardDrop", 1).len(), 2 + 8);
}

#[test]
fn the_sample_gives_its_boards_and_plays_the_same_once_it_is_saved() {
    let expected: Value = serde_json::from_str(SAMPLE).unwrap();
    let rounds = TetrioMatch::read(SAMPLE).unwrap();
    for index in 0..rounds.rounds() {
        let saved = Replay::read("r", &rounds.round(index).unwrap().to_string()).unwrap();
        let playback = Playback::load(&saved).unwrap();
        assert_eq!(playback.mismatch, None);
        for (seat, report) in Report::of(&playback.whole).seats.iter().enumerate() {
            assert_eq!(json!(report.board), expected["replay"]["rounds"][index][seat]["board"]);
        }
    }
}

#[test]
fn a_piece_hangs_until_whoever_plays_on_presses_a_key() {
    let replay = import(round(json!({}), "1:hardDrop 50:hold", [1, 0, 0])).unwrap();
    let mut recording = replay.play().unwrap();
    assert_eq!(recording.game().outcome(), Outcome::Won);
    recording.go_back_to_piece(1);
    let row = |recording: &Recording| recording.game().piece().unwrap().y;
    let start = row(&recording);
    crate::testing::play_on(&mut recording, "5000");
    assert_eq!(row(&recording), start);
    crate::testing::play_on(&mut recording, "left 5000");
    assert!(row(&recording) < start);
}

#[test]
fn a_rule_that_is_lacking_is_refused_by_name_and_a_song_is_not() {
    let cases = [
        (json!({"kickset": "ARS"}), "kickset = \"ARS\""),
        (json!({"boardwidth": 4}), "boardwidth = 4"),
        (json!({"spinbonuses": "stupid"}), "spinbonuses = \"stupid\""),
        (json!({"openerphase": 14}), "openerphase = 14"),
        (json!({"b2bcharging": true}), "allclear_b2b = 0"),
        (json!({"garbagecap": "many"}), "garbagecap = \"many\""),
        (json!({"version": 20}), "version 20"),
    ];
    for (options, name) in cases {
        let refusal = refusal(round(options, "", [0; 3]));
        assert!(refusal.contains(name), "{refusal}");
    }
    assert!(import(round(json!({"song": "none", "garbagemultiplier": 1.0}), "", [0; 3])).is_ok());
}

#[test]
fn a_round_that_is_wrong_cut_short_or_too_long_is_refused_and_the_others_are_not() {
    let good = round(json!({}), "1:hardDrop", [1, 0, 0]);
    let wrong = round(json!({}), "1:hardDrop", [1, 0, 4]);
    assert!(refusal(wrong.clone()).contains("ann's game: its totals cannot be reproduced"));
    let mut cut = good.clone();
    cut[0]["replay"]["events"].as_array_mut().unwrap().pop();
    assert!(refusal(cut).contains("cut short"));
    assert!(refusal(round(json!({}), "108001:hold", [0; 3])).contains("limit is 30 minutes"));
    assert!(refusal(round(json!({}), "", [10_001, 0, 0])).contains("limit is 10000 pieces"));
    assert!(
        import(round(json!({}), "", [10_000, 0, 0]))
            .is_err_and(|e| format!("{e:#}").contains("totals"))
    );
    let rounds = TetrioMatch::read(&file(&[wrong, good])).unwrap();
    assert_eq!([0, 1].map(|index| rounds.round(index).is_ok()), [false, true]);
}

#[test]
fn a_file_of_another_kind_is_refused_by_name() {
    let cases = [
        (r#"{"version": 1, "replay": {"frames": 9, "events": []}}"#, "a solo game (.ttr)"),
        (r#"{"endcontext": [], "data": []}"#, "an older version of TETR.IO"),
        (r#"{"version": 2, "replay": {"rounds": [[]]}}"#, "version 2"),
        (r#"{"version": 1, "replay": {"rounds": [[{"user"#, "column 44: the file is cut short"),
        ("{}", "not a replay"),
        (&file(&vec![json!([]); 101]), "the limit is 100"),
        (&" ".repeat(17 << 20), "the limit is 16 MiB"),
    ];
    for (text, problem) in cases {
        let error = TetrioMatch::read(text).err().unwrap().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn any_name_becomes_one_that_a_save_can_hold() {
    for (name, kept) in [("\x1b[2J\"x", "?[2J\"x"), (" ", "?"), (&"é".repeat(99), &"é".repeat(20))]
    {
        let mut round = round(json!({}), "", [0; 3]);
        round[0]["username"] = name.into();
        let saved = Replay::read("r", &import(round).unwrap().to_string()).unwrap();
        assert_eq!(saved.header.player().name, kept);
    }
}

fn small_file() -> String {
    let options = json!({"g": 0.02, "locktime": 30, "handling": {"arr": 1, "das": 5, "sdf": 20}});
    file(&[round(options, "0:#3 1.5:+moveLeft 9:rotateCW 12:+softDrop 70:hardDrop", [2, 0, 0])])
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_replay_that_plays(text in mangled(&small_file())) {
        if let Ok(replay) = TetrioMatch::read(&text).and_then(|rounds| rounds.round(0)) {
            prop_assert_eq!(Playback::load(&replay).unwrap().mismatch, None);
        }
    }
}
