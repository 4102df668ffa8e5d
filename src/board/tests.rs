use proptest::prelude::*;

use super::*;

const FALLING: [Clear; 4] = [Clear::Clump, Clear::Sticky, Clear::Cascade, Clear::Loose];

fn board(picture: &str) -> Board {
    let width = picture.split_whitespace().next().unwrap().len() as i32;
    Board::from_picture(picture, width, 100, &PieceSet::tetrominoes()).unwrap()
}

fn picture(board: &Board) -> Vec<String> {
    board.picture(&PieceSet::tetrominoes())
}

/// Splits pictures that stand side by side, each on the floor.
fn side_by_side(pictures: &str) -> Vec<String> {
    let rows: Vec<Vec<_>> =
        pictures.trim().lines().map(|row| row.split_whitespace().collect()).collect();
    (0..rows[0].len())
        .map(|column| rows.iter().map(|row| format!("{}\n", row[column])).collect())
        .collect()
}

/// The first picture clears to each of the others, under the kind of clear in the same place.
#[track_caller]
fn assert_clears<const N: usize>(kinds: [(Clear, usize); N], pictures: &str) {
    let pictures = side_by_side(pictures);
    for ((clear, steps), after) in kinds.into_iter().zip(&pictures[1..]) {
        let mut cleared = board(&pictures[0]);
        assert_eq!(std::iter::from_fn(|| cleared.clear(clear)).count(), steps, "{clear:?}");
        assert_eq!(picture(&cleared), picture(&board(after)), "{clear:?}");
    }
}

#[test]
fn cascade_drops_each_piece_and_loose_each_block() {
    use Clear::*;
    assert_clears(
        [(Naive, 1), (Clump, 1), (Sticky, 1), (Cascade, 1), (Loose, 2)],
        "JJ...L  ......  ......  ......  ......  ......
         JSS.OL  JJ...L  JJ...L  JJ...L  JJ...L  ......
         ######  JSS.OL  JSS.OL  JSS.OL  J....L  J....L
         #..#.#  #..#.#  #..#.#  #..#.#  #SS#.#  JJ...L
         ##.#.#  ##.#.#  ##.#.#  ##.#.#  ##.#O#  #S.#.#",
    );
}

#[test]
fn a_clump_falls_as_one_and_sticky_blocks_in_touching_groups() {
    assert_clears(
        [(Clear::Naive, 1), (Clear::Clump, 1), (Clear::Sticky, 2)],
        "T...L  .....  .....  .....
         #####  T...L  .....  .....
         ..#..  ..#..  T.#.L  .....
         .####  .####  .####  ..#.L",
    );
}

#[test]
fn halves_that_a_clear_has_parted_stay_parted() {
    assert_clears(
        [(Clear::Cascade, 1)],
        "II..  ....
         I###  ....
         I...  II..
         .#..  .#..
         .#..  I#..",
    );
}

#[test]
fn bodies_hooked_into_each_other_fall_together() {
    assert_clears(
        [(Clear::Cascade, 1)],
        "JJ..  ....
         JLL.  JJ..
         JJL.  JLL.
         .LL.  JJL.
         ####  .LL.",
    );
}

#[test]
fn nothing_falls_unless_a_row_is_cleared() {
    assert_clears([(Clear::Loose, 0)], "T...  T...\n....  ....\n.###  .###");
}

/// Turns the piece whose cells are the letter in the first picture, and expects the second.
#[track_caller]
fn assert_turns(rotation: Rotation, turn: Turn, pictures: &str) {
    let (set, pictures) = (PieceSet::tetrominoes(), side_by_side(pictures));
    let (name, shapes) =
        (pictures[0].chars().find(char::is_ascii_uppercase).unwrap(), Shapes::new(&set, rotation));
    let (kind, empty) = (set.named(name).unwrap(), board(&pictures[0].replace(name, ".")));
    let drawn = |piece| {
        let mut board = empty.clone();
        board.place(&shapes, piece);
        picture(&board)
    };
    let places = Facing::ALL
        .into_iter()
        .flat_map(|facing| (0..64).map(move |at| Piece { kind, facing, x: at % 8, y: at / 8 }));
    let mut fitting = places.filter(|&piece| shapes.fits(empty.stack(), piece));
    let piece = fitting.find(|&piece| drawn(piece) == picture(&board(&pictures[0]))).unwrap();
    let after = shapes.turned(empty.stack(), piece, turn).map_or(piece, |turned| turned.piece);
    assert_eq!(drawn(after), picture(&board(&pictures[1])), "{rotation:?}");
}

#[test]
fn srs_kicks_a_t_down_into_a_triple_slot() {
    let pictures = "##T..  ##...
                    #TTT.  #....
                    #.###  #T###
                    #..##  #TT##
                    #.###  #T###";
    assert_turns(Rotation::Srs, Turn::Clockwise, pictures);
}

#[test]
fn a_wall_pushes_a_piece_back_in_unless_there_are_no_kicks() {
    let kicked = "T...  .T..
                  TT..  TTT.
                  T...  ....";
    assert_turns(Rotation::Wall, Turn::Anticlockwise, kicked);
    assert_turns(Rotation::Srs, Turn::Anticlockwise, kicked);
    for rotation in [Rotation::Plain, Rotation::Nes] {
        assert_turns(rotation, Turn::Anticlockwise, "T...  T...\nTT..  TT..\nT...  T...");
    }
}

#[test]
fn the_wall_system_has_no_kick_off_a_block() {
    assert_turns(Rotation::Wall, Turn::Anticlockwise, ".T...  .T...\n#TT..  #TT..\n.T...  .T...");
}

#[test]
fn ars_kicks_right_but_never_an_i_or_from_the_centre_column() {
    assert_turns(Rotation::Ars, Turn::Clockwise, "T...  ....\nTT..  TTT.\nT...  .T..");
    assert_turns(
        Rotation::Ars,
        Turn::Clockwise,
        "I....  I....\nI....  I....\nI....  I....\nI....  I....",
    );
    assert_turns(Rotation::Ars, Turn::Clockwise, "..#..  ..#..\n.TTT.  .TTT.\n..T..  ..T..");
}

#[test]
fn nes_and_ars_have_no_flip() {
    assert_turns(Rotation::Srs, Turn::Flip, ".T..  ....\nTTT.  TTT.\n....  .T..");
    for rotation in [Rotation::Nes, Rotation::Ars] {
        assert_turns(rotation, Turn::Flip, "TTT.  TTT.\n.T..  .T..");
    }
}

fn any_board() -> impl Strategy<Value = Board> {
    let rows = |width| {
        let row = |cells| prop::string::string_regex(&format!("({cells}){{{width}}}")).unwrap();
        prop::collection::vec(
            prop_oneof![row("[IOT#]"), row(r"\.|[IOT#]"), row(r"\.|I|O|T|#")],
            1..24,
        )
    };
    prop::sample::select(vec![4, 5, 10, 63, 64])
        .prop_flat_map(rows)
        .prop_map(|rows| board(&rows.join("\n")))
}

/// Whether every block is tied to, or rests on, a chain of blocks that reaches the floor.
fn all_supported(board: &Board, clear: Clear) -> bool {
    let mut held: Vec<_> =
        board.blocks().filter(|block| block.1 == 0).map(|block| (block.0, 0)).collect();
    let tied = |x, y, link: fn(Block) -> bool| {
        board
            .block(x, y)
            .is_some_and(|block| clear == Clear::Sticky || clear == Clear::Cascade && link(block))
    };
    let mut next = 0;
    while let Some(&(x, y)) = held.get(next) {
        next += 1;
        let neighbours = [
            (x, y + 1, true),
            (x, y - 1, tied(x, y - 1, |block| block.linked_up)),
            (x + 1, y, tied(x, y, |block| block.linked_right)),
            (x - 1, y, tied(x - 1, y, |block| block.linked_right)),
        ];
        for (x, y, holds) in neighbours {
            if holds && board.block(x, y).is_some() && !held.contains(&(x, y)) {
                held.push((x, y));
            }
        }
    }
    held.len() == board.blocks().count()
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn chains_end_with_every_block_cleared_or_supported(before in any_board()) {
        for clear in FALLING {
            let mut board = before.clone();
            let steps = std::iter::from_fn(|| board.clear(clear)).take(100);
            let rows: usize = steps.map(|step| step.rows.len()).sum();
            prop_assert_eq!(board.stack().full_rows().count(), 0);
            prop_assert_eq!(board.blocks().count() + rows * board.stack().width() as usize, before.blocks().count());
            prop_assert!(rows == 0 || clear == Clear::Clump || all_supported(&board, clear));
        }
    }

    #[test]
    fn a_mangled_board_is_read_or_refused_by_line(text in crate::testing::mangled("JJ....####\n###.######\n")) {
        match Board::from_picture(&text, 10, 20, &PieceSet::tetrominoes()) {
            Ok(board) => prop_assert!(picture(&board).iter().all(|row| text.to_uppercase().contains(row))),
            Err(error) => prop_assert!(error.line <= text.lines().count()),
        }
    }
}
