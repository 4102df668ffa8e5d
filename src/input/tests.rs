use super::*;

fn press(code: KeyCode) -> Event {
    event(code, KeyModifiers::NONE, KeyEventKind::Press)
}

fn release(code: KeyCode) -> Event {
    event(code, KeyModifiers::NONE, KeyEventKind::Release)
}

fn event(code: KeyCode, modifiers: KeyModifiers, kind: KeyEventKind) -> Event {
    Event::Key(KeyEvent::new_with_kind(code, modifiers, kind))
}

/// What the events come to, as `tap left, release a`.
fn read(events: impl IntoIterator<Item = Event>) -> String {
    let mut keyboard = Keyboard::default();
    let mut typed: Vec<_> =
        events.into_iter().flat_map(|event| keyboard.read(&event, Ticks::ZERO)).collect();
    assert_eq!(keyboard.advance(Ticks(49)), None);
    typed.extend(keyboard.advance(Ticks(50)));
    let name = |typed| match typed {
        Typed::Key(key, stroke) => format!("{stroke:?} {key}"),
        other => format!("{other:?}"),
    };
    typed.into_iter().map(name).collect::<Vec<_>>().join(", ").to_lowercase()
}

fn after_esc(rest: &str) -> String {
    read([KeyCode::Esc].into_iter().chain(rest.chars().map(KeyCode::Char)).map(press))
}

#[test]
fn a_sequence_split_after_its_esc_is_rejoined() {
    assert_eq!(after_esc("[D"), "tap left");
    assert_eq!(after_esc("OAx"), "tap up, tap x");
    assert_eq!(after_esc("[1;2C"), "tap shift+right");
    assert_eq!(after_esc("[97;1:3u"), "release a");
    assert_eq!(after_esc("[99;5u"), "interrupt");
    assert_eq!(after_esc("[O"), "focuslost");
    assert_eq!(after_esc("[200~q r"), "");
}

#[test]
fn a_lone_esc_acts_after_a_wait_or_before_the_next_key() {
    assert_eq!(after_esc(""), "tap esc");
    assert_eq!(after_esc("p"), "tap esc, tap p");
    assert_eq!(
        read([event(KeyCode::Char('p'), KeyModifiers::ALT, KeyEventKind::Press)]),
        "tap esc, tap p"
    );
}

#[test]
fn a_letters_release_proves_them_all_and_an_arrows_only_arrows() {
    let (left, a) = (KeyCode::Left, KeyCode::Char('a'));
    assert_eq!(
        read([press(left), release(left), press(left), press(a)]),
        "tap left, release left, press left, tap a"
    );
    assert_eq!(read([release(a), press(left), press(a)]), "release a, press left, press a");
}

#[test]
#[cfg(unix)]
fn a_missing_release_ends_the_belief_in_them() {
    let events = [release(KeyCode::Enter), press(KeyCode::Left), press(KeyCode::Left)];
    assert_eq!(read(events), "release enter, press left, release left, tap left");
}

#[test]
fn case_and_modifiers_do_not_hide_a_key() {
    let with = |typed, modifiers, kind| read([event(KeyCode::Char(typed), modifiers, kind)]);
    assert_eq!(with('Z', KeyModifiers::SHIFT, KeyEventKind::Press), "tap z");
    assert_eq!(with('A', KeyModifiers::CONTROL, KeyEventKind::Release), "release a");
    assert_eq!(with('/', KeyModifiers::SHIFT, KeyEventKind::Press), "tap ?");
    assert_eq!(with('z', KeyModifiers::CONTROL, KeyEventKind::Press), "suspend");
    assert_eq!(with('c', KeyModifiers::CONTROL, KeyEventKind::Press), "interrupt");
    assert_eq!(with('r', KeyModifiers::CONTROL, KeyEventKind::Press), "");
}

#[test]
fn a_symbol_may_be_released_as_the_key_under_it() {
    let events = [release(KeyCode::Enter), press(KeyCode::Char('?')), release(KeyCode::Char('/'))];
    assert!(read(events.iter().chain(&events).cloned()).ends_with("press ?, release /"));
}

#[test]
fn pasted_text_plays_nothing() {
    assert_eq!(read([Event::Paste("q r ".into())]), "");
}
