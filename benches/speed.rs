//! The timings in `docs/performance.md`. Each checks its own result.

use divan::Bencher;
use divan::counter::ItemsCount;
use tetris::bench;

fn main() {
    divan::main();
}

#[divan::bench(args = [("IOLJSZ", 67_002_200), ("TIOLJS", 142_203_595), ("IOLJSZT", 2_647_076_135)], sample_count = 1)]
fn perft(bencher: Bencher, (queue, nodes): (&str, u64)) {
    let count = bench::perft(queue);
    bencher.counter(ItemsCount::new(nodes)).bench_local(|| assert_eq!(count(), nodes));
}

#[divan::bench(args = [("cascade", 50), ("sticky", 1), ("loose", 2)])]
fn chain(bencher: Bencher, (clear, steps): (&str, usize)) {
    let resolve = bench::chain(clear);
    bencher.bench_local(|| assert_eq!(resolve(), steps));
}

#[divan::bench(args = [((10, 20), (80, 24)), ((64, 100), (300, 110))])]
fn frame(bencher: Bencher, (grid, window): ((i32, i32), (u16, u16))) {
    let mut draw = bench::frame(grid, window);
    draw();
    let cells = ItemsCount::new(u32::from(window.0) * u32::from(window.1));
    bencher.counter(cells).bench_local(|| assert!((1..=130).contains(&draw())));
}

fn long_game(bencher: Bencher, hours: u32, work: impl Fn(&mut bench::LongGame) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    let mut game = bench::LongGame::new(folder.path(), hours);
    bencher.bench_local(|| assert!(work(&mut game)));
}

#[divan::bench(args = [1, 10], sample_count = 10)]
fn continue_after_hours(bencher: Bencher, hours: u32) {
    long_game(bencher, hours, |game| game.load() >= 3600);
}

#[divan::bench(args = [1, 10])]
fn autosave_after_hours(bencher: Bencher, hours: u32) {
    long_game(bencher, hours, bench::LongGame::autosave);
}

#[divan::bench(args = [1, 10], sample_count = 1000)]
fn undo_after_hours(bencher: Bencher, hours: u32) {
    long_game(bencher, hours, bench::LongGame::undo);
}

#[divan::bench(args = [1, 10])]
fn seek_after_hours(bencher: Bencher, hours: u32) {
    long_game(bencher, hours, |game| game.seek_back());
}

#[divan::bench(sample_count = 5)]
fn master_on_a_huge_board(bencher: Bencher) {
    let play = bench::master_on_a_huge_board(10);
    bencher.counter(ItemsCount::new(10_u32)).bench_local(|| assert_eq!(play(), 10));
}

/// The argument is the number of a club's guests, or 0 outside a club.
#[cfg(unix)]
#[divan::bench(args = [0, 200], sample_count = 20)]
fn post_and_open_among_100_000_scores(bencher: Bencher, guests: u32) {
    let folder = tempfile::tempdir().unwrap();
    let mut post = bench::post_and_open(folder.path(), 100_000, guests);
    bencher.bench_local(|| assert!(post() > 100_000 / guests.max(1) as usize));
}

/// The argument is the number of rounds.
#[cfg(unix)]
#[divan::bench(args = [10_000, 100_000], sample_count = 20)]
fn ladder_among_1000_guests(bencher: Bencher, rounds: u32) {
    let folder = tempfile::tempdir().unwrap();
    let open = bench::ladder(folder.path(), rounds, 1000);
    bencher.bench_local(|| assert_eq!(open(), rounds));
}
