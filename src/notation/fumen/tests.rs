use ::fumen::{CellColor, Fumen, Piece, PieceType, RotationState};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

fn their_picture(page: &::fumen::Page) -> Vec<String> {
    let letter = |&color: &CellColor| char::from(b".ILOZTJS#"[color as usize]);
    let rows = page.field.iter().rev().map(|row| row.iter().map(letter).collect::<String>());
    rows.skip_while(|row| row == "..........").collect()
}

fn with_comment(comment: &str, pieces: &[PieceType]) -> Vec<String> {
    let mut fumen = Fumen::default();
    for &kind in pieces {
        fumen.add_page().piece = Some(Piece { kind, rotation: RotationState::North, x: 4, y: 9 });
    }
    fumen.add_page();
    fumen.pages[0].comment = Some(comment.into());
    pages(&fumen.encode()).unwrap().into_iter().map(|page| page.comment).collect()
}

#[test]
fn a_link_with_escapes_spaces_and_line_breaks_is_read() {
    for text in [
        "v115@9gF8DeF8DeF8DeF8NeAgH",
        " v115@9gF8De F8De\r\nF8DeF8\tNeAgH\n",
        "https://fumen.example/?d=v115%409gF8DeF8De?F8De%0AF8NeAgH#top",
    ] {
        assert_eq!(pages(text).unwrap()[0].board, ["######...."; 4]);
    }
    assert_eq!(encode(&[]).as_deref(), Some("v115@vhAAgH"));
}

#[test]
fn each_page_starts_from_the_one_before_with_its_piece_locked() {
    let pages = pages("v115@vhD/MJTtBKpBRwB").unwrap();
    assert_eq!(pages.iter().map(|page| page.piece.unwrap().name).collect::<String>(), "SOLI");
    assert!(pages[0].board.is_empty());
    assert_eq!(pages[1].board.concat().matches('S').count(), 4);
    assert_eq!(super::pages(&write(&pages).unwrap()).unwrap(), pages);
}

#[test]
fn a_field_may_have_one_cell_too_many() {
    assert_eq!(pages("v115@bhA8TeAgH").unwrap()[0].board, ["#........."]);
}

#[test]
fn a_quiz_gives_the_hold_and_the_queue() {
    let pages = pages("v115@vhAAgWXAFLDmClcJSAVjiSAVG88AYe88A5tzBA").unwrap();
    let quiz = Quiz { hold: Some('O'), queue: "TIS".into(), remark: String::new() };
    assert_eq!(Quiz::read(&pages[0].comment), Some(quiz));
}

#[test]
fn a_quiz_moves_on_with_each_piece_and_ends_in_its_remark() {
    use PieceType::*;
    assert_eq!(
        with_comment("#Q=[](T)ISO;well done", &[I, T, O, S]),
        [
            "#Q=[](T)ISO;well done",
            "#Q=[T](S)O;well done",
            "#Q=[S](O);well done",
            "#Q=[](S);well done",
            "well done"
        ]
    );
}

#[test]
fn a_comment_in_any_script_stays_until_the_next_one() {
    assert_eq!(with_comment("開幕 100% 🙂", &[PieceType::T]), ["開幕 100% 🙂"; 2]);
}

#[test]
fn a_malformed_fumen_names_its_fault() {
    let endless = format!("v115@{}", format!("vh/{}", "AAA".repeat(64)).repeat(400));
    let faults = [
        ("v115@9gF8De", "cut short"),
        ("v115@", "cut short"),
        ("v115@9g!8", "'!' cannot"),
        ("v115@AAAAAA", "no colour"),
        ("v115@9gvhAgH", "more cells"),
        ("v115@vhARAA", "outside the field"),
        ("v110@7eEfE3", "version 110"),
        ("https://example.org/", "no fumen"),
        (&endless, "more than 20000 pages"),
    ];
    for (text, fault) in faults {
        assert!(is_meant(text) && pages(text).unwrap_err().contains(fault), "{text}");
    }
}

fn any_fumen() -> impl Strategy<Value = Fumen> {
    use {CellColor::*, RotationState::*};
    let kinds = {
        use PieceType::*;
        select(vec![I, L, O, Z, T, J, S])
    };
    let piece = (kinds, select(vec![North, East, South, West]), 2..8_u32, 2..20_u32)
        .prop_map(|(kind, rotation, x, y)| Piece { kind, rotation, x, y });
    let row = prop::array::uniform10(select(vec![Empty, I, L, O, Z, T, J, S, Grey]));
    let page = (prop::option::of(piece), prop::option::weighted(0.2, (0..23_usize, row)), 0..12);
    prop::collection::vec(page, 1..90).prop_map(|pages| {
        let mut fumen = Fumen::default();
        for (piece, row, flag) in pages {
            let page = fumen.add_page();
            (page.piece, page.rise, page.mirror, page.lock) =
                (piece, flag == 0, flag == 1, flag != 2);
            if let Some((y, row)) = row {
                (page.field[y], page.garbage_row) = (row, row);
            }
        }
        fumen
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn the_fumen_crate_agrees_in_both_directions(theirs in any_fumen()) {
        let ours = pages(&theirs.encode()).unwrap();
        let again = Fumen::decode(&write(&ours).unwrap()).unwrap();
        prop_assert_eq!((ours.len(), again.pages.len()), (theirs.pages.len(), theirs.pages.len()));
        for ((ours, theirs), again) in ours.iter().zip(&theirs.pages).zip(&again.pages) {
            prop_assert_eq!(&ours.board, &their_picture(theirs));
            prop_assert_eq!(&ours.board, &their_picture(again));
        }
        prop_assert_eq!(pages(&again.encode()).unwrap(), ours);
    }

    #[test]
    fn any_text_is_read_or_refused(text in "(v115@|v115@vhE|é)[A-Za-z0-9+/?é@%]{0,60}") {
        match pages(&text) {
            Ok(pages) => prop_assert!(pages.iter().flat_map(|page| &page.board).all(|row| row.len() == 10)),
            Err(fault) => prop_assert!(fault.contains("fumen")),
        }
    }
}

#[test]
fn a_long_comment_on_very_many_pages_is_refused() {
    let with_pages = |count| {
        let mut theirs = ::fumen::Fumen::default();
        theirs.add_page().comment = Some("a".repeat(4000));
        for _ in 1..count {
            theirs.add_page();
        }
        pages(&theirs.encode())
    };
    assert_eq!(with_pages(500).unwrap()[499].comment.len(), 4000);
    assert!(with_pages(600).unwrap_err().contains("limit of 2 MiB"));
}

#[test]
fn comments_are_written_as_others_read_them() {
    let comments = ["#Q=[O](T)IS", "#Q=[O](T)IS", "café 100% パフェ", "café 100% パフェ", ""];
    let ours = comments.map(|comment| Page { comment: comment.into(), ..Page::default() });
    let text = write(&ours).unwrap();
    assert_eq!(pages(&text).unwrap(), ours);
    let theirs = ::fumen::Fumen::decode(&text).unwrap().pages;
    assert_eq!(theirs[0].comment.as_deref(), Some(comments[0]));
    assert_eq!(theirs[2].comment.as_deref(), Some(comments[2]));
}
