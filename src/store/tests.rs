use std::fs::{self, File};
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::replay::{Date, Recording, Report};
#[cfg(unix)]
use crate::settings::{Edit, Value};
use crate::testing::{mangled, play_on, played, seeded};

const SCORES: &str = include_str!("../../tests/formats/scores-1.json");
const OLD_SAVE: &str = include_str!("../../tests/formats/replay-1.toml");

fn store(home: &TempDir) -> Store {
    Store::new(Paths::within(home.path()))
}

fn today() -> Date {
    "2026-12-25T12:00:00Z".parse().unwrap()
}

fn file(number: u32) -> SaveFile {
    SaveFile::new(today(), number)
}

fn game() -> Recording {
    played("", "hard-drop")
}

fn pause(file: &mut SaveFile, store: &Store, game: &Recording) {
    assert!(file.save(store, game.replay(), today(), false));
}

fn is_ranked(file: &mut SaveFile, store: &Store) -> bool {
    let filed = file.finish(store, game().replay(), today(), Score::of(&game(), today()));
    matches!(filed, Filed::Ranked(_))
}

fn put(home: &TempDir, name: &str, text: &str) -> PathBuf {
    let path = home.path().join(name);
    disk::write(&path, text.as_bytes()).unwrap();
    path
}

fn count(home: &TempDir, folder: &str) -> usize {
    fs::read_dir(home.path().join(folder)).map_or(0, Iterator::count)
}

fn headlines(store: &Store, key: &str) -> Vec<String> {
    store.leaderboard(key).top.iter().map(Score::headline).collect()
}

fn make_ancient(path: &std::path::Path) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
}

#[test]
fn a_save_is_offered_only_while_its_game_is_paused() {
    let (home, mut game, mut file) = (TempDir::new().unwrap(), game(), file(1));
    for in_play in [true, true, false, true, true, false] {
        play_on(&mut game, "left 300 hard-drop");
        assert!(file.save(&store(&home), game.replay(), today(), in_play));
        let offered = store(&home).saved_game().map(|saved| Report::of(&saved.recording));
        assert_eq!(offered, (!in_play).then(|| Report::of(&game)));
    }
}

#[test]
fn a_new_file_is_locked_before_it_can_be_seen() {
    let home = TempDir::new().unwrap();
    let paths: Vec<_> = (0..50).map(|number| home.path().join(number.to_string())).collect();
    std::thread::scope(|scope| {
        let write = |path: &PathBuf| disk::write_locked(path, b"").unwrap();
        // The files stay locked until the writer is joined.
        let paths = &paths;
        let writer = scope.spawn(move || paths.iter().map(write).collect::<Vec<_>>());
        for path in paths {
            while !path.exists() && !writer.is_finished() {
                std::thread::yield_now();
            }
            assert!(disk::is_locked(path));
        }
        writer.join().unwrap();
    });
}

#[test]
fn a_long_game_is_saved_by_adding_to_its_file_even_after_an_undo() {
    let (home, mut game) =
        (TempDir::new().unwrap(), played("mode=zen", &"hard-drop ".repeat(3000)));
    let store = store(&home);
    pause(&mut file(1), &store, &game);
    let text = || fs::read_to_string(store.last().unwrap()).unwrap();
    let (before, mut file) = (text(), store.saved_game().unwrap().file);
    game.undo();
    game.undo();
    play_on(&mut game, "left 5 hard-drop");
    pause(&mut file, &store, &game);
    assert!(text().strip_prefix(&before).is_some_and(|added| added.len() < 300));
    assert_eq!(Report::of(&store.saved_game().unwrap().recording), Report::of(&game));
}

#[test]
fn of_two_that_hold_one_game_only_the_first_to_claim_it_goes_on() {
    for owner_is_first in [true, false] {
        let home = TempDir::new().unwrap();
        let store = store(&home);
        let mut owner = file(1);
        pause(&mut owner, &store, &game());
        let mut files = [owner, store.saved_game().unwrap().file];
        if !owner_is_first {
            files.reverse();
        }
        assert_eq!(files.each_mut().map(|file| file.claim(&store).is_ok()), [true, false]);
        assert!(store.latest_save().is_none());
        assert!(!files[1].save(&store, game().replay(), today(), false));
        assert_eq!(files.each_mut().map(|file| is_ranked(file, &store)), [true, false]);
        assert_eq!(store.newest_first().len(), 1);
    }
}

#[test]
fn of_many_that_continue_a_game_at_once_one_gets_it() {
    let home = TempDir::new().unwrap();
    pause(&mut file(1), &store(&home), &game());
    let id = store(&home).latest_save().unwrap().id;
    let claims = std::thread::scope(|scope| {
        let threads = [(); 8].map(|()| scope.spawn(|| store(&home).continue_game(&id)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(claims.iter().flatten().count(), 1);
}

#[test]
fn a_paused_game_stays_ranked_whatever_other_games_and_file_times_do() {
    for others in [0, 10, 40] {
        let (home, mut paused) = (TempDir::new().unwrap(), file(0));
        let store = store(&home);
        pause(&mut paused, &store, &game());
        make_ancient(&store.last().unwrap());
        for number in 1..=others {
            pause(&mut file(number), &store, &game());
        }
        assert!(is_ranked(&mut paused, &store), "{others}");
        let kept = store.newest_first();
        assert_eq!(kept.iter().filter(|file| file.id == kept[0].id).count(), 1);
    }
}

#[test]
fn a_save_brought_back_from_a_backup_cannot_be_ranked_again() {
    let (home, mut file) = (TempDir::new().unwrap(), file(1));
    let store = store(&home);
    pause(&mut file, &store, &game());
    let path = store.last().unwrap();
    let backup = fs::read(&path).unwrap();
    assert!(is_ranked(&mut file, &store));
    fs::write(&path, backup).unwrap();
    assert!(store.saved_game().is_none());
    assert!(store.continue_game(file.id()).is_err());
}

#[test]
fn games_keep_their_order_and_dates_whatever_the_clock_and_the_file_times_say() {
    let home = TempDir::new().unwrap();
    let (store, tomorrow) = (store(&home), "2026-12-26T12:00:00Z".parse().unwrap());
    put(&home, "replays/ranked/2026-01-02-030405-0000000a.toml", OLD_SAVE);
    for number in 0..10 {
        assert!(SaveFile::new(tomorrow, number).save(&store, game().replay(), tomorrow, false));
    }
    pause(&mut file(99), &store, &played("width=7", "hard-drop"));
    make_ancient(&store.last().unwrap());
    assert_eq!(store.saved_game().unwrap().recording.game().rules().width, 7);
    let dates: Vec<_> =
        store.listings().iter().map(|game| game.date.unwrap().to_string()).collect();
    assert_eq!(
        [&dates[0], &dates[1], &dates[11]],
        ["2026-12-25T12:00:00Z", "2026-12-26T12:00:00Z", "2026-01-02T03:04:05Z"]
    );
}

#[test]
fn a_save_of_the_first_format_goes_on_as_the_same_game() {
    let home = TempDir::new().unwrap();
    let (store, old) =
        (store(&home), put(&home, "saves/2026-01-02-030405-0000000a.toml", OLD_SAVE));
    let Saved { recording, mut file } = store.saved_game().unwrap();
    pause(&mut file, &store, &recording);
    assert!(!old.exists() && store.last().unwrap().ends_with("2026-01-02-030405-0000000a-2.toml"));
    assert_eq!(Report::of(&store.saved_game().unwrap().recording), Report::of(&recording));
}

#[test]
fn a_score_is_kept_even_if_its_replay_cannot_be() {
    let home = TempDir::new().unwrap();
    put(&home, "replays", "");
    assert!(is_ranked(&mut file(1), &store(&home)));
}

#[test]
fn old_saves_become_recent_replays_and_only_ranked_ones_are_kept_for_ever() {
    let home = TempDir::new().unwrap();
    let store = store(&home);
    for number in 0..12 {
        pause(&mut file(number), &store, &game());
    }
    assert_eq!([count(&home, "saves"), count(&home, "replays/recent")], [10, 2]);
    for number in 100..125 {
        assert!(is_ranked(&mut file(number), &store));
        file(number + 100).finish(&store, game().replay(), today(), None);
    }
    assert_eq!([count(&home, "replays/ranked"), count(&home, "replays/recent")], [25, 20]);
    assert!(store.last().unwrap().to_str().unwrap().contains("000000e0"));
}

#[test]
fn a_save_cut_short_in_its_first_part_is_kept_aside_and_reported_once() {
    for text in [game().replay().to_string(), OLD_SAVE.into()] {
        for length in (0..text.trim_end().len()).step_by(13) {
            let home = TempDir::new().unwrap();
            let (store, path) = (store(&home), put(&home, "saves/a.toml", &text[..length]));
            assert!(store.saved_game().is_none() && store.saved_game().is_none());
            assert_eq!(store.warnings.after(0).len(), 1);
            assert_eq!(
                fs::read_to_string(path.with_added_extension("damaged")).unwrap(),
                text[..length]
            );
        }
    }
}

#[test]
fn a_save_cut_short_in_a_later_part_loses_only_that_part() {
    let mut game = played("mode=versus", "hard-drop");
    let first = game.replay();
    play_on(&mut game, "100 hard-drop");
    let part = game.replay().since(&first);
    for length in (0..part.len() - 1).step_by(3) {
        let home = TempDir::new().unwrap();
        put(&home, "saves/a.toml", &format!("{first}{}", &part[..length]));
        let Saved { recording, mut file } = store(&home).saved_game().unwrap();
        assert_eq!(recording.game().stats().pieces, 1);
        pause(&mut file, &store(&home), &game);
        assert_eq!(store(&home).saved_game().unwrap().recording.game().stats().pieces, 2);
    }
    // After a power cut, some file systems leave zeros where the last write should be.
    let home = TempDir::new().unwrap();
    put(&home, "saves/a.toml", &format!("{first}{part}\0\0\0"));
    assert_eq!(store(&home).saved_game().unwrap().recording.game().stats().pieces, 2);
}

#[test]
fn a_save_that_is_not_text_is_kept_aside() {
    let home = TempDir::new().unwrap();
    let path = put(&home, "saves/a.toml", "");
    fs::write(&path, b"version = 2\n\xc3(").unwrap();
    assert!(store(&home).saved_game().is_none());
    assert!(path.with_added_extension("damaged").exists());
}

#[test]
fn saves_from_a_newer_version_are_never_touched() {
    let known = game().replay().to_string();
    for newer in [
        "version = 3\n[what]".into(),
        known.replace("ghost =", "gremlin ="),
        known.replace("\"marathon\"", "\"relay\""),
        known.replace("hard-drop\n", "teleport\n"),
        OLD_SAVE.replace("ghost =", "gremlin ="),
    ] {
        let home = TempDir::new().unwrap();
        let (store, path) = (store(&home), put(&home, "saves/a.toml", &newer));
        assert!(store.saved_game().is_none());
        assert!(store.warnings.after(0)[0].contains("left as it is"), "{newer}");
        for number in 0..11 {
            pause(&mut file(number), &store, &game());
        }
        assert_eq!(fs::read_to_string(path).unwrap(), newer);
    }
}

#[test]
fn the_first_score_format_opens_whole_and_shares_its_tables_with_new_games() {
    let home = TempDir::new().unwrap();
    let (store, old) = (store(&home), put(&home, "scores.json", SCORES));
    assert!(is_ranked(&mut file(1), &store));
    assert_eq!(headlines(&store, "mode=marathon"), ["12,400", "900", "38"]);
    assert_eq!(headlines(&store, "mode=sprint"), ["0:58.250", "1:10.003"]);
    assert_eq!((store.tables().len(), fs::read_to_string(old).unwrap().as_str()), (2, SCORES));
}

#[test]
fn the_second_score_format_opens_whole() {
    let home = TempDir::new().unwrap();
    let name = "scores-2/mode-sprint-e9d7c20d.jsonl";
    put(
        &home,
        &name.replace("-2", ""),
        &fs::read_to_string(Path::new("tests/formats").join(name)).unwrap(),
    );
    let games = store(&home).ranking("mode=sprint");
    assert_eq!(
        games.iter().map(|game| (&*game.name, game.time_ms)).collect::<Vec<_>>(),
        [("b", 58_250), ("a", 70_003)]
    );
}

#[test]
fn a_damaged_score_costs_only_itself_and_is_reported_once() {
    for damaged in [SCORES.replace("\"level\":3,", ""), SCORES.replace(":12400", ":\"12400")] {
        let home = TempDir::new().unwrap();
        put(&home, "scores.json", &damaged);
        let stores = [store(&home), store(&home)];
        assert_eq!(headlines(&stores[0], "mode=marathon"), ["900"]);
        assert_eq!(headlines(&stores[1], "mode=sprint").len(), 2);
        assert!(stores[0].warnings.after(0)[0].ends_with("scores.json: line 4"));
        assert!(stores[1].warnings.after(0).is_empty());
    }
}

#[test]
fn a_table_is_added_to_after_half_a_line_and_keeps_what_it_does_not_know() {
    let home = TempDir::new().unwrap();
    let store = store(&home);
    assert!(is_ranked(&mut file(1), &store));
    let path = disk::files_in(&home.path().join("scores"), "jsonl").remove(0);
    let text =
        fs::read_to_string(&path).unwrap().replace('}', ",\"mood\":{}}") + "{\"order\":1,\"na";
    fs::write(&path, &text).unwrap();
    assert!(is_ranked(&mut file(2), &store));
    assert_eq!(headlines(&store, "mode=marathon"), ["38", "38"]);
    assert!(fs::read_to_string(path).unwrap().starts_with(&text));
}

#[test]
fn a_line_that_another_program_has_laid_out_is_still_ranked() {
    let home = TempDir::new().unwrap();
    assert!(is_ranked(&mut file(1), &store(&home)));
    let path = disk::files_in(&home.path().join("scores"), "jsonl").remove(0);
    let line = fs::read_to_string(&path).unwrap();
    let spaced =
        line.replace(":38", ": 900").replace("{\"order\":-38,", "{ ").replace('\n', "\r\n");
    fs::write(&path, line + &spaced).unwrap();
    assert_eq!(headlines(&store(&home), "mode=marathon"), ["900", "38"]);
}

#[test]
fn old_scores_past_the_limit_on_other_files_are_read() {
    let home = TempDir::new().unwrap();
    put(&home, "scores.json", &(SCORES.to_owned() + &" ".repeat(64 << 20)));
    assert_eq!(headlines(&store(&home), "mode=sprint").len(), 2);
}

#[test]
fn scores_from_a_newer_version_are_left_alone_and_new_ones_still_kept() {
    let home = TempDir::new().unwrap();
    let (store, path) = (store(&home), put(&home, "scores.json", r#"{"version": 2}"#));
    assert!(is_ranked(&mut file(1), &store) && store.warnings.after(0)[0].contains("newer"));
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"version": 2}"#);
}

#[test]
fn a_leaderboard_holds_the_best_and_the_latest_of_any_number() {
    let home = TempDir::new().unwrap();
    let (store, score) = (store(&home), Score::of(&game(), today()).unwrap());
    let post = |points| store.post(Score { score: points, ..score.clone() }).unwrap();
    for number in 0..120 {
        post(number * 7 % 120);
    }
    let rank = post(9);
    assert_eq!((rank.rank, rank.of, rank.previous_best.unwrap().score), (112, 121, 119));
    let table = store.leaderboard("mode=marathon");
    assert!(table.top.iter().map(|game| game.score).eq((20..120).rev()));
    assert_eq!((table.games, table.recent.len(), table.recent[49].score), (121, 50, 9));
}

#[test]
fn games_finishing_at_once_all_keep_their_scores() {
    let home = &TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for number in 0..8 {
            scope.spawn(move || is_ranked(&mut file(number), &store(home)));
        }
    });
    assert_eq!(store(home).leaderboard("mode=marathon").games, 8);
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_warning() {
    let home = TempDir::new().unwrap();
    put(&home, "saves", "");
    for store in [store(&home), Store::default()] {
        assert!(!file(1).save(&store, game().replay(), today(), true));
        assert!(store.warnings.after(0)[0].starts_with("Games are not saved: "));
    }
}

#[test]
#[cfg(unix)]
fn new_folders_are_private_and_all_belongs_to_the_owner_of_the_home() {
    use std::os::unix::fs::{MetadataExt, chown};
    let home = TempDir::new().unwrap();
    // Only root can give the home away, and only for root does it matter.
    let _ = chown(home.path(), Some(12_345), None);
    let (store, owner) = (store(&home), home.path().metadata().unwrap().uid());
    assert!(is_ranked(&mut file(1), &store));
    let table = disk::files_in(&home.path().join("scores"), "jsonl").remove(0);
    for file in [store.last().unwrap(), table] {
        let folder = file.parent().unwrap().metadata().unwrap();
        assert_eq!(
            [file.metadata().unwrap().uid(), folder.uid(), folder.mode() & 0o777],
            [owner, owner, 0o700]
        );
    }
}

#[test]
fn a_write_removes_only_what_a_killed_one_left_long_ago() {
    let home = TempDir::new().unwrap();
    let names = [".tetris-unfinished-old", ".tetris-unfinished-new", ".other"];
    let files = names.map(|name| File::create(home.path().join(name)).unwrap());
    for old in [0, 2] {
        files[old].set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    drop(files);
    disk::write(&home.path().join("f"), b"").unwrap();
    assert_eq!(names.map(|name| home.path().join(name).exists()), [false, true, true]);
}

#[test]
fn text_is_read_as_editors_save_it() {
    let home = TempDir::new().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(home.path().join("f"), bytes).unwrap();
        disk::read_text(&home.path().join("f")).map_err(|error| error.to_string())
    };
    for bytes in [&b"\xef\xbb\xbfab"[..], b"\xff\xfea\0b\0", b"\xfe\xff\0a\0b"] {
        assert_eq!(read(bytes).as_deref(), Ok("ab"));
    }
    assert_eq!(read("a\u{a0}b\rc".as_bytes()).as_deref(), Ok("a b\nc"));
    assert!(read(b"a\nb\xe9").unwrap_err().contains("line 2"));
    File::create(home.path().join("f")).unwrap().set_len(65 << 20).unwrap();
    assert!(disk::read_text(&home.path().join("f")).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
#[cfg(unix)]
fn a_config_that_is_a_link_stays_one() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("real"), "").unwrap();
    std::os::unix::fs::symlink("real", home.path().join("config.toml")).unwrap();
    store(&home).edit_config(&Edit::Set { value: Value::Next(2), mode: None });
    assert_eq!(fs::read_to_string(home.path().join("real")).unwrap(), "next = 2\n");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_mangled_score_file_is_kept_whole_and_stops_no_new_score(text in mangled(SCORES)) {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("scores.json"), &text).unwrap();
        let store = store(&home);
        prop_assert!(is_ranked(&mut file(1), &store));
        prop_assert!(store.leaderboard("mode=marathon").games >= 1);
        prop_assert_eq!(fs::read_to_string(home.path().join("scores.json")).unwrap(), text);
    }
}
