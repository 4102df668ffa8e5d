use proptest::prelude::*;

use super::*;
use crate::board::{Board, PieceSet, Rotation, Spins};
use crate::game::{Action, Event, Game, Input, Random, Rules, Speed};
use crate::testing::{any_rules, seeded, settings};

fn board(picture: &str) -> Board {
    Board::from_picture(&picture.replace('/', "\n"), 10, 20, &PieceSet::tetrominoes()).unwrap()
}

/// The spins of a T, as its column, row, facing and kind.
fn spins(picture: &str) -> Vec<(i32, i32, usize, Spin)> {
    let (set, board) = (PieceSet::tetrominoes(), board(picture));
    let shapes = Arc::new(Shapes::new(&set, Rotation::Srs));
    let start = shapes.spawn(board.stack(), 20, set.named('T').unwrap()).unwrap();
    let all = Finder::new(&shapes, 10, &Turn::QUARTERS).placements(board.stack(), start);
    let spin =
        |one: &Placement| Some((one.piece.x, one.piece.y, one.piece.facing.index(), one.spin?));
    all.iter().filter_map(spin).collect()
}

/// A board of pieces dropped at random, which is full of overhangs.
fn littered(rules: &Rules, shapes: &Arc<Shapes>, seed: u64) -> Board {
    let (mut board, mut random) = (Board::new(rules.width), Random::new(seed));
    let kinds: Vec<_> = rules.pieces.kinds().collect();
    let finder = Finder::new(shapes, rules.width, &Turn::ALL);
    for _ in 0..random.below(3 * rules.width as u64) {
        let Some(start) = shapes.spawn(board.stack(), rules.height, random.pick(&kinds)) else {
            break;
        };
        board.place(shapes, random.pick(&finder.placements(board.stack(), start)).piece);
        while board.clear(rules.clear).is_some() {}
    }
    board
}

fn any_spins() -> impl Strategy<Value = Spins> {
    prop::sample::select(<Spins as strum::VariantArray>::VARIANTS)
}

/// Checks that the flood finds just what keys reach, for each piece. The flood counts no moves.
fn check_flood(rules: &Rules, shapes: &Arc<Shapes>, stack: &Stack) {
    for start in rules.pieces.kinds().filter_map(|kind| shapes.spawn(stack, rules.height, kind)) {
        let reached = Router { stack, shapes, grounded: false }.reachable_within(start, u32::MAX);
        for vectors in [Level::new(), Level::baseline()] {
            let finder = Finder { vectors, ..Finder::new(shapes, rules.width, &Turn::ALL) };
            let mut flooded = finder.placements(stack, start);
            flooded.sort_by_key(|placement| placement.order());
            assert_eq!(flooded, reached, "{vectors:?} {stack:?}");
        }
    }
}

#[test]
fn perft_gives_the_published_numbers() {
    let count = |queue| crate::bench::perft(queue)();
    assert_eq!(["I", "IO", "IOL", "IOLJ", "IOLJS"].map(count), [17, 153, 5266, 188_374, 3_497_187]);
    assert_eq!(["T", "TI", "TIO", "TIOL"].map(count), [34, 600, 5578, 201_082]);
}

#[test]
fn a_placement_knows_its_spin() {
    assert!(spins("##......../#...######/##.#######").contains(&(1, 0, 2, Spin::Full)));
    assert_eq!(spins(".#########"), [(0, 0, 1, Spin::Mini)]);
    let triple = "##......../#........./#.########/#..#######/#.########";
    assert!(spins(triple).contains(&(1, 0, 1, Spin::Full)));
    assert_eq!(spins("#.########/#..#######/#.########"), []);
}

#[test]
fn the_flood_follows_kicks_round_the_bottom_left_corner() {
    for flags in ["width=5 rotation=ars", "width=5"] {
        let rules = settings(flags).rules;
        let shapes = Arc::new(rules.shapes().with_spins(Spins::All));
        let mut stack = Stack::new(5);
        for corner in 0..1 << 9 {
            stack.set_rows((0..3).map(|y| corner >> (3 * y) & 7));
            check_flood(&rules, &shapes, &stack);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_flood_finds_exactly_what_keys_reach(rules in any_rules(), spins in any_spins(), seed: u64) {
        let rules = Rules { spins, ..settings(&rules).rules };
        let shapes = &Arc::new(rules.shapes());
        check_flood(&rules, shapes, littered(&rules, shapes, seed).stack());
    }

    #[test]
    fn the_keys_for_a_placement_score_its_spin(grounded: bool, spins in any_spins(), seed: u64) {
        let gravity = Some(if grounded { Speed::Instant } else { Speed::Still });
        let mut rules = Rules { gravity, spins, ..Rules::default() };
        let shapes = &Arc::new(rules.shapes());
        rules.board = Some(littered(&rules, shapes, seed));
        let name = if spins == Spins::All { Random::new(seed).pick(&['I', 'S', 'L', 'T']) } else { 'T' };
        rules.queue = crate::board::Pattern::of(rules.pieces.named(name).as_slice());
        let game = Game::new(rules, seed);
        let router = Router { stack: game.board().stack(), shapes, grounded };
        let Some(start) = game.piece() else { return Ok(()) };
        for target in router.reachable(start).into_iter().filter(|one| one.piece.y < 20) {
            let mut game = game.clone();
            router.route(start, target).unwrap().into_iter().for_each(|key| game.input(Input::Tap(key)));
            let piece = game.ghost().unwrap();
            game.input(Input::Tap(Action::HardDrop));
            let spin = game.take_events().find_map(|(_, event)| match event {
                Event::Scored { line_clear, .. } => line_clear.spin,
                _ => None,
            });
            prop_assert_eq!(Placement { piece: shapes.plain(piece), spin }, target);
        }
    }
}

/// All that a view says of its game, but for the previews that only the game can add.
fn state(view: &View) -> impl PartialEq + std::fmt::Debug + use<> {
    let Position { stack, streak, in_hold, .. } = view.position.clone();
    (stack, streak, in_hold, view.piece, view.can_hold)
}

fn wait_for_a_piece(game: &mut Game) {
    while let (None, Some(due)) = (game.piece(), game.next_due()) {
        game.advance(due);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_view_follows_its_game_to_the_end_of_the_queue(flags in any_rules(), seed: u64) {
        let mut random = Random::new(seed);
        let given = settings(&flags).rules;
        let kinds = Vec::from_iter(given.pieces.kinds());
        let queue = Vec::from_iter((0..16).map(|_| random.pick(&kinds)));
        let rules = Rules {
            mode: crate::game::Mode::Marathon,
            queue: crate::board::Pattern::of(&queue),
            finite_queue: true,
            gravity: Some(Speed::Still),
            lock: crate::game::Lock::Step,
            lock_delay: crate::game::Ticks(500),
            hard_drop: true,
            handling: crate::game::Handling::Modern,
            ..given
        };
        let mut game = Game::new(rules, seed);
        let mut followed = View::of(&game).map(|view| View { queue, ..view });
        while let Some(mut view) = followed {
            prop_assert_eq!(state(&view), state(&View::of(&game).unwrap()));
            if view.can_hold && random.below(4) == 0 && let Some(held) = view.after_hold() {
                game.input(Input::Tap(Action::Hold));
                view = held;
                prop_assert_eq!(state(&view), state(&View::of(&game).unwrap()));
            }
            // Low placements fill rows, so that clears are tested too.
            let mut choices = Vec::from_iter(view.choices(&view.position));
            choices.sort_by_key(|choice| choice.piece.y);
            let Some(&placement) = choices.get(random.below(3) as usize) else { return Ok(()) };
            let Some(keys) = view.keys_to(placement) else { return Ok(()) };
            keys.into_iter().for_each(|key| game.input(Input::Tap(key)));
            wait_for_a_piece(&mut game);
            let cleared = |(_, event)| match event {
                Event::Scored { line_clear, .. } if line_clear.rows > 0 => Some(line_clear),
                _ => None,
            };
            let line_clears = Vec::from_iter(game.take_events().filter_map(cleared));
            prop_assert_eq!(view.line_clears(placement), line_clears);
            followed = view.next(placement);
        }
        prop_assert!(game.is_over());
    }
}
