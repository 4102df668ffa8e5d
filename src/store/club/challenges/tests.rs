//! The rules of challenges, on a clock that the tests turn.

use super::*;

const ANN: DeskId = desk(0);
const BOB: DeskId = desk(1);
const EVE: DeskId = desk(2);

const fn desk(guest: u32) -> DeskId {
    DeskId { guest: PlayerId(guest), number: 0 }
}

fn view(challenges: &Challenges, desk: DeskId) -> ChallengeView {
    let names = (0..).map(PlayerId).zip(["ann", "bob", "eve"].map(String::from));
    challenges.view(desk, &names.collect())
}

fn line(challenges: &Challenges, desk: DeskId) -> String {
    view(challenges, desk).received.map(|received| received.to_string()).unwrap_or_default()
}

fn reply(challenges: &Challenges, desk: DeskId) -> Option<Reply> {
    view(challenges, desk).sent.map(|sent| sent.reply)
}

fn duel(number: u32) -> String {
    format!("den {number}")
}

fn made(from: DeskId, to: Option<DeskId>) -> Challenges {
    let mut challenges = Challenges::default();
    challenges.make(from, to.map(|desk| desk.guest)).unwrap();
    challenges
}

#[test]
fn a_challenge_reaches_only_its_guest_and_lapses_in_a_minute() {
    let challenges = made(ANN, Some(BOB));
    assert!(challenges.concerned.includes(BOB.guest) && !challenges.concerned.includes(EVE.guest));
    let challenges = challenges.at(59);
    assert_eq!([ANN, BOB, EVE].map(|desk| line(&challenges, desk)), ["", "ann challenges you", ""]);
    assert_eq!([ANN, BOB, EVE].map(|desk| challenges.next_change(desk)), [Some(1), Some(1), None]);
    let mut challenges = challenges.at(60);
    assert_eq!((line(&challenges, BOB), reply(&challenges, ANN)), ("".into(), Some(Reply::Lapsed)));
    assert_eq!([ANN, BOB].map(|desk| challenges.next_change(desk)), [None; 2]);
    assert!(challenges.accept(ANN.guest, BOB, duel(1)).is_err());
}

#[test]
fn whoever_declines_or_says_nothing_is_left_alone_for_five_minutes() {
    let ends: [fn(&mut Challenges); 3] =
        [|all| all.decline(ANN.guest, BOB.guest), |all| all.withdraw(|desk| desk == ANN), |_| {}];
    for end in ends {
        let mut challenges = made(ANN, Some(BOB));
        end(&mut challenges);
        let mut challenges = challenges.at(299);
        let from_another_visit = DeskId { number: 1, ..ANN };
        let refusal = challenges.make(from_another_visit, Some(BOB.guest)).unwrap_err();
        assert!(refusal.to_string().contains("try again in 1 second"), "{refusal}");
        assert!(challenges.at(300).make(ANN, Some(BOB.guest)).is_ok());
    }
}

#[test]
fn a_rematch_can_be_asked_for_at_once_but_only_so_often() {
    let mut challenges = Challenges::default();
    for number in 0..10 {
        challenges.make(ANN, Some(BOB.guest)).unwrap();
        challenges.accept(ANN.guest, BOB, duel(number)).unwrap();
        assert_eq!(view(&challenges, ANN).duel.unwrap().room, duel(number));
        assert_eq!(view(&challenges, ANN), view(&challenges, BOB));
    }
    assert!(challenges.make(ANN, None).unwrap_err().to_string().contains("10 challenges"));
}

#[test]
fn an_open_challenge_is_shown_for_a_minute_and_waits_for_ten() {
    let mut challenges = made(ANN, None);
    challenges.decline(ANN.guest, EVE.guest);
    assert_eq!([BOB, EVE].map(|desk| line(&challenges, desk)), ["ann challenges anyone", ""]);
    let challenges = challenges.at(599);
    assert_eq!(
        (line(&challenges, BOB), reply(&challenges, ANN)),
        ("".into(), Some(Reply::Awaited))
    );
    assert_eq!(Vec::from_iter(challenges.waiting_for(EVE.guest)), [ANN.guest]);
    assert_eq!(challenges.waiting_for(ANN.guest).count(), 0);
    assert_eq!(reply(&challenges.at(600), ANN), Some(Reply::Lapsed));
}

#[test]
fn an_open_challenge_that_is_made_again_disturbs_nobody() {
    let mut challenges = made(ANN, None);
    challenges.withdraw(|desk| desk == ANN);
    challenges.make(ANN, None).unwrap();
    assert_eq!(line(&challenges, BOB), "");
    assert!(challenges.accept(ANN.guest, BOB, duel(1)).is_ok());
}

#[test]
fn only_one_guest_can_accept_and_only_two_visits_are_called() {
    let mut challenges = made(ANN, None);
    challenges.make(BOB, Some(EVE.guest)).unwrap();
    assert_eq!(line(&challenges, EVE), "bob challenges you");
    challenges.accept(ANN.guest, BOB, duel(1)).unwrap();
    assert!(challenges.accept(ANN.guest, EVE, duel(2)).is_err());
    assert_eq!(view(&challenges, EVE), ChallengeView::default());
    assert_eq!(view(&challenges, DeskId { number: 1, ..ANN }), ChallengeView::default());
}
