use super::*;
use crate::app::rig::Rig;
use crate::app::{Choice, Target};
use crate::input::{Button, Gesture, Mouse};
use crate::notation::fumen;

const OPEN: &str = "@train! @editor!";

fn editor(rig: &Rig) -> &Editor {
    let Some(Screen::Editor(editor)) = rig.app.screen() else { panic!("no editor is in view") };
    editor
}

/// The rows, then the queue, then the held piece.
fn position(rig: &Rig) -> String {
    let editor = editor(rig);
    let sketch = &editor.sketch;
    let rows = sketch.board().picture(editor.set()).join("/");
    format!("{rows} {} [{}]", editor.names(&sketch.queue), editor.names(sketch.held.as_slice()))
}

fn opened(flags: &str) -> Rig {
    let mut rig = Rig::new(flags);
    rig.keys(OPEN);
    rig
}

fn pasted(text: &str) -> Rig {
    let mut rig = opened("");
    rig.app.paste(text);
    rig
}

#[test]
fn keys_paint_fill_mirror_and_clear() {
    for (keys, after) in [
        ("space right up space", ".#../#...  []"),
        ("space space", "  []"),
        ("space tab space", "I...  []"),
        ("shift+right shift+right left backspace", "#.#.  []"),
        ("tab tab space right right shift+tab shift+tab f", "O#.#  []"),
        ("shift+tab space n 'sJt enter h 'z enter m", "...J ZLT [S]"),
        ("f n 'o enter c", "  []"),
        ("f up f m u u", ".###  []"),
        ("f up f u u r", ".###  []"),
        ("f u space r", "#...  []"),
    ] {
        assert_eq!(position(opened("width=4").keys(keys)), after, "{keys}");
    }
}

#[test]
fn a_line_that_is_refused_stays_to_be_corrected() {
    let mut rig = opened("");
    rig.keys("n 'TX enter");
    assert!(rig.app.cx.notice().unwrap().contains("'X' is not a piece"));
    assert_eq!(position(rig.keys("backspace enter")), " T []");
    rig.keys("z '0 enter");
    assert!(rig.app.cx.notice().unwrap().contains("4 to 100"));
    rig.keys("home delete backspace end backspace backspace enter");
    assert!(editor(&rig).typing.is_some());
    rig.keys("esc z home delete delete '6 enter f");
    assert_eq!(position(&rig), ".##### T []");
}

#[test]
fn a_drag_paints_every_cell_on_its_way_and_is_undone_at_once() {
    let mut rig = opened("width=5");
    let mut mouse = |button, gesture, x| {
        let target = Some(Target::Cell(Cell { x, y: 0 }));
        rig.app.mouse(Mouse { button, gesture, column: 0, row: 0 }, target);
    };
    mouse(Button::Left, Gesture::Press, 0);
    mouse(Button::Left, Gesture::Drag, 3);
    mouse(Button::Left, Gesture::Release, 3);
    mouse(Button::Right, Gesture::Press, 4);
    mouse(Button::Right, Gesture::Drag, 2);
    assert_eq!(position(&rig), "##...  []");
    assert_eq!(position(rig.keys("u")), "####.  []");
    assert_eq!(position(rig.keys("u")), "  []");
}

#[test]
fn a_paste_may_be_a_fumen_its_link_or_rows_and_is_never_a_path() {
    let board = "######..../######....  []";
    assert_eq!(position(&pasted("v115@RhF8DeF8NeAgH")), board);
    assert_eq!(position(&pasted("https://fumen.zui.jp/?v115%40RhF8DeF8NeAgH\n")), board);
    assert_eq!(position(&pasted("T....\r\nTT.##\r\n")), "T..../TT.##  []");
    for refused in ["Cargo.toml", "v115@Rh", "\x1b[2J"] {
        let rig = pasted(refused);
        assert!(rig.app.cx.notice().unwrap().starts_with("That is no position"));
        assert_eq!(position(&rig), "  []");
    }
}

#[test]
fn what_is_copied_pastes_as_the_same_position() {
    let keys = "tab f up space n 'TIO enter h 'S enter";
    let mut rig = opened("");
    let drawn = position(rig.keys(keys));
    let link = rig.keys("y").app.cx.clipboard.clone().unwrap();
    assert!(link.starts_with("https://fumen.zui.jp/?v115@"));
    assert_eq!(position(&pasted(&link)), drawn);

    let rows = opened("width=5").keys(keys).keys("y").app.cx.clipboard.clone().unwrap();
    assert_eq!(rows, "I....\n.IIII\n");
}

#[test]
fn a_result_copies_its_game_with_a_page_for_each_piece() {
    let mut rig = Rig::new("");
    rig.keys("enter space space space p @end! y");
    assert_eq!(fumen::pages(rig.app.cx.clipboard.as_ref().unwrap()).unwrap().len(), 3);
}

#[test]
fn enter_plays_the_position_as_practice_and_tab_comes_back() {
    let mut rig = pasted("v115@RhF8DeF8NeAgH");
    let drawn = position(rig.keys("n 'OO enter"));
    rig.keys("enter shift+right space");
    assert!(!rig.play().is_ranked());
    assert_eq!(rig.game().board().picture(&PieceSet::tetrominoes()), ["######..OO"; 2]);
    assert_eq!(position(rig.keys("r tab")), drawn);
    rig.keys("b 3000");
    assert!(rig.play().is_demo() && rig.game().stats().pieces > 0);
    assert_eq!(position(rig.keys("tab")), drawn);
    assert!(position(rig.keys("enter shift+right space p @edit!")).starts_with("######..OO/"));
    assert_eq!(position(rig.keys("u")), drawn);
}

#[test]
fn only_a_pause_that_is_not_ranked_leads_to_the_editor() {
    assert!(!Rig::new("").keys("enter p").play().choices().contains(&Choice::Edit));
    let mut rig = Rig::new("mode=zen queue=OTI next=1");
    rig.keys("enter space p @edit!");
    assert_eq!(position(&rig), "....OO..../....OO.... TI []");
    assert_eq!(rig.keys("esc").game().stats().pieces, 1);
}

#[test]
fn the_solvers_answer_lies_on_the_board_even_where_a_row_clears_first() {
    let mut rig = pasted("##..######\n....######\n##..######");
    assert!(rig.keys("s").app.cx.notice().unwrap().contains("needs pieces"));
    assert!(matches!(editor(rig.keys("n 'SS enter s")).solving.get(), Some(Ok(None))));

    rig.app.paste("....######\n....######\n##..######\n##..######");
    rig.keys("n 'IIO enter s");
    let Some(Ok(Some(steps))) = editor(&rig).solving.get() else { panic!("no solution") };
    let mut cells =
        Vec::from_iter(steps.iter().flat_map(|step| &step.cells).map(|at| (at.y, at.x)));
    cells.sort_unstable();
    let empty = |&(y, x): &(i32, i32)| editor(&rig).sketch.get(Cell { x, y }).is_none();
    let well = (0..4).flat_map(|y| (0..10).map(move |x| (y, x)));
    assert_eq!(cells, Vec::from_iter(well.filter(empty)));
    assert!(editor(rig.keys("space")).solving.get().is_none());
}

#[test]
fn the_last_position_is_kept_with_its_size_and_pieces() {
    let mut rig = opened("width=6 pieces=pentomino");
    let drawn = position(rig.keys("tab f n 'FX enter"));
    let mut rig = rig.relaunch("");
    assert_eq!(position(rig.keys(OPEN)), drawn);
    assert_eq!(rig.warnings(), [""; 0]);
}

#[test]
fn a_board_file_is_written_once_and_never_replaced() {
    let mut rig = opened("width=4");
    let path = rig.home().join("board.txt");
    let save = |rig: &mut Rig| {
        rig.keys("w");
        rig.app.shortcut(crate::input::Shortcut::DeleteToStart);
        rig.app.paste(&path.display().to_string());
        rig.keys("enter").app.cx.notice().unwrap().to_owned()
    };
    assert!(save(rig.keys("f")).starts_with("Saved"));
    assert!(save(rig.keys("m")).contains("is there already"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), ".###\n");
}

#[test]
fn a_replay_is_edited_and_copied_unless_it_is_a_ranked_game_in_play() {
    let mut rig = Rig::new("");
    rig.keys("enter space 100 p @menu! @replays! enter end e");
    assert!(rig.app.cx.notice().unwrap().contains("once it has ended"));

    let mut rig = Rig::new("queue=OTI next=1");
    rig.keys("enter space 100 p @end! v end y");
    let copied = rig.app.cx.clipboard.clone().unwrap();
    assert_eq!(position(rig.keys("esc e")), "....OO..../....OO.... TI []");
    assert_eq!(position(&pasted(&copied)), position(&rig));
}
