use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::protocol::Move;
use super::*;
use crate::board::Spin;
use crate::testing::{played, settings};

const SLOT: &str = "queue=TIOSZJL board=##......../#...######/##.#######";
const GREETING: &str = r#"echo '{"type":"info"}'; echo '{"type":"ready"}'"#;

fn view(flags: &str) -> View {
    View::of(played(flags, "").game()).unwrap()
}

fn a_move(piece: &str, orientation: &str, x: i32, y: i32, spin: &str) -> Value {
    json!({"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin})
}

/// An engine that is a shell script, and runs in `folder`.
fn scripted(folder: &Path, script: &str) -> Engine {
    let file = folder.join("engine.sh");
    std::fs::write(&file, format!("cd '{}'\n{script}", folder.display())).unwrap();
    Engine::new(&format!("sh '{}'", file.display()), Duration::from_millis(1))
}

/// A script that gives these moves to every question, and notes what it is told.
fn suggesting(moves: &[Value]) -> String {
    let answer = json!({"type": "suggestion", "moves": moves, "unknown": 1});
    let reply = format!("case $line in *suggest*) echo '{answer}';; *quit*) exit;; esac");
    format!("{GREETING}; while read -r line; do echo \"$line\" >>told; {reply}; done")
}

fn told(folder: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(folder.join("told")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn served(messages: &[Value]) -> anyhow::Result<Vec<Value>> {
    let input: String = messages.iter().map(|message| format!("{message}\n")).collect();
    let mut output = Vec::new();
    serve(input.as_bytes(), &mut output, None)?;
    Ok(serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect())
}

#[test]
fn a_location_names_the_centre_of_true_rotation() {
    let view = view("seed=1");
    let cells = |piece, orientation| {
        let asked: Move = serde_json::from_value(a_move(piece, orientation, 4, 4, "none")).unwrap();
        view.shapes
            .cells(asked.placement(&view.rules.pieces, &view.shapes).piece)
            .collect::<Vec<_>>()
    };
    assert_eq!(cells("I", "north"), [(3, 4), (4, 4), (5, 4), (6, 4)]);
    assert_eq!(cells("I", "east"), [(4, 2), (4, 3), (4, 4), (4, 5)]);
    assert_eq!(cells("I", "south"), [(2, 4), (3, 4), (4, 4), (5, 4)]);
    assert_eq!(cells("I", "west"), [(4, 3), (4, 4), (4, 5), (4, 6)]);
    assert_eq!(cells("O", "east"), [(4, 3), (4, 4), (5, 3), (5, 4)]);
    assert_eq!(cells("S", "west"), [(3, 4), (3, 5), (4, 3), (4, 4)]);
    assert_eq!(cells("T", "south"), [(3, 4), (4, 3), (4, 4), (5, 4)]);
}

#[test]
fn the_first_legal_move_is_taken_and_a_refusal_is_counted() {
    let folder = tempfile::tempdir().unwrap();
    let moves = [a_move("T", "north", 5, 9, "none"), a_move("T", "south", 2, 1, "full")];
    let mut engine = scripted(folder.path(), &suggesting(&moves));
    let Placement { piece, spin } = engine.suggest(&view(SLOT), &Budget::unlimited()).unwrap();
    assert_eq!((piece.x, piece.y, spin), (1, 0, Some(Spin::Full)));
    assert_eq!((engine.tally.moves, engine.tally.refused), (1, 1));
}

#[test]
fn an_engine_starts_afresh_only_when_something_else_has_happened() {
    let folder = tempfile::tempdir().unwrap();
    let moves = [a_move("O", "north", 4, 0, "none"), a_move("O", "north", 4, 2, "none")];
    let mut engine = scripted(folder.path(), &suggesting(&moves));
    for script in ["", "hard-drop", ""] {
        let view = View::of(played("queue=OOTSZJLI", script).game()).unwrap();
        engine.suggest(&view, &Budget::unlimited()).unwrap();
    }
    let told = told(folder.path());
    let types: Vec<_> = told.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(types.join(" "), "rules start suggest play new_piece suggest stop start suggest");
    assert_eq!((&told[3]["move"], &told[4]["piece"]), (&moves[0], &json!("L")));
}

#[test]
fn an_engine_is_told_what_is_left_in_the_bag() {
    let folder = tempfile::tempdir().unwrap();
    scripted(folder.path(), &suggesting(&[]))
        .suggest(&view("seed=1"), &Budget::unlimited())
        .unwrap_err();
    let [rules, start, ..] = &told(folder.path())[..] else { panic!("two messages") };
    assert_eq!(rules["randomizer"], "seven_bag");
    assert_eq!(start["queue"], json!(["J", "Z", "I", "S", "O", "L"]));
    assert_eq!(start["randomizer"], json!({"type": "seven_bag", "bag_state": ["T"]}));
    assert_eq!(start["board"].as_array().unwrap().len(), 40);
}

#[test]
fn each_failure_has_a_clear_message_and_leaves_no_process() {
    let cases = [
        ("exit 3".to_string(), "ended (exit status: 3)"),
        ("exec sleep 60".into(), "did not answer within 5 s"),
        ("exec yes '{\"type\":\"chatter\"}'".into(), "sent a flood of text"),
        ("exec cat /dev/zero".into(), "sent a flood of text"),
        ("printf '\\033[2Jhello\\n'; exec sleep 60".into(), "sent nonsense: \"?[2Jhello\""),
        (r#"echo '{"type":"error","reason":"no"}'; read x"#.into(), "refused the game: \"no\""),
        (suggesting(&[a_move("L", "north", 4, 3, "none")]), "suggested only illegal moves"),
        (suggesting(&[a_move("T", "north", -9, 999, "none")]), "suggested only illegal moves"),
        (suggesting(&[]), "found no move"),
    ];
    for (script, message) in cases {
        let folder = tempfile::tempdir().unwrap();
        let mut engine = scripted(folder.path(), &format!("echo $$ >id; {script}"));
        let failure = engine.suggest(&view(SLOT), &Budget::unlimited()).unwrap_err().to_string();
        assert!(failure.ends_with(message), "{failure}");
        let id = std::fs::read_to_string(folder.path().join("id")).unwrap();
        let id = rustix::process::Pid::from_raw(id.trim().parse().unwrap()).unwrap();
        assert!(rustix::process::test_kill_process_group(id).is_err(), "{script}");
    }
}

/// Its thousandth line, which would be a flood, comes only after 12 s.
#[test]
fn an_engine_that_chatters_gets_no_more_time_than_a_silent_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = scripted(folder.path(), "while echo; do sleep 0.012; done");
    let failure = engine.suggest(&view(SLOT), &Budget::unlimited()).unwrap_err();
    assert_eq!(failure.problem, Problem::Hangs);
}

#[test]
fn a_missing_engine_and_rules_that_the_protocol_lacks_are_named() {
    let failure = |flags| {
        let mut engine = Engine::new("/no/such/engine --fast", Duration::ZERO);
        engine.suggest(&view(flags), &Budget::unlimited()).unwrap_err().to_string()
    };
    assert!(failure("seed=1").starts_with("engine \"/no/such/engine --fast\" cannot be started"));
    assert!(failure("clear=cascade").ends_with("cannot play with this --clear"));
    assert_eq!(unsupported(&settings("width=12").rules), Some(crate::settings::Setting::Width));
    assert_eq!(unsupported(&settings("mode=dig next=1 randomizer=nes").rules), None);
}

#[test]
fn a_wait_for_an_engine_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let budget = Budget::unlimited();
    budget.cancel();
    let failure = scripted(folder.path(), "exec sleep 60").suggest(&view(SLOT), &budget);
    assert_eq!(failure.unwrap_err().problem, Problem::Cancelled);
}

fn start(rows: &[&str], queue: &str) -> Value {
    let cells = |row: &&str| row.chars().map(|cell| (cell == '#').then_some('G')).collect();
    let mut board: Vec<Vec<_>> = rows.iter().rev().map(cells).collect();
    board.resize(40, vec![None; 10]);
    let queue: Vec<_> = queue.chars().collect();
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board})
}

#[test]
fn as_an_engine_the_bot_follows_the_game_and_spins() {
    let answers = served(&[
        json!({"type": "rules", "unknown": true, "randomizer": {"type": "other"}}),
        json!({"type": "unknown"}),
        start(&["##........", "#...######", "##.#######"], "OT"),
        json!({"type": "play", "move": a_move("O", "north", 8, 2, "none")}),
        json!({"type": "new_piece", "piece": "T"}),
        json!({"type": "suggest"}),
        json!({"type": "quit"}),
        json!({"type": "suggest"}),
    ]);
    let [info, ready, suggestion] = &answers.unwrap()[..] else { panic!("three answers") };
    assert_eq!((&info["name"], &ready["type"]), (&json!("tetris"), &json!("ready")));
    assert_eq!(suggestion["moves"][0], a_move("T", "south", 2, 1, "full"));
}

#[test]
fn as_an_engine_the_bot_plays_the_held_piece_when_the_queue_is_empty() {
    let mut start = start(&[], "");
    start["hold"] = json!("O");
    let suggest = json!({"type": "suggest"});
    let play = json!({"type": "play", "move": a_move("O", "north", 0, 0, "none")});
    let answers = served(&[start, suggest.clone(), play, suggest]).unwrap();
    assert_eq!(answers[1]["moves"][0]["location"]["type"], "O");
    assert_eq!(answers[2]["moves"], json!([]));
}

#[test]
fn as_an_engine_the_bot_names_the_line_that_is_wrong() {
    let error = |last: Value| format!("{:#}", served(&[start(&[], "OT"), last]).unwrap_err());
    let play = |piece, y| json!({"type": "play", "move": a_move(piece, "north", 4, y, "none")});
    assert_eq!(error(play("O", -1)), "standard input, line 2: the piece does not fit there");
    assert!(error(play("I", 0)).ends_with("neither next nor in hold"));
    assert!(error(json!({"type": "new_piece", "piece": "X"})).contains("is not a message"));
}

#[test]
fn a_replay_neither_keeps_an_engine_nor_can_name_one() {
    use crate::replay::Replay;
    let text = played("mode=versus engine=mine opponent-engine=theirs", "").replay().to_string();
    assert!(!text.contains("mine") && !text.contains("theirs"), "{text}");
    let forged = text.replacen("mode = ", "opponent-engine = \"theirs\"\nmode = ", 1);
    assert_ne!(forged, text);
    assert!(Replay::read("forged.toml", &forged).is_err());
}

#[test]
fn a_command_is_split_into_words_with_no_shell() {
    let words = crate::settings::command_words(r#" a\b "my bot"s '' $HOME;x 'say "hi"' "#);
    assert_eq!(words.unwrap(), [r"a\b", "my bots", "", "$HOME;x", r#"say "hi""#]);
    assert_eq!(crate::settings::command_words("it's"), None);
}
