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

#[divan::bench(sample_count = 20)]
fn continue_an_hour(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let mut load = bench::continue_an_hour(folder.path());
    bencher.bench_local(|| assert!(load() >= 3600));
}

#[divan::bench(sample_count = 20)]
fn open_ten_thousand_scores(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let mut load = bench::open_scores(folder.path(), 10_000);
    bencher.bench_local(|| assert_eq!(load(), 10_000));
}
