use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::game::Uptime;

/// Enter's release, which shows that the terminal reports every key's.
const RELEASES: &str = "\x1b[13;1:3u";

/// The answer of a terminal that has the whole kitty protocol.
const KITTY: &str = "\x1b[?31u";

/// What the packets come to, each at its time, with these keys bound. The clock then runs on.
fn timed_events(packets: &[(u64, &[u8])], bound: &str) -> Vec<(u64, InputEvent)> {
    let bound: Vec<_> = bound.split_whitespace().map(|name| Key::named(name).unwrap()).collect();
    let mut decoder = Decoder::default();
    let mut keyboard = Keyboard::default();
    let mut events = Vec::new();
    let ending: [(u64, &[u8]); 2] = [(60_000, b""), (120_000, b"")];
    for &(at, bytes) in packets.iter().chain(&ending) {
        let now = Uptime(at);
        while let Some(due) = keyboard.next_due().filter(|&due| due <= now) {
            events.extend(keyboard.advance(due).into_iter().map(|event| (due.0, event)));
        }
        for report in [decoder.advance(now), decoder.read(bytes, now)].concat() {
            let read = keyboard.read(report, now, |key| bound.contains(&key));
            events.extend(read.into_iter().map(|event| (at, event)));
        }
    }
    events
}

fn typed(packets: &[(u64, &[u8])], bound: &str) -> Vec<InputEvent> {
    timed_events(packets, bound).into_iter().map(|(_, event)| event).collect()
}

fn name(event: InputEvent) -> String {
    match event {
        InputEvent::Key { key, stroke, .. } => format!("{stroke:?} {key}").to_lowercase(),
        other => format!("{other:?}").to_lowercase(),
    }
}

/// Such as `tap left, release a`.
fn described(events: Vec<InputEvent>) -> String {
    Vec::from_iter(events.into_iter().map(name)).join(", ")
}

/// Such as `0 press left, 90 release left`, in a terminal that has promised releases.
fn timeline(packets: &[(u64, &str)]) -> String {
    let packets = [(0, KITTY)].into_iter().chain(packets.iter().copied());
    let packets = Vec::from_iter(packets.map(|(at, text)| (at, text.as_bytes())));
    let events = timed_events(&packets, "").into_iter();
    Vec::from_iter(events.map(|(at, event)| format!("{at} {}", name(event)))).join(", ")
}

fn with_bound(bound: &str, stream: &str) -> String {
    described(typed(&[(0, stream.as_bytes())], bound))
}

fn read(stream: &str) -> String {
    with_bound("", stream)
}

const SEQUENCES: &[(&str, &str)] = &[
    ("\x1b[D", "tap left"),
    ("\x1bOAx", "tap up, tap x"),
    ("\x1b[1;2C", "tap shift+right"),
    ("\x1b[d", "tap shift+left"),
    ("\x1b[3$", "tap shift+delete"),
    ("\x1b[Z", "tap shift+tab"),
    ("\x1b[[A", "tap f1"),
    ("\x1bOR\x1b[24~", "tap f3, tap f12"),
    ("\x1b\x1b[A", "tap esc, tap up"),
    ("\x1bp", "tap esc, tap p"),
    ("\x1bPx", "tap esc, tap p, tap x"),
    ("Zж\r\n\x7f", "tap z, tap ж, tap enter, tap enter, tap backspace"),
    ("\x1b[47;2u", "tap ?"),
    ("\x1b[122;65u", "tap z"),
    ("\x1bOt", "tap 4"),
    ("\x1b[57417u", "tap left"),
    ("\x1b[57414u", "tap enter"),
    ("\x1b[32;9u", ""),
    ("\x1b[114;5u\x12", ""),
    ("\x1b[57358u", ""),
    ("\x1b[?2026;2$yx", "tap x"),
    ("\x1b[0n\x1b[1;1R\x1b[?62;22c\x1b[?15u", ""),
    ("\x1b]11;rgb:0/0/0\x07\x1bP>|term\x1b\\x", "tap x"),
    ("\x1b[<64;9;9M\x1b[<65;9;9M", ""),
    ("\x1b[M`qrx", "tap x"),
    ("\x1b[200~q\r\x1b[A\x1b[201~x", "paste(\"q\\n\"), tap x"),
    ("\x1b[37;75;0;1;256;1_\x1b[37;75;0;0;256;1_", "press left, release left"),
    ("\x1b[67;46;3;1;8;1_", "interrupt"),
    ("\x1b[20;58;0;1;128;1_\x1b[_", ""),
    ("\x1b[O\x1b[I", "focuslost"),
    ("\x1a\x0c\x1b[122;5u", "suspend, repaint, suspend"),
    ("\x1b[968::99;5:1u", "interrupt"),
    ("\x1b[106::99;5u", "tap enter"),
];

#[test]
fn each_terminals_sequences_are_understood() {
    for (stream, meaning) in SEQUENCES.iter().copied() {
        assert_eq!(read(stream), meaning, "{stream:?}");
    }
}

#[test]
fn an_esc_is_kept_back_briefly_and_half_a_sequence_for_longer() {
    let apart = |first: &str, gap, second: &str| {
        described(typed(&[(0, first.as_bytes()), (gap, second.as_bytes())], ""))
    };
    assert_eq!(apart("\x1b", 49, "[D"), "tap left");
    assert_eq!(apart("\x1b", 50, "O"), "tap esc, tap o");
    assert_eq!(apart("\x1b[1;", 999, "2D"), "tap shift+left");
    assert_eq!(apart("\x1b[1;", 1000, "q"), "tap q");
    assert_eq!(apart("\x1b[200~a", 1000, "q"), "paste(\"a\"), tap q");
}

#[test]
fn a_letters_release_proves_them_all_and_an_arrows_only_arrows() {
    assert_eq!(read("\x1b[D\x1b[1;1:3D\x1b[Da"), "tap left, press left, tap a");
    assert_eq!(read("\x1b[97;1:3u\x1b[D\x1b[97u"), "press left, press a");
}

#[test]
fn a_terminal_that_promises_releases_is_believed_from_the_first_key() {
    assert_eq!(read("\x1b[?31u\x1b[13u"), "press enter");
    assert_eq!(read("\x1b[?1u\x1b[D"), "tap left");
    assert_eq!(read("\x1b[13;28;13;1;0;1_"), "press enter");
}

#[test]
fn a_bare_character_is_always_a_tap() {
    assert_eq!(read(&format!("{KITTY}  ")), "tap space, tap space");
}

const PRESS: &str = "\x1b[32u";
const REPEAT: &str = "\x1b[32;1:2u";
const RELEASE: &str = "\x1b[32;1:3u";

#[test]
fn a_held_key_is_one_press_however_the_terminal_repeats_it() {
    let win32_press = "\x1b[32;57;32;1;0;1_";
    let terminals = [
        ("kitty", PRESS, vec![REPEAT], RELEASE, 600),
        ("WezTerm", PRESS, vec![PRESS], RELEASE, 600),
        ("win32-input-mode", win32_press, vec![win32_press], "\x1b[32;57;32;0;0;1_", 600),
        ("Konsole", PRESS, vec![RELEASE, REPEAT], RELEASE, 608),
        ("X11's own way", PRESS, vec![RELEASE, PRESS], RELEASE, 608),
    ];
    for (terminal, press, repeat, release, released_at) in terminals {
        let repeat = repeat.concat();
        assert_eq!(
            timeline(&[(0, press), (500, &repeat), (530, &repeat), (600, release)]),
            format!(
                "0 press space, 500 repeat space, 530 repeat space, {released_at} release space"
            ),
            "{terminal}"
        );
    }
}

#[test]
fn quick_taps_are_never_taken_for_repeats_or_delayed() {
    assert_eq!(
        timeline(&[(0, PRESS), (60, RELEASE), (60, PRESS), (120, RELEASE)]),
        "0 press space, 60 release space, 60 press space, 120 release space"
    );
}

#[test]
fn a_release_that_is_kept_back_comes_before_the_next_key() {
    assert_eq!(
        timeline(&[(0, PRESS), (300, RELEASE), (301, "\x1b[D")]),
        "0 press space, 301 release space, 301 press left"
    );
}

#[test]
fn a_key_stays_down_while_others_are_tapped_and_stop_its_repeats() {
    let turn = "\x1b[120u\x1b[120;1:3u";
    let shift = "\x1b[57441;2u";
    // The last is Windows Terminal, which then sends one more press of the held key.
    for between in [turn, shift, &format!("{turn}{PRESS}")] {
        let events = timeline(&[(0, PRESS), (500, PRESS), (520, between), (9000, RELEASE)]);
        assert_eq!(events.matches("press space").count(), 1, "{events}");
        assert!(events.ends_with("9000 release space"), "{events}");
    }
}

#[test]
fn a_lost_release_frees_the_key_and_ends_the_belief_in_releases() {
    assert_eq!(
        timeline(&[(0, PRESS), (500, REPEAT), (3000, PRESS)]),
        "0 press space, 500 repeat space, 1500 release space, 3000 tap space"
    );
    let events = timeline(&[(0, PRESS), (500, REPEAT), (510, RELEASE), (1000, "\x1b[D")]);
    assert!(events.ends_with("1000 press left, 3000 release left"), "{events}");
}

#[test]
fn a_keyboard_that_never_repeats_can_hold_a_key_for_ever() {
    assert_eq!(timeline(&[(0, PRESS), (50_000, RELEASE)]), "0 press space, 50008 release space");
}

#[test]
fn win32_input_mode_has_modifiers_the_number_pad_and_other_layouts() {
    let cases = [
        (
            "right-shift",
            "\x1b[16;54;0;1;16;1_\x1b[37;75;0;1;272;1_",
            "press right-shift, press left",
        ),
        ("", "\x1b[16;42;0;1;16;1_\x1b[37;75;0;1;272;1_", "press shift+left"),
        ("right-ctrl", "\x1b[17;29;0;1;260;1_\x1b[90;44;26;1;4;1_", "press right-ctrl, press z"),
        ("num4", "\x1b[100;75;52;1;32;1_\x1b[37;75;0;0;0;1_", "press num4, release num4"),
        ("num4", "\x1b[37;75;0;1;256;1_", "press left"),
        ("num-enter", "\x1b[13;28;13;1;256;1_", "press num-enter"),
        ("x", "\x1b[88;45;1095;1;0;1_", "press x"),
        ("<", "\x1b[188;51;60;1;16;1_\x1b[188;51;44;0;0;1_", "press <, release <"),
        ("", "\x1b[81;16;64;1;9;1_", "press @"),
        ("", "\x1b[221;13;0;1;0;1_", ""),
        ("", "\x1b[90;44;90;1;128;1_\x1b[112;59;0;1_", "press z, press f1"),
    ];
    for (bound, stream, meaning) in cases {
        assert_eq!(with_bound(bound, stream), meaning, "{stream:?}");
    }
}

#[test]
fn sequences_that_are_wrapped_in_win32_events_are_unwrapped() {
    let wrapped = |text: &str| -> String {
        text.encode_utf16()
            .map(|unit| format!("\x1b[0;0;{unit};1;0;1_\x1b[0;0;{unit};0_"))
            .collect()
    };
    let reply = Decoder::default().read(wrapped("\x1b[0n").as_bytes(), Uptime(0));
    assert_eq!(reply, [Report::Reply]);
    assert_eq!(read(&wrapped("\x1b[200~q𝄞\x1b[201~é")), "paste(\"q𝄞\"), tap é");
}

#[test]
fn the_mouse_presses_drags_and_releases_on_cells_counted_from_zero() {
    let stream = b"\x1b[<0;1;1M\x1b[<32;2;300M\x1b[<35;9;9M\x1b[<1;9;9M\x1b[<18;5;6m";
    let expected = [
        Mouse { button: Button::Left, gesture: Gesture::Press, column: 0, row: 0 },
        Mouse { button: Button::Left, gesture: Gesture::Drag, column: 1, row: 299 },
        Mouse { button: Button::Right, gesture: Gesture::Release, column: 4, row: 5 },
    ];
    assert_eq!(typed(&[(0, stream)], ""), expected.map(InputEvent::Mouse));
}

#[test]
fn a_paste_is_one_event_of_plain_lines_up_to_its_limit() {
    let pasted = |text: &str| typed(&[(0, format!("\x1b[200~{text}\x1b[201~").as_bytes())], "");
    assert_eq!(pasted("A\r\nb\rc\nd\t\x1a\x07"), [InputEvent::Paste("A\nb\nc\nd ".into())]);
    let longest = "q".repeat(MAX_PASTE_KIB << 10);
    assert_eq!(pasted(&format!("{longest}q")), [InputEvent::PasteTooLong]);
    assert_eq!(pasted(&longest), [InputEvent::Paste(longest)]);
}

#[test]
fn a_key_is_released_under_the_name_that_it_was_pressed_by() {
    let shift_first = "\x1b[57441;2u\x1b[44:60;2u\x1b[57441;1:3u\x1b[44;1:2u\x1b[44;1:3u";
    assert_eq!(
        with_bound("< ,", &format!("{RELEASES}{shift_first}")),
        "press <, repeat <, release <"
    );
    let shift_between = format!("{RELEASES}\x1b[D\x1b[57441;2u\x1b[1;2:3D");
    assert_eq!(read(&shift_between), "press left, release left");
    let num_lock_between = format!("{RELEASES}\x1b[57403;129u\x1b[57417;1:3u");
    assert_eq!(read(&num_lock_between), "press 4, release 4");
}

#[test]
fn a_key_that_is_not_bound_falls_back_to_its_base_layout_key() {
    let russian_x = "\x1b[1095::120;1:1u";
    assert_eq!(with_bound("x", russian_x), "tap x");
    assert_eq!(with_bound("x ч", russian_x), "tap ч");
    assert_eq!(read("\x1b[1084::118u\x1b[118::46u"), "tap v, tap v");
}

#[test]
fn the_number_pad_is_bound_whatever_num_lock_says() {
    assert_eq!(with_bound("num4 left", "\x1b[57403;129u\x1b[57417u"), "tap num4, tap num4");
    assert_eq!(with_bound("num5 num-enter", "\x1b[E\x1b[57414u"), "tap num5, tap num-enter");
}

#[test]
fn a_bound_modifier_is_a_key_and_changes_no_other() {
    let (left_shift, right_shift) = ("\x1b[57441;2:1u\x1b[1;2D", "\x1b[57447;2:1u\x1b[1;2D");
    assert_eq!(with_bound("shift", left_shift), "press shift, tap left");
    assert_eq!(with_bound("left-shift", left_shift), "press left-shift, tap left");
    assert_eq!(with_bound("left-shift", right_shift), "tap shift+left");
    assert_eq!(with_bound("shift", "\x1b[1;2D"), "tap shift+left");
    assert_eq!(with_bound("shift ?", "\x1b[57441;2u\x1b[47:63;2u"), "press shift, tap ?");
    assert_eq!(with_bound("alt", "\x1b[57449;3u\x1b[32;3u"), "press alt, tap space");
    assert_eq!(
        with_bound("ctrl", "\x1b[57442;5u\x1b[122;5u\x1b[99;5u"),
        "press ctrl, tap z, interrupt"
    );
}

#[test]
fn a_modifier_that_is_not_bound_is_a_key_only_when_tapped_alone() {
    assert_eq!(read("\x1b[57441;2u\x1b[57441;1:3u"), "tap left-shift");
    assert_eq!(read("\x1b[57441;2u\x1b[1;2D\x1b[57441;1:3u"), "tap shift+left");
}

#[test]
fn a_key_carries_the_text_that_it_types() {
    let stream = "Aé\x1b[97;2u\x1b[97;65u\x1b[49:33;2u\x1b[113;;64u\x1b[1095::120u\x1b[0;;229u\x01";
    let text = |typed| match typed {
        InputEvent::Key { text, .. } => text,
        InputEvent::Text(text) => Some(text),
        _ => None,
    };
    let all: String = typed(&[(0, stream.as_bytes())], "x").into_iter().filter_map(text).collect();
    assert_eq!(all, "AéAA!@чå");
}

/// Whole sequences, the starts of some, and noise.
fn streams() -> impl Strategy<Value = Vec<u8>> {
    let whole = || select(SEQUENCES).prop_map(|(stream, _)| stream.as_bytes().to_vec());
    let start =
        (whole(), 0..12_usize).prop_map(|(bytes, end)| bytes[..end.min(bytes.len())].into());
    let noise = prop::collection::vec(any::<u8>(), 0..4);
    prop::collection::vec(prop_oneof![whole(), start, noise], 0..12).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn a_stream_means_the_same_wherever_it_is_split(stream in streams(), size in 1..9_usize) {
        let packets: Vec<_> = (0..).zip(stream.chunks(size)).collect();
        prop_assert_eq!(typed(&packets, ""), typed(&[(0, &stream)], ""));
    }

    #[test]
    fn no_bytes_can_swallow_ctrl_c(stream in streams(), ctrl_c in select(&["\x03", "\x1b[99;5u"][..])) {
        let typed = typed(&[(0, &stream), (0, ctrl_c.as_bytes())], "ctrl");
        let is_no_release = |event: &&InputEvent| !matches!(event, InputEvent::Key { stroke: Stroke::Release, .. });
        prop_assert_eq!(typed.iter().rfind(is_no_release), Some(&InputEvent::Interrupt));
    }
}
