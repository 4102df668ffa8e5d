//! Battles between teams.

use super::*;
use crate::arena::Team;

const FOUR: [&str; 4] = ["a", "b", "c", "d"];

fn in_teams(teams: u8, flags: &str, names: &[&str]) -> Table {
    Table::with(Setup { teams, ..setup(flags) }, names)
}

/// Each member's team as a digit, or `-` for none.
fn teams(table: &Table) -> String {
    let digit = |team: Option<Team>| team.map_or('-', |team| char::from(b'0' + team.number()));
    table.lobby().members.iter().map(|member| digit(member.team)).collect()
}

fn move_to(table: &mut Table, by: usize, who: usize, team: u8) {
    table.send(by, ToRoom::Move(table.id(who), Team::numbered(team).unwrap()));
}

#[test]
fn players_and_bots_are_dealt_in_turn_and_a_newcomer_fills_a_gap() {
    let mut table = in_teams(3, LOW, &FOUR);
    table.join("watcher", "w", true);
    table.wait(50);
    table.order(Order::AddBot);
    assert_eq!(teams(&table), "1231-2");
    table.send(2, ToRoom::Watch(true));
    table.send(4, ToRoom::Watch(false));
    assert_eq!(teams(&table), "12-132");
    table.order(Order::Teams(2));
    assert_eq!(teams(&table), "12-121");
    table.order(Order::Teams(1));
    assert_eq!(teams(&table), "------");
}

#[test]
fn the_host_moves_anyone_and_a_player_only_themselves() {
    let mut table = in_teams(2, LOW, &FOUR);
    move_to(&mut table, 0, 2, 2);
    move_to(&mut table, 1, 1, 1);
    move_to(&mut table, 1, 3, 1);
    move_to(&mut table, 0, 0, 3);
    assert_eq!(teams(&table), "1122");
}

#[test]
fn one_team_cannot_play_alone_and_a_race_has_no_teams() {
    let mut table = in_teams(2, LOW, &["a", "b"]);
    move_to(&mut table, 1, 1, 1);
    table.start();
    assert!(table.players[0].client.round.is_none());
    table.order(Order::Rules(setup("mode=sprint").rules));
    table.start();
    assert!(table.round(0).recording().header().seats.iter().all(|seat| seat.team.is_none()));
}

#[test]
fn allies_sit_together_and_only_rivals_are_attacked() {
    let mut table = in_teams(2, DEADLY, &FOUR);
    table.start();
    let seats = &table.round(0).recording().header().seats;
    assert_eq!(String::from_iter(seats.iter().map(|seat| seat.name.as_str())), "acbd");
    (0..3).for_each(|_| table.drop_piece(0));
    assert_eq!(table.incoming(), [0, 0, 20, 10]);
}

#[test]
fn a_team_shares_its_place_and_wins_the_match_together() {
    let mut table = in_teams(2, LOW, &FOUR);
    for _ in 0..2 {
        table.start();
        for who in [1, 0, 2] {
            table.top_out(who);
        }
        table.wait(100);
        assert_eq!(table.places(), [2, 2, 1, 1]);
    }
    let tally = &table.lobby().tally;
    assert_eq!((tally.team_wins, tally.champion.as_deref()), ([0, 2, 0, 0], Some("Team 2")));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn through_drops_all_agree_on_a_team_battle(seed: u64, count in 2..4_u8, seats in 4..7_usize) {
        let names = ["a", "b", "c", "d", "e", "f"];
        let mut table = in_teams(count, "mode=versus width=6 height=10", &names[..seats]);
        table.play_through_faults(seed);
        table.assert_all_agree();
        let games = &table.round(0).recording().games;
        let winner = games.winner().unwrap();
        for seat in games.ids().filter(|&seat| !games[seat].has_forfeited()) {
            prop_assert_eq!(games.place(seat) == 1, games.are_allies(seat, winner));
        }
        let sent_by_rivals = |seat| {
            let rivals = games.ids().filter(|&other| !games.are_allies(seat, other));
            rivals.map(|rival| games.game(rival).stats().sent).sum::<u32>()
        };
        for side in games.sides() {
            let taken: u32 = games.allies(side).map(|ally| rows_taken(&games[ally])).sum();
            prop_assert!(taken <= sent_by_rivals(side));
        }
        prop_assert_eq!(table.lobby().tally.team_wins[games.team(winner).unwrap().index()], 1);
    }
}

fn rows_taken(seat: &crate::arena::Seat) -> u32 {
    let rows = |input| if let Input::Garbage(rows) = input { rows } else { 0 };
    seat.log().iter().map(|logged| rows(logged.input)).sum()
}
