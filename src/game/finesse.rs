//! Finesse: the fewest presses that place a piece, against those that the player made.

use std::sync::OnceLock;

use super::{Action, Rules, Side, Ticks};
use crate::board::{Kind, Piece, Shapes, Stack, Turn};

/// A place above an empty board, with the shortest keys to it.
#[derive(Clone, Debug)]
struct Route {
    place: Piece,
    keys: Vec<Action>,
}

type Routes = Vec<Route>;

#[derive(Debug)]
pub struct Finesse {
    /// For each kind, without and with the flip. Searched when first needed.
    routes: Vec<[OnceLock<Routes>; 2]>,
}

impl Finesse {
    pub fn new(rules: &Rules) -> Self {
        Self { routes: rules.pieces.kinds().map(|_| Default::default()).collect() }
    }

    /// The shortest keys to the piece's column and facing.
    pub fn shortest(
        &self,
        rules: &Rules,
        shapes: &Shapes,
        piece: Piece,
        flip: bool,
    ) -> Option<&[Action]> {
        let routes = self.routes[piece.kind.index()][usize::from(flip)]
            .get_or_init(|| search(rules.width, shapes, piece.kind, flip));
        let wanted = shapes.plain(piece);
        let arrives = |at: Piece| at.x == wanted.x && shapes.plain(at).facing == wanted.facing;
        routes.iter().find(|route| arrives(route.place)).map(|route| &route.keys[..])
    }
}

/// The search is breadth first, so the shortest keys to a place come first.
fn search(width: i32, shapes: &Shapes, kind: Kind, flip: bool) -> Routes {
    const FAR_FROM_THE_FLOOR: i32 = 100;
    let empty = Stack::new(width);
    let start = shapes.spawn(&empty, FAR_FROM_THE_FLOOR, kind);
    let mut routes: Routes =
        start.map(|place| Route { place, keys: Vec::new() }).into_iter().collect();
    let mut next = 0;
    while let Some(Route { place: from, keys }) = routes.get(next).cloned() {
        next += 1;
        for action in Action::STEERING {
            if action == Action::Turn(Turn::Flip) && !flip {
                continue;
            }
            let Some(to) = action.moves(shapes, &empty, from) else { continue };
            let is_known = |seen: &Route| seen.place.x == to.x && seen.place.facing == to.facing;
            if !routes.iter().any(is_known) {
                routes.push(Route { place: to, keys: [&keys[..], &[action]].concat() });
            }
        }
    }
    routes
}

/// Taps closer than this are a keyboard's auto-repeat, not a finger.
const REPEAT_GAP: Ticks = Ticks(90);
/// The longest that a keyboard waits before it starts to repeat.
const REPEAT_DELAY: Ticks = Ticks(700);

/// The steering presses spent on one piece.
#[derive(Clone, Debug, Default)]
pub struct Presses {
    pub count: u32,
    pub flipped: bool,
    last_tap: Option<Tap>,
}

#[derive(Clone, Copy, Debug)]
struct Tap {
    side: Side,
    at: Ticks,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    First,
    /// Either a second press or the first repeat: only the next tap can tell.
    Second,
    Repeat,
}

impl Presses {
    pub fn press(&mut self, action: Action) {
        self.count += 1;
        self.flipped |= action == Action::Turn(Turn::Flip);
        self.last_tap = None;
    }

    /// A shift with no release to follow. A run of auto-repeats counts as one press.
    pub fn tap(&mut self, side: Side, at: Ticks) {
        let last = self.last_tap.filter(|last| last.side == side && at - last.at <= REPEAT_DELAY);
        let role = match last.map(|last| (last.role, at - last.at)) {
            None => Role::First,
            Some((Role::Repeat, gap)) if gap <= REPEAT_GAP => Role::Repeat,
            Some((Role::Second, gap)) if gap <= REPEAT_GAP && gap > Ticks::ZERO => {
                self.count -= 1;
                Role::Repeat
            }
            // A keyboard pauses before its first repeat.
            Some((_, gap)) if gap > REPEAT_GAP => Role::Second,
            Some(_) => Role::First,
        };
        self.count += u32::from(role != Role::Repeat);
        self.last_tap = Some(Tap { side, at, role });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Facing;

    fn fewest(name: char, facing: usize) -> String {
        let rules = Rules::default();
        let shapes = rules.shapes();
        let finesse = Finesse::new(&rules);
        let kind = rules.pieces.named(name).unwrap();
        let facing = Facing::ALL[facing];
        let keys = |x| finesse.shortest(&rules, &shapes, Piece { kind, facing, x, y: 0 }, false);
        (0..10).filter_map(keys).map(|keys| keys.len().to_string()).collect()
    }

    #[test]
    fn the_search_gives_the_published_values() {
        assert_eq!(fewest('O', 0), "122101221");
        assert_eq!(fewest('I', 0), "1210121");
        assert_eq!(fewest('I', 1), "2222112222");
        assert_eq!(fewest('S', 1), "222112322");
        assert_eq!(fewest('Z', 3), "222112322");
        assert_eq!(fewest('T', 2), "34323443");
    }

    #[test]
    fn a_run_of_auto_repeats_is_one_press() {
        let count = |times: &[u64]| {
            let mut presses = Presses::default();
            times.iter().for_each(|&at| presses.tap(Side::Left, Ticks(at)));
            presses.count
        };
        assert_eq!(count(&[0, 500, 533, 566, 566, 633]), 1);
        assert_eq!(count(&[0, 150, 300, 450]), 4);
        assert_eq!(count(&[0, 0, 0]), 3);
        assert_eq!(count(&[0, 150, 650, 683]), 2);
    }
}
