use super::*;
use crate::app::rig::Rig;
use crate::app::{ReviewPage, Screen, Status, Viewer};
use crate::game::Action;
use crate::settings::Command;
use crate::training::review::Grade;

impl Rig {
    fn drill(&self) -> &Drill {
        match self.app.screen() {
            Some(Screen::Drill(drill)) => drill,
            _ => panic!("no drill is in view"),
        }
    }

    fn attempt(&self) -> &Attempt {
        self.drill().attempt.as_ref().unwrap()
    }

    fn watched(&self) -> &Viewer {
        let Some(Screen::Viewer(viewer)) = self.app.screen() else {
            panic!("no replay is in view")
        };
        viewer
    }

    /// Plays the rest of the deal by the keys that are bound.
    fn solve(&mut self) -> &mut Self {
        while !self.attempt().exercise().is_met() {
            for action in self.attempt().next_keys().unwrap() {
                let key =
                    self.app.cx.preferences().bindings.keys(Command::Play(action)).next().unwrap();
                self.keys(&key.to_string());
            }
            self.keys("2000");
        }
        self
    }

    fn tally(&self) -> [u32; 3] {
        let tally = self.store.progress().perfect["first set-up"];
        [tally.cleared, tally.deals, tally.streak]
    }
}

#[test]
fn perfect_clears_keep_the_streak_and_the_rate_and_a_miss_is_retried_on_one_key() {
    let mut rig = Rig::new("mode=perfect seed=1");
    rig.keys("enter").solve().keys("enter").solve().keys("enter");
    assert_eq!(rig.tally(), [2, 2, 2]);
    let deal = rig.attempt().exercise().view.queue.clone();
    assert!(!rig.attempt().is_lost());
    assert!(rig.keys("left left left left space").attempt().is_lost());
    assert_eq!(rig.tally(), [2, 3, 0]);
    assert_eq!(rig.keys("enter").attempt().exercise().view.queue, deal);
    assert_eq!(rig.solve().tally(), [2, 3, 0]);
    assert!(rig.store.listings().is_empty());
}

#[test]
fn with_no_key_for_a_flip_the_light_does_not_count_on_one() {
    // The solver needs a flip to clear this board with this queue.
    let flags = "mode=perfect board=v115@GhAtHeBtRpDeR4AtglRpCeR4ilJeAgH queue=JLOTZIS";
    let mut rig = Rig::new(flags);
    assert!(rig.keys("enter").attempt().next().is_some());
    let config = rig.store.paths.config.clone().unwrap();
    std::fs::create_dir_all(config.parent().unwrap()).unwrap();
    std::fs::write(config, "[bindings]\nflip = []").unwrap();
    let mut rig = rig.relaunch(flags);
    assert_eq!(
        rig.keys("enter").app.cx.notice(),
        Some("No deal was found that clears this board.")
    );
}

#[test]
fn asking_for_the_solution_shows_it_and_ends_the_streak() {
    let mut rig = Rig::new("");
    rig.keys("@train! @firstsetup!").solve().keys("enter h");
    assert!(rig.drill().shows_solution && rig.attempt().next().is_some());
    assert_eq!(rig.solve().tally(), [1, 2, 0]);
}

#[test]
fn the_puzzles_go_on_from_the_first_unsolved_in_the_next_run() {
    let mut rig = Rig::new("mode=puzzle");
    rig.keys("enter space");
    assert!(rig.attempt().exercise().is_met());
    rig.keys("enter").solve();
    let mut rig = rig.relaunch("mode=puzzle");
    assert!(matches!(rig.keys("enter").drill().subject, Subject::Puzzles { index: 2, .. }));
}

#[test]
fn a_puzzle_that_is_missed_is_undone_or_retried() {
    let mut rig = Rig::new("mode=puzzle");
    assert!(rig.keys("enter left space").attempt().is_lost());
    assert!(!rig.keys("u").attempt().is_lost());
    assert!(rig.keys("right space enter space").attempt().exercise().is_met());
}

#[test]
fn a_lesson_takes_a_wrong_placement_back_and_fades_after_clean_runs() {
    let mut rig = Rig::new("seed=3");
    rig.keys("@train! @openers! enter right right right right right up space");
    assert_eq!((rig.attempt().game().stats().pieces, rig.drill().took_back), (0, true));
    let mut runs = Vec::new();
    for _ in 0..3 {
        runs.push(Outlines::after(rig.solve().keys("enter").store.progress().lessons["tki"]));
    }
    assert_eq!(runs, [Outlines::All, Outlines::Next, Outlines::None]);
}

#[test]
fn an_opener_that_is_known_for_a_perfect_clear_goes_on_into_that_drill() {
    let mut rig = Rig::new("seed=3");
    rig.keys("@train! @openers! down enter").solve().keys("enter").solve();
    let progress = rig.store.progress();
    assert_eq!(
        (progress.lessons["pco"], progress.perfect["after Perfect clear opener"].cleared),
        (1, 1)
    );
}

#[test]
fn the_coach_has_a_piece_played_again_after_a_fault() {
    let mut rig = Rig::new("");
    rig.keys("@train! @finesse! left right space");
    assert_eq!(
        (rig.game().stats().pieces, rig.play().stage.effects.fault.clone()),
        (0, Some(vec![]))
    );
    assert_eq!(rig.keys("space").game().stats().pieces, 1);
    assert!(!rig.app.cx.setup().redo);
}

#[test]
fn combo_and_survival_are_ranked_by_their_own_figures() {
    let mut rig = Rig::new("gravity=off");
    rig.keys("@train! @survival! 1500 space 200000");
    let best = &rig.store.ranking("gravity=off mode=survival")[0];
    assert_eq!((best.figure(), best.keys), (rig.game().now().0, 1));
    rig.keys("esc @train! @combo! 1500");
    while !matches!(rig.play().status, Status::Over(_)) {
        rig.keys("space");
    }
    let best = &rig.store.ranking("gravity=off mode=combo")[0];
    assert_eq!(
        (best.figure(), rig.game().rules().width),
        (rig.game().stats().best_combo.into(), 4)
    );
}

#[test]
fn a_review_leads_with_a_summary_and_tries_again_from_the_dearest_moment() {
    let mut rig = Rig::new("queue=IOJLTSZ");
    rig.keys("enter 100 space 100 right right space 100 esc @end! g");
    assert!(matches!(rig.watched().review_page(), Some(ReviewPage::Summary { .. })));
    assert!(rig.keys("enter").watched().graded().unwrap().grade >= Grade::Mistake);
    assert_eq!(rig.keys("enter").game().stats().pieces, 1);
    assert!(rig.play().recording().is_practice());
}

#[test]
fn mistakes_and_finesse_faults_each_have_a_key_and_the_better_line_plays_out() {
    let mut rig = Rig::new("queue=IOJLTSZ");
    rig.keys("enter 100 left 200 right space 100 right right space 100 esc @end! g");
    assert_eq!(rig.keys("f").watched().piece_index(), 0);
    assert_eq!(rig.keys("n").watched().piece_index(), 1);
    let Some(ReviewPage::Line(line)) = rig.keys("v v").watched().review_page() else {
        panic!("the line is not in view")
    };
    assert_eq!(line.recording.game().stats().pieces, 3);
    assert!(matches!(rig.keys("esc").watched().review_page(), Some(ReviewPage::Game)));
    assert_eq!(rig.watched().game().stats().pieces, 1);
}

#[test]
fn the_viewer_shows_the_keys_of_the_piece_in_play() {
    use crate::game::Side::*;
    let mut rig = Rig::new("");
    rig.keys("enter 100 left 100 space 100 right 100 right 900 esc @end! v 250");
    assert_eq!(rig.watched().keys_pressed(), [Action::Shift(Left), Action::HardDrop]);
    assert_eq!(rig.keys("200").watched().keys_pressed(), [Action::Shift(Right); 2]);
}

#[test]
fn losing_focus_lets_go_of_the_keys_in_a_drill() {
    let mut rig = Rig::new("mode=perfect");
    assert_eq!(rig.keys("+enter -enter +left").attempt().game().keys_down().len(), 1);
    rig.app.pause(crate::app::Reason::Unfocused);
    assert!(rig.attempt().game().keys_down().is_empty());
}

#[test]
fn the_bot_plays_a_drill_deal_after_deal() {
    let mut rig = Rig::new("mode=puzzle");
    let Subject::Puzzles { index, .. } = rig.keys("@bot! 20000").drill().subject else { panic!() };
    assert!(index > 5, "{index}");
}
