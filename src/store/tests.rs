use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::replay::{Recording, Report};
use crate::testing::{mangled, played, seeded};

const SCORES: &str = include_str!("../../tests/formats/scores-1.json");

fn store(home: &TempDir) -> Store {
    Store::new(Some(home.path().join("config.toml")), Some(home.path().into()))
}

fn file(number: u32) -> GameFile {
    GameFile::new(Date(0), number, None)
}

fn finish(store: &mut Store, number: u32, game: &Recording) -> Option<Scores> {
    store.finish(&file(number), game.replay(), Score::of(game, Date(0)))
}

fn count(home: &TempDir, folder: &str) -> usize {
    fs::read_dir(home.path().join(folder)).map_or(0, Iterator::count)
}

#[test]
fn a_save_is_offered_only_while_its_game_is_paused() {
    let (home, game) = (TempDir::new().unwrap(), played("seed=1", "left 300 hard-drop"));
    let mut playing = store(&home);
    playing.save(&file(1), game.replay(), true);
    assert!(store(&home).saved_game(None).is_none());
    playing.save(&file(1), game.replay(), false);
    assert_eq!(Report::of(&store(&home).saved_game(None).unwrap().1), Report::of(&game));
}

#[test]
fn of_two_that_hold_one_game_the_first_to_play_on_is_ranked() {
    for owner_is_first in [true, false] {
        let (home, game) = (TempDir::new().unwrap(), played("seed=1", "hard-drop"));
        let mut stores = [store(&home), store(&home)];
        stores[0].save(&file(1), game.replay(), false);
        let mut files =
            [file(1), GameFile::new(Date(0), 2, Some(stores[1].saved_game(None).unwrap().0))];
        if !owner_is_first {
            stores.reverse();
            files.reverse();
        }
        (0..2).for_each(|who| assert!(stores[who].save(&files[who], game.replay(), false)));
        assert_eq!(count(&home, "saves"), 2);
        let ranked = [0, 1].map(|who| {
            stores[who].finish(&files[who], game.replay(), Score::of(&game, Date(0))).is_some()
        });
        assert_eq!((ranked, stores.map(|store| store.warnings.len())), ([true, false], [0, 1]));
        assert_eq!(count(&home, "saves"), 0);
    }
}

#[test]
fn a_score_is_kept_even_if_its_replay_cannot_be() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("replays"), "").unwrap();
    assert!(finish(&mut store(&home), 1, &played("seed=1", "hard-drop")).is_some());
}

#[test]
fn old_saves_become_recent_replays_and_only_ranked_ones_are_kept_for_ever() {
    let (home, game) = (TempDir::new().unwrap(), played("seed=1", "hard-drop"));
    let mut store = store(&home);
    (0..12).for_each(|number| assert!(store.save(&file(number), game.replay(), false)));
    assert_eq!([count(&home, "saves"), count(&home, "replays/recent")], [10, 2]);
    for number in 100..125 {
        finish(&mut store, number, &game);
        store.finish(&file(number + 100), game.replay(), None);
    }
    assert_eq!([count(&home, "replays/ranked"), count(&home, "replays/recent")], [25, 20]);
    assert!(store.last().unwrap().to_str().unwrap().ends_with("000000e0.toml"));
}

#[test]
fn a_save_cut_short_anywhere_is_kept_aside_and_reported_once() {
    let text = played("seed=1", "hard-drop").replay().to_string();
    for length in (0..text.len() - 1).step_by(13) {
        let home = TempDir::new().unwrap();
        disk::write(&home.path().join("saves/a.toml"), &text.as_bytes()[..length]).unwrap();
        let mut store = store(&home);
        assert!(store.saved_game(None).is_none() && store.saved_game(None).is_none());
        assert_eq!(store.warnings.len(), 1);
        assert_eq!(
            fs::read_to_string(home.path().join("saves/a.toml.damaged")).unwrap(),
            text[..length]
        );
    }
}

#[test]
fn files_from_a_newer_version_are_never_touched() {
    let home = TempDir::new().unwrap();
    let files = [("scores.json", r#"{"version": 2}"#), ("saves/a.toml", "version = 2")];
    files.iter().for_each(|(name, text)| {
        drop(disk::write(&home.path().join(name), text.as_bytes()).unwrap())
    });
    let mut store = store(&home);
    assert!(
        store.saved_game(None).is_none()
            && finish(&mut store, 1, &played("seed=1", "hard-drop")).is_none()
    );
    assert!(
        store.warnings.len() == 2 && store.warnings.iter().all(|warning| warning.contains("newer"))
    );
    files.iter().for_each(|(name, text)| {
        assert_eq!(fs::read_to_string(home.path().join(name)).unwrap(), *text)
    });
    assert_eq!(count(&home, "replays/ranked"), 1);
}

#[test]
fn the_first_score_format_opens_whole_and_ranks_races_by_time() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("scores.json"), SCORES).unwrap();
    let scores = store(&home).scores().unwrap();
    let headlines =
        |name| scores.table(name).unwrap().ranked().map(Score::headline).collect::<Vec<_>>();
    assert_eq!(headlines("marathon"), ["12,400", "900"]);
    assert_eq!(headlines("sprint"), ["0:58.250", "1:10.003"]);
}

#[test]
fn games_finishing_at_once_all_keep_their_scores() {
    let (home, game) = (&TempDir::new().unwrap(), &played("seed=1", "hard-drop"));
    std::thread::scope(|scope| {
        (0..8).for_each(|number| drop(scope.spawn(move || finish(&mut store(home), number, game))))
    });
    assert_eq!(store(home).scores().unwrap().tables[0].games.len(), 8);
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_warning() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("saves"), "").unwrap();
    for mut store in [store(&home), Store::default()] {
        assert!(!store.save(&file(1), played("seed=1", "left").replay(), true));
        assert!(store.warnings[0].starts_with("Games are not saved: "));
    }
}

#[test]
fn a_write_removes_only_what_a_killed_one_left_long_ago() {
    let home = TempDir::new().unwrap();
    let names = [".tetris-unfinished-old", ".tetris-unfinished-new", ".other"];
    let files = names.map(|name| File::create(home.path().join(name)).unwrap());
    [0, 2].into_iter().for_each(|old| files[old].set_modified(std::time::UNIX_EPOCH).unwrap());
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
    store(&home).edit_config(&Edit::Set(
        crate::settings::Setting::named("next").unwrap(),
        Some("2".into()),
    ));
    assert_eq!(fs::read_to_string(home.path().join("real")).unwrap(), "next = 2\n");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_mangled_score_file_is_added_to_or_kept_whole(text in mangled(SCORES)) {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("scores.json"), &text).unwrap();
        let mut store = store(&home);
        let scores = finish(&mut store, 1, &played("seed=1", "hard-drop"));
        let is_kept = |name| fs::read_to_string(home.path().join(name)).is_ok_and(|kept| kept == text);
        match scores.map(|scores| scores.tables.iter().map(|table| table.games.len()).sum::<usize>()) {
            None => prop_assert!(is_kept("scores.json")),
            Some(1) => prop_assert!(is_kept("scores.json.damaged") && store.warnings.len() == 1),
            Some(games) => prop_assert_eq!(games, 5),
        }
    }
}
