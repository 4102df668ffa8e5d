use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::board::{Board, Rotation, Turn};
use crate::moves::Finder;
use crate::notation::{pattern, piece_file};

struct Problem {
    set: PieceSet,
    shapes: Arc<Shapes>,
    stack: Stack,
    lines: i32,
    hold: bool,
}

impl Problem {
    /// The picture's rows, with `/` between them, are the lines to keep within.
    fn new(picture: &str, set: PieceSet, rotation: Rotation) -> Self {
        let (width, lines) = (picture.find('/').unwrap() as i32, picture.split('/').count() as i32);
        let board = Board::from_picture(&picture.replace('/', "\n"), width, lines, &set).unwrap();
        Self {
            shapes: Arc::new(Shapes::new(&set, rotation).without_flips()),
            stack: board.stack().clone(),
            set,
            lines,
            hold: true,
        }
    }

    fn standard(picture: &str) -> Self {
        Self::new(picture, PieceSet::tetrominoes(), Rotation::Srs)
    }

    fn solver(&self) -> Solver<'_> {
        let Self { set, shapes, hold, .. } = self;
        Solver::new(&self.stack, self.lines, Allowed { set, shapes, hold: *hold })
    }

    fn kinds(&self, names: &str) -> Vec<Kind> {
        names.chars().map(|name| self.set.named(name).unwrap()).collect()
    }

    fn solve(&self, names: &str) -> Result<Option<String>, Unanswered> {
        let solution = self
            .solver()
            .solve(Queue { kinds: &self.kinds(names), committed: false }, &Budget::unlimited())?;
        Ok(solution.map(|pieces| pieces.iter().map(|piece| self.set[piece.kind].name).collect()))
    }

    /// Tries everything, with no pruning and no memory. With `only`, just those pieces in turn.
    fn by_brute_force(
        &self,
        stack: &Stack,
        lines: i32,
        queue: &[Kind],
        only: Option<&[Piece]>,
    ) -> bool {
        (0..queue.len().min(1 + usize::from(self.hold))).any(|index| {
            let mut rest = queue.to_vec();
            let start = self.shapes.spawn(stack, 40, rest.remove(index)).unwrap();
            Finder::new(&self.shapes, stack.width(), &Turn::ALL)
                .placements(stack, start)
                .iter()
                .any(|placement| {
                    let (piece, mut after) = (placement.piece, stack.clone());
                    after.place(self.shapes.of(piece), piece.x, piece.y);
                    let (within, lines) =
                        (after.top() <= lines, lines - after.full_rows().count() as i32);
                    after.remove_full_rows();
                    let later = only.map(|only| &only[only.len().min(1)..]);
                    within
                        && only.is_none_or(|only| only.first() == Some(&piece))
                        && (after.top() == 0 || self.by_brute_force(&after, lines, &rest, later))
                })
        })
    }
}

#[test]
fn the_usual_first_set_up_clears_with_the_published_share_of_queues() {
    let problem = Problem::standard("LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT");
    let (mut solver, pattern) = (problem.solver(), pattern::read("I,*p4", &problem.set).unwrap());
    let solves = |&index: &u64| {
        let queue = Queue { kinds: &pattern.nth(index), committed: false };
        solver.solve(queue, &Budget::unlimited()).unwrap().is_some()
    };
    assert_eq!((0..pattern.count()).filter(solves).count(), 711);
}

#[test]
fn hold_reorders_the_queue_and_its_piece_may_be_played_last() {
    let mut problem = Problem::standard("####./####./####./####./#..##/#..##");
    assert_eq!(problem.solve("OI"), Ok(Some("IO".into())));
    assert_eq!(problem.solve("ZIO"), Ok(Some("IO".into())));
    let committed = Queue { kinds: &problem.kinds("OI"), committed: true };
    assert_eq!(problem.solver().solve(committed, &Budget::unlimited()), Ok(None));
    problem.hold = false;
    assert_eq!(problem.solve("OI"), Ok(None));
}

#[test]
fn a_clear_of_fewer_rows_counts() {
    let problem = Problem::standard(&[".........."; 4].join("/"));
    assert_eq!(problem.solve("OOOOO"), Ok(Some("OOOOO".into())));
    assert_eq!(problem.solve("OOOO"), Ok(None));
}

#[test]
fn the_widest_board_is_solved() {
    let problem = Problem::standard(&format!("..{0}../..{0}..", "#".repeat(60)));
    assert_eq!(problem.solve("OO"), Ok(Some("OO".into())));
}

#[test]
fn too_many_cells_are_refused_only_if_the_queue_could_fill_them() {
    let problem = Problem::standard(&[".........."; 8].join("/"));
    assert_eq!(problem.solve(&"T".repeat(20)), Err(Unanswered::TooManyCells(80)));
    assert_eq!(problem.solve("SSSSS"), Ok(None));
}

#[test]
fn a_search_gives_up_when_its_budget_is_spent_and_the_next_queue_starts_afresh() {
    let problem = Problem::standard(&[".........."; 6].join("/"));
    let mut solver = problem.solver();
    let mut solve = |names| {
        let queue = Queue { kinds: &problem.kinds(names), committed: false };
        solver.solve(queue, &Budget::unlimited().at_most(1000)).map(|solution| solution.is_some())
    };
    assert_eq!(solve("SZSZOSZSZOSZSZO"), Err(Unanswered::GaveUp));
    assert_eq!(solve("OOOOOOOOOOOOOOO"), Ok(true));
}

#[test]
fn the_solver_agrees_with_trying_everything() {
    use Rotation::*;
    let problems = (
        select(vec!["tetromino", "tetromino", "tromino", "pentomino"]),
        select(vec![Srs, Srs, SrsPlus, Wall, Plain, Nes, Ars]),
        (5..=7_usize, 2..=4_usize).prop_flat_map(|(width, lines)| {
            let row = format!("#{{0,{}}}[.#]{{2}}\\.{{{width}}}", width - 2);
            let row = proptest::string::string_regex(&row).unwrap();
            prop::collection::vec(row.prop_map(move |row| row[..width].to_owned()), lines)
        }),
        prop::collection::vec(prop::collection::vec(0..18_usize, 4), 12),
        any::<bool>(),
    );
    let solved = std::cell::Cell::new(0);
    proptest!(crate::testing::seeded(200), |((set, rotation, rows, queues, hold) in problems)| {
        let problem = Problem { hold, ..Problem::new(&rows.join("/"), piece_file::built_in(set).unwrap(), rotation) };
        let (mut solver, all) = (problem.solver(), Vec::from_iter(problem.set.kinds()));
        let lines = problem.lines - problem.stack.full_rows().count() as i32;
        let mut stack = problem.stack.clone();
        stack.remove_full_rows();
        for queue in queues {
            let kinds: Vec<_> = queue.iter().map(|index| all[index % all.len()]).collect();
            let solution = solver.solve(Queue { kinds: &kinds, committed: false }, &Budget::unlimited()).unwrap();
            prop_assert_eq!(solution.is_some(), problem.by_brute_force(&stack, lines, &kinds, solution.as_deref()));
            solved.set(solved.get() + u32::from(solution.is_some()));
        }
    });
    assert!(solved.get() > 50, "only {} were solved", solved.get());
}
