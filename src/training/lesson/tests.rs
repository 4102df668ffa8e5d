use super::*;
use crate::board::Spin;
use crate::training::tests::play_through;

#[test]
fn every_opener_and_its_mirror_make_what_they_promise_from_real_bags() {
    let spun_rows: [&[u32]; 8] = [&[2], &[], &[2], &[2, 3], &[2, 3], &[1, 3], &[3, 2], &[3]];
    let openers = Lesson::openers();
    let mut random = Random::new(1);
    assert_eq!(openers.len(), spun_rows.len());
    for (opener, expected) in openers.iter().zip(spun_rows) {
        let part = &opener.parts[0];
        let Pieces::FromBags(both) = &part.pieces else { panic!("an opener is dealt from bags") };
        for steps in both {
            let deal = |_| part.deal_bags(steps, &mut random, &Budget::unlimited());
            let deal = (0..DEALS_TRIED / 4).find_map(deal).expect(&opener.name);
            let is_a_bag =
                |bag: &[Kind]| (1..bag.len()).all(|index| !bag[..index].contains(&bag[index]));
            assert!(deal.view.queue.chunks(7).all(is_a_bag));
            let played = play_through(deal);
            let spins = played.clears.iter().filter(|clear| clear.spin == Some(Spin::Full));
            let rows =
                Vec::from_iter(spins.map(|clear| clear.rows).filter(|_| opener.name != "pco"));
            assert_eq!(rows, expected, "{}", opener.name);
            assert_eq!(played.game.stats().perfect_clears == 1, opener.name == "pco");
        }
    }
}

#[test]
fn every_letter_in_an_openers_picture_is_part_of_a_piece() {
    let file: DocumentMut = include_str!("openers.toml").parse().unwrap();
    for step in tables(&file, "opener").flat_map(|opener| tables(opener, "step")) {
        let rows = Vec::from_iter(text(step, "board").lines().map(String::from));
        let pieces =
            Drawing::of_all_colors(&rows).whole_pieces(&StartingBoard::new(Rules::default()));
        assert_eq!(
            4 * pieces.len(),
            rows.concat().matches(char::is_alphabetic).count(),
            "{rows:?}"
        );
    }
}

fn lesson_of(fumen: &str) -> Result<Lesson, String> {
    Lesson::of_fumen(fumen, &Budget::unlimited())
}

fn pieces_in_each_part(fumen: &str) -> Vec<u32> {
    let lesson = lesson_of(fumen).unwrap();
    let part = |index| {
        play_through(lesson.deal(index, &mut Random::new(0), &Budget::unlimited()).unwrap())
            .game
            .stats()
            .pieces
    };
    (0..lesson.length()).map(part).collect()
}

#[test]
fn a_fumens_pages_are_one_part_until_its_field_is_redrawn() {
    let mut pages = fumen::pages("v115@vhD/MJTtBKpBRwB").unwrap();
    assert_eq!(pieces_in_each_part("v115@vhD/MJTtBKpBRwB"), [4]);
    pages.push(pages[1].clone());
    assert_eq!(pieces_in_each_part(&fumen::write(&pages).unwrap()), [4, 1]);
}

#[test]
fn a_piece_that_floats_is_left_out_and_shown_in_the_next_field() {
    let mut pages = fumen::pages("v115@vhD/MJTtBKpBRwB").unwrap();
    for (_, y) in &mut pages[1].piece.as_mut().unwrap().cells {
        *y += 8;
    }
    assert_eq!(pieces_in_each_part(&fumen::write(&pages).unwrap()), [1, 2]);
}

#[test]
fn the_coloured_pieces_of_a_fumen_with_no_moves_are_a_lesson() {
    let picture = ["JJJ.......", "OOJ.....SS", "OO#....SS#"].map(String::from);
    assert_eq!(pieces_in_each_part(&fumen::encode(&picture).unwrap()), [3]);
    assert!(lesson_of("v115@9gF8DeF8DeF8DeF8NeAgH").err().unwrap().contains("no piece"));
}

#[test]
fn a_step_has_its_pages_comment_made_safe() {
    let mut theirs = ::fumen::Fumen::decode("v115@vhD/MJTtBKpBRwB").unwrap();
    theirs.pages[0].comment = Some("S first\x1b[2J".into());
    let deal = lesson_of(&theirs.encode())
        .unwrap()
        .deal(0, &mut Random::new(0), &Budget::unlimited())
        .unwrap();
    assert!(matches!(deal.aim, Aim::Build(build) if build.comment() == "S first?[2J"));
}

fn drawn(picture: &str) -> String {
    fumen::encode(&Vec::from_iter(picture.split('/').map(String::from))).unwrap()
}

#[test]
fn a_piece_that_a_cleared_row_cuts_in_two_is_placed_after_that_row_has_gone() {
    let lesson = lesson_of("v115@PhRpF8zhH8RpJeAgH").unwrap();
    for seed in 0..5 {
        let deal = lesson.deal(0, &mut Random::new(seed), &Budget::unlimited()).unwrap();
        let set = &deal.view.rules.pieces;
        assert_eq!(String::from_iter(deal.view.queue.iter().map(|&kind| set[kind].name)), "IO");
        assert_eq!(play_through(deal).game.stats().pieces, 2);
    }
    let three_rows = drawn("TTT......./####IIII##/#T########");
    assert_eq!(pieces_in_each_part(&three_rows), [2]);
}

#[test]
fn a_piece_that_holds_up_the_remains_of_another_stays_on_the_board() {
    let lesson = lesson_of(&drawn("JJ......../OO......../OO...IIII.")).unwrap();
    let deal = lesson.deal(0, &mut Random::new(0), &Budget::unlimited()).unwrap();
    assert_eq!((deal.view.queue.len(), deal.view.position.stack.top()), (1, 3));
}

#[test]
fn a_row_that_is_full_from_the_start_clears_first() {
    assert_eq!(pieces_in_each_part(&drawn("OO......../OO......../##########")), [1]);
}

#[test]
fn many_like_pieces_under_one_that_floats_are_refused_after_little_work() {
    let towers = format!("IIII....../........../{}", ["OO.OO.OO.."; 14].join("/"));
    let refusal = Lesson::of_fumen(&drawn(&towers), &Budget::unlimited().at_most(2000));
    assert!(refusal.err().unwrap().contains("no piece that can be played"));
    let stopped = Lesson::of_fumen(&drawn(&towers), &Budget::unlimited().at_most(10));
    assert!(stopped.err().unwrap().contains("within the limit"));
}

#[test]
fn the_perfect_clears_that_follow_an_opener_can_be_dealt_and_played() {
    let mut followed = Vec::new();
    for Lesson { name, perfect_clears, .. } in Lesson::openers() {
        let Some(dealer) = perfect_clears else { continue };
        let deal = dealer.deal(&mut Random::new(1), &Budget::unlimited()).expect(&name);
        assert_eq!(play_through(deal).game.stats().perfect_clears, 1, "{name}");
        followed.push(name);
    }
    assert_eq!(followed, ["pco", "mko", "hachispin", "honey-cup", "gamushiro"]);
}
